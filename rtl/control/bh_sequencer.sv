// Runs a partition's kernel, one bus word in each turn. In SIMD mode it streams instructions until
// one needs a vote; in MIMD mode it only asks. It has one query outstanding, so no answer is stale.
// Twin: csim/control/bh_sequencer.c.
module bh_sequencer (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  logic [16:0]        pe_bytes_i,
  // The context's turn, and its registers.
  input  logic               turn_i,
  input  bh_spec::command_t  command_i,
  input  logic               stop_i,
  input  logic [3:0]         pace_i,
  input  bh_spec::bus_word_t single_word_i,  // What COMMAND_WORD sends.
  // verilator lint_off UNUSEDSIGNAL
  input  bh_spec::answer_t   answer_i,
  // verilator lint_on UNUSEDSIGNAL
  // What happens in this turn. The context fills in the word's slot.
  output bh_spec::bus_word_t word_o,
  output logic               ends_o,
  output logic [31:0]        broadcasts_o,
  // The DMA engine's port to the code memory.
  input  logic               code_write_i,
  input  logic [13:0]        code_index_i,
  input  logic [31:0]        code_data_i
);
  logic [31:0] code_q[bh_spec::PE_MAX_BYTES/4];
  bh_spec::sequencer_state_t state_q, state_d;
  logic [15:0] address_q, address_d;  // Of the instruction to stream.
  logic [6:0] progress_q, progress_d;  // Times that it has been sent.
  logic [31:0] broadcasts_q, broadcasts_d;

  always_comb begin : take_turn
    logic simd, streams, finished;
    state_d = state_q;
    address_d = address_q;
    progress_d = progress_q;
    broadcasts_d = broadcasts_q;
    word_o = '0;
    ends_o = 1'b0;
    simd = command_i == bh_spec::COMMAND_SIMD;
    streams = 1'b0;
    finished = 1'b0;

    if (turn_i) begin
      case (state_q)
        bh_spec::SEQUENCER_READY:
          if (command_i == bh_spec::COMMAND_WORD) begin
            word_o = single_word_i;
            state_d = bh_spec::SEQUENCER_ENDING;
          end else begin
            word_o.kind = simd ? bh_spec::WORD_VOTE : bh_spec::WORD_GO;
            state_d = bh_spec::SEQUENCER_VOTING;
            broadcasts_d = '0;
          end
        bh_spec::SEQUENCER_STREAMING: streams = 1'b1;
        bh_spec::SEQUENCER_VOTING:
          if (answer_i.valid) begin
            finished = stop_i || answer_i.attention ||
                       !(answer_i.running || answer_i.traffic || answer_i.barrier);
            if (finished && simd) ends_o = 1'b1;
            else if (finished)
              {word_o.kind, state_d} = {bh_spec::WORD_PAUSE, bh_spec::SEQUENCER_ENDING};
            else if (answer_i.running && simd) {streams, address_d} = {1'b1, answer_i.value[15:0]};
            else if (answer_i.running || answer_i.traffic) word_o.kind = bh_spec::WORD_VOTE;
            else word_o.kind = bh_spec::WORD_RELEASE;
          end
        default: ends_o = answer_i.valid;
      endcase

      if (streams) begin
        word_o.kind = bh_spec::WORD_EXECUTE;
        word_o.address = address_d;
        word_o.data = code_q[address_d[15:2]];
        state_d = bh_spec::SEQUENCER_STREAMING;
        progress_d = progress_q + 7'd1;
        if (bh_isa::is_last_step(word_o.data, pace_i, progress_q)) begin
          if (bh_isa::needs_vote(word_o.data) || 17'(address_d) + 17'd4 >= pe_bytes_i)
            state_d = bh_spec::SEQUENCER_VOTING;
          address_d = address_d + 16'd4;
          progress_d = '0;
          broadcasts_d = broadcasts_q + 1;
        end
      end
      word_o.query = word_o.kind != bh_spec::WORD_NONE && state_d != bh_spec::SEQUENCER_STREAMING;
      if (ends_o) state_d = bh_spec::SEQUENCER_READY;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q <= bh_spec::SEQUENCER_READY;
      address_q <= '0;
      progress_q <= '0;
      broadcasts_q <= '0;
    end else if (turn_i) begin
      state_q <= state_d;
      address_q <= address_d;
      progress_q <= progress_d;
      broadcasts_q <= broadcasts_d;
    end
    if (code_write_i) code_q[code_index_i] <= code_data_i;
  end

  assign broadcasts_o = broadcasts_q;
endmodule
