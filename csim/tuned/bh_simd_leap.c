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
        votes = bh_sequencer_votes_after(word, block->end, partition->twin->straps.pe_bytes);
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
    if (!bh_partition_follows_vote(partition))
        return false;
    for (uint32_t i = 0; i < partition->crew_count; i++)
        if (!keeps_pace(partition, &partition->crews[i]))
            return false;
    for (uint32_t i = 0; i < partition->crew_count; i++)
        bh_crew_gather(&partition->crews[i]);
    partition->epoch++; /* DMA may have changed the code. */
    return true;
}

static uint64_t plan(bh_partition_t *partition)
{
    const bh_context_t *context = partition->context;
    if (bh_vote_ends_command(context))
        return 0;
    uint64_t words = 1;
    if (context->answer.running)
        words = block_at(partition, voted_address(partition))->frames * (context->pace + 1U);
    return words - 1 + partition->frames_to_answer;
}

typedef struct {
    bh_crew_t *crews;
    uint32_t crew_count;
    const bh_instruction_t *code;
    uint32_t from, to;
    bool backwards; /* Every other time, so that the crews that ran last are still in the cache. */
} stretch_t;

/* A crew always goes to the same worker, in whose cache it is. */
static void run_share(void *argument, uint32_t worker, uint32_t workers)
{
    const stretch_t stretch = *(const stretch_t *)argument;
    const uint32_t first = stretch.crew_count * worker / workers,
                   end = stretch.crew_count * (worker + 1) / workers;
    for (uint32_t i = first; i < end; i++)
        bh_crew_run(&stretch.crews[stretch.backwards ? first + end - 1 - i : i], stretch.code,
                    stretch.from, stretch.to, true);
}

/* Crews that send share the set of busy routers. */
static void run_crews(stretch_t *stretch, bh_workers_t *workers)
{
    enum { WORK_WORTH_A_MEETING = 64 }; /* In instructions of one crew. */
    const uint32_t count = (stretch->to - stretch->from) / 4;
    if (workers && stretch->crew_count > 1 && count * stretch->crew_count >= WORK_WORTH_A_MEETING &&
        !bh_sends(&stretch->code[count - 1]))
        bh_workers_run(workers, run_share, stretch);
    else
        run_share(stretch, 0, 1);
}

/* While flits are under way they may land between any two instructions. Once the network is empty
 * it stays so until the block's last instruction, the only one that can send. */
static bool run_block(bh_partition_t *partition, uint64_t query_arrives)
{
    bh_context_t *context = partition->context;
    const uint32_t frame = partition->twin->straps.slots;
    const uint32_t start = voted_address(partition), end = block_at(partition, start)->end;
    uint64_t takes_effect = partition->cycle + partition->cycles_to_pes - frame;
    bool traffic = false;
    for (uint32_t address = start, stop; address < end; address = stop) {
        const bh_instruction_t *code = &partition->code->instructions[address / 4];
        if (partition->busy_routers.count)
            takes_effect += (uint64_t)bh_frames(code->word) * (context->pace + 1U) * frame;
        else
            takes_effect = query_arrives;
        traffic = bh_partition_run_network(partition, takes_effect);
        stop = traffic ? address + 4 : end;
        if (!traffic)
            partition->network_cycle = query_arrives;
        partition->backwards = !partition->backwards;
        run_crews(&(stretch_t){partition->crews, partition->crew_count, code, address, stop,
                               partition->backwards},
                  partition->workers);
    }
    context->sequencer.address = (uint16_t)end;
    context->sequencer.broadcasts += (end - start) / 4;
    return traffic;
}

static void leap(bh_partition_t *partition)
{
    const bh_answer_t vote = partition->context->answer;
    const uint64_t query_arrives =
        partition->due - (uint64_t)partition->frames_to_answer * partition->twin->straps.slots +
        partition->cycles_to_pes;
    const bool traffic = vote.running ? run_block(partition, query_arrives)
                                      : bh_partition_run_network(partition, query_arrives);
    if (!vote.running && !vote.traffic)
        bh_partition_release(partition);
    bh_partition_vote(partition, traffic);
    bh_partition_run_network(partition, partition->due);
}

const bh_leaper_t bh_simd_leaper = {begin, plan, leap, bh_partition_scatter};
