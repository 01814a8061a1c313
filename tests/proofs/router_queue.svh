// Every flit that enters an input leaves by one output, once, unchanged and in its turn, and its
// credit goes back with it. No other flit leaves.
`include "router.svh"

localparam int Places = bh_spec::MAX_QUEUE_DEPTH, FlitBits = bh_spec::FLIT_BITS;

for (genvar in = 0; in < Ports; in++) begin : g_queue
  // The flits that entered before this cycle, oldest first: those not seen to leave before this
  // cycle, and those not seen to leave in it either.
  logic [Places*Lane-1:0] listed, kept;
  logic [7:0] listed_count, kept_count;
  logic [Ports-1:0] exits;

  for (genvar out = 0; out < Ports; out++)
    assign exits[out] = fresh[out] && sources[out*5+:5] == in;
  assign kept = exits != 0 ? listed >> Lane : listed;
  assign kept_count = exits != 0 ? listed_count - 8'd1 : listed_count;

  always_ff @(posedge clk_i) listed_count <= rst_ni ? kept_count + 8'(entering[in]) : '0;
  for (genvar place = 0; place < Places; place++) begin : g_place
    always_ff @(posedge clk_i)
      listed[place*Lane+:Lane] <= !rst_ni ? '0 :
          entering[in] && kept_count == place ? entries[in*Lane+:Lane] : kept[place*Lane+:Lane];
    always_comb if (started && place >= kept_count) `LEMMA(kept[place*Lane+:Lane] == 0);
  end

  always_comb
    if (started) begin
      for (int out = 0; out < Ports; out++)
        if (exits[out])
          assert (listed_count != 0 && out_flits_o[out*Lane+:FlitBits] == listed[FlitBits-1:0]);
      assert ((exits & (exits - 1)) == 0);
      assert (out_credit_o[in] == (in != 0 && exits != 0));
      assert (length_q[in*8+:8] == kept_count && kept_count <= depth);
      assert (kept_count == 0 || busy_o);
      `LEMMA(queue_q[in] == kept);
    end
end
