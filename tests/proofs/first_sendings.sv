// Tells from a sender's wires alone which flits are new. After a retry comes the damaged flit
// again, and then the one that followed it, if any did.
module first_sendings #(
  parameter int Ports = 1
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [Ports-1:0] valid_i,
  input  logic [Ports-1:0] retry_i,
  output logic [Ports-1:0] fresh_o,
  output logic [Ports-1:0] resends_o  // The next cycle belongs to an old flit.
);
  logic [Ports-1:0] had_follower, is_old;
  assign resends_o = retry_i | had_follower;
  assign fresh_o = valid_i & ~is_old;

  always_ff @(posedge clk_i) begin
    had_follower <= rst_ni ? retry_i & valid_i : '0;
    is_old <= rst_ni ? resends_o : '0;
  end
endmodule
