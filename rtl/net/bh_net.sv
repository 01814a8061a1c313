// The rules by which routers work. Twin: bh_route in base/bh_machine.h, and csim/net/bh_router.c.
package bh_net;
  // Each flit of a port vector has this many bits to itself, so that a harness copies whole words.
  localparam [31:0] LANE = 64;

  // A function, because Yosys lets no constant of a package name another package's.
  function automatic int ports();
    ports = bh_spec::PORT_BANYAN + 2 * bh_spec::MAX_SPREAD;
  endfunction

  // Towards the destination's level, copying the digit that each gap can change, then across the
  // cube, lowest bit first. No cycle of channels can arise, so no virtual channels are needed.
  function automatic logic [4:0] route(input logic [3:0] dimensions, input logic [1:0] digit_bits,
                                       input logic [13:0] node, input logic [13:0] destination);
    /* verilator no_inline_task */
    logic [13:0] level, goal_level, difference, gap;
    logic [3:0] digit;
    logic down;
    level = node >> dimensions;
    goal_level = destination >> dimensions;
    difference = node ^ destination;
    down = goal_level < level;
    gap = level - 14'(down);
    digit = 4'(difference >> (gap * 14'(digit_bits))) & ~(4'hf << digit_bits);
    if (level != goal_level) route = 5'(bh_spec::PORT_BANYAN) + {digit, down};
    else if (difference != '0) route = 5'(bh_spec::PORT_CUBE) + bh_bits::lowest(32'(difference));
    else route = 5'(bh_spec::PORT_LOCAL);
  endfunction

  // Round robin: the first request at or after `first`, wrapping round.
  function automatic logic [4:0] arbitrate(input logic [31:0] requests, input logic [4:0] first);
    /* verilator no_inline_task */
    logic [31:0] later;
    later = requests & (32'hffffffff << first);
    arbitrate = bh_bits::lowest(later != '0 ? later : requests);
  endfunction
endpackage
