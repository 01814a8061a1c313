// Joins any level CP to any level buses, anew in every cycle, in one registered step each way.
// Where two CPs want one bus, the lower has it. A bus's answers go to the CP that last drove it in
// their slot. Twin: csim/bus/bh_crossbar.c.
module bh_crossbar #(
  localparam [31:0] Levels = bh_spec::MAX_LEVELS
) (
  input  logic                                  clk_i,
  input  logic                                  rst_ni,
  // verilator lint_off UNUSEDSIGNAL
  // By CP: its word, a mask of the buses that it is for, and its answer.
  input  logic [Levels*bh_bus::WORD_LANE-1:0]   cp_words_i,
  input  logic [Levels*bh_bus::LEVELS_LANE-1:0] cp_buses_i,
  output logic [Levels*bh_bus::ANSWER_LANE-1:0] cp_answers_o,
  // By bus.
  output logic [Levels*bh_bus::WORD_LANE-1:0]   bus_words_o,
  input  logic [Levels*bh_bus::ANSWER_LANE-1:0] bus_answers_i,
  // verilator lint_on UNUSEDSIGNAL
  output logic                                  asleep_o
);
  localparam [31:0] WordLane = bh_bus::WORD_LANE, AnswerLane = bh_bus::ANSWER_LANE;

  logic [Levels*WordLane-1:0] words_q;
  logic [Levels*AnswerLane-1:0] answers_q;
  logic [Levels*32-1:0] drivers_q;  // For each bus, 4 bits for each slot.

  always_ff @(posedge clk_i) begin : switch
    logic [Levels*AnswerLane-1:0] answers;
    logic [31:0] wanting;
    logic [4:0] driver;
    logic [bh_spec::BUS_WORD_BITS-1:0] word;
    logic [bh_spec::ANSWER_BITS-1:0] answer;

    answers = '0;
    words_q <= '0;
    if (!rst_ni) drivers_q <= '0;
    else
      for (int bus = 0; bus < Levels; bus++) begin
        wanting = '0;
        for (int cp = 0; cp < Levels; cp++) wanting[cp] = cp_buses_i[cp*bh_bus::LEVELS_LANE+bus];
        if (wanting != '0) begin
          driver = bh_bits::lowest(wanting);
          word = cp_words_i[driver*WordLane+:bh_spec::BUS_WORD_BITS];
          words_q[bus*WordLane+:bh_spec::BUS_WORD_BITS] <= word;
          drivers_q[bus*32+word[bh_spec::BUS_WORD_SLOT_AT+:3]*4+:4] <= driver[3:0];
        end

        answer = bus_answers_i[bus*AnswerLane+:bh_spec::ANSWER_BITS];
        if (answer[bh_spec::ANSWER_VALID_AT]) begin
          driver = 5'(drivers_q[bus*32+answer[bh_spec::ANSWER_SLOT_AT+:3]*4+:4]);
          answers[driver*AnswerLane+:bh_spec::ANSWER_BITS] =
              bh_bus::combine(answers[driver*AnswerLane+:bh_spec::ANSWER_BITS], answer);
        end
      end
    answers_q <= answers;
  end

  assign bus_words_o = words_q;
  assign cp_answers_o = answers_q;
  assign asleep_o = words_q == '0 && answers_q == '0;
endmodule
