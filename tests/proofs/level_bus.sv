// In a bus of three rows, a word reaches every tile in three cycles, and a lone answer from any
// tile reaches the root in three. tests/rtl/machine_test.cpp has only one row.
module level_bus #(
  localparam int Tiles = 2 * bh_spec::BUS_FANOUT ** 2,
  localparam int WordBits = bh_spec::BUS_WORD_BITS,
  localparam int AnswerBits = bh_spec::ANSWER_BITS
) (
  input logic                  clk_i,
  input logic [WordBits-1:0]   word,
  input logic [AnswerBits-1:0] answer,
  input logic [31:0]           answering
);
  logic [Tiles*WordBits-1:0] tile_words;
  logic [Tiles*AnswerBits-1:0] tile_answers;
  logic [AnswerBits-1:0] root_answer;
  for (genvar tile = 0; tile < Tiles; tile++)
    assign tile_answers[tile*AnswerBits+:AnswerBits] = answering == tile ? answer : '0;

  bh_level_bus #(.Tiles(Tiles)) u_bus (
    .clk_i, .rst_ni(1'b1), .word_i(word), .answer_o(root_answer), .tile_words_o(tile_words),
    .tile_answers_i(tile_answers)
  );

  logic [2:0] ran = '0;
  always_ff @(posedge clk_i) begin
    ran <= {ran[1:0], 1'b1};
    assume (answering < Tiles);
    if (ran[2]) assert (tile_words == {Tiles{$past(word, 3)}} && root_answer == $past(answer, 3));
  end
endmodule
