// Two routers, of which one sends to the other on port 1, while any one bit of any transfer may be
// damaged. The receiver accepts each flit once, unchanged and in order, and always has room for it.
// A flit is offered again every second cycle until then. All the routers' other inputs are free.
module link #(
  localparam int Ports = 2,
  localparam int Lane = bh_net::LANE
) (
  input logic       clk_i,
  input logic       rst_ni,
  input logic [5:0] flip
);
  `include "resets_first.svh"

  (* anyconst *) logic [bh_spec::STRAPS_BITS-1:0] fixed_straps;
  bh_spec::straps_t straps;
  assign straps = fixed_straps;
  always_comb begin
    assume (straps.queue_depth >= 1 && straps.queue_depth <= bh_spec::MAX_QUEUE_DEPTH);
    assume (straps.checks_links || flip == 0);
  end

  logic [Ports-1:0] valid, heard, credit, retry;
  logic [Ports*Lane-1:0] flits;

  bh_router #(.Ports(Ports)) sender (
    .clk_i, .rst_ni, .straps_i(straps), .out_valid_o(valid), .out_flits_o(flits),
    .in_credit_i(credit), .in_retry_i(retry)
  );
  bh_router #(.Ports(Ports)) receiver (
    .clk_i, .rst_ni, .straps_i(straps), .in_valid_i(valid), .in_flits_i(flits),
    .in_flips_i(16'(flip) << 8), .heard_o(heard), .out_credit_o(credit), .out_retry_o(retry)
  );

  // Yosys joins these to the routers' registers of the same names.
  (* hierconn *) logic [Ports*8-1:0] \sender.owed_q , \receiver.length_q ;
  (* hierconn *) logic [Ports-1:0] \sender.replay_q , \receiver.waiting_q , \receiver.out_valid_q ;
  (* hierconn *) logic [Ports*Lane-1:0] \sender.held_q ;
  (* hierconn *) logic [bh_spec::MAX_QUEUE_DEPTH*Lane-1:0] \sender.queue_q[0] , \sender.queue_q[1] ;

  logic fresh, resends, accepts, was_damaged, was_unheard;
  first_sendings u_first_sendings (
    .clk_i, .rst_ni, .valid_i(valid[1]), .retry_i(retry[1]), .fresh_o(fresh), .resends_o(resends)
  );
  assign accepts = heard[1] && flip == 0;

  // The flits that have been sent and not yet accepted: before this cycle, and with this cycle's.
  logic [Lane-1:0] on_wire, old_first, old_second, first, second;
  logic [7:0] old_count, count, owed, queued;
  assign on_wire = flits[Lane+:Lane];
  assign count = old_count + 8'(fresh);
  assign first = old_count == 0 ? on_wire : old_first;
  assign second = old_count == 1 ? on_wire : old_second;
  assign owed = \sender.owed_q [15:8];
  assign queued = \receiver.length_q [15:8];

  always_ff @(posedge clk_i) begin
    old_count <= rst_ni ? count - 8'(accepts) : '0;
    old_first <= accepts ? second : first;
    old_second <= second;
    was_damaged <= rst_ni && heard[1] && flip != 0;
    was_unheard <= rst_ni && count != 0 && !heard[1];
  end

  logic replays;
  assign replays = \sender.replay_q [1];

  always_comb
    if (started) begin
      assert (count <= 2);
      if (heard[1]) assert (count != 0 && on_wire == first && queued < straps.queue_depth);
      assert (retry[1] == was_damaged);
      if (was_unheard) assert (heard[1]);
      assert (owed == 16'(count) + queued + credit[1] && owed <= straps.queue_depth);

      `LEMMA(resends == (retry[1] || replays) && count == 8'(valid[1]) + retry[1] + replays);
      `LEMMA(!replays || (valid[1] && !retry[1] && \sender.held_q [Lane+:Lane] == second));
      `LEMMA(!retry[1] || \sender.held_q [Lane+:Lane] == first);
      `LEMMA(!(retry[1] && valid[1]) || on_wire == second);
      `LEMMA(straps.checks_links ? !(count > 0 && ^first) && !(count > 1 && ^second) : !resends);
      `LEMMA(\receiver.waiting_q [1] == (queued != 0));
      `LEMMA(!credit[1] || \receiver.out_valid_q != 0);
      for (int place = 0; place < bh_spec::MAX_QUEUE_DEPTH; place++)
        `LEMMA((\sender.queue_q[0] [place*Lane+:Lane] | \sender.queue_q[1] [place*Lane+:Lane]) >>
               bh_spec::FLIT_BITS == 0);
    end
endmodule
