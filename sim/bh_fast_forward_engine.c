/* Runs on the twin up to one cycle, moves the whole state into the RTL, and goes on there. */
#include <stdlib.h>

#include "sim/bh_inspect.h"
#include "sim/bh_wrapper.h"

typedef struct {
    bh_wrapper_t wrapper;
    bh_engine_t *twin, *rtl;
    uint64_t rtl_from;
} fast_forward_t;

static void destroy(bh_engine_t *engine)
{
    fast_forward_t *self = (fast_forward_t *)engine;
    bh_engine_destroy(self->twin);
    bh_engine_destroy(self->rtl);
    free(self);
}

static bool is_on_twin(const fast_forward_t *self)
{
    return self->wrapper.inner == self->twin;
}

/* Follows each operation that takes time, and passes its status on. */
static bh_status_t move_if_due(fast_forward_t *self, bh_status_t status, bh_error_t *err)
{
    bh_engine_t *twin = self->twin, *rtl = self->rtl;
    if (status == BH_OK && is_on_twin(self) && twin->cycle == self->rtl_from) {
        BH_TRY(twin->ops->settle(twin, err));
        bh_state_copy(rtl, twin);
        rtl->cycle = twin->cycle;
        rtl->tuned_instructions = twin->tuned_instructions;
        rtl->ops->reevaluate(rtl);
        self->wrapper.inner = rtl;
    }
    bh_wrapper_mirror(&self->wrapper);
    return status;
}

static bh_status_t advance(bh_engine_t *engine, uint64_t until, uint32_t wake, uint32_t *signals,
                           bh_error_t *err)
{
    fast_forward_t *self = (fast_forward_t *)engine;
    bh_wrapper_mirror(&self->wrapper);
    if (is_on_twin(self)) {
        const uint64_t stop = until < self->rtl_from ? until : self->rtl_from;
        BH_TRY(
            move_if_due(self, self->twin->ops->advance(self->twin, stop, wake, signals, err), err));
        if (is_on_twin(self))
            return BH_OK;
    }
    return move_if_due(self, self->rtl->ops->advance(self->rtl, until, wake, signals, err), err);
}

static bh_status_t bus(bh_engine_t *engine, bh_request_t request, uint32_t *data, bh_error_t *err)
{
    fast_forward_t *self = (fast_forward_t *)engine;
    bh_engine_t *inner = self->wrapper.inner;
    bh_wrapper_mirror(&self->wrapper);
    return move_if_due(self, inner->ops->bus(inner, request, data, err), err);
}

/* The counts are no part of the state, so each engine keeps its own. */
static uint64_t retired(bh_engine_t *engine, uint32_t cp, uint32_t slot)
{
    const fast_forward_t *self = (fast_forward_t *)engine;
    return self->twin->ops->retired(self->twin, cp, slot) +
           self->rtl->ops->retired(self->rtl, cp, slot);
}

static const bh_engine_ops_t ops = {destroy,
                                    advance,
                                    bus,
                                    bh_wrapper_write_memory,
                                    bh_wrapper_read_memory,
                                    retired,
                                    bh_wrapper_settle,
                                    bh_wrapper_view,
                                    bh_wrapper_reevaluate,
                                    bh_wrapper_exchange};

bh_status_t bh_fast_forward_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                          bh_firmware_t firmware, bh_error_t *err)
{
    BH_TRY(bh_rtl_check_registers(true, err));
    fast_forward_t *self = calloc(1, sizeof *self);
    if (!self)
        return BH_OUT_OF_MEMORY(err);
    bh_status_t status = bh_csim_engine_create(&self->twin, options, firmware, err);
    if (status == BH_OK)
        status = bh_rtl_engine_create(&self->rtl, options, firmware, err);
    if (status != BH_OK) {
        destroy(&self->wrapper.engine);
        return status;
    }
    self->wrapper = (bh_wrapper_t){.engine.ops = &ops, .inner = self->twin};
    self->rtl_from = options->rtl_from;
    bh_wrapper_mirror(&self->wrapper);
    *out = &self->wrapper.engine;
    return BH_OK;
}
