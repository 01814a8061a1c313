// An output that is free and has a credit serves one of the inputs that ask for it. While an input
// keeps asking, fewer than Ports others are served before it.
`include "router.svh"

for (genvar in = 0; in < Ports; in++) begin : g_input
  logic [4:0] named;
  assign named = port_named_for(oldest[in*Lane+bh_spec::FLIT_NODE_AT+:bh_spec::NODE_BITS]);

  for (genvar out = 0; out < Ports; out++) begin : g_output
    logic asked, was_free, served;
    logic [7:0] passed_over, earlier, pointer, ahead;
    assign served = fresh[out] && sources[out*5+:5] == in;
    assign passed_over = asked && !served ? earlier + 8'(fresh[out]) : '0;
    assign pointer = 8'(first_q[out*8+:5]);
    assign ahead = in >= pointer ? in - pointer : in + Ports - pointer;

    always_ff @(posedge clk_i) begin
      asked <= rst_ni && (waiting_q[in] || entering[in]) && named == out;
      was_free <= !resends[out] && (out == 0 || owed_q[out*8+:8] - 8'(in_credit_i[out]) < depth);
      earlier <= passed_over;
    end

    always_comb
      if (started) begin
        if (served) assert (asked && was_free);
        if (asked && was_free) assert (fresh[out]);
        assert (passed_over < Ports);
        `LEMMA(pointer <= Ports && passed_over + ahead < Ports);
      end
  end
end
