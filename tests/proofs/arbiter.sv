// Among 32 requests, which no router exceeds, the winner is the first from the pointer on.
module arbiter (
  input logic [31:0] requests,
  input logic [4:0]  first,
  input logic [4:0]  rival
);
  logic [4:0] winner;
  assign winner = bh_net::arbitrate(requests, first);

  always_comb
    if (requests[rival]) assert (requests[winner] && 5'(winner - first) <= 5'(rival - first));
endmodule
