/* The plain path: one cycle of every block, wired as in rtl/bh_machine.sv. Registers are updated in
 * place, so each block is stepped before the blocks that feed it. */
#include "csim/bh_twin.h"

/* Ports of system memory, in the order in which their writes land. */
enum { UPPER_PORT, LEVEL_PORTS, MAX_PORTS = LEVEL_PORTS + 2 * BH_MAX_LEVELS };

/* What reaches the level controls in this cycle. */
typedef struct {
    bh_answer_t answers[BH_MAX_LEVELS];
    bh_reply_t dma_replies[BH_MAX_LEVELS];
} arrivals_t;

static bool bus_is_empty(const bh_twin_t *twin, const bh_in_flight_t *in_flight, uint32_t level)
{
    uint32_t held = in_flight->answering_rows[level] | in_flight->pes_awake[level] |
                    in_flight->from_cp[level].word.kind | in_flight->crossbar_words[level].kind |
                    in_flight->crossbar_answers[level].valid;
    for (uint32_t row = 0; row < twin->bus.rows; row++)
        held |= in_flight->stage_words[level][row].kind;
    return !held;
}

static bool buses_are_empty(const bh_twin_t *twin, const bh_in_flight_t *in_flight)
{
    for (uint32_t level = 0; level < twin->straps.levels; level++)
        if (!bus_is_empty(twin, in_flight, level))
            return false;
    return true;
}

static void step_pes(bh_twin_t *twin, const bh_scope_t *scope, uint32_t level)
{
    bh_in_flight_t *in_flight = scope->in_flight;
    const uint32_t tile_row = twin->bus.rows;
    const bh_bus_word_t *word = &in_flight->stage_words[level][tile_row - 1];
    if (word->kind == BH_WORD_NONE && !in_flight->pes_awake[level])
        return;

    bh_answer_t *answers = bh_bus_answers(in_flight, &twin->bus, level, tile_row);
    in_flight->pes_awake[level] = false;
    for (uint32_t address = 0; address < 1U << twin->straps.dimensions; address++) {
        bh_pe_place_t place = {twin, level << twin->straps.dimensions | address,
                               scope->busy_routers};
        const bh_pe_t *pe = &twin->pes[place.node];
        const bh_word_kind_t order = bh_pe_order(twin, place.node, word);
        if (order == BH_WORD_NONE &&
            !((pe->fetching || pe->phase) && scope->slots[pe->shape.first_level] >> pe->slot & 1))
            continue;
        answers[address] = bh_pe_step(&place, order, word);
        in_flight->answering_rows[level] |= answers[address].valid << tile_row;
        in_flight->pes_awake[level] |= pe->fetching || pe->phase;
    }
}

/* Everything between the level controls' outputs and their inputs, but for system memory. */
static void step_array(bh_twin_t *twin, const bh_scope_t *scope, arrivals_t *arrivals)
{
    bh_in_flight_t *in_flight = scope->in_flight;
    const uint32_t levels = twin->straps.levels;
    for (uint32_t level = 0; level < levels; level++) {
        arrivals->answers[level] = in_flight->crossbar_answers[level];
        arrivals->dma_replies[level] = in_flight->dma_replies[level];
    }
    if (!buses_are_empty(twin, in_flight)) {
        for (uint32_t level = 0; level < levels; level++)
            in_flight->crossbar_answers[level] = (bh_answer_t){0};
        bh_crossbar_step_up(&twin->crossbar, in_flight, &twin->bus, levels);
        for (uint32_t level = 0; level < levels; level++) {
            bh_bus_stages_step_up(in_flight, &twin->bus, level);
            step_pes(twin, scope, level);
            bh_bus_stages_step_down(in_flight, &twin->bus, level);
        }
        bh_crossbar_step_down(&twin->crossbar, in_flight, levels);
    }
    if (!bh_router_set_is_empty(scope->busy_routers))
        bh_routers_step(twin, scope->busy_routers);
}

void bh_twin_step_scope(bh_twin_t *twin, const bh_scope_t *scope, uint32_t turn)
{
    bh_in_flight_t *in_flight = scope->in_flight;
    arrivals_t arrivals = {0};
    step_array(twin, scope, &arrivals);
    bh_system_memory_step(&twin->system_memory, in_flight->dma_requests, in_flight->dma_replies,
                          twin->straps.levels);
    for (uint32_t level = 0; level < twin->straps.levels; level++) {
        in_flight->dma_requests[level] = (bh_request_t){0};
        bh_level_control_step_contexts(twin, level, scope->slots[level], turn, in_flight);
        bh_level_control_receive(&twin->levels[level], arrivals.answers[level],
                                 arrivals.dma_replies[level]);
    }
}

static bh_request_t if_for_memory(bh_request_t request)
{
    return bh_is_system_address(request.address) ? request : (bh_request_t){0};
}

void bh_twin_step(bh_twin_t *twin, bh_request_t monitor_request)
{
    bh_in_flight_t *in_flight = twin->plain.in_flight;
    const uint32_t levels = twin->straps.levels, dma_ports = LEVEL_PORTS + levels;
    const bh_request_t upper_request = twin->upper.cp.request;
    bh_request_t requests[MAX_PORTS];
    bh_reply_t replies[MAX_PORTS];
    requests[UPPER_PORT] = if_for_memory(upper_request);
    for (uint32_t level = 0; level < levels; level++) {
        requests[LEVEL_PORTS + level] = if_for_memory(twin->levels[level].cp.request);
        requests[dma_ports + level] = in_flight->dma_requests[level];
    }
    bh_system_memory_step(&twin->system_memory, requests, replies, dma_ports + levels);

    arrivals_t arrivals = {0};
    step_array(twin, &twin->plain, &arrivals);

    bh_upper_control_step(twin, monitor_request);
    twin->upper.cp.memory_reply = replies[UPPER_PORT];
    for (uint32_t level = 0; level < levels; level++) {
        bh_level_control_t *control = &twin->levels[level];
        bh_context_write_t write = {0};
        if (upper_request.valid || !bh_level_cp_is_asleep(control))
            write = bh_level_control_step_cp(twin, level, upper_request);
        in_flight->dma_requests[level] = (bh_request_t){0};
        bh_level_control_step_contexts(twin, level, twin->plain.slots[level], twin->turn,
                                       in_flight);
        bh_level_control_write_context(control, write);
        bh_level_control_receive(control, arrivals.answers[level], arrivals.dma_replies[level]);
        control->cp.memory_reply = replies[LEVEL_PORTS + level];
        in_flight->dma_replies[level] = replies[dma_ports + level];
    }

    twin->cycle++;
    twin->turn = twin->turn + 1 == twin->straps.slots ? 0 : twin->turn + 1;
}

bool bh_twin_is_asleep(const bh_twin_t *twin)
{
    const bh_in_flight_t *in_flight = twin->plain.in_flight;
    for (uint32_t level = 0; level < twin->straps.levels; level++) {
        const bh_level_control_t *control = &twin->levels[level];
        if (!bh_level_cp_is_asleep(control) || (control->busy & twin->plain.slots[level]) ||
            in_flight->dma_requests[level].valid || in_flight->dma_replies[level].valid)
            return false;
    }
    return bh_upper_control_is_asleep(twin) && buses_are_empty(twin, in_flight) &&
           bh_router_set_is_empty(&twin->busy_routers);
}
