/* A cycle is a few flat passes over the flits that can move. Loops over each router's ports would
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

void bh_routers_wire(bh_twin_t *twin)
{
    const bh_machine_t *machine = &twin->machine;
    for (uint32_t node = 0; node < bh_machine_pes(machine); node++) {
        uint16_t *neighbours = twin->routers[node].neighbours;
        neighbours[BH_PORT_LOCAL] = (uint16_t)node;
        for (uint32_t port = BH_PORT_CUBE; port < BH_ROUTER_PORTS; port++)
            neighbours[port] = (uint16_t)bh_machine_neighbour(machine, node, port);
        if (machine->dead_link_count)
            twin->links[node].dead = bh_machine_dead_ports(machine, node);
    }
    twin->noise = machine->noise;
    twin->network_has_extras =
        twin->straps.checks_links || twin->straps.testing || machine->dead_link_count;
}

void bh_router_store_paths(bh_twin_t *twin, uint32_t node, const bh_bus_word_t *word)
{
    twin->paths[node].words[word->address % BH_PATH_ENTRIES / 4] = word->data;
    twin->paths[node].loaded = true;
    twin->network_has_extras = true;
}

void bh_routers_read_ports(const bh_twin_t *twin, bh_test_ports_t *ports)
{
    const bh_router_t *routers = twin->routers;
    const bh_passage_list_t arriving = twin->busy_routers.at[BH_ARRIVING];
    for (uint32_t i = 0; i < arriving.count; i++) {
        const uint32_t node = arriving.passages[i].node;
        ports->ejected[i] = (bh_test_flit_t){routers[node].out_flits[BH_PORT_LOCAL], node, 0};
    }
    ports->ejected_count = arriving.count;
    for (bh_test_flit_t *offer = ports->offers; offer < ports->offers + ports->offer_count; offer++)
        offer->taken = routers[offer->node].length[BH_PORT_LOCAL] < twin->straps.queue_depth;
}

void bh_routers_inject(bh_twin_t *twin, const bh_test_flit_t *offers, uint32_t count)
{
    for (const bh_test_flit_t *offer = offers; offer < offers + count; offer++)
        if (offer->taken)
            bh_router_accept(twin->routers, &twin->busy_routers, offer->node, BH_PORT_LOCAL,
                             offer->flit);
}

/* Each pass is compiled twice, so that a network without `extras` pays nothing for them. */
#define PASS static inline __attribute__((always_inline))

PASS void deliver(bh_twin_t *twin, bh_router_set_t *busy, bool extras)
{
    bh_router_t *routers = twin->routers;
    const uint32_t depth = twin->straps.queue_depth;
    const bh_passage_list_t arriving = busy->at[BH_ARRIVING];
    for (uint32_t i = 0; i < arriving.count; i++) {
        const bh_flit_t flit = bh_router_leave(routers, busy, arriving.passages[i], depth);
        if (extras && twin->straps.testing)
            continue;
        uint32_t *word = bh_pe_word(twin, arriving.passages[i].node, flit.index);
        *word = (flit.add ? *word : 0) + (uint32_t)flit.data;
    }
    busy->at[BH_ARRIVING].count = 0;
}

PASS void cross_links(bh_router_t *routers, uint32_t depth, bh_router_set_t *busy)
{
    const bh_passage_list_t on_link = busy->at[BH_ON_LINK];
    for (uint32_t i = 0; i < on_link.count; i++) {
        const bh_passage_t passage = on_link.passages[i];
        bh_router_accept(routers, busy, routers[passage.node].neighbours[passage.output],
                         bh_opposite_port(passage.output),
                         bh_router_leave(routers, busy, passage, depth));
    }
    busy->at[BH_ON_LINK].count = 0;
}

/* The node's path table if it applies, or NULL. */
static inline const uint8_t *table_of(const bh_twin_t *twin, uint32_t node)
{
    const bh_shape_t shape = twin->pes[node].shape;
    const bool spans_machine =
        shape.levels == twin->straps.levels && shape.dimensions == twin->straps.dimensions;
    return spans_machine && twin->paths[node].loaded ? twin->paths[node].ports : NULL;
}

PASS void route_heads(const bh_twin_t *twin, bh_router_set_t *busy, bool extras)
{
    bh_router_t *routers = twin->routers;
    const bh_straps_t straps = twin->straps;
    const bh_passage_list_t heads = busy->at[BH_NEW_HEAD];
    for (uint32_t i = 0; i < heads.count; i++) {
        const bh_passage_t head = heads.passages[i];
        bh_router_t *router = &routers[head.node];
        const uint32_t output =
            bh_route_by_table(extras ? table_of(twin, head.node) : NULL, straps.dimensions,
                              straps.digit_bits, head.node, router->queue[head.input][0].node);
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
PASS bool forward(bh_router_t *router, uint32_t input, uint32_t output, bool checks)
{
    bh_flit_t *queue = router->queue[input];
    router->out_flits[output] =
        checks && output != BH_PORT_LOCAL ? bh_link_seal(queue[0]) : queue[0];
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

PASS void grant_outputs(bh_router_t *routers, uint32_t depth, bh_router_set_t *busy, bool checks)
{
    const bh_passage_list_t wanted = busy->at[BH_WANTED];
    busy->at[BH_WANTED].count = 0;
    for (uint32_t i = 0; i < wanted.count; i++) {
        const uint16_t node = wanted.passages[i].node;
        const uint8_t output = wanted.passages[i].output;
        bh_router_t *router = &routers[node];
        if (checks && router->out_valid >> output & 1) { /* It sends a flit again. */
            bh_passage_add(&busy->at[BH_WANTED], wanted.passages[i], true);
            continue;
        }
        const uint32_t input = arbitrate(router->requests[output], router->first[output]);
        const bh_passage_t passage = {node, (uint8_t)input, output};
        if (forward(router, input, output, checks))
            bh_passage_add(&busy->at[BH_NEW_HEAD], passage, true);
        bh_passage_add(&busy->at[BH_WANTED], passage,
                       (router->requests[output] != 0) & (router->owed[output] < depth));
        bh_passage_add(&busy->at[BH_ON_LINK], passage, output != BH_PORT_LOCAL);
        bh_passage_add(&busy->at[BH_ARRIVING], passage, output == BH_PORT_LOCAL);
    }
}

static __attribute__((noinline)) void step_with_extras(bh_twin_t *twin, bh_router_set_t *busy)
{
    bh_links_hear_retries(twin, busy);
    deliver(twin, busy, true);
    bh_links_cross(twin, busy);
    bh_router_set_t lists = *busy;
    route_heads(twin, &lists, true);
    grant_outputs(twin->routers, twin->straps.queue_depth, &lists, twin->straps.checks_links);
    *busy = lists;
}

static __attribute__((noinline)) void count_link_flits(bh_twin_t *twin, bh_passage_list_t on_link)
{
    for (uint32_t i = 0; i < on_link.count; i++)
        twin->link_flits[on_link.passages[i].node][on_link.passages[i].output]++;
}

void bh_routers_step(bh_twin_t *twin, bh_router_set_t *busy)
{
    if (twin->network_has_extras) {
        step_with_extras(twin, busy);
    } else {
        bh_router_set_t lists = *busy; /* A copy, which no store to a router can alias. */
        deliver(twin, &lists, false);
        cross_links(twin->routers, twin->straps.queue_depth, &lists);
        route_heads(twin, &lists, false);
        grant_outputs(twin->routers, twin->straps.queue_depth, &lists, false);
        *busy = lists;
    }
    if (twin->link_flits)
        count_link_flits(twin, busy->at[BH_ON_LINK]);
}
