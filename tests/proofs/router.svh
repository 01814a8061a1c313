// What the proofs about one router share: the surroundings that they assume, and what they observe.
// Outputs are registered, so a decision is judged in the cycle after it was made.
`include "resets_first.svh"

(* anyconst *) logic [$bits(straps_i)-1:0] fixed_straps;
(* anyconst *) logic [13:0] fixed_node;

logic [7:0] depth;
assign depth = 8'(straps_i.queue_depth);
always_comb begin
  assume (straps_i == fixed_straps && node_i == fixed_node);
  assume (depth >= 1 && depth <= bh_spec::MAX_QUEUE_DEPTH);
end

// What the table names for a flit, or else the routing rule, which routing_rule.sv proves.
function automatic logic [4:0] port_named_for(input logic [13:0] destination);
  port_named_for = '0;
  if (has_paths_q && paths_apply_i)
    port_named_for = 5'(paths_q[destination[7:2]] >> destination[1:0] * 8);
  if (port_named_for == '0)
    port_named_for = bh_net::route(straps_i.dimensions, straps_i.digit_bits, node_i, destination);
endfunction

// By input: a flit comes from the PE, or over a link and is not refused; and the oldest flit.
logic [Ports-1:0] entering;
logic [Ports*Lane-1:0] entries, oldest;
// By output: a flit goes out for the first time, and the input that it came from.
logic [Ports-1:0] fresh, resends;
logic [Ports*5-1:0] sources;

first_sendings #(.Ports(Ports)) u_first_sendings (
  .clk_i, .rst_ni, .valid_i(out_valid_o), .retry_i(in_retry_i), .fresh_o(fresh), .resends_o(resends)
);
always_comb if (started) `LEMMA(resends == (in_retry_i | replay_q) && (replay_q == 0 || busy_o));
always_comb if (started) assert (send_ready_o == (length_q[7:0] < depth));

for (genvar p = 0; p < Ports; p++) begin : g_port
  logic [Lane-1:0] on_wire, entry;
  assign on_wire = bh_link::carry(in_flits_i[p*Lane+:Lane], in_flips_i[p*8+:6]);
  assign entry = p == 0 ? Lane'(send_flit_i) : Lane'(on_wire[bh_spec::FLIT_BITS-1:0]);
  assign entering[p] = p == 0 ? send_valid_i :
                       in_valid_i[p] && !out_retry_o[p] && !(straps_i.checks_links && ^on_wire);
  assign entries[p*Lane+:Lane] = entry;
  assign oldest[p*Lane+:Lane] = waiting_q[p] ? queue_q[p][Lane-1:0] : entry;
  assign sources[p*5+:5] = first_q[p*8+:5] - 5'd1;

  // The PE waits for send_ready_o, and link.sv proves that a neighbour waits for room.
  always_comb if (rst_ni && entering[p]) assume (length_q[p*8+:8] < depth);
  always_comb if (started) `LEMMA(waiting_q[p] == (length_q[p*8+:8] != 0));
  always_comb if (started && fresh[p]) assert (sources[p*5+:5] < Ports);
end
