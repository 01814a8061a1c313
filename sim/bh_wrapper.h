/* The base of an engine that stands in front of another. Each function hands one operation to
 * `inner`, so a wrapper lists them in its table and writes only those that it changes. */
#pragma once
#include "sim/bh_engine.h"

typedef struct {
    bh_engine_t engine;
    bh_engine_t *inner;
} bh_wrapper_t;

/* Makes the public fields of the two agree. Call before and after `inner` runs. */
void bh_wrapper_mirror(bh_wrapper_t *wrapper);

void bh_wrapper_write_memory(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes);
void bh_wrapper_read_memory(bh_engine_t *engine, uint32_t address, void *data, size_t bytes);
uint64_t bh_wrapper_retired(bh_engine_t *engine, uint32_t cp, uint32_t slot);
bh_status_t bh_wrapper_settle(bh_engine_t *engine, bh_error_t *err);
bh_view_t bh_wrapper_view(bh_engine_t *engine, uint32_t register_index, uint32_t instance);
void bh_wrapper_reevaluate(bh_engine_t *engine);
bh_status_t bh_wrapper_exchange(bh_engine_t *engine, bh_test_ports_t *ports, bh_error_t *err);
