#include "csim/tuned/bh_ahead.h"

#include <string.h>

#include "base/bh_pages.h"

/* Whether vectors pay is judged now and then. */
enum { SEGMENTS_PER_JUDGEMENT = 64 };

/* A crew's run. Budgets count frames at full pace. */
typedef struct {
    bh_partition_t *partition;
    bh_crew_t *crew;
    uint32_t budgets[BH_GROUP_LANES];
    uint32_t active_budget; /* The least of the active lanes'... */
    uint32_t uncharged;     /* ...after these frames, which they have spent since `budgets`. */
} run_t;

static bool all_members_hold(const bh_partition_t *partition, uint32_t index, uint32_t word)
{
    uint32_t differences = 0;
    for (uint32_t i = 0; i < partition->crew_count; i++) {
        const bh_crew_t *crew = &partition->crews[i];
        for (uint32_t lane = 0; lane < BH_GROUP_LANES; lane++)
            differences |= (crew->memory[index][lane] ^ word) & crew->member_mask[lane];
    }
    return !differences;
}

bool bh_ahead_decode_block(bh_partition_t *partition, const bh_crew_t *crew, uint32_t start)
{
    bh_decoded_code_t *code = partition->code;
    bh_block_t block = {.epoch = partition->epoch, .end = start};
    for (bool ends = false; !ends; block.end += 4) {
        const uint32_t index = block.end / 4;
        if (block.end + 4 >= crew->pe_bytes)
            return false;
        if (!code->is_code[index]) {
            const uint32_t word = crew->memory[index][bh_first_lane(crew->members)];
            if (code->written[index] || !all_members_hold(partition, index, word))
                return false;
            code->instructions[index] = bh_decode(word);
            code->is_code[index] = true;
        }
        block.frames += bh_frames(code->instructions[index].word);
        ends = bh_needs_vote(code->instructions[index].word);
    }
    code->blocks[start / 4] = block;
    return true;
}

void bh_ahead_forget_code(bh_partition_t *partition)
{
    partition->epoch++;
    memset(partition->code->is_code, 0, sizeof partition->code->is_code);
    memset(partition->code->steps, 0, partition->code->step_end * sizeof(bh_crew_step_t));
    partition->code->step_end = 0;
}

uint32_t bh_ahead_fitting(const bh_instruction_t *code, uint32_t count, uint32_t *frames)
{
    uint32_t fitting = 0;
    while (fitting < count && bh_frames(code[fitting].word) <= *frames)
        *frames -= bh_frames(code[fitting++].word);
    return fitting;
}

static void charge_active_lanes(run_t *run)
{
    for (uint32_t lane = 0; lane < BH_GROUP_LANES; lane++)
        run->budgets[lane] -= run->uncharged & run->crew->active_mask[lane];
    run->uncharged = 0;
}

static void activate(run_t *run, bh_lanes_t lanes)
{
    if (lanes == run->crew->active)
        return;
    charge_active_lanes(run);
    bh_crew_activate(run->crew, lanes);
    int32_t least = INT32_MAX;
    for (uint32_t lane = 0; lane < BH_GROUP_LANES; lane++) {
        const int32_t budget = (run->budgets[lane] | ~run->crew->active_mask[lane]) & INT32_MAX;
        least = budget < least ? budget : least;
    }
    run->active_budget = (uint32_t)least;
}

static void dismiss_lanes_short_of(run_t *run, uint32_t frames)
{
    charge_active_lanes(run);
    bh_lanes_t spent = 0;
    BH_FOR_EACH_LANE (lane, run->crew->active)
        spent |= (bh_lanes_t)(run->budgets[lane] < frames) << lane;
    bh_crew_dismiss(run->crew, spent);
}

/* Runs the lanes at `start` up to where others wait, or as far as all their budgets go. Gives the
 * number of instructions. */
static uint32_t run_segment(run_t *run, uint32_t start, const bh_block_t *block)
{
    bh_crew_t *crew = run->crew;
    const bh_instruction_t *code = &run->partition->code->instructions[start / 4];
    uint32_t join = block->end;
    activate(run, bh_crew_lanes_at(crew, start, &join));

    const uint32_t before = run->active_budget;
    uint32_t count = (join - start) / 4;
    if (join == block->end && block->frames <= before)
        run->active_budget -= block->frames;
    else
        count = bh_ahead_fitting(code, count, &run->active_budget);
    run->uncharged += before - run->active_budget;

    if (count)
        bh_crew_run(crew, code, start, start + 4 * count, false);
    else
        dismiss_lanes_short_of(run, bh_frames(code->word));
    return count;
}

/* Takes the lanes in the order of a SIMD vote, so that those that part meet again. */
static bool run_on_vectors(run_t *run)
{
    bh_crew_t *crew = run->crew;
    bh_crew_gather(crew);
    uint64_t segments = 0, instructions = 0, retired_before = crew->retired;
    bh_answer_t vote;
    while ((vote = bh_crew_vote(crew)).running && !vote.attention) {
        const uint32_t start = bh_ballot_from_bits(vote.value).address;
        const bh_block_t *block = &run->partition->code->blocks[start / 4];
        if (block->epoch != run->partition->epoch &&
            !bh_ahead_decode_block(run->partition, crew, start))
            return false;
        instructions += run_segment(run, start, block);
        if (++segments % SEGMENTS_PER_JUDGEMENT == 0) {
            if (crew->retired - retired_before < instructions * BH_LANES_THAT_PAY)
                break;
            instructions = 0;
            retired_before = crew->retired;
        }
    }
    charge_active_lanes(run);
    bh_crew_scatter(crew);
    return !vote.attention;
}

static uint32_t steps_per_frame(const bh_crew_t *crew, uint32_t lane)
{
    return crew->twin->pes[crew->first_node + lane].pace + 1U;
}

/* An instruction changes nothing before its last step. So one that is under way starts again with
 * its steps refunded, and what is left of a budget becomes progress on the next. */
static bool run_crew(bh_partition_t *partition, bh_crew_t *crew, uint32_t frames,
                     bh_ahead_result_t *result)
{
    bh_core_group_t *cores = crew->cores;
    run_t run = {.partition = partition, .crew = crew};
    uint32_t odd_steps[BH_GROUP_LANES];
    bh_lanes_t running = 0;
    BH_FOR_EACH_LANE (lane, crew->members) {
        if (cores->status[lane] != BH_CORE_RUNNING)
            continue;
        const uint32_t steps = frames + cores->progress[lane], pace = steps_per_frame(crew, lane);
        const uint32_t word = crew->memory[(cores->pc[lane] - BH_LOCAL_BASE) / 4][lane];
        /* The instruction or the pace has changed since the progress was made. */
        if (cores->progress[lane] >= bh_frames(word) * pace)
            return false;
        run.budgets[lane] = steps / pace;
        odd_steps[lane] = steps % pace;
        running |= (bh_lanes_t)1 << lane;
    }
    if (!run_on_vectors(&run))
        return false;

    BH_FOR_EACH_LANE (lane, running) {
        if (run.budgets[lane] && !bh_lone_lane_run(partition, crew, lane, &run.budgets[lane]))
            return false;
        const uint32_t left = run.budgets[lane] * steps_per_frame(crew, lane) + odd_steps[lane];
        const bool still_running = cores->status[lane] == BH_CORE_RUNNING;
        cores->progress[lane] = still_running ? (uint8_t)left : 0;
        result->still_running |= still_running;
        if (!still_running && result->frames < frames - left)
            result->frames = frames - left;
    }
    return true;
}

static void end_run(bh_partition_t *partition, bool keep)
{
    for (uint32_t i = 0; i < partition->crew_count && partition->crews[i].undo; i++) {
        bh_crew_t *crew = &partition->crews[i];
        if (!keep) {
            bh_undo_restore(crew->undo, crew->cores, crew->memory, crew->member_mask);
            crew->retired = 0;
        }
        crew->gathered = false;
        crew->undo = NULL;
    }
}

bh_ahead_result_t bh_ahead_run(bh_partition_t *partition, uint32_t frames)
{
    if (!partition->undos)
        partition->undos =
            bh_pages_allocate(partition->crew_count * sizeof(bh_undo_t), BH_PAGES_SPARSE);
    if (!partition->undos)
        return (bh_ahead_result_t){0};
    /* The PEs may have changed their code since the last run. */
    bh_ahead_forget_code(partition);

    bh_ahead_result_t result = {.done = true};
    for (uint32_t i = 0; i < partition->crew_count && result.done; i++) {
        bh_crew_t *crew = &partition->crews[i];
        crew->undo = &partition->undos[i];
        partition->code->written = crew->undo->saved;
        bh_undo_begin(crew->undo, crew->cores, partition->code->is_code);
        result.done = run_crew(partition, crew, frames, &result);
    }
    if (!result.done)
        end_run(partition, false);
    return result;
}

void bh_ahead_keep(bh_partition_t *partition)
{
    end_run(partition, true);
}

void bh_ahead_take_back(bh_partition_t *partition)
{
    end_run(partition, false);
}
