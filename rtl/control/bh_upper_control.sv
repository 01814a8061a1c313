// The upper CP with its mailbox to the monitor, as master of the shared bus to the level CPs. It
// also keeps the machine's one clock. Every output comes from registers.
// Twin: csim/control/bh_upper_control.c.
module bh_upper_control #(
  localparam [31:0] Levels = bh_spec::MAX_LEVELS,
  localparam [31:0] ReplyLane = bh_bus::REPLY_LANE
) (
  input  logic                        clk_i,
  input  logic                        rst_ni,
  input  bh_spec::straps_t            straps_i,
  input  bh_pe_kinds::kinds_t         pe_kinds_i,
  // Cycles since reset, and the slot whose turn it is.
  output logic [63:0]                 cycle_o,
  output logic [2:0]                  turn_o,
  // The monitor's bus, and its interrupt lines.
  input  bh_spec::request_t           monitor_request_i,
  output bh_spec::reply_t             monitor_reply_o,
  output logic                        down_full_o,
  output logic                        up_full_o,
  // The shared bus, and the level CPs' mailbox flags.
  output bh_spec::request_t           shared_request_o,
  // verilator lint_off UNUSEDSIGNAL
  input  logic [Levels*ReplyLane-1:0] shared_replies_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [Levels-1:0]           levels_down_full_i,
  input  logic [Levels-1:0]           levels_up_full_i,
  // A port of system memory.
  output bh_spec::request_t           cp_request_o,
  input  bh_spec::reply_t             cp_reply_i,
  output logic                        trapped_o,
  output logic                        asleep_o  // But for the clock.
);
  logic [63:0] cycle_q;
  logic [2:0] turn_q;

  always_ff @(posedge clk_i) begin
    cycle_q <= rst_ni ? cycle_q + 64'd1 : '0;
    turn_q <= rst_ni && 4'(turn_q) + 4'd1 != straps_i.slots ? turn_q + 3'd1 : '0;
  end

  bh_spec::request_t request;
  bh_spec::reply_t reply, mailbox_reply;
  logic [Levels-1:0] levels_down_empty;
  logic cp_asleep, mailbox_asleep;

  assign levels_down_empty = ~levels_down_full_i;
  always_comb begin
    reply = cp_reply_i | mailbox_reply;
    for (int level = 0; level < Levels; level++)
      reply = reply | shared_replies_i[level*ReplyLane+:bh_spec::REPLY_BITS];
  end

  bh_cp u_cp (
    .clk_i,
    .rst_ni,
    .straps_i,
    .pe_kinds_i,
    .request_o(request),
    .reply_i(reply),
    .id_i(4'(Levels)),
    .cycle_i(cycle_q),
    .lines_i((32'(down_full_o) << bh_spec::LINE_DOWN_FULL) |
             (32'(!up_full_o) << bh_spec::LINE_UP_EMPTY) |
             (32'(levels_up_full_i) << bh_spec::LINE_LEVEL_UP_FULL) |
             (32'(levels_down_empty) << bh_spec::LINE_LEVEL_DOWN_EMPTY)),
    .window_base_i(bh_spec::SHARED_BUS_BASE),
    .window_bytes_i(bh_spec::SHARED_BUS_STRIDE * 32'(straps_i.levels)),
    .trapped_o,
    .asleep_o(cp_asleep)
  );

  bh_mailbox u_mailbox (
    .clk_i,
    .rst_ni,
    .cp_request_i(request),
    .master_request_i(monitor_request_i),
    .master_base_i(bh_spec::MAILBOX_BASE),
    .cp_reply_o(mailbox_reply),
    .master_reply_o(monitor_reply_o),
    .down_full_o,
    .up_full_o,
    .asleep_o(mailbox_asleep)
  );

  assign cycle_o = cycle_q;
  assign turn_o = turn_q;
  assign shared_request_o =
      request.address[31:16] == bh_spec::SHARED_BUS_BASE[31:16] ? request : '0;
  assign cp_request_o =
      request.address - bh_spec::SYSTEM_BASE < bh_spec::SYSTEM_BYTES ? request : '0;
  assign asleep_o = cp_asleep && mailbox_asleep;
endmodule
