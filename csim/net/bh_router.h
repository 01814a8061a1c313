/* The routers and their links. Twin of rtl/net/bh_router.sv. */
#pragma once
#include "base/bh_test_ports.h"

typedef struct {
    /* Masks of ports. */
    uint32_t waiting, out_valid, out_credit, out_retry;
    uint8_t length[BH_ROUTER_PORTS]; /* Flits in this input's queue. */
    uint8_t owed[BH_ROUTER_PORTS];   /* Flits sent from this output whose credit is not back. */
    uint8_t first[BH_ROUTER_PORTS];  /* The input that this output serves first next time. */
    uint16_t neighbours[BH_ROUTER_PORTS]; /* The wiring. */
    uint32_t requests[BH_ROUTER_PORTS];   /* By output, the inputs whose head wants it. Derived. */
    bh_flit_t out_flits[BH_ROUTER_PORTS];
    bh_flit_t queue[BH_ROUTER_PORTS][BH_MAX_QUEUE_DEPTH]; /* Oldest first; the rest are zero. */
} bh_router_t;

/* Apart from its router, because most runs never touch it. */
typedef struct {
    union {
        uint8_t ports[BH_PATH_ENTRIES];
        uint32_t words[BH_PATH_ENTRIES / 4];
    };
    uint8_t loaded;
} bh_path_table_t;

/* A flit's way through a router. */
typedef struct {
    uint16_t node;
    uint8_t input, output;
} bh_passage_t;

typedef struct {
    bh_passage_t *passages;
    uint32_t count;
} bh_passage_list_t;

/* The flits of some routers that can move. Nothing else can change, so nobody visits it. */
enum {
    BH_NEW_HEAD, /* Has come to the head of its input's queue, and is yet to be routed. */
    BH_WANTED,   /* One entry for each output that is wanted and has a credit. */
    BH_ON_LINK,
    BH_ARRIVING, /* On its way from the router to its PE. */
    BH_REFUSED,  /* Reached this input damaged, and is being asked for again. */
    BH_FLIT_PLACES
};
typedef struct {
    bh_passage_list_t at[BH_FLIT_PLACES];
} bh_router_set_t;

/* With room for the flits of `nodes` routers. False if the host has none; destroy it even so. */
bool bh_router_set_create(bh_router_set_t *set, uint32_t nodes);
void bh_router_set_destroy(bh_router_set_t *set);

/* Adds an entry if `counts`. Writing it in any case spares the host a branch that it cannot
 * predict. */
static inline void bh_passage_add(bh_passage_list_t *list, bh_passage_t passage, bool counts)
{
    list->passages[list->count] = passage;
    list->count += counts;
}

/* Flits that wait for a credit are not listed, but then the one that they wait for is. */
static inline bool bh_router_set_is_empty(const bh_router_set_t *set)
{
    return !(set->at[BH_NEW_HEAD].count | set->at[BH_WANTED].count | set->at[BH_ON_LINK].count |
             set->at[BH_ARRIVING].count | set->at[BH_REFUSED].count);
}

typedef struct bh_twin bh_twin_t;

/* Joins the routers of a new twin as its machine says. */
void bh_routers_wire(bh_twin_t *twin);

static inline bool bh_router_is_busy(const bh_router_t *router)
{
    return router->waiting | router->out_valid | router->out_retry;
}

/* Puts a flit into an input's queue, from where it can leave in the same cycle. */
static inline void bh_router_accept(bh_router_t *routers, bh_router_set_t *busy, uint32_t node,
                                    uint32_t port, bh_flit_t flit)
{
    bh_router_t *router = &routers[node];
    const uint32_t length = router->length[port];
    router->queue[port][length] = flit;
    router->length[port] = (uint8_t)(length + 1);
    router->waiting |= 1U << port;
    bh_passage_add(&busy->at[BH_NEW_HEAD], (bh_passage_t){(uint16_t)node, (uint8_t)port, 0},
                   length == 0);
}

/* Empties an output register, and returns the credit for the queue entry that its flit left. */
static inline bh_flit_t bh_router_leave(bh_router_t *routers, bh_router_set_t *busy,
                                        bh_passage_t passage, uint32_t depth)
{
    bh_router_t *router = &routers[passage.node];
    const bh_flit_t flit = router->out_flits[passage.output];
    router->out_flits[passage.output] = (bh_flit_t){0};
    router->out_valid = router->out_credit = 0;

    const bh_passage_t back = {router->neighbours[passage.input], 0,
                               (uint8_t)bh_opposite_port(passage.input)};
    bh_router_t *sender = &routers[back.node];
    const uint32_t owed = sender->owed[back.output];
    sender->owed[back.output] = (uint8_t)(owed - (passage.input != BH_PORT_LOCAL));
    if (owed == depth && sender->requests[back.output])
        bh_passage_add(&busy->at[BH_WANTED], back, true);
    return flit;
}

/* Obeys a BH_WORD_PATHS. */
void bh_router_store_paths(bh_twin_t *twin, uint32_t node, const bh_bus_word_t *word);

/* The test ports. The first says what comes out in this cycle and which offers will be taken; the
 * second takes those, as the cycle's first step. */
void bh_routers_read_ports(const bh_twin_t *twin, bh_test_ports_t *ports);
void bh_routers_inject(bh_twin_t *twin, const bh_test_flit_t *offers, uint32_t count);

/* One cycle of the routers in `busy`, which follows the PEs' part of that cycle. */
void bh_routers_step(bh_twin_t *twin, bh_router_set_t *busy);
