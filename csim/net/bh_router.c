#include "csim/net/bh_router.h"

#include "base/bh_bits.h"
#include "csim/bh_twin.h"

void bh_router_wire(bh_router_t *router, const bh_machine_t *machine, uint32_t node)
{
    for (uint32_t port = 0; port < BH_ROUTER_PORTS; port++)
        router->neighbours[port] = (uint16_t)bh_machine_neighbour(machine, node, port);
}

/* Empties the output registers into whatever they are wired to. */
static void cross_links(bh_twin_t *twin, bh_router_set_t *busy, uint32_t node)
{
    bh_router_t *routers = twin->routers, *router = &routers[node];
    BH_FOR_EACH_BIT (port, router->out_valid) {
        const bh_flit_t flit = router->out_flits[port];
        router->out_flits[port] = (bh_flit_t){0};
        if (port == BH_PORT_LOCAL) {
            uint32_t *word = bh_pe_word(twin, node, flit.index);
            *word = (flit.add ? *word : 0) + (uint32_t)flit.data;
        } else {
            bh_router_accept(routers, busy, router->neighbours[port], bh_opposite_port(port), flit);
        }
    }
    BH_FOR_EACH_BIT (port, router->out_credit)
        routers[router->neighbours[port]].owed[bh_opposite_port(port)]--;
    router->out_valid = router->out_credit = 0;
}

/* Round robin: the first request at or after `first`, wrapping round. */
static uint32_t arbitrate(uint32_t requests, uint32_t first)
{
    const uint32_t later = requests & UINT32_MAX << first;
    return (uint32_t)__builtin_ctz(later ? later : requests);
}

static bh_flit_t dequeue(bh_router_t *router, uint32_t port)
{
    bh_flit_t *queue = router->queue[port];
    const bh_flit_t head = queue[0];
    const uint32_t left = --router->length[port];
    for (uint32_t i = 0; i < left; i++)
        queue[i] = queue[i + 1];
    queue[left] = (bh_flit_t){0};
    router->waiting &= ~((uint32_t)(left == 0) << port);
    return head;
}

/* Fills each output that has a credit from the inputs whose head wants it. */
static void forward(bh_router_t *router, bh_straps_t straps, uint32_t node)
{
    uint32_t requests[BH_ROUTER_PORTS] = {0}, wanted = 0;
    BH_FOR_EACH_BIT (input, router->waiting) {
        const uint32_t output =
            bh_route(straps.dimensions, straps.digit_bits, node, router->queue[input][0].node);
        requests[output] |= 1U << input;
        wanted |= 1U << output;
    }
    BH_FOR_EACH_BIT (output, wanted) {
        if (router->owed[output] >= straps.queue_depth)
            continue;
        const uint32_t winner = arbitrate(requests[output], router->first[output]);
        router->out_flits[output] = dequeue(router, winner);
        router->out_valid |= 1U << output;
        router->out_credit |= 1U << winner;
        router->first[output] = (uint8_t)(winner + 1);
        router->owed[output] += output != BH_PORT_LOCAL;
    }
    router->out_credit &= ~(1U << BH_PORT_LOCAL);
}

void bh_routers_step(bh_twin_t *twin, bh_router_set_t *busy)
{
    /* Routers that this loop adds to the set have empty outputs. */
    for (uint32_t i = 0, senders = busy->count; i < senders; i++)
        cross_links(twin, busy, busy->nodes[i]);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < busy->count; i++) {
        const uint16_t node = busy->nodes[i];
        bh_router_t *router = &twin->routers[node];
        router->listed = router->waiting;
        if (router->waiting) {
            forward(router, twin->straps, node);
            busy->nodes[kept++] = node;
        }
    }
    busy->count = kept;
}
