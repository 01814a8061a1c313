/* The twin behind the engine interface. */
#include <stdlib.h>
#include <string.h>

#include "csim/tuned/bh_tuned.h"
#include "sim/bh_engine.h"

typedef struct {
    bh_engine_t engine;
    bh_twin_t *twin;
    bh_tuned_t *tuned;            /* NULL on the plain path. */
    const bh_test_flit_t *offers; /* At the test ports, for the next cycle. */
    uint32_t offer_count;
} csim_t;

static void destroy(bh_engine_t *engine)
{
    csim_t *csim = (csim_t *)engine;
    bh_tuned_destroy(csim->tuned);
    bh_twin_destroy(csim->twin);
    free(csim);
}

static uint32_t signals_of(const bh_twin_t *twin)
{
    bool trapped = bh_cp_has_trapped(&twin->upper.cp);
    for (uint32_t level = 0; level < twin->machine.h; level++)
        trapped |= bh_cp_has_trapped(&twin->levels[level].cp);
    return (twin->upper.mailbox.up_full ? BH_SIGNAL_MESSAGE : 0) |
           (twin->upper.mailbox.down_full ? 0 : BH_SIGNAL_ROOM) | (trapped ? BH_SIGNAL_TRAP : 0);
}

static void step(csim_t *csim, bh_request_t monitor_request)
{
    if (csim->tuned)
        bh_tuned_prepare_cycle(csim->tuned);
    if (csim->offer_count)
        bh_routers_inject(csim->twin, csim->offers, csim->offer_count);
    csim->offer_count = 0;
    bh_twin_step(csim->twin, monitor_request);
}

static bh_status_t settle(bh_engine_t *engine, bh_error_t *err)
{
    (void)err;
    csim_t *csim = (csim_t *)engine;
    if (!csim->tuned)
        return BH_OK;
    bh_tuned_settle(csim->tuned);
    engine->tuned_instructions = bh_tuned_instructions(csim->tuned);
    if (engine->watched) {
        bh_tuned_destroy(csim->tuned);
        csim->tuned = NULL;
    }
    return BH_OK;
}

static bh_status_t advance(bh_engine_t *engine, uint64_t until, uint32_t wake, uint32_t *signals,
                           bh_error_t *err)
{
    if (engine->watched)
        BH_TRY(settle(engine, err));
    csim_t *csim = (csim_t *)engine;
    bh_twin_t *twin = csim->twin;
    while (!((*signals = signals_of(twin)) & wake) && twin->cycle < until) {
        if (csim->offer_count || !bh_twin_is_asleep(twin)) {
            step(csim, (bh_request_t){0});
        } else if (!csim->tuned || !bh_tuned_skip(csim->tuned, until)) {
            *signals |= wake & BH_SIGNAL_IDLE;
            if (!(wake & BH_SIGNAL_IDLE))
                bh_twin_set_clock(twin, until);
            break;
        }
    }
    engine->cycle = twin->cycle;
    return BH_OK;
}

static bh_status_t bus(bh_engine_t *engine, bh_request_t request, uint32_t *data, bh_error_t *err)
{
    if (engine->watched)
        BH_TRY(settle(engine, err));
    csim_t *csim = (csim_t *)engine;
    step(csim, request);
    *data = csim->twin->upper.mailbox.master_reply.data;
    engine->cycle = csim->twin->cycle;
    return BH_OK;
}

static void write_memory(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes)
{
    csim_t *csim = (csim_t *)engine;
    if (csim->tuned)
        bh_tuned_settle_memory(csim->tuned, address, bytes, true);
    memcpy(bh_system_memory_claim(&csim->twin->system_memory, address, bytes), data, bytes);
}

static void read_memory(bh_engine_t *engine, uint32_t address, void *data, size_t bytes)
{
    csim_t *csim = (csim_t *)engine;
    if (csim->tuned)
        bh_tuned_settle_memory(csim->tuned, address, bytes, false);
    memcpy(data, csim->twin->system_memory.bytes + bh_system_offset(address), bytes);
}

static uint64_t retired(bh_engine_t *engine, uint32_t cp, uint32_t slot)
{
    return ((csim_t *)engine)->twin->retired[cp][slot];
}

static bh_view_t view(bh_engine_t *engine, uint32_t register_index, uint32_t instance)
{
    return bh_twin_view(((csim_t *)engine)->twin, register_index, instance);
}

static void reevaluate(bh_engine_t *engine)
{
    (void)engine; /* The plain path computes everything afresh in each cycle. */
}

static bh_status_t exchange(bh_engine_t *engine, bh_test_ports_t *ports, bh_error_t *err)
{
    (void)err;
    csim_t *csim = (csim_t *)engine;
    bh_routers_read_ports(csim->twin, ports);
    csim->offers = ports->offers;
    csim->offer_count = ports->offer_count;
    return BH_OK;
}

static const bh_engine_ops_t ops = {destroy, advance, bus,  write_memory, read_memory,
                                    retired, settle,  view, reevaluate,   exchange};

bh_status_t bh_csim_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                  bh_firmware_t firmware, bh_error_t *err)
{
    csim_t *csim = calloc(1, sizeof *csim);
    if (!csim)
        return BH_OUT_OF_MEMORY(err);
    const bool plain = options->twin_path == BH_TWIN_PLAIN;
    csim->twin = bh_twin_create(&options->machine);
    if (csim->twin && !plain)
        csim->tuned =
            bh_tuned_create(csim->twin, options->twin_path == BH_TWIN_FASTEST, options->threads);
    if (!csim->twin || (!plain && !csim->tuned)) {
        destroy(&csim->engine);
        return BH_OUT_OF_MEMORY(err);
    }
    csim->twin->link_flits = options->link_flits;
    csim->engine = (bh_engine_t){
        .ops = &ops, .machine = options->machine, .system_memory = &csim->twin->system_memory};
    bh_engine_load_firmware(&csim->engine, firmware);
    *out = &csim->engine;
    return BH_OK;
}
