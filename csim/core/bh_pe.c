#include "csim/core/bh_pe.h"

#include "base/bh_bits.h"
#include "csim/bh_twin.h"
#include "csim/core/bh_region.h"

static uint32_t cube_address(const bh_twin_t *twin, uint32_t node)
{
    return node & ((1U << twin->straps.dimensions) - 1);
}

static uint32_t memory_bytes(const bh_twin_t *twin, uint32_t node)
{
    return bh_machine_level_bytes(&twin->machine, node >> twin->straps.dimensions);
}

/* The pace that a PE keeps when it is asked for `wanted`. */
static uint8_t pace_of(const bh_twin_t *twin, uint32_t node, uint32_t wanted)
{
    const uint32_t own =
        bh_machine_level_frames(&twin->machine, node >> twin->straps.dimensions) - 1;
    return (uint8_t)(wanted > own ? wanted : own);
}

static uint32_t node_of_rank(const bh_twin_t *twin, uint32_t node, uint32_t rank)
{
    const bh_shape_t shape = twin->pes[node].shape;
    const uint32_t level = shape.first_level + (rank >> shape.dimensions);
    return level << twin->straps.dimensions | (cube_address(twin, node) & ~shape.free_mask) |
           bh_spread_bits(rank, shape.free_mask);
}

static bh_memory_answer_t send(const bh_pe_place_t *place, const bh_core_access_t *access)
{
    bh_twin_t *twin = place->twin;
    const uint32_t target = node_of_rank(twin, place->node, access->rank);
    if (access->address - BH_LOCAL_BASE >= memory_bytes(twin, target))
        return BH_MEMORY_UNMAPPED;
    if (twin->routers[place->node].length[BH_PORT_LOCAL] >= twin->straps.queue_depth)
        return BH_MEMORY_WAIT;
    const bh_flit_t flit = {.data = access->data,
                            .index = access->address / 4,
                            .node = target,
                            .add = access->kind == BH_ACCESS_ADD};
    bh_router_accept(twin->routers, place->busy_routers, place->node, BH_PORT_LOCAL, flit);
    return BH_MEMORY_DONE;
}

static bh_memory_answer_t access_memory(void *owner, bh_core_access_t *access)
{
    const bh_pe_place_t *place = owner;
    const uint32_t offset = access->address - BH_LOCAL_BASE;
    if (access->kind >= BH_ACCESS_PUT)
        return send(place, access);
    if (offset >= memory_bytes(place->twin, place->node))
        return BH_MEMORY_UNMAPPED;
    uint32_t *word = bh_pe_word(place->twin, place->node, offset / 4);
    if (access->kind == BH_ACCESS_LOAD)
        access->data = *word;
    else
        *word = bh_merge(*word, access->data, access->bytes);
    return BH_MEMORY_DONE;
}

bh_core_t bh_pe_core(bh_pe_place_t *place, bool broadcast)
{
    const bh_pe_t *pe = &place->twin->pes[place->node];
    return (bh_core_t){.group = &place->twin->pe_cores[place->node / BH_GROUP_LANES],
                       .lane = place->node % BH_GROUP_LANES,
                       .broadcast = broadcast,
                       .rank = pe->rank,
                       .size = (uint32_t)pe->shape.levels << pe->shape.dimensions,
                       .memory_bytes = memory_bytes(place->twin, place->node),
                       .pe_kinds = &place->twin->pe_kinds,
                       .shape = pe->shape,
                       .memory = access_memory,
                       .owner = place};
}

bh_word_kind_t bh_pe_order(const bh_twin_t *twin, uint32_t node, const bh_bus_word_t *word)
{
    const bh_pe_t *pe = &twin->pes[node];
    if (word->kind == BH_WORD_ENROL) {
        const bh_box_corner_t corner = bh_box_corner_from_bits(word->data);
        const bool inside = (cube_address(twin, node) & ~corner.free_mask) == corner.base;
        /* A box that leaves the machine is ignored, so every rank is a node that a flit can reach.
         */
        const bool fits = corner.free_mask >> twin->straps.dimensions == 0 &&
                          corner.first_level + word->address % 16 < twin->straps.levels;
        return inside && fits ? BH_WORD_ENROL : BH_WORD_NONE;
    }
    const bool meant = pe->enrolled &&
                       (word->slot == pe->slot || pe->spare_slots >> word->slot & 1) &&
                       (!word->unicast || word->rank == pe->rank);
    return meant ? word->kind : BH_WORD_NONE;
}

static void enrol(bh_twin_t *twin, uint32_t node, const bh_bus_word_t *word)
{
    const bh_box_corner_t corner = bh_box_corner_from_bits(word->data);
    const uint32_t dimensions = (uint32_t)__builtin_popcount(corner.free_mask);
    const uint32_t levels_below = (node >> twin->straps.dimensions) - corner.first_level;
    bh_pe_t *pe = &twin->pes[node];
    pe->enrolled = true;
    pe->slot = word->slot;
    pe->spare_slots = word->address >> 8;
    pe->shape = (bh_shape_t){.free_mask = corner.free_mask,
                             .first_level = corner.first_level,
                             .levels = word->address + 1,
                             .dimensions = dimensions,
                             .digit_bits = twin->straps.digit_bits};
    pe->rank =
        (levels_below << dimensions | bh_pack_bits(cube_address(twin, node), corner.free_mask)) %
        BH_MAX_PES;
    pe->pace = pace_of(twin, node, 0);
}

static void obey(bh_pe_place_t *place, const bh_core_t *core, const bh_bus_word_t *word)
{
    bh_pe_t *pe = &place->twin->pes[place->node];
    uint32_t *stored = bh_pe_word(place->twin, place->node, word->address / 4);
    switch (word->kind) {
    case BH_WORD_ENROL: enrol(place->twin, place->node, word); break;
    case BH_WORD_LEAVE: pe->enrolled = pe->fetching = false; break;
    case BH_WORD_PACE: pe->pace = pace_of(place->twin, place->node, word->data % 16); break;
    case BH_WORD_GO: pe->fetching = true; break;
    case BH_WORD_PAUSE: pe->fetching = false; break;
    case BH_WORD_WRITE: *stored = bh_merge(*stored, word->data, word->bytes); break;
    case BH_WORD_PATHS: bh_router_store_paths(place->twin, place->node, word); break;
    default: bh_core_obey(core, word);
    }
}

static bool follows_slot(const bh_pe_t *pe, const bh_core_t *core, uint32_t slot)
{
    return slot == bh_region_slot(core->group->path[core->lane], pe->slot, pe->spare_slots);
}

bh_answer_t bh_pe_meeting_vote(const bh_twin_t *twin, uint32_t node)
{
    const bh_core_group_t *cores = &twin->pe_cores[node / BH_GROUP_LANES];
    const uint32_t lane = node % BH_GROUP_LANES, operand = cores->registers[BH_A0][lane];
    bh_answer_t vote = bh_vote_of(BH_CORE_MEETING, 0, 0);
    vote.operation = cores->operation[lane];
    vote.scope = bh_region_scope(cores->path[lane], vote.operation);
    if (vote.operation != BH_OPERATION_PICK)
        vote.value = operand;
    else if (operand)
        vote.value = twin->pes[node].rank;
    return vote;
}

static bh_answer_t vote(const bh_pe_place_t *place, const bh_core_t *core,
                        const bh_bus_word_t *word)
{
    const bh_core_status_t status = core->group->status[core->lane];
    if (status == BH_CORE_MEETING)
        return bh_pe_meeting_vote(place->twin, place->node);
    if (status == BH_CORE_RUNNING && word->kind != BH_WORD_ENROL &&
        !follows_slot(&place->twin->pes[place->node], core, word->slot))
        return (bh_answer_t){.value = UINT32_MAX, .valid = 1, .elsewhere = 1};
    return bh_vote_of(status, core->group->pc[core->lane], core->group->depth[core->lane]);
}

/* A vote tells of the core after this cycle and of the network before it. */
static bh_answer_t reply(const bh_pe_place_t *place, const bh_core_t *core,
                         const bh_bus_word_t *word, bool traffic)
{
    const bh_core_status_t status = core->group->status[core->lane];
    bh_answer_t answer = {.valid = 1};
    switch (word->kind) {
    case BH_WORD_WRITE: break;
    case BH_WORD_READ:
        answer.value = *bh_pe_word(place->twin, place->node, word->address / 4);
        break;
    case BH_WORD_PEEK: answer.value = bh_core_peek(core, word->address); break;
    case BH_WORD_FIND: answer.value = status == word->data ? core->rank : UINT32_MAX; break;
    default: answer = vote(place, core, word); answer.traffic = traffic;
    }
    answer.slot = word->slot;
    return answer;
}

bh_answer_t bh_pe_step(bh_pe_place_t *place, bh_word_kind_t order, const bh_bus_word_t *word)
{
    bh_twin_t *twin = place->twin;
    bh_pe_t *pe = &twin->pes[place->node];
    const bool traffic = bh_router_is_busy(&twin->routers[place->node]);
    const bh_core_t core = bh_pe_core(place, order == BH_WORD_EXECUTE);
    const bool running = core.group->status[core.lane] == BH_CORE_RUNNING;
    const uint32_t offset = core.group->pc[core.lane] % BH_PE_MAX_BYTES;

    const bool counting = pe->fetching && running;
    const bool frame_ends = counting && pe->phase + 1 == twin->straps.slots;
    pe->phase = counting && !frame_ends ? pe->phase + 1 : 0;

    /* Only the words that a MIMD sequencer sends to running PEs leave them their step. */
    const bool fetches =
        frame_ends && (order == BH_WORD_NONE || order == BH_WORD_VOTE || order == BH_WORD_PAUSE);
    if (fetches || (running && order == BH_WORD_EXECUTE && word->address == offset &&
                    follows_slot(pe, &core, word->slot))) {
        const uint32_t instruction =
            fetches ? *bh_pe_word(twin, place->node, offset / 4) : (uint32_t)word->data;
        twin->retired[pe->shape.first_level][pe->slot] +=
            bh_core_step(&core, instruction, pe->pace);
    }

    if (order == BH_WORD_NONE)
        return (bh_answer_t){0};
    obey(place, &core, word);
    return word->query ? reply(place, &core, word, traffic) : (bh_answer_t){0};
}
