// Each flit leaves by the port that the path table or the routing rule named when it was granted.
// That the flit which leaves is the input's oldest is in router_queue.svh.
`include "router.svh"

for (genvar in = 0; in < Ports; in++) begin : g_route
  logic [4:0] was_named;
  always_ff @(posedge clk_i)
    was_named <= port_named_for(oldest[in*Lane+bh_spec::FLIT_NODE_AT+:bh_spec::NODE_BITS]);

  for (genvar out = 0; out < Ports; out++)
    always_comb if (started && fresh[out] && sources[out*5+:5] == in) assert (was_named == out);
end
