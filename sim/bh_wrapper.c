#include "sim/bh_wrapper.h"

static bh_engine_t *inner_of(bh_engine_t *engine)
{
    return ((bh_wrapper_t *)engine)->inner;
}

void bh_wrapper_mirror(bh_wrapper_t *wrapper)
{
    bh_engine_t *outer = &wrapper->engine, *inner = wrapper->inner;
    inner->watched = outer->watched;
    outer->machine = inner->machine;
    outer->cycle = inner->cycle;
    outer->system_memory = inner->system_memory;
    outer->tuned_instructions = inner->tuned_instructions;
}

void bh_wrapper_write_memory(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes)
{
    inner_of(engine)->ops->write_memory(inner_of(engine), address, data, bytes);
}

void bh_wrapper_read_memory(bh_engine_t *engine, uint32_t address, void *data, size_t bytes)
{
    inner_of(engine)->ops->read_memory(inner_of(engine), address, data, bytes);
}

uint64_t bh_wrapper_retired(bh_engine_t *engine, uint32_t cp, uint32_t slot)
{
    return inner_of(engine)->ops->retired(inner_of(engine), cp, slot);
}

bh_status_t bh_wrapper_settle(bh_engine_t *engine, bh_error_t *err)
{
    const bh_status_t status = inner_of(engine)->ops->settle(inner_of(engine), err);
    bh_wrapper_mirror((bh_wrapper_t *)engine);
    return status;
}

bh_view_t bh_wrapper_view(bh_engine_t *engine, uint32_t register_index, uint32_t instance)
{
    return inner_of(engine)->ops->view(inner_of(engine), register_index, instance);
}

void bh_wrapper_reevaluate(bh_engine_t *engine)
{
    inner_of(engine)->ops->reevaluate(inner_of(engine));
}

bh_status_t bh_wrapper_exchange(bh_engine_t *engine, bh_test_ports_t *ports, bh_error_t *err)
{
    return inner_of(engine)->ops->exchange(inner_of(engine), ports, err);
}
