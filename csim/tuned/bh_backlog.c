#include "csim/tuned/bh_backlog.h"

#include "csim/core/bh_fpu.h"
#include "csim/core/bh_scalar.h"

enum {
    BLOCKS_WORTH_LOOKING = 4, /* If fewer could be deferred, look again only after a pause. */
    PAUSE_BLOCKS = 32,
    WORK_WORTH_A_MEETING = 64, /* In instructions of one crew. */
};

/* A crew always goes to the same worker, in whose cache it is. The order alternates, so that the
 * crews that ran last run first. */
static void run_share(void *argument, uint32_t worker, uint32_t workers)
{
    const bh_backlog_t *backlog = argument;
    const uint32_t first = backlog->crew_count * worker / workers;
    const uint32_t end = backlog->crew_count * (worker + 1) / workers;
    for (uint32_t i = first; i < end; i++) {
        bh_crew_t *crew = &backlog->crews[backlog->backwards ? first + end - 1 - i : i];
        for (const bh_stretch_t *at = backlog->stretches; at < backlog->stretches + backlog->count;
             at++)
            bh_crew_run(crew, &backlog->code[at->from / 4], at->from, at->to, true);
    }
}

static bool is_worth_sharing(const bh_backlog_t *backlog)
{
    const bh_stretch_t last = backlog->stretches[backlog->count - 1];
    const uint32_t work = backlog->count * (last.to - last.from) / 4 * backlog->crew_count;
    /* Crews that send would share the set of busy routers. */
    return backlog->workers && backlog->crew_count > 1 && work >= WORK_WORTH_A_MEETING &&
           !bh_sends(&backlog->code[last.to / 4 - 1]);
}

static void catch_up(bh_backlog_t *backlog)
{
    if (backlog->count == 0)
        return;
    backlog->backwards = !backlog->backwards;
    if (is_worth_sharing(backlog))
        bh_workers_run(backlog->workers, run_share, backlog);
    else
        run_share(backlog, 0, 1);
    backlog->count = 0;
}

void bh_backlog_finish(bh_backlog_t *backlog)
{
    catch_up(backlog);
    if (backlog->common.known && backlog->deferred < BLOCKS_WORTH_LOOKING)
        backlog->pause = PAUSE_BLOCKS;
    backlog->common.known = 0;
    backlog->deferred = 0;
}

void bh_backlog_run_now(bh_backlog_t *backlog, bh_stretch_t stretch)
{
    if (bh_sends(&backlog->code[stretch.to / 4 - 1]))
        catch_up(backlog);
    backlog->stretches[backlog->count++] = stretch;
    bh_backlog_finish(backlog);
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

static void set(bh_common_t *common, uint32_t number, bool known, uint32_t value)
{
    if (number == 0 || number >= BH_F0)
        return;
    common->known = (common->known & ~(UINT64_C(1) << number)) | (uint64_t)known << number;
    common->values[number] = value;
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
        set(common, rd, knows_both, knows_both ? bh_compute(instruction->op, a, b + immediate) : 0);
        return true;
        BH_BRANCH_CONDITIONS(BH_CASE)
        if (bh_compute(instruction->op, a, b))
            common->address = here + immediate;
        return knows_both;
    case BH_OP_AUIPC: set(common, rd, true, BH_LOCAL_BASE + here + immediate); return true;
    case BH_OP_JAL:
    case BH_OP_JALR:
        set(common, rd, true, BH_LOCAL_BASE + here + 4);
        common->depth = bh_depth_after_jump(instruction, common->depth);
        common->address = instruction->op == BH_OP_JAL ? here + immediate : offset & ~1U;
        return instruction->op == BH_OP_JAL || knows_a;
    case BH_OP_LOAD:
    case BH_OP_STORE:
        set(common, instruction->op == BH_OP_LOAD ? rd : 0, false, 0);
        return knows_a && offset < pe_bytes && !(offset & (bh_access_bytes(instruction) - 1));
    case BH_OP_FLOAT:
        set(common, rd, false, 0);
        return bh_fpu_execute(instruction->word, 0, 0, 0, 0, 0).legal;
    default: return false;
    }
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
    after.address = block.from;
    for (uint32_t address = block.from; address < block.to; address += 4)
        if (!follow(&after, &backlog->code[address / 4], pe_bytes))
            return false;
    if (after.address >= pe_bytes || after.address % 4)
        return false;

    backlog->common = after;
    backlog->deferred++;
    backlog->stretches[backlog->count++] = block;
    if (backlog->count == BH_BACKLOG_BLOCKS)
        catch_up(backlog);
    return true;
}
