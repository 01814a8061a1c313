// One registered stage of a level bus: a word goes down to every child, and the children's answers
// come up combined. Each takes one cycle. Twin: csim/bus/bh_bus_stage.c.
module bh_bus_stage (
  input  logic                                               clk_i,
  input  logic                                               rst_ni,
  input  bh_spec::bus_word_t                                 word_i,
  output bh_spec::bus_word_t                                 word_o,
  // verilator lint_off UNUSEDSIGNAL
  input  logic [bh_spec::BUS_FANOUT*bh_bus::ANSWER_LANE-1:0] answers_i,
  // verilator lint_on UNUSEDSIGNAL
  output bh_spec::answer_t                                   answer_o,
  output logic                                               asleep_o
);
  bh_spec::bus_word_t word_q;
  bh_spec::answer_t answer_q;

  always_ff @(posedge clk_i) begin : pass_on
    logic [bh_spec::ANSWER_BITS-1:0] answer;
    answer = '0;
    for (int child = 0; child < bh_spec::BUS_FANOUT; child++)
      answer = bh_bus::combine(answer, answers_i[child*bh_bus::ANSWER_LANE+:bh_spec::ANSWER_BITS]);
    word_q <= rst_ni ? word_i : '0;
    answer_q <= rst_ni ? answer : '0;
  end

  assign word_o = word_q;
  assign answer_o = answer_q;
  assign asleep_o = word_q.kind == bh_spec::WORD_NONE && !answer_q.valid;
endmodule
