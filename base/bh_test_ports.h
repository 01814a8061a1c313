/* One cycle at the tiles' test ports. The caller provides each list, with room for every node. */
#pragma once
#include "base/bh_machine.h"

typedef struct {
    bh_flit_t flit;
    uint32_t node;
    uint32_t taken; /* Of an offer: whether the router had room for it. */
} bh_test_flit_t;

typedef struct {
    bh_test_flit_t *offers; /* At most one for each node. */
    uint32_t offer_count;
    bh_test_flit_t *ejected; /* What came out in this cycle, in any order. */
    uint32_t ejected_count;
} bh_test_ports_t;
