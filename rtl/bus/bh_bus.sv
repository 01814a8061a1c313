// What the blocks of the level buses share. Twin: csim/bus/bh_bus.h.
package bh_bus;
  // Each element of a port vector has this many bits to itself, so a harness copies whole words.
  localparam [31:0] WORD_LANE = 96, ANSWER_LANE = 64, LEVELS_LANE = 32, REPLY_LANE = 64;

  // Two answers to one query, as one. An empty answer changes nothing.
  function automatic logic [bh_spec::ANSWER_BITS-1:0] combine(
      input logic [bh_spec::ANSWER_BITS-1:0] first, input logic [bh_spec::ANSWER_BITS-1:0] second);
    logic [31:0] a, b;
    a = first[bh_spec::ANSWER_VALUE_AT+:32];
    b = second[bh_spec::ANSWER_VALUE_AT+:32];
    combine = first | second;
    if (first[bh_spec::ANSWER_VALID_AT] && second[bh_spec::ANSWER_VALID_AT])
      combine[bh_spec::ANSWER_VALUE_AT+:32] = a < b ? a : b;
  endfunction
endpackage
