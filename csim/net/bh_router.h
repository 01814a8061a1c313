/* The routers and their links. Twin of rtl/net/bh_router.sv. */
#pragma once
#include "base/bh_machine.h"

typedef struct {
    /* Masks of ports. */
    uint32_t waiting, out_valid, out_credit;
    bool listed;                     /* In some bh_router_set_t. Not machine state. */
    uint8_t length[BH_ROUTER_PORTS]; /* Flits in this input's queue. */
    uint8_t owed[BH_ROUTER_PORTS];   /* Flits sent from this output whose credit is not back. */
    uint8_t first[BH_ROUTER_PORTS];  /* The input that this output serves first next time. */
    uint16_t neighbours[BH_ROUTER_PORTS]; /* The wiring. */
    bh_flit_t out_flits[BH_ROUTER_PORTS];
    bh_flit_t queue[BH_ROUTER_PORTS][BH_MAX_QUEUE_DEPTH]; /* Oldest first; the rest are zero. */
} bh_router_t;

/* Routers that hold a flit. The others cannot change, so nobody visits them. */
typedef struct {
    uint16_t *nodes;
    uint32_t count;
} bh_router_set_t;

typedef struct bh_twin bh_twin_t;

void bh_router_wire(bh_router_t *router, const bh_machine_t *machine, uint32_t node);

static inline bool bh_router_is_busy(const bh_router_t *router)
{
    return router->waiting | router->out_valid;
}

/* Puts a flit into an input's queue, from where it can leave in the same cycle. */
static inline void bh_router_accept(bh_router_t *routers, bh_router_set_t *busy, uint32_t node,
                                    uint32_t port, bh_flit_t flit)
{
    bh_router_t *router = &routers[node];
    router->queue[port][router->length[port]++] = flit;
    router->waiting |= 1U << port;
    if (!router->listed) {
        router->listed = true;
        busy->nodes[busy->count++] = (uint16_t)node;
    }
}

/* One cycle of the routers in `busy`, which follows the PEs' part of that cycle. */
void bh_routers_step(bh_twin_t *twin, bh_router_set_t *busy);
