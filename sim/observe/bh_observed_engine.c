#include <stdlib.h>

#include "sim/bh_wrapper.h"
#include "sim/observe/bh_observer.h"

typedef struct {
    bh_wrapper_t base;
    bh_cycle_t cycle;
    bh_observer_t *observers[BH_MAX_OBSERVERS];
    uint32_t count;
    uint32_t present; /* A mask of those that get the cycle in hand. */
} observed_t;

/* Passes `status` on, once the public fields are the inner engine's again. */
static bh_status_t mirror(bh_engine_t *engine, bh_status_t status)
{
    bh_wrapper_mirror((bh_wrapper_t *)engine);
    return status;
}

static void destroy(bh_engine_t *engine)
{
    bh_cycle_close(&((observed_t *)engine)->cycle);
    bh_engine_destroy(((bh_wrapper_t *)engine)->inner);
    free(engine);
}

/* Finds who gets the next cycle. Gives the first later cycle in which someone joins. */
static uint64_t take_attendance(observed_t *observed)
{
    const uint64_t now = observed->base.inner->cycle;
    uint64_t next = UINT64_MAX;
    observed->present = observed->cycle.seen = 0;
    for (uint32_t i = 0; i < observed->count; i++) {
        const bh_observer_t *observer = observed->observers[i];
        if (observer->from > now && observer->from < next)
            next = observer->from;
        if (observer->from <= now && (!observer->end || now < observer->end)) {
            observed->present |= 1U << i;
            observed->cycle.seen |= observer->sees;
        }
    }
    return next;
}

static bh_status_t begin_cycle(observed_t *observed, bh_error_t *err)
{
    bh_engine_t *inner = observed->base.inner;
    if (!observed->present)
        return BH_OK;
    /* The CPs never lag, so to see only them leaves the twin its tuned path. */
    if ((observed->cycle.seen & ~BH_SEE_CPS) && !inner->watched) {
        BH_TRY(inner->ops->settle(inner, err));
        inner->watched = observed->base.engine.watched = true;
    }
    bh_cycle_foresee(&observed->cycle);
    BH_FOR_EACH_BIT (i, observed->present)
        if (observed->observers[i]->before)
            BH_TRY(observed->observers[i]->before(observed->observers[i], &observed->cycle, err));
    return BH_OK;
}

static bh_status_t end_cycle(observed_t *observed, bh_error_t *err)
{
    if (!observed->present || observed->base.inner->cycle == observed->cycle.number)
        return BH_OK;
    bh_cycle_conclude(&observed->cycle);
    BH_FOR_EACH_BIT (i, observed->present)
        if (observed->observers[i]->after)
            BH_TRY(observed->observers[i]->after(observed->observers[i], &observed->cycle, err));
    return BH_OK;
}

static bh_status_t run(observed_t *observed, uint64_t until, uint32_t wake, uint32_t *signals,
                       bh_error_t *err)
{
    bh_engine_t *inner = observed->base.inner;
    BH_TRY(inner->ops->advance(inner, inner->cycle, wake, signals, err));
    while (!(*signals & wake) && inner->cycle < until) {
        const uint64_t next = take_attendance(observed);
        if (!observed->present || (*signals & BH_SIGNAL_IDLE)) {
            BH_TRY(inner->ops->advance(inner, next < until ? next : until, wake, signals, err));
            continue;
        }
        BH_TRY(begin_cycle(observed, err));
        BH_TRY(inner->ops->advance(inner, inner->cycle + 1, wake | BH_SIGNAL_IDLE, signals, err));
        BH_TRY(end_cycle(observed, err));
    }
    *signals &= wake | ~BH_SIGNAL_IDLE;
    return BH_OK;
}

static bh_status_t advance(bh_engine_t *engine, uint64_t until, uint32_t wake, uint32_t *signals,
                           bh_error_t *err)
{
    return mirror(engine, run((observed_t *)engine, until, wake, signals, err));
}

static bh_status_t bus(bh_engine_t *engine, bh_request_t request, uint32_t *data, bh_error_t *err)
{
    observed_t *observed = (observed_t *)engine;
    take_attendance(observed);
    BH_TRY(begin_cycle(observed, err));
    BH_TRY(
        mirror(engine, observed->base.inner->ops->bus(observed->base.inner, request, data, err)));
    return end_cycle(observed, err);
}

static const bh_engine_ops_t ops = {.destroy = destroy,
                                    .advance = advance,
                                    .bus = bus,
                                    .write_memory = bh_wrapper_write_memory,
                                    .read_memory = bh_wrapper_read_memory,
                                    .retired = bh_wrapper_retired,
                                    .settle = bh_wrapper_settle,
                                    .view = bh_wrapper_view,
                                    .reevaluate = bh_wrapper_reevaluate,
                                    .exchange = bh_wrapper_exchange};

static bh_status_t wrap(bh_engine_t **engine, bh_software_t *software, bh_error_t *err)
{
    observed_t *observed = calloc(1, sizeof *observed);
    if (!observed)
        return BH_OUT_OF_MEMORY(err);
    const bh_status_t status = bh_cycle_open(&observed->cycle, *engine, software, err);
    if (status != BH_OK) {
        destroy(&observed->base.engine);
        return status;
    }
    observed->base.engine.ops = &ops;
    observed->base.inner = *engine;
    *engine = &observed->base.engine;
    return mirror(*engine, BH_OK);
}

bh_status_t bh_engine_observe(bh_engine_t **engine, bh_software_t *software,
                              bh_observer_t *observer, bh_error_t *err)
{
    if ((*engine)->ops != &ops)
        BH_TRY(wrap(engine, software, err));
    observed_t *observed = (observed_t *)*engine;
    if (observed->count == BH_MAX_OBSERVERS)
        return BH_FAIL(err, BH_ERR_INPUT, "a run can have at most %d observers", BH_MAX_OBSERVERS);
    observed->observers[observed->count++] = observer;
    return BH_OK;
}

void bh_engine_giving_up(bh_engine_t *engine, const char *reason)
{
    const observed_t *observed = (observed_t *)engine;
    for (uint32_t i = 0; engine->ops == &ops && i < observed->count; i++)
        if (observed->observers[i]->giving_up)
            observed->observers[i]->giving_up(observed->observers[i], reason);
}

void bh_engine_task_ended(bh_engine_t *engine, const bh_live_task_t *task,
                          const bh_completion_t *end)
{
    const observed_t *observed = (observed_t *)engine;
    for (uint32_t i = 0; engine->ops == &ops && i < observed->count; i++)
        if (observed->observers[i]->task_ended)
            observed->observers[i]->task_ended(observed->observers[i], task, end);
}
