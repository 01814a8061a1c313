// What the blocks of the level buses share. Twin: csim/bus/bh_bus.h.
package bh_bus;
  // The bits that each element of a port vector has to itself, so that a harness copies whole words.
  localparam [31:0] WORD_LANE = 96, ANSWER_LANE = 64, LEVELS_LANE = 32, REPLY_LANE = 64;

  // Two answers to one query, as one. An empty answer changes nothing.
  function automatic logic [bh_spec::ANSWER_BITS-1:0] combine(
      input logic [bh_spec::ANSWER_BITS-1:0] first, input logic [bh_spec::ANSWER_BITS-1:0] second);
    bh_spec::answer_t a, b, both;
    a = first;
    b = second;
    both = a | b;
    if (a.valid && b.valid) both.value = a.value < b.value ? a.value : b.value;
    combine = both;
  endfunction
endpackage
