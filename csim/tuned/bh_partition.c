#include "csim/tuned/bh_partition.h"

#include <stdlib.h>

#include "base/bh_pages.h"
#include "csim/tuned/bh_scouts.h"

/* Registers on the way. Down: the level control, the crossbar, then the stages. Up: the tile, the
 * stages, the crossbar and the context. To memory and back: request, reply and the context. */
enum { REGISTERS_DOWN = 2, REGISTERS_UP = 3, REGISTERS_TO_MEMORY = 3 };

static uint32_t frames_for(const bh_twin_t *twin, uint32_t cycles)
{
    return (cycles + twin->straps.slots - 1) / twin->straps.slots;
}

/* Nodes rise with their ranks, so each group's members come together. */
static uint32_t count_crews(const bh_partition_t *partition)
{
    uint32_t count = 0, last_group = UINT32_MAX;
    for (uint32_t rank = 0; rank < bh_box_size(partition->box); rank++) {
        const uint32_t group =
            bh_box_node(partition->box, &partition->twin->machine, rank) / BH_GROUP_LANES;
        count += group != last_group;
        last_group = group;
    }
    return count;
}

static void form_crews(bh_partition_t *partition, const bh_vector_unit_t *unit)
{
    bh_twin_t *twin = partition->twin;
    bh_crew_t *crew = NULL;
    for (uint32_t rank = 0; rank < bh_box_size(partition->box); rank++) {
        const uint32_t node = bh_box_node(partition->box, &twin->machine, rank);
        const uint32_t group = node / BH_GROUP_LANES;
        if (!crew || crew->first_node != group * BH_GROUP_LANES) {
            crew = &partition->crews[partition->crew_count++];
            *crew =
                (bh_crew_t){.unit = unit,
                            .twin = twin,
                            .busy_routers = &partition->busy_routers,
                            .cores = &twin->pe_cores[group],
                            .memory = twin->pe_memories[group],
                            .first_node = group * BH_GROUP_LANES,
                            .pe_bytes = bh_machine_least_bytes(
                                &twin->machine, partition->box.first_level, partition->box.levels),
                            .box = partition->box};
        }
        crew->members |= (bh_lanes_t)1 << node % BH_GROUP_LANES;
        crew->member_mask[node % BH_GROUP_LANES] = UINT32_MAX;
    }
}

bh_partition_t *bh_partition_create(bh_twin_t *twin, uint32_t cp, uint32_t slot, bh_host_t host)
{
    bh_partition_t *partition = malloc(sizeof *partition);
    if (!partition)
        return NULL;
    bh_context_t *context = &twin->levels[cp].contexts[slot];
    const uint32_t down = REGISTERS_DOWN + twin->bus.rows, up = REGISTERS_UP + twin->bus.rows;
    *partition = (bh_partition_t){.twin = twin,
                                  .context = context,
                                  .cp = cp,
                                  .slot = slot,
                                  .spare_slots = context->spare_slots,
                                  .box = bh_context_box(context),
                                  .cycles_to_pes = down,
                                  .frames_to_answer = frames_for(twin, down + up),
                                  .frames_to_memory = frames_for(twin, REGISTERS_TO_MEMORY)};
    partition->crews =
        aligned_alloc(alignof(bh_crew_t), count_crews(partition) * sizeof(bh_crew_t));
    partition->code = bh_pages_allocate(sizeof *partition->code, BH_PAGES_SPARSE);
    if (!bh_router_set_create(&partition->busy_routers, bh_box_size(partition->box)) ||
        !partition->crews || !partition->code) {
        bh_partition_destroy(partition);
        return NULL;
    }
    form_crews(partition, host.unit);
    partition->backlog = (bh_backlog_t){.crews = partition->crews,
                                        .crew_count = partition->crew_count,
                                        .workers = host.workers,
                                        .code = partition->code->instructions};
    return partition;
}

void bh_partition_destroy(bh_partition_t *partition)
{
    if (!partition)
        return;
    bh_router_set_destroy(&partition->busy_routers);
    bh_scouts_destroy(partition->scouts);
    free(partition->crews);
    bh_pages_free(partition->code, sizeof *partition->code);
    bh_pages_free(partition->undos, partition->crew_count * sizeof *partition->undos);
    free(partition);
}

static bool holds(const bh_partition_t *partition, bh_passage_t passage)
{
    return bh_box_holds(partition->box, &partition->twin->machine, passage.node);
}

bool bh_partition_has_traffic(const bh_partition_t *partition)
{
    const bh_router_set_t *plain = &partition->twin->busy_routers;
    for (uint32_t place = 0; place < BH_FLIT_PLACES; place++)
        for (uint32_t i = 0; i < plain->at[place].count; i++)
            if (holds(partition, plain->at[place].passages[i]))
                return true;
    return false;
}

static void move_own_routers(const bh_partition_t *partition, bh_router_set_t *from,
                             bh_router_set_t *to)
{
    for (uint32_t place = 0; place < BH_FLIT_PLACES; place++) {
        const bh_passage_list_t all = from->at[place];
        from->at[place].count = 0;
        for (uint32_t i = 0; i < all.count; i++) {
            bh_passage_list_t *list = &(holds(partition, all.passages[i]) ? to : from)->at[place];
            list->passages[list->count++] = all.passages[i];
        }
    }
}

void bh_partition_take_routers(bh_partition_t *partition)
{
    move_own_routers(partition, &partition->twin->busy_routers, &partition->busy_routers);
    partition->network_cycle = partition->cycle;
}

void bh_partition_return_routers(bh_partition_t *partition)
{
    move_own_routers(partition, &partition->busy_routers, &partition->twin->busy_routers);
}

void bh_partition_step_routers(bh_partition_t *partition, uint64_t cycle)
{
    /* A flit may land in a row that a register has borrowed. */
    for (bh_crew_t *crew = partition->crews; crew < partition->crews + partition->crew_count;
         crew++)
        if (crew->gathered && crew->borrowed)
            crew->unit->flush(crew);
    for (uint64_t next = partition->network_cycle;
         next < cycle && !bh_router_set_is_empty(&partition->busy_routers); next++)
        bh_routers_step(partition->twin, &partition->busy_routers);
}

bool bh_partition_has_one_stream(const bh_partition_t *partition)
{
    const bh_context_t *context = partition->context;
    if (!partition->spare_slots)
        return true;
    if (context->command != BH_COMMAND_SIMD || !bh_partition_follows_vote(partition) ||
        context->sequencer.forked || !bh_sequencer_others_rest(&context->sequencer))
        return false;
    /* A join may take a PE from the partition's own slot to a spare one, so none may be in a
     * region. */
    for (uint32_t i = 0; i < partition->crew_count; i++) {
        const bh_core_group_t *cores = partition->crews[i].cores;
        BH_FOR_EACH_LANE (lane, partition->crews[i].members)
            if (cores->path[lane] && cores->status[lane] != BH_CORE_IDLE)
                return false;
    }
    return true;
}

/* Lanes at a meeting are in no cohort, so the cores hold all their state. */
static bh_answer_t add_operands(const bh_partition_t *partition, bh_answer_t vote)
{
    for (uint32_t i = 0; i < partition->crew_count; i++) {
        const bh_crew_t *crew = &partition->crews[i];
        BH_FOR_EACH_LANE (lane, crew->members)
            if (crew->cores->status[lane] == BH_CORE_MEETING)
                vote = bh_combine_meetings(
                    vote, bh_pe_meeting_vote(partition->twin, crew->first_node + lane));
    }
    return vote;
}

void bh_partition_vote(bh_partition_t *partition, bool traffic)
{
    bh_answer_t vote = bh_answer_from_bits(0);
    for (uint32_t i = 0; i < partition->crew_count; i++)
        vote = bh_combine(vote, bh_crew_vote(&partition->crews[i]));
    if (vote.meeting && !vote.running)
        vote = add_operands(partition, vote);
    vote.slot = partition->slot;
    vote.traffic = traffic;
    partition->context->answer = vote;
}

static void end_meeting(bh_crew_t *crew, bh_bus_word_t release)
{
    const bool was_gathered = crew->gathered;
    if (was_gathered)
        bh_crew_scatter(crew);
    bh_core_t core = {.group = crew->cores};
    BH_FOR_EACH_LANE (lane, crew->members) {
        core.lane = lane;
        bh_core_obey(&core, &release);
    }
    if (was_gathered)
        bh_crew_gather(crew);
}

void bh_partition_release(bh_partition_t *partition)
{
    const bh_answer_t vote = partition->context->answer;
    for (uint32_t i = 0; i < partition->crew_count; i++) {
        if (vote.meeting)
            end_meeting(&partition->crews[i], bh_release_of(vote));
        else
            bh_crew_release(&partition->crews[i]);
    }
}

void bh_partition_scatter(bh_partition_t *partition)
{
    for (uint32_t i = 0; i < partition->crew_count; i++) {
        bh_crew_t *crew = &partition->crews[i];
        if (crew->gathered)
            bh_crew_scatter(crew);
        partition->retired += crew->retired;
        crew->retired = 0;
    }
}
