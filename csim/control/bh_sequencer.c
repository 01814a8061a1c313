/* Runs a partition's kernel, one bus word in each turn. Twin of rtl/control/bh_sequencer.sv. */
#include "csim/control/bh_context.h"
#include "csim/core/bh_isa.h"

bool bh_sequencer_votes_after(uint32_t word, uint32_t address, uint32_t pe_bytes)
{
    return bh_needs_vote(word) || address + 4 >= pe_bytes;
}

static bh_turn_t ask(bh_sequencer_t *sequencer, bh_word_kind_t kind, bh_sequencer_state_t then)
{
    sequencer->state = then;
    return (bh_turn_t){.word = {.kind = kind, .query = 1}};
}

static bh_turn_t end(bh_sequencer_t *sequencer)
{
    sequencer->state = BH_SEQUENCER_READY;
    return (bh_turn_t){.ends = true};
}

static bh_turn_t send_single_word(bh_context_t *context)
{
    bh_turn_t turn = ask(&context->sequencer, context->word_kind, BH_SEQUENCER_ENDING);
    if (context->word_kind == BH_WORD_ENROL) {
        turn.word.address = (context->levels - 1U) % 16;
        turn.word.data = bh_box_corner_bits(context->corner);
        return turn;
    }
    turn.word.address = context->word_address;
    turn.word.data = context->word_data;
    turn.word.bytes = 0xF;
    turn.word.unicast = context->word_rank < BH_EVERY_RANK;
    turn.word.rank = turn.word.unicast ? context->word_rank : 0;
    return turn;
}

static bh_turn_t stream(bh_context_t *context, uint32_t pe_bytes)
{
    bh_sequencer_t *sequencer = &context->sequencer;
    const uint32_t address = sequencer->address, word = sequencer->code[address / 4];
    bool votes = false;
    if (++sequencer->progress >= bh_frames(word) * (context->pace + 1)) {
        votes = bh_sequencer_votes_after(word, address, pe_bytes);
        sequencer->address += 4;
        sequencer->progress = 0;
        sequencer->broadcasts++;
    }
    sequencer->state = votes ? BH_SEQUENCER_VOTING : BH_SEQUENCER_STREAMING;
    return (bh_turn_t){
        .word = {.data = word, .address = address, .query = votes, .kind = BH_WORD_EXECUTE}};
}

static bh_turn_t follow_vote(bh_context_t *context, uint32_t pe_bytes)
{
    bh_sequencer_t *sequencer = &context->sequencer;
    const bh_answer_t vote = context->answer;
    const bool simd = context->command == BH_COMMAND_SIMD;
    if (bh_vote_ends_command(context))
        return simd ? end(sequencer) : ask(sequencer, BH_WORD_PAUSE, BH_SEQUENCER_ENDING);
    if (vote.running && simd) {
        sequencer->address = bh_ballot_from_bits(vote.value).address;
        return stream(context, pe_bytes);
    }
    return ask(sequencer, vote.running || vote.traffic ? BH_WORD_VOTE : BH_WORD_RELEASE,
               BH_SEQUENCER_VOTING);
}

bh_turn_t bh_sequencer_take_turn(bh_context_t *context, uint32_t pe_bytes)
{
    bh_sequencer_t *sequencer = &context->sequencer;
    switch (sequencer->state) {
    case BH_SEQUENCER_READY:
        if (context->command == BH_COMMAND_WORD)
            return send_single_word(context);
        sequencer->broadcasts = 0;
        return ask(sequencer, context->command == BH_COMMAND_SIMD ? BH_WORD_VOTE : BH_WORD_GO,
                   BH_SEQUENCER_VOTING);
    case BH_SEQUENCER_STREAMING: return stream(context, pe_bytes);
    case BH_SEQUENCER_VOTING:
        return context->answer.valid ? follow_vote(context, pe_bytes) : (bh_turn_t){0};
    default: return context->answer.valid ? end(sequencer) : (bh_turn_t){0};
    }
}
