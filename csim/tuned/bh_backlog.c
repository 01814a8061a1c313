#include "csim/tuned/bh_backlog.h"

#include "csim/core/bh_fpu.h"
#include "csim/core/bh_scalar.h"

enum {
    BLOCKS_WORTH_LOOKING = 4, /* If fewer could be deferred, look again only after a pause. */
    SHORTEST_PAUSE = 32,      /* In blocks. */
    LONGEST_PAUSE = 512,
    WORK_WORTH_A_MEETING = 64, /* In instructions of one crew. */
};

/* The address of a load in `stretch` that is likely to miss the host's caches, or else its end. */
static uint32_t find_far_load(const bh_crew_t *first, const bh_crew_t *end, bh_stretch_t stretch)
{
    for (const bh_crew_t *crew = first; crew < end && end - first > 1; crew++)
        if (crew->far_load > stretch.from && crew->far_load < stretch.to)
            return crew->far_load;
    return stretch.to;
}

static void run_stretch(const bh_backlog_t *backlog, bh_crew_t *crew, uint32_t from, uint32_t to)
{
    bh_crew_run(crew, &backlog->code[from / 4], from, to, true);
}

/* A crew always goes to the same worker, in whose cache it is. The order alternates, so that the
 * crews that ran last run first. At a far load each crew waits for the others, while the host
 * fetches its words. */
static void run_share(void *argument, uint32_t worker, uint32_t workers)
{
    const bh_backlog_t *backlog = argument;
    bh_crew_t *first = &backlog->crews[backlog->crew_count * worker / workers];
    bh_crew_t *end = &backlog->crews[backlog->crew_count * (worker + 1) / workers];
    const bh_stretch_t last = backlog->uncertain;
    const uint32_t wait = find_far_load(first, end, last);
    for (ptrdiff_t i = 0; i < end - first; i++) {
        bh_crew_t *crew = backlog->backwards ? end - 1 - i : first + i;
        for (const bh_certain_block_t *at = backlog->blocks; at < backlog->blocks + backlog->count;
             at++)
            bh_crew_run_certain(crew, &backlog->code[at->from / 4], at->from, at->to, at->next);
        run_stretch(backlog, crew, last.from, wait);
        if (wait < last.to && crew->cohorts[0].address == wait)
            crew->unit->prefetch(crew, &backlog->code[wait / 4]);
    }
    for (ptrdiff_t i = 0; i < end - first && wait < last.to; i++)
        run_stretch(backlog, backlog->backwards ? end - 1 - i : first + i, wait, last.to);
}

static bool ends_in_message(const bh_backlog_t *backlog, bh_stretch_t stretch)
{
    return stretch.from < stretch.to && bh_sends(&backlog->code[stretch.to / 4 - 1]);
}

static bool is_worth_sharing(const bh_backlog_t *backlog)
{
    if (!backlog->workers || backlog->crew_count == 1)
        return false;
    uint32_t bytes = backlog->uncertain.to - backlog->uncertain.from;
    if (backlog->count)
        bytes += backlog->count * (backlog->blocks[0].to - backlog->blocks[0].from);
    /* Crews that send would share the set of busy routers. */
    return bytes / 4 * backlog->crew_count >= WORK_WORTH_A_MEETING &&
           !ends_in_message(backlog, backlog->uncertain);
}

static void catch_up(bh_backlog_t *backlog, bh_stretch_t then)
{
    if (backlog->count == 0 && then.from == then.to)
        return;
    backlog->uncertain = then;
    backlog->backwards = !backlog->backwards;
    if (is_worth_sharing(backlog))
        bh_workers_run(backlog->workers, run_share, backlog);
    else
        run_share(backlog, 0, 1);
    backlog->count = 0;
}

static void forget_common(bh_backlog_t *backlog)
{
    if (backlog->common.known) {
        const uint32_t doubled = backlog->last_pause ? 2 * backlog->last_pause : SHORTEST_PAUSE;
        backlog->last_pause = backlog->deferred >= BLOCKS_WORTH_LOOKING ? 0
                              : doubled < LONGEST_PAUSE                 ? doubled
                                                                        : LONGEST_PAUSE;
        backlog->pause = backlog->last_pause;
    }
    backlog->common.known = 0;
    backlog->followed.known_before = 0;
    backlog->deferred = 0;
}

void bh_backlog_finish(bh_backlog_t *backlog)
{
    catch_up(backlog, (bh_stretch_t){0});
    forget_common(backlog);
}

void bh_backlog_run_now(bh_backlog_t *backlog, bh_stretch_t stretch)
{
    if (ends_in_message(backlog, stretch))
        catch_up(backlog, (bh_stretch_t){0});
    catch_up(backlog, stretch);
    forget_common(backlog);
}

static bool lanes_are_together(const bh_backlog_t *backlog)
{
    const bh_cohort_t *first = &backlog->crews[0].cohorts[0];
    for (const bh_crew_t *crew = backlog->crews; crew < backlog->crews + backlog->crew_count;
         crew++)
        if (crew->cohort_count != 1 || crew->cohorts[0].at_barrier ||
            crew->cohorts[0].address != first->address || crew->cohorts[0].depth != first->depth)
            return false;
    return true;
}

/* With a reserved rounding mode, a lane would trap on an instruction that others execute. */
static bool all_can_round(const bh_crew_t *crew)
{
    enum { FIRST_RESERVED = 5 << BH_FRM_SHIFT };
    uint32_t reserved = 0;
    for (uint32_t lane = 0; lane < BH_GROUP_LANES; lane++)
        reserved |= (crew->cores->fcsr[lane] >= FIRST_RESERVED) & crew->member_mask[lane];
    return !reserved;
}

static void find_common(bh_backlog_t *backlog)
{
    bh_common_t *common = &backlog->common;
    const bh_crew_t *first = &backlog->crews[0];
    common->known = UINT32_MAX;
    common->depth = first->cohorts[0].depth;
    for (bh_crew_t *crew = backlog->crews; crew < backlog->crews + backlog->crew_count; crew++) {
        bh_crew_activate(crew, crew->cohorts[0].lanes);
        BH_FOR_EACH_BIT (number, common->known)
            if (!bh_crew_find_shared(crew, number) || crew->values[number] != first->values[number])
                common->known &= ~(UINT64_C(1) << number);
        if (!all_can_round(crew))
            common->known = 0;
    }
    BH_FOR_EACH_BIT (number, common->known)
        common->values[number] = first->values[number];
}

static void set(bh_common_t *common, uint32_t number, uint32_t value)
{
    if (number == 0)
        return;
    common->known |= UINT64_C(1) << number;
    common->values[number] = value;
}

static void unset(bh_common_t *common, uint32_t number)
{
    common->known &= ~(UINT64_C(1) << number) | 1;
}

/* Does one instruction to the common values. False if lanes might trap, send or part. */
static bool follow(bh_common_t *common, const bh_instruction_t *instruction, uint32_t pe_bytes)
{
    const uint32_t rd = instruction->rd, immediate = instruction->immediate, here = common->address;
    const uint32_t a = common->values[instruction->rs1 % BH_F0];
    const uint32_t b = common->values[instruction->rs2 % BH_F0];
    const bool knows_a = common->known >> instruction->rs1 & 1;
    const bool knows_both = knows_a && common->known >> instruction->rs2 & 1;
    const uint32_t offset = a + immediate - BH_LOCAL_BASE;
    common->address += 4;

    switch (instruction->op) {
        BH_ALU_OPERATIONS(BH_CASE)
        BH_DIVISIONS(BH_CASE)
        if (knows_both)
            set(common, rd, bh_compute(instruction->op, a, b + immediate));
        else
            unset(common, rd);
        return true;
        BH_BRANCH_CONDITIONS(BH_CASE)
        if (bh_compute(instruction->op, a, b))
            common->address = here + immediate;
        return knows_both;
    case BH_OP_AUIPC: set(common, rd, BH_LOCAL_BASE + here + immediate); return true;
    case BH_OP_JAL:
    case BH_OP_JALR:
        set(common, rd, BH_LOCAL_BASE + here + 4);
        common->depth = bh_depth_after_jump(instruction, common->depth);
        common->address = instruction->op == BH_OP_JAL ? here + immediate : offset & ~1U;
        return instruction->op == BH_OP_JAL || knows_a;
    case BH_OP_LOAD:
    case BH_OP_STORE:
        unset(common, instruction->op == BH_OP_LOAD ? rd : 0);
        return knows_a && offset < pe_bytes && !(offset & (bh_access_bytes(instruction) - 1));
    case BH_OP_FLOAT: unset(common, rd); return bh_fpu_is_legal(instruction->word);
    default: return false;
    }
}

/* Follows a block, and notes which of its instructions it would have to follow again. */
static bool follow_block(bh_backlog_t *backlog, bh_common_t *common, bh_stretch_t block)
{
    const bh_instruction_t *code = &backlog->code[block.from / 4];
    const uint32_t count = (block.to - block.from) / 4;
    bh_followed_t followed = {.from = block.from, .known_before = common->known};
    common->address = block.from;
    for (uint32_t i = 0; i < count; i++) {
        if (!follow(common, &code[i], backlog->crews[0].pe_bytes))
            return false;
        const bool is_access = code[i].op == BH_OP_LOAD || code[i].op == BH_OP_STORE;
        const bool gives_known = code[i].rd != 0 && common->known >> code[i].rd & 1;
        followed.telling |= (uint64_t)(is_access || gives_known || i + 1 == count) << i % 64;
    }
    followed.known_after = common->known;
    if (count <= 64)
        backlog->followed = followed;
    return true;
}

/* The same block with the same registers known, as in a loop, can skip its work on data. */
static bool follow_again(const bh_backlog_t *backlog, bh_common_t *common)
{
    const bh_followed_t *followed = &backlog->followed;
    BH_FOR_EACH_BIT (i, followed->telling) {
        common->address = followed->from + 4 * (uint32_t)i;
        if (!follow(common, &backlog->code[common->address / 4], backlog->crews[0].pe_bytes))
            return false;
    }
    common->known = followed->known_after;
    return true;
}

bool bh_backlog_defer(bh_backlog_t *backlog, bh_stretch_t block)
{
    if (backlog->pause) {
        backlog->pause--;
        return false;
    }
    if (!backlog->common.known && backlog->crew_count > 1 && lanes_are_together(backlog))
        find_common(backlog);
    if (!backlog->common.known)
        return false;

    const uint32_t pe_bytes = backlog->crews[0].pe_bytes;
    bh_common_t after = backlog->common;
    const bool repeats =
        backlog->followed.from == block.from && backlog->followed.known_before == after.known;
    if (!(repeats ? follow_again(backlog, &after) : follow_block(backlog, &after, block)) ||
        after.address >= pe_bytes || after.address % 4)
        return false;

    backlog->common = after;
    backlog->deferred++;
    backlog->blocks[backlog->count++] = (bh_certain_block_t){block.from, block.to, after.address};
    if (backlog->count == BH_BACKLOG_BLOCKS)
        catch_up(backlog, (bh_stretch_t){0});
    return true;
}
