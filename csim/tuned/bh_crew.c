#include "csim/tuned/bh_crew.h"

#include "csim/core/bh_scalar.h"

static void add_cohort(bh_crew_t *crew, bh_lanes_t lanes, uint32_t address, uint8_t depth,
                       bool at_barrier)
{
    for (uint32_t i = crew->cohort_count; i-- > 0;) {
        bh_cohort_t *other = &crew->cohorts[i];
        if (other->address == address && other->depth == depth && other->at_barrier == at_barrier) {
            other->lanes |= lanes;
            return;
        }
    }
    crew->cohorts[crew->cohort_count++] = (bh_cohort_t){lanes, address, depth, at_barrier};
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
        add_cohort(crew, (bh_lanes_t)1 << lane, cores->pc[lane] - BH_LOCAL_BASE, cores->depth[lane],
                   status == BH_CORE_BARRIER);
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
    crew->stale = crew->shared = crew->rowless = crew->borrowed = 0;
    crew->accord_count = 0;
    crew->free_spares = ~UINT64_C(1);
    for (uint32_t number = 0; number < BH_REGISTERS; number++) {
        crew->spare_of[number] = 0;
        crew->rows[number] = crew->cores->registers[number];
    }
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

static void advance(bh_crew_t *crew, uint32_t address)
{
    for (uint32_t i = 0; i < crew->active_cohorts; i++)
        crew->cohorts[i].address = address;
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
    advance(crew, address);
    bh_crew_dismiss(crew, crew->active);
    BH_FOR_EACH_LANE (lane, crew->active) {
        bh_pe_place_t place = {crew->twin, crew->first_node + lane, crew->busy_routers};
        const bh_core_t core = bh_pe_core(&place, broadcast);
        crew->retired += bh_core_execute(&core, instruction);
        take_in_core(crew, lane);
    }
    if (instruction->rd != 0)
        bh_crew_forget(crew, instruction->rd);
    crew->written |= UINT64_C(1) << instruction->rd & ~UINT64_C(1);
    crew->float_known = false;
}

/* Sends the active lanes that are in `chosen` to one address, and the rest to another. */
static void split(bh_crew_t *crew, bh_lanes_t chosen, uint32_t chosen_address,
                  uint32_t other_address)
{
    if (chosen == 0 || chosen == crew->active) {
        advance(crew, chosen ? chosen_address : other_address);
        return;
    }
    /* The lanes that go further down will wait, so it is they that look for a cohort to join. */
    const bool chosen_wait = chosen_address > other_address;
    const uint32_t further = chosen_wait ? chosen_address : other_address;
    advance(crew, chosen_wait ? other_address : chosen_address);
    for (uint32_t i = crew->active_cohorts; i-- > 0;) {
        bh_cohort_t *cohort = &crew->cohorts[i];
        const bh_lanes_t leaving = cohort->lanes & (chosen_wait ? chosen : ~chosen);
        if (leaving == cohort->lanes) {
            cohort->address = further;
        } else if (leaving) {
            cohort->lanes ^= leaving;
            add_cohort(crew, leaving, further, cohort->depth, false);
        }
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
    split(crew, crew->unit->taking(crew, instruction), target, address + 4);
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
    advance(crew, target);
    for (uint32_t i = 0; i < crew->active_cohorts; i++)
        crew->cohorts[i].depth = bh_depth_after_jump(instruction, crew->cohorts[i].depth);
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
        /* From an initialiser, GCC builds the fields in memory and stalls on reading them. */
        bh_flit_t flit = bh_flit_from_bits(bh_crew_read(crew, instruction->rs2, lane));
        flit.index = bh_crew_read(crew, instruction->rs1, lane) / 4;
        flit.node = (box.first_level + (rank >> box_dimensions)) << straps.dimensions | box.base |
                    bh_spread_bits(rank, box.free_mask);
        flit.add = instruction->op == BH_OP_REMOTE_ADD;
        bh_router_accept(routers, crew->busy_routers, node, BH_PORT_LOCAL, flit);
        crew->retired++;
    }
    split(crew, blocked, address, address + 4);
    return true;
}

static bool wait_at_barrier(bh_crew_t *crew, uint32_t address)
{
    advance(crew, address + 4);
    for (uint32_t i = 0; i < crew->active_cohorts; i++)
        crew->cohorts[i].at_barrier = true;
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

bh_lanes_t bh_crew_lanes_at(bh_crew_t *crew, uint32_t address, uint32_t *join)
{
    bh_cohort_t *cohorts = crew->cohorts;
    bh_lanes_t lanes = 0;
    uint32_t found = 0, nearest = *join - address;
    for (uint32_t i = 0; i < crew->cohort_count;) {
        const uint32_t distance = cohorts[i].at_barrier ? UINT32_MAX : cohorts[i].address - address;
        if (distance) {
            nearest = distance < nearest ? distance : nearest;
            i++;
            continue;
        }
        lanes |= cohorts[i].lanes;
        uint32_t same = 0;
        while (same < found && cohorts[same].depth != cohorts[i].depth)
            same++;
        if (same < found) {
            cohorts[same].lanes |= cohorts[i].lanes;
            cohorts[i] = cohorts[--crew->cohort_count];
            continue;
        }
        if (i != found) {
            const bh_cohort_t other = cohorts[found];
            cohorts[found] = cohorts[i];
            cohorts[i] = other;
        }
        found++;
        i++;
    }
    crew->active_cohorts = found;
    *join = address + nearest;
    return lanes;
}

void bh_crew_run(bh_crew_t *crew, const bh_instruction_t *code, uint32_t from, uint32_t to,
                 bool broadcast)
{
    /* Going on from the last word traps, unless a lane has more memory than others. */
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
        const uint32_t stop = join < last_word ? join : last_word;
        const uint32_t count = stop > address ? (stop - address) / 4 : 0;
        const uint32_t done = crew->unit->run(crew, &code[(address - from) / 4], count, address);
        crew->retired += (uint64_t)done * crew->active_count;
        address += 4 * done;
        if (address == join) {
            advance(crew, join);
            continue;
        }
        const bh_instruction_t *instruction = &code[(address - from) / 4];
        if (address >= last_word || !steer(crew, instruction, address))
            execute_lane_by_lane(crew, instruction, address, broadcast);
        address += 4;
    }
}

void bh_crew_run_certain(bh_crew_t *crew, const bh_instruction_t *code, uint32_t from, uint32_t to,
                         uint32_t next)
{
    const uint32_t count = (to - from) / 4, done = crew->unit->run(crew, code, count - 1, from);
    switch (code[done].op) {
        BH_BRANCH_CONDITIONS(BH_CASE)
        crew->retired += (uint64_t)count * crew->active_count;
        crew->cohorts[0].address = next;
        break;
    default:
        crew->retired += (uint64_t)done * crew->active_count;
        crew->cohorts[0].address = from + 4 * done;
        bh_crew_run(crew, &code[done], from + 4 * done, to, true);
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
    uint32_t ballot = UINT32_MAX;
    bool barrier = false;
    for (uint32_t i = 0; i < crew->cohort_count; i++) {
        const bh_cohort_t *cohort = &crew->cohorts[i];
        const uint32_t offer = bh_ballot_of(cohort->address, cohort->depth) | -cohort->at_barrier;
        ballot = offer < ballot ? offer : ballot;
        barrier |= cohort->at_barrier;
    }
    bh_answer_t vote = crew->stopped;
    vote.value = ballot;
    vote.running = ballot != UINT32_MAX;
    vote.barrier = barrier;
    return vote;
}
