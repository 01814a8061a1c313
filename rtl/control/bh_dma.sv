// Moves rectangles of bytes between system memory and a partition, one word in each turn. It asks
// for words without waiting, and lands each when it comes back, so two cursors walk the rectangle.
// The last word of a transfer is acknowledged before the next begins. Twin: csim/control/bh_dma.c.
module bh_dma (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  logic [16:0]        pe_bytes_i,
  input  logic [31:0]        partition_size_i,
  // The CP's access to the registers. Never a write during a command.
  input  logic               write_i,
  input  logic [31:0]        offset_i,
  input  logic [31:0]        write_data_i,
  output logic [31:0]        read_data_o,
  // The context's turn, and the word that came back since the last one, from either side.
  input  logic               turn_i,
  input  logic               from_list_i,
  input  logic               landing_i,
  input  logic [31:0]        landing_data_i,
  // What happens in this turn. The context fills in the slots.
  output bh_spec::bus_word_t word_o,
  output bh_spec::request_t  request_o,
  output logic               code_write_o,
  output logic [13:0]        code_index_o,
  output logic               ends_o,
  output logic               refuses_o
);
  localparam [31:0] EntryBytes = 4 * bh_spec::TRANSFER_WORDS;

  bh_spec::dma_state_t state_q, state_d;
  logic [31:0] list_address_q, list_count_q;
  logic [31:0] transfer_q[bh_spec::TRANSFER_WORDS];
  // Cursors are a row and a byte in it, laid out as a transfer's size.
  bh_spec::transfer_size_t asked_q, asked_d, landed_q, landed_d;

  bh_spec::transfer_target_t target;
  bh_spec::transfer_local_t place;
  bh_spec::transfer_size_t size;
  logic fetching, gathers, sets_paths;
  assign target = transfer_q[0][bh_spec::TRANSFER_TARGET_BITS-1:0];
  assign place = transfer_q[3];
  assign fetching = state_q == bh_spec::DMA_FETCHING;
  assign size = fetching ? {15'd1, 17'(EntryBytes)} : transfer_q[4];
  assign gathers = !fetching && target.direction == bh_spec::DIRECTION_GATHER;
  assign sets_paths = target.direction == bh_spec::DIRECTION_PATHS;

  function automatic logic [31:0] next(input logic [31:0] cursor);
    if (32'(cursor[16:0]) + 4 >= 32'(size.row_bytes)) next = {cursor[31:17] + 15'd1, 17'd0};
    else next = cursor + 4;
  endfunction

  function automatic logic [31:0] system_address(input logic [31:0] cursor);
    system_address = 32'(cursor[16:0]) +
        (fetching ? list_address_q : transfer_q[1] + 32'(cursor[31:17]) * transfer_q[2]);
  endfunction

  function automatic logic [31:0] local_offset(input logic [31:0] cursor);
    local_offset = 32'(place.offset) + 32'(cursor[31:17]) * 32'(place.pitch) + 32'(cursor[16:0]);
  endfunction

  logic entry_fetched;
  always_comb begin : take_turn
    logic unicast, last;
    logic [16:0] bytes_left;
    logic [3:0] bytes;
    state_d = state_q;
    asked_d = asked_q;
    landed_d = landed_q;
    word_o = '0;
    request_o = '0;
    code_write_o = 1'b0;
    code_index_o = '0;
    ends_o = 1'b0;
    refuses_o = 1'b0;
    entry_fetched = 1'b0;
    unicast = gathers || sets_paths || target.direction == bh_spec::DIRECTION_SCATTER;
    last = 1'b0;
    bytes_left = '0;
    bytes = '0;

    if (turn_i) begin
      if (state_q == bh_spec::DMA_READY && !from_list_i) state_d = bh_spec::DMA_MOVING;
      else if (state_q == bh_spec::DMA_READY || state_q == bh_spec::DMA_DRAINING) begin
        if (state_q == bh_spec::DMA_READY || landing_i) begin
          state_d = bh_spec::DMA_FETCHING;
          ends_o = !from_list_i || list_count_q == '0;
        end
      end else if (!fetching &&
                   (size.rows == '0 || size.row_bytes == '0 ||
                    (place.offset[1:0] | place.pitch[1:0]) != '0 ||
                    local_offset({size.rows - 15'd1, size.row_bytes}) > 32'(pe_bytes_i) ||
                    (unicast && 32'(target.rank) >= partition_size_i))) begin
        ends_o = 1'b1;
        refuses_o = 1'b1;
      end else begin
        if (asked_q.rows != size.rows) begin
          asked_d = next(asked_q);
          if (gathers) begin
            word_o.kind = bh_spec::WORD_READ;
            word_o.query = 1'b1;
            word_o.address = 16'(local_offset(asked_q));
          end else {request_o.valid, request_o.address} = {1'b1, system_address(asked_q)};
        end

        if (landing_i) begin
          landed_d = next(landed_q);
          last = landed_d.rows == size.rows;
          bytes_left = size.row_bytes - landed_q.row_bytes;
          bytes = bytes_left < 17'd4 ? ~(4'hf << bytes_left[1:0]) : 4'hf;
          if (fetching) entry_fetched = last;
          else if (gathers) begin
            {request_o.valid, request_o.write, request_o.posted} = {2'b11, !last};
            request_o.address = system_address(landed_q);
            {request_o.data, request_o.bytes} = {landing_data_i, bytes};
          end else if (target.direction == bh_spec::DIRECTION_CODE) begin
            code_write_o = 1'b1;
            code_index_o = 14'(local_offset(landed_q) >> 2);
            // A write of no bytes, so that every transfer ends alike.
            if (last) {word_o.kind, word_o.query} = {bh_spec::WORD_WRITE, 1'b1};
          end else begin
            word_o.kind = sets_paths ? bh_spec::WORD_PATHS : bh_spec::WORD_WRITE;
            word_o.query = last;
            word_o.address = 16'(local_offset(landed_q));
            {word_o.data, word_o.bytes} = {landing_data_i, bytes};
          end
          if (last) begin
            state_d = fetching ? bh_spec::DMA_MOVING : bh_spec::DMA_DRAINING;
            asked_d = '0;
            landed_d = '0;
          end
        end
        if (word_o.kind != bh_spec::WORD_NONE && unicast)
          {word_o.unicast, word_o.rank} = {1'b1, target.rank};
      end
      if (ends_o) state_d = bh_spec::DMA_READY;
    end
  end

  logic in_transfer;
  assign in_transfer = offset_i - bh_spec::CONTEXT_TRANSFER < EntryBytes;
  assign read_data_o = in_transfer ? transfer_q[offset_i[4:2]] :
                       offset_i == bh_spec::CONTEXT_LIST_ADDRESS ? list_address_q :
                       offset_i == bh_spec::CONTEXT_LIST_COUNT ? list_count_q : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q <= bh_spec::DMA_READY;
      asked_q <= '0;
      landed_q <= '0;
      list_address_q <= '0;
      list_count_q <= '0;
    end else if (turn_i) begin
      state_q <= state_d;
      asked_q <= asked_d;
      landed_q <= landed_d;
      if (fetching && landing_i) transfer_q[landed_q.row_bytes[4:2]] <= landing_data_i;
      if (entry_fetched) begin
        list_address_q <= list_address_q + EntryBytes;
        list_count_q <= list_count_q - 1;
      end
    end else if (write_i) begin
      if (in_transfer) transfer_q[offset_i[4:2]] <= write_data_i;
      if (offset_i == bh_spec::CONTEXT_LIST_ADDRESS) list_address_q <= write_data_i;
      if (offset_i == bh_spec::CONTEXT_LIST_COUNT) list_count_q <= write_data_i;
    end
  end
endmodule
