/* Runs a partition's kernel, one bus word in each turn. Twin of rtl/control/bh_sequencer.sv. */
#include "csim/control/bh_context.h"
#include "csim/core/bh_isa.h"

bool bh_sequencer_votes_after(uint32_t word, uint32_t address, uint32_t pe_bytes)
{
    return bh_needs_vote(word) || address + 4 >= pe_bytes;
}

bool bh_sequencer_others_rest(const bh_sequencer_t *sequencer)
{
    for (uint32_t other = 1; other < BH_MAX_SLOTS; other++)
        if (sequencer->streams[other].state != BH_SEQUENCER_READY)
            return false;
    return true;
}

static bh_turn_t ask(bh_stream_t *stream, bh_word_kind_t kind, bh_sequencer_state_t then)
{
    stream->state = then;
    return (bh_turn_t){.word = {.kind = kind, .query = 1}};
}

static bh_turn_t end(bh_stream_t *leader)
{
    leader->state = BH_SEQUENCER_READY;
    return (bh_turn_t){.ends = true};
}

static bh_turn_t send_single_word(bh_context_t *context)
{
    bh_turn_t turn = ask(context->sequencer.streams, context->word_kind, BH_SEQUENCER_ENDING);
    if (context->word_kind == BH_WORD_ENROL) {
        turn.word.address = context->spare_slots << 8 | (context->levels - 1U) % 16;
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

static bh_turn_t send_instruction(bh_context_t *context, bh_stream_t *stream)
{
    bh_sequencer_t *sequencer = &context->sequencer;
    const uint32_t address = stream->address, word = sequencer->code[address / 4];
    bool votes = false;
    if (++stream->progress >= bh_frames(word) * (context->pace + 1)) {
        votes = bh_sequencer_votes_after(word, address, context->pe_bytes);
        /* The other streams need not wait for a vote to tell them. */
        if (context->spare_slots && stream == sequencer->streams && bh_is_fork(word))
            sequencer->forked = true;
        stream->address += 4;
        stream->progress = 0;
        sequencer->broadcasts++;
    }
    stream->state = votes ? BH_SEQUENCER_VOTING : BH_SEQUENCER_STREAMING;
    return (bh_turn_t){
        .word = {.data = word, .address = address, .query = votes, .kind = BH_WORD_EXECUTE}};
}

static bh_turn_t follow_vote(bh_context_t *context)
{
    bh_sequencer_t *sequencer = &context->sequencer;
    bh_stream_t *leader = sequencer->streams;
    const bh_answer_t vote = context->answer;
    const bool simd = context->command == BH_COMMAND_SIMD, finished = bh_vote_ends_command(context);
    sequencer->forked = vote.elsewhere && !finished;
    if (finished && !simd)
        return ask(leader, BH_WORD_PAUSE, BH_SEQUENCER_ENDING);
    if (finished && bh_sequencer_others_rest(sequencer))
        return end(leader);
    if (!finished && vote.running && simd) {
        leader->address = bh_ballot_from_bits(vote.value).address;
        return send_instruction(context, leader);
    }
    if (finished || vote.running || vote.elsewhere || vote.traffic)
        return ask(leader, BH_WORD_VOTE, BH_SEQUENCER_VOTING);
    return (bh_turn_t){.word = bh_release_of(vote)};
}

bh_turn_t bh_sequencer_take_turn(bh_context_t *context)
{
    bh_stream_t *leader = context->sequencer.streams;
    switch (leader->state) {
    case BH_SEQUENCER_READY:
        if (context->command == BH_COMMAND_WORD)
            return send_single_word(context);
        context->sequencer.broadcasts = 0;
        return ask(leader, context->command == BH_COMMAND_SIMD ? BH_WORD_VOTE : BH_WORD_GO,
                   BH_SEQUENCER_VOTING);
    case BH_SEQUENCER_STREAMING: return send_instruction(context, leader);
    case BH_SEQUENCER_VOTING: return context->answer.valid ? follow_vote(context) : (bh_turn_t){0};
    default: return context->answer.valid ? end(leader) : (bh_turn_t){0};
    }
}

bh_bus_word_t bh_sequencer_take_spare_turn(bh_context_t *context, uint32_t stream)
{
    bh_stream_t *spare = &context->sequencer.streams[stream];
    const bool forked = context->sequencer.forked;
    if (spare->state == BH_SEQUENCER_READY && forked)
        return ask(spare, BH_WORD_VOTE, BH_SEQUENCER_VOTING).word;
    if (spare->state == BH_SEQUENCER_STREAMING) {
        if (forked || spare->progress)
            return send_instruction(context, spare).word;
        spare->state = BH_SEQUENCER_READY;
    }
    return (bh_bus_word_t){0};
}

/* A spare slot's stream needs only the pc from its vote, so it keeps no answer. */
void bh_sequencer_hear(bh_sequencer_t *sequencer, uint32_t stream, bh_answer_t answer)
{
    bh_stream_t *spare = &sequencer->streams[stream];
    if (spare->state != BH_SEQUENCER_VOTING)
        return;
    spare->state = answer.running ? BH_SEQUENCER_STREAMING : BH_SEQUENCER_READY;
    spare->address = bh_ballot_from_bits(answer.value).address;
}
