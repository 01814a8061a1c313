// On every machine, from any node to any other, the rule names the hop that the architecture
// describes. It is stated here by where the hop ends.
module routing_rule (
  input logic [3:0]  k,
  input logic [1:0]  digit_bits,
  input logic [13:0] level,
  input logic [13:0] address,
  input logic [13:0] goal_level,
  input logic [13:0] goal_address
);
  logic [5:0] dimensions, digit_at;
  logic [31:0] node, goal, digit_mask, bit_mask, landing;
  logic [4:0] port, link;
  assign dimensions = k * digit_bits;
  assign node = level << dimensions | address;
  assign goal = goal_level << dimensions | goal_address;
  assign port = bh_net::route(dimensions[3:0], digit_bits, node[13:0], goal[13:0]);

  assign link = port - bh_spec::PORT_BANYAN;
  assign digit_at = (goal_level < level ? level - 1 : level) * digit_bits;
  assign digit_mask = ((1 << digit_bits) - 1) << digit_at;
  assign landing = address ^ (link / 2 << digit_at);
  assign bit_mask = 1 << (port - bh_spec::PORT_CUBE);

  always_comb begin
    assume (digit_bits != 0 && dimensions <= 14 && level <= k && goal_level <= k);
    assume ((address | goal_address) >> dimensions == 0 && (node | goal) >> 14 == 0);

    assert ((port == bh_spec::PORT_LOCAL) == (node == goal));
    assert ((port >= bh_spec::PORT_BANYAN) == (level != goal_level));
    if (level != goal_level) begin
      assert (link[0] == (goal_level < level));
      assert (landing == (address & ~digit_mask | goal_address & digit_mask));
    end else if (node != goal) assert (((address ^ goal_address) & (2 * bit_mask - 1)) == bit_mask);
  end
endmodule
