// What the blocks of the level buses share. Twin: csim/bus/bh_bus.h.
package bh_bus;
  // Each element of a port vector has this many bits to itself, so a harness copies whole words.
  localparam [31:0] WORD_LANE = 96, ANSWER_LANE = 64, LEVELS_LANE = 32, REPLY_LANE = 64;

  // An answer's operation and scope lie side by side, and together name a meeting.
  localparam [31:0] MEETING_BITS = 19;

  function automatic logic [31:0] reduce(input logic [2:0] operation, input logic [31:0] a,
                                         input logic [31:0] b);
    case (operation)
      bh_spec::OPERATION_OR: reduce = a | b;
      bh_spec::OPERATION_AND: reduce = a & b;
      bh_spec::OPERATION_SUM: reduce = a + b;
      default: reduce = (a < b) == (operation == bh_spec::OPERATION_MAXIMUM) ? b : a;
    endcase
  endfunction

  // Two answers to one query, as one. An empty answer changes nothing.
  function automatic logic [bh_spec::ANSWER_BITS-1:0] combine(
      input logic [bh_spec::ANSWER_BITS-1:0] first, input logic [bh_spec::ANSWER_BITS-1:0] second);
    logic [31:0] a, b;
    logic [MEETING_BITS:0] claim_a, claim_b;
    a = first[bh_spec::ANSWER_VALUE_AT+:32];
    b = second[bh_spec::ANSWER_VALUE_AT+:32];
    claim_a = {first[bh_spec::ANSWER_RUNNING_AT],
               first[bh_spec::ANSWER_OPERATION_AT+:MEETING_BITS]};
    claim_b = {second[bh_spec::ANSWER_RUNNING_AT],
               second[bh_spec::ANSWER_OPERATION_AT+:MEETING_BITS]};
    combine = first | second;
    if (first[bh_spec::ANSWER_VALID_AT] && second[bh_spec::ANSWER_VALID_AT]) begin
      if (claim_a == claim_b || !combine[bh_spec::ANSWER_MEETING_AT])
        combine[bh_spec::ANSWER_VALUE_AT+:32] = reduce(claim_a[2:0], a, b);
      else
        {combine[bh_spec::ANSWER_OPERATION_AT+:MEETING_BITS],
         combine[bh_spec::ANSWER_VALUE_AT+:32]} =
            claim_a > claim_b ? {claim_a[MEETING_BITS-1:0], a} : {claim_b[MEETING_BITS-1:0], b};
    end
  endfunction
endpackage
