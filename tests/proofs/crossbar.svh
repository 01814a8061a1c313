// In each cycle a bus carries the whole word of one CP, the lowest that wants it, or nothing. An
// answer reaches the CP that last drove that bus in that slot, and no other.
`include "resets_first.svh"

(* anyconst *) logic [3:0] any_bus, any_cp;
(* anyconst *) logic [2:0] any_slot;
always_comb assume (any_bus < Levels && any_cp < Levels);

logic [bh_spec::BUS_WORD_BITS-1:0] chosen_word, due_word;
logic [bh_spec::ANSWER_BITS-1:0] its_answer, due_answer;
logic [3:0] chosen_cp, last_driver;
logic is_wanted, others_answer, answer_is_due;

always_comb begin
  {is_wanted, chosen_cp, chosen_word, others_answer} = '0;
  for (int level = Levels - 1; level >= 0; level--) begin
    if (cp_buses_i[level*bh_bus::LEVELS_LANE+any_bus])
      {is_wanted, chosen_cp, chosen_word} =
          {1'b1, 4'(level), cp_words_i[level*WordLane+:bh_spec::BUS_WORD_BITS]};
    if (level != any_bus && bus_answers_i[level*AnswerLane+bh_spec::ANSWER_VALID_AT])
      others_answer = 1'b1;
  end
  its_answer = bus_answers_i[any_bus*AnswerLane+:bh_spec::ANSWER_BITS];
end

always_ff @(posedge clk_i) begin
  due_word <= rst_ni ? chosen_word : '0;
  if (!rst_ni) last_driver <= '0;
  else if (is_wanted && chosen_word[bh_spec::BUS_WORD_SLOT_AT+:3] == any_slot)
    last_driver <= chosen_cp;
  answer_is_due <= rst_ni && !others_answer && its_answer[bh_spec::ANSWER_VALID_AT] &&
                   its_answer[bh_spec::ANSWER_SLOT_AT+:3] == any_slot;
  due_answer <= any_cp == last_driver ? its_answer : '0;
end

always_comb
  if (started) begin
    assert (bus_words_o[any_bus*WordLane+:WordLane] == due_word);
    if (answer_is_due) assert (cp_answers_o[any_cp*AnswerLane+:AnswerLane] == due_answer);
    `LEMMA(drivers_q[any_bus*32+any_slot*4+:4] == last_driver);
  end
