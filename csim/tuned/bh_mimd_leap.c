/* In MIMD mode a leap is one round of the sequencer's polling, taken frame by frame. A crew whose
 * lanes all run the same instruction uses the vector unit; any other steps lane by lane. */
#include "csim/tuned/bh_partition.h"

static bool lanes_are_in_step(const bh_crew_t *crew)
{
    const bh_core_group_t *cores = crew->cores;
    uint32_t pc = 0;
    BH_FOR_EACH_LANE (lane, crew->members) {
        if (crew->twin->pes[crew->first_node + lane].pace || cores->progress[lane])
            return false;
        if (cores->status[lane] != BH_CORE_RUNNING)
            continue;
        if (pc && cores->pc[lane] != pc)
            return false;
        pc = cores->pc[lane];
    }
    return true;
}

/* False, with nothing changed, if the running lanes differ in pc or instruction, or it is long. */
static bool step_together(bh_crew_t *crew)
{
    bh_lanes_t lanes = 0;
    uint32_t address = 0, word = 0;
    for (uint32_t i = 0; i < crew->cohort_count; i++) {
        const bh_cohort_t *cohort = &crew->cohorts[i];
        if (cohort->at_barrier)
            continue;
        if (lanes && cohort->address != address)
            return false;
        lanes |= cohort->lanes;
        address = cohort->address;
    }
    if (!lanes)
        return true;
    bh_crew_activate(crew, lanes);
    if (!crew->unit->agree(crew, crew->memory[address / 4], &word) || bh_frames(word) != 1)
        return false;
    const bh_instruction_t instruction = bh_decode(word);
    bh_crew_run(crew, &instruction, address, address + 4, false);
    return true;
}

static void step_lane_by_lane(bh_crew_t *crew)
{
    BH_FOR_EACH_LANE (lane, crew->members) {
        if (crew->cores->status[lane] != BH_CORE_RUNNING)
            continue;
        bh_pe_place_t place = {crew->twin, crew->first_node + lane, crew->busy_routers};
        const bh_core_t core = bh_pe_core(&place, false);
        const uint32_t word = crew->memory[(crew->cores->pc[lane] - BH_LOCAL_BASE) / 4][lane];
        crew->retired += bh_core_step(&core, word, crew->twin->pes[place.node].pace);
    }
}

static void step(bh_crew_t *crew)
{
    if (crew->gathered && !step_together(crew))
        bh_crew_scatter(crew);
    if (!crew->gathered)
        step_lane_by_lane(crew);
}

static bool begin(bh_partition_t *partition)
{
    return bh_partition_follows_vote(partition);
}

static uint64_t plan(bh_partition_t *partition)
{
    return bh_vote_ends_command(partition->context) ? 0 : partition->frames_to_answer;
}

/* GO and RELEASE set the PEs' frames going, so frames end in the cycles in which words arrive. */
static uint32_t cycles_to_first_step(const bh_partition_t *partition)
{
    return partition->cycles_to_pes % partition->twin->straps.slots;
}

static void leap(bh_partition_t *partition)
{
    const bh_answer_t vote = partition->context->answer;
    for (uint32_t i = 0; i < partition->crew_count; i++)
        if (!partition->crews[i].gathered && lanes_are_in_step(&partition->crews[i]))
            bh_crew_gather(&partition->crews[i]);

    for (uint64_t cycle = partition->cycle + cycles_to_first_step(partition);
         cycle < partition->due; cycle += partition->twin->straps.slots) {
        const bool traffic = bh_partition_run_network(partition, cycle);
        for (uint32_t i = 0; i < partition->crew_count; i++)
            step(&partition->crews[i]);
        if (cycle != partition->cycle + partition->cycles_to_pes)
            continue;
        if (!vote.running && !vote.traffic)
            bh_partition_release(partition);
        bh_partition_vote(partition, traffic);
    }
    bh_partition_run_network(partition, partition->due);
}

static void end(bh_partition_t *partition)
{
    bh_partition_scatter(partition);
    const uint32_t phase = partition->twin->straps.slots - 1 - cycles_to_first_step(partition);
    for (uint32_t i = 0; i < partition->crew_count; i++) {
        const bh_crew_t *crew = &partition->crews[i];
        BH_FOR_EACH_LANE (lane, crew->members)
            partition->twin->pes[crew->first_node + lane].phase =
                crew->cores->status[lane] == BH_CORE_RUNNING ? (uint8_t)phase : 0;
    }
}

const bh_leaper_t bh_mimd_leaper = {begin, plan, leap, end};
