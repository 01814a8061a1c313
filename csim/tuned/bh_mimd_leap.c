/* In MIMD mode a leap is some rounds of the sequencer's polling that were run ahead, in which every
 * vote says "go on", and then one round taken frame by frame. There a crew whose lanes all run the
 * same instruction uses the vector unit, and any other steps lane by lane. Where that would go on
 * for long, scouts take the rounds instead. */
#include "csim/tuned/bh_ahead.h"
#include "csim/tuned/bh_scouts.h"

/* The try grows after a success and shrinks after a failure. */
enum { FEWEST_ROUNDS = 8, MOST_ROUNDS = 8192, GROWTH = 4, ROUNDS_AFTER_FAILURE = 32 };

static bool is_paced(const bh_crew_t *crew)
{
    BH_FOR_EACH_LANE (lane, crew->members)
        if (crew->twin->pes[crew->first_node + lane].pace)
            return true;
    return false;
}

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

/* GO and RELEASE set the PEs' frames going, so frames end in the cycles in which words arrive. */
static uint32_t cycles_to_first_step(const bh_partition_t *partition)
{
    return partition->cycles_to_pes % partition->twin->straps.slots;
}

static uint64_t cycles_per_round(const bh_partition_t *partition)
{
    return (uint64_t)partition->frames_to_answer * partition->twin->straps.slots;
}

/* Takes the frames of a round, from the step in cycle `first` to the round's end. */
static void take_frames(bh_partition_t *partition, uint64_t first, uint64_t end)
{
    const bh_answer_t vote = partition->context->answer;
    for (uint64_t cycle = first; cycle < end; cycle += partition->twin->straps.slots) {
        const bool traffic = bh_partition_run_network(partition, cycle);
        for (uint32_t i = 0; i < partition->crew_count; i++)
            step(&partition->crews[i]);
        if (cycle != end - cycles_per_round(partition) + partition->cycles_to_pes)
            continue;
        if (!vote.running && !vote.traffic)
            bh_partition_release(partition);
        bh_partition_vote(partition, traffic);
    }
    bh_partition_run_network(partition, end);
}

static void take_round(bh_partition_t *partition)
{
    for (uint32_t i = 0; i < partition->crew_count; i++)
        if (!partition->crews[i].gathered && lanes_are_in_step(&partition->crews[i]))
            bh_crew_gather(&partition->crews[i]);
    const uint64_t start = partition->cycle;
    partition->cycle += cycles_per_round(partition);
    take_frames(partition, start + cycles_to_first_step(partition), partition->cycle);
}

/* Full crews at full pace fall into step again soon, and gain most from vectors. */
static bool wants_scouts(const bh_partition_t *partition)
{
    const bool sparse = bh_box_size(partition->box) <= partition->crew_count * BH_GROUP_LANES / 2;
    for (uint32_t i = 0; i < partition->crew_count; i++) {
        const bh_crew_t *crew = &partition->crews[i];
        if (!crew->gathered && (sparse ? !lanes_are_in_step(crew) : is_paced(crew)))
            return true;
    }
    return false;
}

static void start_scouting(bh_partition_t *partition)
{
    if (!partition->scouts)
        partition->scouts = bh_scouts_create(partition);
    if (!partition->scouts)
        return;
    bh_partition_scatter(partition);
    bh_scouts_set_out(partition->scouts);
    partition->is_scouting = true;
}

static void stop_scouting(bh_partition_t *partition)
{
    take_frames(partition, bh_scouts_return(partition->scouts), partition->cycle);
    partition->is_scouting = false;
    partition->rounds_ahead = partition->rounds_to_wait = 0;
}

static void scout_rounds(bh_partition_t *partition, uint32_t rounds)
{
    bh_scouts_advance(partition->scouts, rounds);
    partition->cycle += rounds * cycles_per_round(partition);
}

/* If every PE stops, the rounds ahead end before the first whose vote finds that. */
static bool run_ahead(bh_partition_t *partition, uint32_t rounds)
{
    const uint32_t round_frames = partition->frames_to_answer;
    const uint32_t frames_to_vote = partition->cycles_to_pes / partition->twin->straps.slots + 1;
    bh_partition_scatter(partition);
    const bh_ahead_result_t result = bh_ahead_run(partition, rounds * round_frames);
    if (!result.still_running)
        rounds = result.frames > frames_to_vote
                     ? (result.frames - frames_to_vote - 1) / round_frames + 1
                     : 0;
    partition->is_ahead = result.done;
    partition->rounds_ahead = result.done ? rounds : 0;
    return result.done;
}

static bool begin(bh_partition_t *partition)
{
    partition->rounds_to_try = FEWEST_ROUNDS;
    partition->rounds_to_wait = 0;
    return bh_partition_follows_vote(partition);
}

static void try_to_run_ahead(bh_partition_t *partition)
{
    while (!run_ahead(partition, partition->rounds_to_try)) {
        if (partition->rounds_to_try == FEWEST_ROUNDS) {
            partition->rounds_to_wait = ROUNDS_AFTER_FAILURE;
            return;
        }
        partition->rounds_to_try /= GROWTH;
    }
    if (partition->rounds_to_try < MOST_ROUNDS)
        partition->rounds_to_try *= GROWTH;
}

static void choose_a_way(bh_partition_t *partition)
{
    if (partition->rounds_to_wait)
        partition->rounds_to_wait--;
    else if (partition->context->answer.running && bh_router_set_is_empty(&partition->busy_routers))
        try_to_run_ahead(partition);
    if (!partition->is_ahead && wants_scouts(partition))
        start_scouting(partition);
}

static uint64_t plan(bh_partition_t *partition)
{
    if (bh_vote_ends_command(partition->context))
        return 0;
    if (partition->is_scouting && bh_scouts_are_undisturbed(partition->scouts))
        stop_scouting(partition);
    if (!partition->is_scouting)
        choose_a_way(partition);
    if (partition->is_scouting)
        partition->rounds_ahead = bh_scouts_quiet_rounds(partition->scouts);
    return (uint64_t)(partition->rounds_ahead + 1) * partition->frames_to_answer;
}

static void leap(bh_partition_t *partition)
{
    if (partition->is_scouting) {
        scout_rounds(partition, partition->rounds_ahead + 1);
        return;
    }
    if (partition->is_ahead)
        bh_ahead_keep(partition);
    partition->cycle += partition->rounds_ahead * cycles_per_round(partition);
    partition->is_ahead = false;
    partition->rounds_ahead = 0;
    take_round(partition);
}

static uint32_t rounds_passed(const bh_partition_t *partition)
{
    return (uint32_t)((partition->twin->cycle - partition->cycle) / cycles_per_round(partition));
}

/* Somebody looks before the leap is due. A shorter one leaves the plain path little to replay. */
static void take_back(bh_partition_t *partition)
{
    const uint32_t rounds = rounds_passed(partition);
    bh_ahead_take_back(partition);
    partition->is_ahead = false;
    partition->rounds_ahead = 0;
    if (rounds > 1 && run_ahead(partition, rounds - 1))
        leap(partition);
}

static void end(bh_partition_t *partition)
{
    if (partition->is_ahead)
        take_back(partition);
    if (partition->is_scouting) {
        if (rounds_passed(partition))
            scout_rounds(partition, rounds_passed(partition));
        stop_scouting(partition);
    }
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
