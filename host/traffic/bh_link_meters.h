/* Reads the routers' counters out of a machine that has been settled. */
#pragma once
#include "sim/bh_engine.h"

typedef struct {
    uint64_t transfers; /* Flits that a router read from a link, damaged or not. */
    uint64_t retries;   /* Those that were damaged. */
    uint64_t held;      /* Flits that wait in a queue now. */
} bh_link_totals_t;

bh_link_totals_t bh_link_totals(bh_engine_t *engine);

/* Replaces each count by what has been added to it since. They lie by receiving node, then port. */
void bh_link_transfers_since(bh_engine_t *engine, uint32_t (*counts)[BH_ROUTER_PORTS]);
