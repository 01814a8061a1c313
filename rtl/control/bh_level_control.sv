// A level CP with its mailbox and a context for each slot. Contexts take turns, so they share one
// way to the crossbar and one port of system memory without ever delaying each other.
// Every output comes from registers. Twin: csim/control/bh_level_control.c.
module bh_level_control (
  input  logic                clk_i,
  input  logic                rst_ni,
  input  bh_spec::straps_t    straps_i,
  input  bh_pe_kinds::kinds_t pe_kinds_i,
  input  logic [3:0]          level_i,
  // The time, from the upper control.
  input  logic [63:0]         cycle_i,
  input  logic [2:0]          turn_i,
  // The shared bus from the upper CP.
  input  bh_spec::request_t   shared_request_i,
  output bh_spec::reply_t     shared_reply_o,
  output logic                down_full_o,
  output logic                up_full_o,
  // Ports of system memory.
  output bh_spec::request_t   cp_request_o,
  input  bh_spec::reply_t     cp_reply_i,
  output bh_spec::request_t   dma_request_o,
  input  bh_spec::reply_t     dma_reply_i,
  // The crossbar.
  output bh_spec::bus_word_t  word_o,
  output logic [15:0]         buses_o,
  input  bh_spec::answer_t    answer_i,
  output logic                trapped_o,
  output logic                asleep_o
);
  localparam [31:0] Slots = bh_spec::MAX_SLOTS;
  localparam [31:0] WordLane = bh_bus::WORD_LANE, RequestLane = 96;

  bh_spec::bus_word_t word_q;
  logic [15:0] buses_q;
  bh_spec::request_t dma_request_q;
  bh_spec::reply_t context_reply_q;

  bh_spec::request_t request;
  bh_spec::reply_t mailbox_reply;
  logic [Slots-1:0] busy, done, borrows;
  logic cp_asleep, mailbox_asleep;

  bh_cp u_cp (
    .clk_i,
    .rst_ni,
    .straps_i,
    .pe_kinds_i,
    .request_o(request),
    .reply_i(cp_reply_i | mailbox_reply | context_reply_q),
    .id_i(level_i),
    .cycle_i,
    .lines_i((32'(down_full_o) << bh_spec::LINE_DOWN_FULL) |
             (32'(!up_full_o) << bh_spec::LINE_UP_EMPTY) |
             (32'(done) << bh_spec::LINE_DONE)),
    .window_base_i(bh_spec::CONTEXT_BASE),
    .window_bytes_i(bh_spec::CONTEXT_STRIDE * 32'(straps_i.slots)),
    .trapped_o,
    .asleep_o(cp_asleep)
  );

  bh_mailbox u_mailbox (
    .clk_i,
    .rst_ni,
    .cp_request_i(request),
    .master_request_i(shared_request_i),
    .master_base_i(bh_spec::SHARED_BUS_BASE + bh_spec::SHARED_BUS_STRIDE * 32'(level_i)),
    .cp_reply_o(mailbox_reply),
    .master_reply_o(shared_reply_o),
    .down_full_o,
    .up_full_o,
    .asleep_o(mailbox_asleep)
  );

  logic to_context;
  assign to_context = request.valid && request.address[31:11] == bh_spec::CONTEXT_BASE[31:11];

  logic [Slots*WordLane-1:0] words;
  logic [Slots*RequestLane-1:0] requests;
  logic [Slots*32-1:0] read_data;
  logic [Slots*16-1:0] buses;
  for (genvar slot = 0; slot < Slots; slot++) begin : g_slot
    bh_spec::bus_word_t word;
    bh_spec::request_t dma_request;
    logic selected;
    assign selected = to_context && request.address[10:8] == 3'(slot);
    assign words[slot*WordLane+:WordLane] = WordLane'(word);
    assign requests[slot*RequestLane+:RequestLane] = RequestLane'(dma_request);

    bh_context u_context (
      .clk_i,
      .rst_ni,
      .slot_i(3'(slot)),
      .turn_i,
      .read_i(selected && !request.write),
      .write_i(selected && request.write),
      .offset_i(32'(request.address[7:0])),
      .write_data_i(request.data),
      .read_data_o(read_data[slot*32+:32]),
      .word_o(word),
      .buses_o(buses[slot*16+:16]),
      .request_o(dma_request),
      .borrows_o(borrows[slot]),
      .answer_i,
      .reply_i(dma_reply_i),
      .busy_o(busy[slot]),
      .done_o(done[slot])
    );
  end

  // A turn belongs to its slot's context, unless another sends in it as a spare slot.
  logic [2:0] sender;
  assign sender = borrows == '0 ? turn_i : 3'(bh_bits::lowest(32'(borrows)));

  always_ff @(posedge clk_i) begin
    word_q <= rst_ni ? words[sender*WordLane+:bh_spec::BUS_WORD_BITS] : '0;
    buses_q <= rst_ni ? buses[sender*16+:16] & ~(16'hffff << straps_i.levels) : '0;
    dma_request_q <= rst_ni ? requests[turn_i*RequestLane+:bh_spec::REQUEST_BITS] : '0;
    context_reply_q <= '0;
    if (rst_ni && to_context) begin
      context_reply_q.valid <= 1'b1;
      context_reply_q.data <= read_data[request.address[10:8]*32+:32];
    end
  end

  assign word_o = word_q;
  assign buses_o = buses_q;
  assign dma_request_o = dma_request_q;
  assign cp_request_o =
      request.address - bh_spec::SYSTEM_BASE < bh_spec::SYSTEM_BYTES ? request : '0;
  assign asleep_o = cp_asleep && mailbox_asleep && busy == '0 && !context_reply_q.valid &&
                    word_q.kind == bh_spec::WORD_NONE && !dma_request_q.valid;
endmodule
