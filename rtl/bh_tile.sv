// One node of the banyan-hypercube: a PE and its router. Every output comes from registers.
// Twin: csim/bh_machine.c.
module bh_tile #(
  parameter bit Noisy = 1'b1,  // Can damage flits; synthesis has no use for that.
  localparam [31:0] Ports = bh_net::ports(),
  localparam [31:0] Lane = bh_net::LANE
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  input  bh_spec::straps_t      straps_i,
  input  bh_pe_kinds::kinds_t   pe_kinds_i,
  input  bh_spec::noise_t       noise_i,
  input  logic [13:0]           node_i,
  // The level bus.
  input  bh_spec::bus_word_t    word_i,
  output bh_spec::answer_t      answer_o,
  // The links, by port number. Port 0 is the PE's and is not a link.
  input  logic [Ports-1:0]      in_valid_i,
  input  logic [Ports*Lane-1:0] in_flits_i,
  input  logic [Ports-1:0]      in_credit_i,
  input  logic [Ports-1:0]      in_retry_i,
  output logic [Ports-1:0]      out_valid_o,
  output logic [Ports*Lane-1:0] out_flits_o,
  output logic [Ports-1:0]      out_credit_o,
  output logic [Ports-1:0]      out_retry_o,
  // The test port, which takes the PE's place while straps_i.testing is set. A flit goes in when it
  // is both valid and ready, and one comes out whenever output 0 above is valid.
  input  logic                  inject_valid_i,
  input  bh_spec::flit_t        inject_flit_i,
  output logic                  inject_ready_o,
  // The retire port; see bh_pe.
  output logic                  retired_o,
  output logic [3:0]            retired_cp_o,
  output logic [2:0]            retired_slot_o,
  // No state changes until a word, a flit, a credit or a retry arrives.
  output logic                  asleep_o
);
  logic send_valid, send_ready, router_busy, pe_asleep, paths_write, spans_machine;
  logic [Ports-1:0] heard;
  logic [Ports*8-1:0] flips;
  bh_spec::flit_t send_flit;

  bh_pe u_pe (
    .clk_i,
    .rst_ni,
    .straps_i,
    .pe_kinds_i,
    .node_i,
    .word_i,
    .answer_o,
    .send_valid_o(send_valid),
    .send_flit_o(send_flit),
    .send_ready_i(send_ready),
    .arrive_valid_i(out_valid_o[0] && !straps_i.testing),
    .arrive_flit_i(out_flits_o[bh_spec::FLIT_BITS-1:0]),
    .traffic_i(router_busy),
    .paths_write_o(paths_write),
    .spans_machine_o(spans_machine),
    .retired_o,
    .retired_cp_o,
    .retired_slot_o,
    .asleep_o(pe_asleep)
  );

  bh_link_noise #(.Noisy(Noisy)) u_noise (
    .clk_i,
    .rst_ni,
    .noise_i,
    .node_i,
    .counts_i(straps_i.checks_links || straps_i.testing),
    .heard_i(heard),
    .retry_i(out_retry_o),
    .flips_o(flips)
  );

  bh_router u_router (
    .clk_i,
    .rst_ni,
    .straps_i,
    .node_i,
    .send_valid_i(straps_i.testing ? inject_valid_i && send_ready : send_valid),
    .send_flit_i(straps_i.testing ? inject_flit_i : send_flit),
    .send_ready_o(send_ready),
    .paths_write_i(paths_write),
    .paths_index_i(word_i.address[7:2]),
    .paths_data_i(word_i.data),
    .paths_apply_i(spans_machine),
    .in_valid_i,
    .in_flips_i(flips),
    .in_flits_i,
    .in_credit_i,
    .in_retry_i,
    .heard_o(heard),
    .out_valid_o,
    .out_flits_o,
    .out_credit_o,
    .out_retry_o,
    .busy_o(router_busy)
  );

  assign inject_ready_o = send_ready;
  assign asleep_o = pe_asleep && !router_busy;
endmodule
