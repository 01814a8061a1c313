// One level's bus: a tree of stages in which every tile is equally deep.
module bh_level_bus #(
  parameter int Tiles = 8
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  bh_spec::bus_word_t                        word_i,
  output bh_spec::answer_t                          answer_o,
  output logic [Tiles*bh_spec::BUS_WORD_BITS-1:0]   tile_words_o,
  input  logic [Tiles*bh_spec::ANSWER_BITS-1:0]     tile_answers_i,
  output logic                                      asleep_o
);
  localparam int Fanout = bh_spec::BUS_FANOUT, FanoutBits = $clog2(Fanout);
  localparam int WordBits = bh_spec::BUS_WORD_BITS, AnswerBits = bh_spec::ANSWER_BITS;
  localparam int Lane = bh_bus::ANSWER_LANE;
  localparam int Rows = ($clog2(Tiles) + FanoutBits - 1) / FanoutBits;

  // Stages are numbered row by row from the root, and the tiles follow as one more row.
  function automatic int row_length(input int row);
    row_length = ((Tiles - 1) >> (FanoutBits * (Rows - row))) + 1;
  endfunction

  function automatic int row_start(input int row);
    row_start = 0;
    for (int above = 0; above < row; above++) row_start = row_start + row_length(above);
  endfunction

  localparam int Stages = row_start(Rows);

  logic [Stages*WordBits-1:0] words;
  logic [(Stages+Tiles)*AnswerBits-1:0] answers;
  logic [Stages-1:0] asleep;

  for (genvar row = 0; row < Rows; row++) begin : g_row
    for (genvar place = 0; place < row_length(row); place++) begin : g_stage
      localparam int Index = row_start(row) + place;
      bh_spec::bus_word_t from_parent;
      logic [Fanout*Lane-1:0] from_children;

      if (row == 0) begin : g_root
        assign from_parent = word_i;
      end else begin : g_branch
        assign from_parent = words[(row_start(row-1)+place/Fanout)*WordBits+:WordBits];
      end
      for (genvar child = 0; child < Fanout; child++) begin : g_child
        if (place * Fanout + child < row_length(row + 1)) begin : g_present
          assign from_children[child*Lane+:Lane] =
              Lane'(answers[(row_start(row+1)+place*Fanout+child)*AnswerBits+:AnswerBits]);
        end else begin : g_absent
          assign from_children[child*Lane+:Lane] = '0;
        end
      end

      bh_bus_stage u_stage (
        .clk_i,
        .rst_ni,
        .word_i(from_parent),
        .word_o(words[Index*WordBits+:WordBits]),
        .answers_i(from_children),
        .answer_o(answers[Index*AnswerBits+:AnswerBits]),
        .asleep_o(asleep[Index])
      );
    end
  end

  for (genvar tile = 0; tile < Tiles; tile++) begin : g_tile
    assign tile_words_o[tile*WordBits+:WordBits] =
        words[(row_start(Rows-1)+tile/Fanout)*WordBits+:WordBits];
  end
  assign answers[Stages*AnswerBits+:Tiles*AnswerBits] = tile_answers_i;
  assign answer_o = answers[AnswerBits-1:0];
  assign asleep_o = &asleep;
endmodule
