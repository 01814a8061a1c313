// Runs a partition's kernel, one bus word in each turn. In SIMD mode it streams instructions until
// one needs a vote; in MIMD mode it only asks. A slot has one query outstanding, so no answer is
// stale. Twin: csim/control/bh_sequencer.c.
//
// It has a stream for each slot, numbered by that slot XOR its own. Stream 0 leads: it alone
// releases PEs and ends the command. Those of the spare slots only serve the PEs that have forked
// to them, and are silent while there are none.
module bh_sequencer (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  logic [16:0]        pe_bytes_i,
  // A turn of one stream, and the context's registers.
  input  logic               turn_i,
  input  logic [2:0]         stream_i,
  input  bh_spec::command_t  command_i,
  input  logic               stop_i,
  input  logic [3:0]         pace_i,
  input  logic               has_spare_slots_i,
  input  bh_spec::bus_word_t single_word_i,  // What COMMAND_WORD sends.
  // The answer that the context holds for stream 0, and one that arrives for any stream.
  // verilator lint_off UNUSEDSIGNAL
  input  bh_spec::answer_t   answer_i,
  input  bh_spec::answer_t   arriving_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [2:0]         arriving_stream_i,
  // What happens in this turn. The context fills in the word's slot.
  output bh_spec::bus_word_t word_o,
  output logic               ends_o,
  output logic [31:0]        broadcasts_o,
  // The DMA engine's port to the code memory.
  input  logic               code_write_i,
  input  logic [13:0]        code_index_i,
  input  logic [31:0]        code_data_i
);
  localparam [31:0] Streams = bh_spec::MAX_SLOTS;

  logic [31:0] code_q[bh_spec::PE_MAX_BYTES/4];
  (* mem2reg *) logic [1:0] state_q[Streams];
  (* mem2reg *) logic [15:0] address_q[Streams];  // Of the instruction to stream.
  (* mem2reg *) logic [6:0] progress_q[Streams];  // Times that it has been sent.
  logic forked_q, forked_d;  // PEs may be running in spare slots.
  logic [31:0] broadcasts_q, broadcasts_d;

  // Of the stream whose turn it is.
  bh_spec::sequencer_state_t state_d;
  logic [15:0] address_d;
  logic [6:0] progress_d;

  always_comb begin : take_turn
    logic simd, streams, finished, others_rest;
    state_d = bh_spec::SEQUENCER_READY;
    address_d = '0;
    progress_d = '0;
    forked_d = forked_q;
    broadcasts_d = broadcasts_q;
    word_o = '0;
    ends_o = 1'b0;
    simd = command_i == bh_spec::COMMAND_SIMD;
    streams = 1'b0;
    finished = 1'b0;
    others_rest = 1'b1;

    if (turn_i) begin
      state_d = state_q[stream_i];
      address_d = address_q[stream_i];
      progress_d = progress_q[stream_i];
      if (stream_i != '0) begin
        if (state_d == bh_spec::SEQUENCER_READY && forked_q)
          {word_o.kind, state_d} = {bh_spec::WORD_VOTE, bh_spec::SEQUENCER_VOTING};
        else if (state_d == bh_spec::SEQUENCER_STREAMING) begin
          streams = forked_q || progress_d != '0;
          state_d = bh_spec::SEQUENCER_READY;
        end
      end else
        case (state_d)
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
                         !(answer_i.running || answer_i.elsewhere || answer_i.traffic ||
                           answer_i.barrier || answer_i.meeting);
              forked_d = answer_i.elsewhere && !finished;
              for (int other = 1; other < Streams; other++)
                if (state_q[other] != bh_spec::SEQUENCER_READY) others_rest = 1'b0;

              if (finished && !simd)
                {word_o.kind, state_d} = {bh_spec::WORD_PAUSE, bh_spec::SEQUENCER_ENDING};
              else if (finished && others_rest) ends_o = 1'b1;
              else if (!finished && answer_i.running && simd)
                {streams, address_d} = {1'b1, answer_i.value[15:0]};
              else if (finished || answer_i.running || answer_i.elsewhere || answer_i.traffic)
                word_o.kind = bh_spec::WORD_VOTE;
              else
                {word_o.kind, word_o.address, word_o.bytes[2:0], word_o.data} =
                    {bh_spec::WORD_RELEASE, answer_i.scope, answer_i.operation, answer_i.value};
            end
          default: ends_o = answer_i.valid;
        endcase

      if (streams) begin
        word_o.kind = bh_spec::WORD_EXECUTE;
        word_o.address = address_d;
        word_o.data = code_q[address_d[15:2]];
        state_d = bh_spec::SEQUENCER_STREAMING;
        if (bh_isa::is_last_step(word_o.data, pace_i, progress_d)) begin
          if (bh_isa::needs_vote(word_o.data) || 17'(address_d) + 17'd4 >= pe_bytes_i)
            state_d = bh_spec::SEQUENCER_VOTING;
          // The other streams need not wait for a vote to tell them.
          if (bh_isa::is_fork(word_o.data) && has_spare_slots_i && stream_i == '0) forked_d = 1'b1;
          address_d = address_d + 16'd4;
          progress_d = '0;
          broadcasts_d = broadcasts_q + 1;
        end else progress_d = progress_d + 7'd1;
      end
      word_o.query = word_o.kind != bh_spec::WORD_NONE && state_d != bh_spec::SEQUENCER_STREAMING;
      if (ends_o) state_d = bh_spec::SEQUENCER_READY;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      for (int stream = 0; stream < Streams; stream++) begin
        state_q[stream] <= bh_spec::SEQUENCER_READY;
        address_q[stream] <= '0;
        progress_q[stream] <= '0;
      end
      forked_q <= 1'b0;
      broadcasts_q <= '0;
    end else begin
      if (turn_i) begin
        state_q[stream_i] <= state_d;
        address_q[stream_i] <= address_d;
        progress_q[stream_i] <= progress_d;
        forked_q <= forked_d;
        broadcasts_q <= broadcasts_d;
      end
      // A spare slot's stream needs only the pc from its vote, so it keeps no answer.
      if (arriving_i.valid && arriving_stream_i != '0 &&
          (turn_i && stream_i == arriving_stream_i ? state_d : state_q[arriving_stream_i]) ==
              bh_spec::SEQUENCER_VOTING) begin
        state_q[arriving_stream_i] <=
            arriving_i.running ? bh_spec::SEQUENCER_STREAMING : bh_spec::SEQUENCER_READY;
        address_q[arriving_stream_i] <= arriving_i.value[15:0];
      end
    end
    if (code_write_i) code_q[code_index_i] <= code_data_i;
  end

  assign broadcasts_o = broadcasts_q;
endmodule
