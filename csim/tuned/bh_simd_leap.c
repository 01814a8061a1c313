/* In SIMD mode a leap goes from one vote to the next. What the sequencer sends in between depends
 * on the code alone, so the leap's length is known before any of it is executed. */
#include "csim/tuned/bh_partition.h"

static uint32_t voted_address(const bh_partition_t *partition)
{
    return bh_ballot_from_bits(partition->context->answer.value).address;
}

static const bh_block_t *block_at(bh_partition_t *partition, uint32_t start)
{
    bh_block_t *block = &partition->code->blocks[start / 4];
    if (block->epoch == partition->epoch)
        return block;
    *block = (bh_block_t){.epoch = partition->epoch, .end = start};
    for (bool votes = false; !votes; block->end += 4) {
        const uint32_t word = partition->context->sequencer.code[block->end / 4];
        partition->code->instructions[block->end / 4] = bh_decode(word);
        block->frames += bh_frames(word);
        votes = bh_sequencer_votes_after(word, block->end, partition->context->pe_bytes);
    }
    return block;
}

/* A lane at another pace than the sequencer's would fall out of step within an instruction. */
static bool keeps_pace(const bh_partition_t *partition, const bh_crew_t *crew)
{
    BH_FOR_EACH_LANE (lane, crew->members)
        if (partition->twin->pes[crew->first_node + lane].pace != partition->context->pace ||
            crew->cores->progress[lane] != 0)
            return false;
    return true;
}

static bool begin(bh_partition_t *partition)
{
    /* No block may run on past the end of the smallest memory. */
    if (!bh_partition_follows_vote(partition) ||
        partition->context->pe_bytes != partition->crews[0].pe_bytes)
        return false;
    for (uint32_t i = 0; i < partition->crew_count; i++)
        if (!keeps_pace(partition, &partition->crews[i]))
            return false;
    for (uint32_t i = 0; i < partition->crew_count; i++)
        bh_crew_gather(&partition->crews[i]);
    partition->epoch++; /* DMA may have changed the code. */
    return true;
}

static bool forks(const bh_partition_t *partition, uint32_t start, uint32_t end)
{
    for (uint32_t address = start; address < end; address += 4)
        if (partition->code->instructions[address / 4].op == BH_OP_FORK)
            return true;
    return false;
}

static uint64_t plan(bh_partition_t *partition)
{
    const bh_context_t *context = partition->context;
    if (bh_vote_ends_command(context))
        return 0;
    if (!context->answer.running)
        return partition->frames_to_answer;
    const uint32_t start = voted_address(partition);
    const bh_block_t *block = block_at(partition, start);
    /* The plain path runs a region that has several streams. */
    if (partition->spare_slots && forks(partition, start, block->end))
        return 0;
    return (uint64_t)block->frames * (context->pace + 1U) - 1 + partition->frames_to_answer;
}

/* While flits are under way they may land between any two instructions. Once the network is empty
 * it stays so until the block's last instruction, the only one that can send. Gives whether the
 * query meets traffic. */
static bool run_block(bh_partition_t *partition, bh_stretch_t block, uint64_t query_arrives)
{
    const uint32_t frame = partition->twin->straps.slots;
    uint64_t takes_effect = partition->cycle + partition->cycles_to_pes - frame;
    for (; block.from < block.to; block.from += 4) {
        const uint32_t word = partition->code->instructions[block.from / 4].word;
        takes_effect += (uint64_t)bh_frames(word) * (partition->context->pace + 1U) * frame;
        if (!bh_partition_run_network(partition, takes_effect)) {
            partition->network_cycle = query_arrives;
            bh_backlog_run_now(&partition->backlog, block);
            return false;
        }
        bh_backlog_run_now(&partition->backlog, (bh_stretch_t){block.from, block.from + 4});
    }
    return true;
}

static void broadcast_block(bh_partition_t *partition, uint64_t query_arrives)
{
    bh_context_t *context = partition->context;
    const uint32_t start = voted_address(partition);
    const bh_stretch_t block = {start, block_at(partition, start)->end};
    context->sequencer.streams[0].address = (uint16_t)block.to;
    context->sequencer.broadcasts += (block.to - block.from) / 4;

    if (bh_router_set_is_empty(&partition->busy_routers) &&
        bh_backlog_defer(&partition->backlog, block)) {
        const bh_common_t *common = &partition->backlog.common;
        context->answer.value = bh_ballot_of(common->address, common->depth);
        context->answer.traffic = false;
    } else {
        bh_partition_vote(partition, run_block(partition, block, query_arrives));
    }
}

static void leap(bh_partition_t *partition)
{
    const bh_answer_t vote = partition->context->answer;
    const uint64_t query_arrives =
        partition->due - (uint64_t)partition->frames_to_answer * partition->twin->straps.slots +
        partition->cycles_to_pes;
    if (vote.running) {
        broadcast_block(partition, query_arrives);
    } else {
        if (!vote.traffic)
            bh_partition_release(partition);
        bh_partition_vote(partition, bh_partition_run_network(partition, query_arrives));
    }
    bh_partition_run_network(partition, partition->due);
}

static void end(bh_partition_t *partition)
{
    bh_backlog_finish(&partition->backlog);
    bh_partition_scatter(partition);
}

const bh_leaper_t bh_simd_leaper = {begin, plan, leap, end};
