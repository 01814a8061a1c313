// What a level CP has for one bus slot: the registers that describe a partition, and the sequencer
// and DMA engine that carry out its commands. They act once a frame, in the slot's turn; in SIMD
// mode the sequencer also has the turns of the partition's spare slots.
// Twin: csim/control/bh_context.c.
module bh_context (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  logic [2:0]         slot_i,
  input  logic [2:0]         turn_i,
  // The CP's access to the registers, answered within the cycle.
  input  logic               read_i,
  input  logic               write_i,
  input  logic [31:0]        offset_i,
  input  logic [31:0]        write_data_i,
  output logic [31:0]        read_data_o,
  // What this turn sends; all zero in other cycles.
  output bh_spec::bus_word_t word_o,
  output logic [15:0]        buses_o,
  output bh_spec::request_t  request_o,
  output logic               borrows_o,  // The word goes out in a spare slot.
  // What comes back, for any slot.
  input  bh_spec::answer_t   answer_i,
  input  bh_spec::reply_t    reply_i,
  output logic               busy_o,
  output logic               done_o
);
  bh_spec::command_t command_q;
  logic done_q, stop_q, refused_q;
  bh_spec::box_corner_t corner_q;
  logic [3:0] levels_q, pace_q;
  logic [7:0] spare_slots_q;
  logic [16:0] pe_bytes_q;
  bh_spec::word_kind_t word_kind_q;
  logic [14:0] word_rank_q;  // The top bit means every PE.
  logic [15:0] word_address_q;
  logic [31:0] word_data_q;
  bh_spec::answer_t answer_q;  // What came back since the last turn, from the bus or from memory.

  logic acts, has_spare_turn, moves_data;
  assign busy_o = command_q != bh_spec::COMMAND_NONE;
  assign done_o = done_q;
  assign acts = rst_ni && turn_i == slot_i && busy_o;
  assign has_spare_turn = rst_ni && spare_slots_q[turn_i] && command_q == bh_spec::COMMAND_SIMD;
  assign moves_data = command_q == bh_spec::COMMAND_TRANSFER || command_q == bh_spec::COMMAND_LIST;

  bh_spec::bus_word_t single_word;
  logic [31:0] partition_size;
  always_comb begin
    single_word = '0;
    partition_size = '0;
    if (acts) begin
      partition_size = 32'(levels_q) << bh_bits::count(corner_q.free_mask);
      single_word.kind = word_kind_q;
      if (word_kind_q == bh_spec::WORD_ENROL)
        {single_word.address, single_word.data} = {spare_slots_q, 4'd0, levels_q - 4'd1, corner_q};
      else begin
        {single_word.address, single_word.data} = {word_address_q, word_data_q};
        single_word.bytes = 4'hf;
        if (!word_rank_q[14]) {single_word.unicast, single_word.rank} = {1'b1, word_rank_q[13:0]};
      end
    end
  end

  bh_spec::bus_word_t sequencer_word, dma_word;
  bh_spec::request_t dma_request;
  logic sequencer_ends, dma_ends, dma_refuses, code_write;
  logic [13:0] code_index;
  logic [31:0] broadcasts, dma_read_data;

  bh_sequencer u_sequencer (
    .clk_i,
    .rst_ni,
    .pe_bytes_i(pe_bytes_q),
    .turn_i((acts && !moves_data) || has_spare_turn),
    .stream_i(turn_i ^ slot_i),
    .command_i(command_q),
    .stop_i(stop_q),
    .pace_i(pace_q),
    .has_spare_slots_i(spare_slots_q != '0),
    .single_word_i(single_word),
    .answer_i(answer_q),
    .arriving_i(answer_i),
    .arriving_stream_i(answer_i.slot ^ slot_i),
    .word_o(sequencer_word),
    .ends_o(sequencer_ends),
    .broadcasts_o(broadcasts),
    .code_write_i(code_write),
    .code_index_i(code_index),
    .code_data_i(answer_q.value)
  );

  bh_dma u_dma (
    .clk_i,
    .rst_ni,
    .pe_bytes_i(pe_bytes_q),
    .partition_size_i(partition_size),
    .write_i(write_i && !busy_o),
    .offset_i,
    .write_data_i,
    .read_data_o(dma_read_data),
    .turn_i(acts && moves_data),
    .from_list_i(command_q == bh_spec::COMMAND_LIST),
    .landing_i(answer_q.valid),
    .landing_data_i(answer_q.value),
    .word_o(dma_word),
    .request_o(dma_request),
    .code_write_o(code_write),
    .code_index_o(code_index),
    .ends_o(dma_ends),
    .refuses_o(dma_refuses)
  );

  always_comb begin
    word_o = '0;
    buses_o = '0;
    request_o = '0;
    borrows_o = 1'b0;
    if (acts || has_spare_turn) begin
      if ((sequencer_word.kind | dma_word.kind) != bh_spec::WORD_NONE) begin
        word_o = sequencer_word | dma_word;
        word_o.slot = turn_i;
        borrows_o = has_spare_turn;
        buses_o = ~(16'hffff << levels_q) << corner_q.first_level;
      end
      request_o = dma_request;
      if (dma_request.valid) request_o.slot = slot_i;
    end
  end

  always_comb begin
    read_data_o = '0;
    if (read_i)
      case (offset_i)
        bh_spec::CONTEXT_COMMAND: read_data_o = 32'(command_q);
        bh_spec::CONTEXT_DONE: read_data_o = 32'(done_q);
        bh_spec::CONTEXT_ANSWER_VALUE: read_data_o = answer_q.value;
        bh_spec::CONTEXT_ANSWER_FLAGS: read_data_o = 32'(answer_q[bh_spec::ANSWER_BITS-1:32]);
        bh_spec::CONTEXT_BROADCASTS: read_data_o = broadcasts;
        bh_spec::CONTEXT_REFUSED: read_data_o = 32'(refused_q);
        default: read_data_o = dma_read_data;
      endcase
  end

  always_ff @(posedge clk_i) begin : update
    if (!rst_ni) begin
      command_q <= bh_spec::COMMAND_NONE;
      {done_q, stop_q, refused_q} <= '0;
      corner_q <= '0;
      {levels_q, pace_q, spare_slots_q} <= '0;
      pe_bytes_q <= 17'(bh_spec::PE_MAX_BYTES);
      word_kind_q <= bh_spec::WORD_NONE;
      word_rank_q <= '0;
      word_address_q <= '0;
      word_data_q <= '0;
      answer_q <= '0;
    end else begin
      if (write_i && offset_i == bh_spec::CONTEXT_STOP) stop_q <= 1'b1;
      else if (write_i && !busy_o)
        case (offset_i)
          bh_spec::CONTEXT_COMMAND: begin
            if (write_data_i <= 32'(bh_spec::COMMAND_MIMD)) command_q <= write_data_i[2:0];
            {done_q, stop_q, refused_q} <= '0;
            answer_q <= '0;
          end
          bh_spec::CONTEXT_DONE: done_q <= 1'b0;
          bh_spec::CONTEXT_CORNER: corner_q <= write_data_i;
          bh_spec::CONTEXT_EXTENT: begin
            levels_q <= write_data_i[bh_spec::EXTENT_LEVELS_AT+:4];
            spare_slots_q <= write_data_i[bh_spec::EXTENT_SPARE_SLOTS_AT+:8] & ~(8'd1 << slot_i);
          end
          bh_spec::CONTEXT_PACE: pace_q <= write_data_i[3:0];
          bh_spec::CONTEXT_PE_BYTES:
            if (write_data_i <= bh_spec::PE_MAX_BYTES) pe_bytes_q <= write_data_i[16:0];
          bh_spec::CONTEXT_WORD_KIND: word_kind_q <= write_data_i[4:0];
          bh_spec::CONTEXT_WORD_RANK: word_rank_q <= write_data_i[14:0];
          bh_spec::CONTEXT_WORD_ADDRESS: word_address_q <= write_data_i[15:0];
          bh_spec::CONTEXT_WORD_DATA: word_data_q <= write_data_i;
          default: ;
        endcase

      // The answer that ends a command stays, for the firmware to read.
      if (sequencer_ends || dma_ends) begin
        command_q <= bh_spec::COMMAND_NONE;
        done_q <= 1'b1;
        refused_q <= dma_refuses;
      end else if (acts) answer_q <= '0;

      if (answer_i.valid && answer_i.slot == slot_i) answer_q <= answer_i;
      else if (reply_i.valid && reply_i.slot == slot_i) begin
        answer_q <= '0;
        {answer_q.valid, answer_q.slot, answer_q.value} <= {1'b1, slot_i, reply_i.data};
      end
    end
  end
endmodule
