// One node of the banyan-hypercube: a PE and its router. Every output comes from registers.
// Twin: csim/bh_machine.c.
module bh_tile #(
  localparam [31:0] Ports = bh_net::ports(),
  localparam [31:0] Lane = bh_net::LANE
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  input  bh_spec::straps_t      straps_i,
  input  logic [13:0]           node_i,
  // The level bus.
  input  bh_spec::bus_word_t    word_i,
  output bh_spec::answer_t      answer_o,
  // The links, by port number. Port 0 is the PE's and is not a link.
  input  logic [Ports-1:0]      in_valid_i,
  input  logic [Ports*Lane-1:0] in_flits_i,
  input  logic [Ports-1:0]      in_credit_i,
  output logic [Ports-1:0]      out_valid_o,
  output logic [Ports*Lane-1:0] out_flits_o,
  output logic [Ports-1:0]      out_credit_o,
  // The retire port; see bh_pe.
  output logic                  retired_o,
  output logic [3:0]            retired_cp_o,
  output logic [2:0]            retired_slot_o,
  // No state changes until a word, a flit or a credit arrives.
  output logic                  asleep_o
);
  logic send_valid, send_ready, router_busy, pe_asleep;
  bh_spec::flit_t send_flit;

  bh_pe u_pe (
    .clk_i,
    .rst_ni,
    .straps_i,
    .node_i,
    .word_i,
    .answer_o,
    .send_valid_o(send_valid),
    .send_flit_o(send_flit),
    .send_ready_i(send_ready),
    .arrive_valid_i(out_valid_o[0]),
    .arrive_flit_i(out_flits_o[bh_spec::FLIT_BITS-1:0]),
    .traffic_i(router_busy),
    .retired_o,
    .retired_cp_o,
    .retired_slot_o,
    .asleep_o(pe_asleep)
  );

  bh_router u_router (
    .clk_i,
    .rst_ni,
    .straps_i,
    .node_i,
    .send_valid_i(send_valid),
    .send_flit_i(send_flit),
    .send_ready_o(send_ready),
    .in_valid_i,
    .in_flits_i,
    .in_credit_i,
    .out_valid_o,
    .out_flits_o,
    .out_credit_o,
    .busy_o(router_busy)
  );

  assign asleep_o = pe_asleep && !router_busy;
endmodule
