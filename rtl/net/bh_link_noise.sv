// Models the wires that lead into a router: it counts their transfers, and says which of those
// arrive with a bit flipped. An error depends only on the seed, the link and the count, so every
// engine sees the same ones. Twin: csim/net/bh_link.c.
module bh_link_noise #(
  parameter bit Noisy = 1'b1,  // Otherwise only the counters are left.
  localparam [31:0] Ports = bh_net::ports()
) (
  input  logic               clk_i,
  input  logic               rst_ni,
  input  bh_spec::noise_t    noise_i,
  input  logic [13:0]        node_i,
  // While this is low the counters stand still, so that a machine in a loop repeats its state.
  input  logic               counts_i,
  // By port: the router reads a flit in this cycle; it asks for the last one again.
  input  logic [Ports-1:0]   heard_i,
  input  logic [Ports-1:0]   retry_i,
  // A byte for each port, as bh_link::carry takes it.
  output logic [Ports*8-1:0] flips_o
);
  logic [Ports*32-1:0] transfers_q;
  logic [31:0] retries_q;

  always_comb begin
    flips_o = '0;
    if (Noisy && noise_i.threshold != '0)
      for (int p = 1; p < Ports; p++)
        if (heard_i[p])
          flips_o[p*8+:6] = bh_link::draw(noise_i.seed, noise_i.threshold, {node_i, 5'(p)},
                                          transfers_q[p*32+:32]);
  end

  always_ff @(posedge clk_i) begin : count
    logic [Ports*32-1:0] transfers;
    if (!rst_ni || (counts_i && (heard_i | retry_i) != '0)) begin
      transfers = transfers_q;
      for (int p = 1; p < Ports; p++) transfers[p*32+:32] = transfers[p*32+:32] + 32'(heard_i[p]);
      transfers_q <= rst_ni ? transfers : '0;
      retries_q <= rst_ni ? retries_q + 32'($countones(retry_i)) : '0;
    end
  end
endmodule
