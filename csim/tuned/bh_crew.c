#include "csim/tuned/bh_crew.h"

#include "csim/core/bh_scalar.h"

static bool runs_at(const bh_cohort_t *cohort, uint32_t address)
{
    return cohort->address == address && !cohort->at_barrier;
}

static void add_cohort(bh_crew_t *crew, bh_cohort_t cohort)
{
    if (!cohort.lanes)
        return;
    for (uint32_t i = crew->cohort_count; i-- > 0;) {
        bh_cohort_t *other = &crew->cohorts[i];
        if (other->address == cohort.address && other->depth == cohort.depth &&
            other->at_barrier == cohort.at_barrier) {
            other->lanes |= cohort.lanes;
            return;
        }
    }
    crew->cohorts[crew->cohort_count++] = cohort;
}

/* Moves the cohorts that run at `address` to `taken`, and gives their number. */
static uint32_t take_cohorts(bh_crew_t *crew, uint32_t address, bh_cohort_t *taken)
{
    uint32_t count = 0;
    for (uint32_t i = crew->cohort_count; i-- > 0;) {
        if (runs_at(&crew->cohorts[i], address)) {
            taken[count++] = crew->cohorts[i];
            if (i != --crew->cohort_count)
                crew->cohorts[i] = crew->cohorts[crew->cohort_count];
        }
    }
    return count;
}

static bh_answer_t vote_of_core(const bh_core_group_t *cores, uint32_t lane)
{
    return bh_vote_of(cores->status[lane], cores->pc[lane], cores->depth[lane]);
}

static void take_in_core(bh_crew_t *crew, uint32_t lane)
{
    const bh_core_group_t *cores = crew->cores;
    const bh_core_status_t status = cores->status[lane];
    if (status == BH_CORE_RUNNING || status == BH_CORE_BARRIER)
        add_cohort(crew, (bh_cohort_t){(bh_lanes_t)1 << lane, cores->pc[lane] - BH_LOCAL_BASE,
                                       cores->depth[lane], status == BH_CORE_BARRIER});
    else
        crew->stopped = bh_combine(crew->stopped, vote_of_core(cores, lane));
}

static void put_back_core(bh_core_group_t *cores, const bh_cohort_t *cohort, uint32_t lane)
{
    cores->pc[lane] = BH_LOCAL_BASE + cohort->address;
    cores->depth[lane] = cohort->depth;
    cores->status[lane] = cohort->at_barrier ? BH_CORE_BARRIER : BH_CORE_RUNNING;
}

void bh_crew_gather(bh_crew_t *crew)
{
    crew->gathered = true;
    crew->stopped = bh_vote_of(BH_CORE_IDLE, 0, 0);
    crew->cohort_count = 0;
    crew->active = 0;
    BH_FOR_EACH_LANE (lane, crew->members)
        take_in_core(crew, lane);
}

void bh_crew_scatter(bh_crew_t *crew)
{
    crew->gathered = false;
    crew->unit->flush(crew);
    for (uint32_t i = 0; i < crew->cohort_count; i++)
        BH_FOR_EACH_LANE (lane, crew->cohorts[i].lanes)
            put_back_core(crew->cores, &crew->cohorts[i], lane);
}

void bh_crew_dismiss(bh_crew_t *crew, bh_lanes_t lanes)
{
    crew->unit->flush(crew);
    for (uint32_t i = crew->cohort_count; i-- > 0;) {
        bh_cohort_t *cohort = &crew->cohorts[i];
        BH_FOR_EACH_LANE (lane, cohort->lanes & lanes)
            put_back_core(crew->cores, cohort, lane);
        cohort->lanes &= ~lanes;
        if (!cohort->lanes)
            *cohort = crew->cohorts[--crew->cohort_count];
    }
}

/* The way out for anything rare: each active lane executes on the plain core. */
static void execute_lane_by_lane(bh_crew_t *crew, const bh_instruction_t *instruction,
                                 uint32_t address, bool broadcast)
{
    if (crew->undo && (instruction->op == BH_OP_STORE || bh_sends(instruction))) {
        crew->stopped.attention = 1;
        return;
    }
    crew->unit->flush(crew);
    bh_cohort_t cohorts[BH_GROUP_LANES];
    const uint32_t count = take_cohorts(crew, address, cohorts);
    for (uint32_t i = 0; i < count; i++) {
        BH_FOR_EACH_LANE (lane, cohorts[i].lanes) {
            bh_pe_place_t place = {crew->twin, crew->first_node + lane, crew->busy_routers};
            const bh_core_t core = bh_pe_core(&place, broadcast);
            put_back_core(crew->cores, &cohorts[i], lane);
            crew->retired += bh_core_execute(&core, instruction);
            take_in_core(crew, lane);
        }
    }
    if (instruction->rd != 0)
        crew->shared &= ~(UINT64_C(1) << instruction->rd);
    crew->float_known = false;
}

/* Sends the lanes at `address` that are in `chosen` to one address, and the rest to another. */
static void split(bh_crew_t *crew, uint32_t address, bh_lanes_t chosen, uint32_t chosen_address,
                  uint32_t other_address)
{
    if (crew->cohort_count == 1 && (chosen == 0 || chosen == crew->active)) {
        crew->cohorts[0].address = chosen ? chosen_address : other_address;
        return;
    }
    bh_cohort_t cohorts[BH_GROUP_LANES];
    const uint32_t count = take_cohorts(crew, address, cohorts);
    for (uint32_t i = 0; i < count; i++) {
        const bh_cohort_t cohort = cohorts[i];
        add_cohort(crew, (bh_cohort_t){cohort.lanes & chosen, chosen_address, cohort.depth, false});
        add_cohort(crew, (bh_cohort_t){cohort.lanes & ~chosen, other_address, cohort.depth, false});
    }
}

static bool is_word_of_memory(const bh_crew_t *crew, uint32_t offset)
{
    return offset < crew->pe_bytes && offset % 4 == 0;
}

/* The next four decline, with nothing changed, if a lane might trap. */

static bool branch(bh_crew_t *crew, const bh_instruction_t *instruction, uint32_t address)
{
    const uint32_t target = address + instruction->immediate;
    if (!is_word_of_memory(crew, target))
        return false;
    split(crew, address, crew->unit->taking(crew, instruction), target, address + 4);
    crew->retired += crew->active_count;
    return true;
}

static bool jump(bh_crew_t *crew, const bh_instruction_t *instruction, uint32_t address)
{
    uint32_t target = address + instruction->immediate;
    if (instruction->op == BH_OP_JALR) {
        if (!bh_crew_find_shared(crew, instruction->rs1))
            return false;
        target = ((crew->values[instruction->rs1] + instruction->immediate) & ~1U) - BH_LOCAL_BASE;
    }
    if (!is_word_of_memory(crew, target))
        return false;
    bh_crew_write_shared(crew, instruction->rd, BH_LOCAL_BASE + address + 4);
    bh_cohort_t cohorts[BH_GROUP_LANES];
    const uint32_t count = take_cohorts(crew, address, cohorts);
    for (uint32_t i = 0; i < count; i++)
        add_cohort(crew, (bh_cohort_t){cohorts[i].lanes, target,
                                       bh_depth_after_jump(instruction, cohorts[i].depth), false});
    crew->retired += crew->active_count;
    return true;
}

static bool send(bh_crew_t *crew, const bh_instruction_t *instruction, uint32_t address)
{
    const bh_box_t box = crew->box;
    const uint32_t box_dimensions = bh_box_dimensions(box), size = box.levels << box_dimensions;
    BH_FOR_EACH_LANE (lane, crew->active)
        if (!is_word_of_memory(crew, bh_crew_read(crew, instruction->rs1, lane) - BH_LOCAL_BASE) ||
            bh_crew_read(crew, instruction->rs3, lane) >= size)
            return false;

    const bh_straps_t straps = crew->twin->straps;
    bh_router_t *routers = crew->twin->routers;
    bh_lanes_t blocked = 0;
    BH_FOR_EACH_LANE (lane, crew->active) {
        const uint32_t node = crew->first_node + lane;
        if (routers[node].length[BH_PORT_LOCAL] >= straps.queue_depth) {
            blocked |= (bh_lanes_t)1 << lane;
            continue;
        }
        const uint32_t rank = bh_crew_read(crew, instruction->rs3, lane);
        const bh_flit_t flit = {.data = bh_crew_read(crew, instruction->rs2, lane),
                                .index = bh_crew_read(crew, instruction->rs1, lane) / 4,
                                .node = (box.first_level + (rank >> box_dimensions))
                                            << straps.dimensions |
                                        box.base | bh_spread_bits(rank, box.free_mask),
                                .add = instruction->op == BH_OP_REMOTE_ADD};
        bh_router_accept(routers, crew->busy_routers, node, BH_PORT_LOCAL, flit);
        crew->retired++;
    }
    split(crew, address, blocked, address, address + 4);
    return true;
}

static bool wait_at_barrier(bh_crew_t *crew, uint32_t address)
{
    bh_cohort_t cohorts[BH_GROUP_LANES];
    const uint32_t count = take_cohorts(crew, address, cohorts);
    for (uint32_t i = 0; i < count; i++)
        add_cohort(crew, (bh_cohort_t){cohorts[i].lanes, address + 4, cohorts[i].depth, true});
    crew->retired += crew->active_count;
    return true;
}

static bool steer(bh_crew_t *crew, const bh_instruction_t *instruction, uint32_t address)
{
    switch (instruction->op) {
        BH_BRANCH_CONDITIONS(BH_CASE)
        return branch(crew, instruction, address);
    case BH_OP_JAL:
    case BH_OP_JALR: return jump(crew, instruction, address);
    case BH_OP_PUT:
    case BH_OP_REMOTE_ADD: return !crew->undo && send(crew, instruction, address);
    case BH_OP_BARRIER: return wait_at_barrier(crew, address);
    default: return false;
    }
}

bh_lanes_t bh_crew_lanes_at(const bh_crew_t *crew, uint32_t address, uint32_t *join)
{
    bh_lanes_t lanes = 0;
    for (uint32_t i = 0; i < crew->cohort_count; i++) {
        const bh_cohort_t *cohort = &crew->cohorts[i];
        if (runs_at(cohort, address))
            lanes |= cohort->lanes;
        else if (!cohort->at_barrier && cohort->address > address && cohort->address < *join)
            *join = cohort->address;
    }
    return lanes;
}

void bh_crew_run(bh_crew_t *crew, const bh_instruction_t *code, uint32_t from, uint32_t to,
                 bool broadcast)
{
    /* Going on from the last word traps. */
    const uint32_t last_word = crew->pe_bytes - 4;
    for (uint32_t address = from; address < to;) {
        /* Lanes that wait further down join when the stream gets there. */
        uint32_t join = to;
        const bh_lanes_t lanes = bh_crew_lanes_at(crew, address, &join);
        if (!lanes) {
            address = join;
            continue;
        }

        bh_crew_activate(crew, lanes);
        const uint32_t count = ((join < last_word ? join : last_word) - address) / 4;
        const uint32_t done = crew->unit->run(crew, &code[(address - from) / 4], count, address);
        if (done) {
            crew->retired += (uint64_t)done * crew->active_count;
            split(crew, address, 0, 0, address + 4 * done);
            address += 4 * done;
        }
        if (address < join) {
            const bh_instruction_t *instruction = &code[(address - from) / 4];
            if (address == last_word || !steer(crew, instruction, address))
                execute_lane_by_lane(crew, instruction, address, broadcast);
            address += 4;
        }
    }
}

void bh_crew_release(bh_crew_t *crew)
{
    if (!crew->gathered) {
        BH_FOR_EACH_LANE (lane, crew->members)
            if (crew->cores->status[lane] == BH_CORE_BARRIER)
                crew->cores->status[lane] = BH_CORE_RUNNING;
        return;
    }
    for (uint32_t i = 0; i < crew->cohort_count; i++)
        crew->cohorts[i].at_barrier = false;
}

bh_answer_t bh_crew_vote(const bh_crew_t *crew)
{
    if (!crew->gathered) {
        bh_answer_t vote = {0};
        BH_FOR_EACH_LANE (lane, crew->members)
            vote = bh_combine(vote, vote_of_core(crew->cores, lane));
        return vote;
    }
    bh_answer_t vote = crew->stopped;
    for (uint32_t i = 0; i < crew->cohort_count; i++) {
        const bh_cohort_t *cohort = &crew->cohorts[i];
        vote = bh_combine(vote, bh_vote_of(cohort->at_barrier ? BH_CORE_BARRIER : BH_CORE_RUNNING,
                                           cohort->address, cohort->depth));
    }
    return vote;
}
