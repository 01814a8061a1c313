/* A cycle is three flat passes over the flits that can move. Loops over each router's ports would
 * be of unpredictable length, which costs the host more than the work in them. */
#include "csim/net/bh_router.h"

#include <stdlib.h>

#include "csim/bh_twin.h"

bool bh_router_set_create(bh_router_set_t *set, uint32_t nodes)
{
    bool created = true;
    for (uint32_t place = 0; place < BH_FLIT_PLACES; place++) {
        /* One to spare, for bh_passage_add. */
        set->at[place] =
            (bh_passage_list_t){malloc((nodes * BH_ROUTER_PORTS + 1) * sizeof(bh_passage_t)), 0};
        created &= set->at[place].passages != NULL;
    }
    return created;
}

void bh_router_set_destroy(bh_router_set_t *set)
{
    for (uint32_t place = 0; place < BH_FLIT_PLACES; place++)
        free(set->at[place].passages);
}

void bh_router_wire(bh_router_t *router, const bh_machine_t *machine, uint32_t node)
{
    router->neighbours[BH_PORT_LOCAL] = (uint16_t)node;
    for (uint32_t port = BH_PORT_CUBE; port < BH_ROUTER_PORTS; port++)
        router->neighbours[port] = (uint16_t)bh_machine_neighbour(machine, node, port);
}

/* Empties an output register, and returns the credit for the queue entry that its flit left. */
static inline bh_flit_t leave(bh_router_t *routers, bh_passage_t passage, uint32_t depth,
                              bh_passage_list_t *wanted)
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
        bh_passage_add(wanted, back, true);
    return flit;
}

static inline void cross_links(bh_twin_t *twin, bh_router_set_t *busy)
{
    bh_router_t *routers = twin->routers;
    const uint32_t depth = twin->straps.queue_depth;
    const bh_passage_list_t arriving = busy->at[BH_ARRIVING], on_link = busy->at[BH_ON_LINK];
    for (uint32_t i = 0; i < arriving.count; i++) {
        const bh_flit_t flit = leave(routers, arriving.passages[i], depth, &busy->at[BH_WANTED]);
        uint32_t *word = bh_pe_word(twin, arriving.passages[i].node, flit.index);
        *word = (flit.add ? *word : 0) + (uint32_t)flit.data;
    }
    for (uint32_t i = 0; i < on_link.count; i++) {
        const bh_passage_t passage = on_link.passages[i];
        bh_router_accept(routers, busy, routers[passage.node].neighbours[passage.output],
                         bh_opposite_port(passage.output),
                         leave(routers, passage, depth, &busy->at[BH_WANTED]));
    }
    busy->at[BH_ARRIVING].count = busy->at[BH_ON_LINK].count = 0;
}

static inline void route_heads(bh_router_t *routers, bh_straps_t straps, bh_router_set_t *busy)
{
    const bh_passage_list_t heads = busy->at[BH_NEW_HEAD];
    for (uint32_t i = 0; i < heads.count; i++) {
        const bh_passage_t head = heads.passages[i];
        bh_router_t *router = &routers[head.node];
        const uint32_t output = bh_route(straps.dimensions, straps.digit_bits, head.node,
                                         router->queue[head.input][0].node);
        const uint32_t others = router->requests[output];
        router->requests[output] = others | 1U << head.input;
        bh_passage_add(&busy->at[BH_WANTED], (bh_passage_t){head.node, 0, (uint8_t)output},
                       !others & (router->owed[output] < straps.queue_depth));
    }
    busy->at[BH_NEW_HEAD].count = 0;
}

/* Round robin: the first request at or after `first`, wrapping round. */
static uint32_t arbitrate(uint32_t requests, uint32_t first)
{
    const uint32_t later = requests & UINT32_MAX << first;
    return (uint32_t)__builtin_ctz(later ? later : requests);
}

/* Moves the head of a queue to its output. True if the queue holds more. */
static inline bool forward(bh_router_t *router, uint32_t input, uint32_t output)
{
    bh_flit_t *queue = router->queue[input];
    router->out_flits[output] = queue[0];
    router->out_valid |= 1U << output;
    router->out_credit |= 1U << input & ~(1U << BH_PORT_LOCAL);
    router->first[output] = (uint8_t)(input + 1);
    router->owed[output] += output != BH_PORT_LOCAL;
    router->requests[output] &= ~(1U << input);

    const uint32_t left = --router->length[input];
    for (uint32_t i = 0; i < left; i++)
        queue[i] = queue[i + 1];
    queue[left] = (bh_flit_t){0};
    router->waiting &= ~((uint32_t)(left == 0) << input);
    return left;
}

static inline void grant_outputs(bh_router_t *routers, uint32_t depth, bh_router_set_t *busy)
{
    const bh_passage_list_t wanted = busy->at[BH_WANTED];
    busy->at[BH_WANTED].count = 0;
    for (uint32_t i = 0; i < wanted.count; i++) {
        const uint16_t node = wanted.passages[i].node;
        const uint8_t output = wanted.passages[i].output;
        bh_router_t *router = &routers[node];
        const uint32_t input = arbitrate(router->requests[output], router->first[output]);
        const bh_passage_t passage = {node, (uint8_t)input, output};
        if (forward(router, input, output))
            bh_passage_add(&busy->at[BH_NEW_HEAD], passage, true);
        bh_passage_add(&busy->at[BH_WANTED], passage,
                       (router->requests[output] != 0) & (router->owed[output] < depth));
        bh_passage_add(&busy->at[BH_ON_LINK], passage, output != BH_PORT_LOCAL);
        bh_passage_add(&busy->at[BH_ARRIVING], passage, output == BH_PORT_LOCAL);
    }
}

void bh_routers_step(bh_twin_t *twin, bh_router_set_t *busy)
{
    bh_router_set_t lists = *busy; /* A copy, which no store to a router can alias. */
    cross_links(twin, &lists);
    route_heads(twin->routers, twin->straps, &lists);
    grant_outputs(twin->routers, twin->straps.queue_depth, &lists);
    *busy = lists;
}
