#include "csim/net/bh_link.h"

#include "base/bh_bits.h"
#include "csim/bh_twin.h"

#define PLUS_BITS(name, bits) +(bits) /* NOLINT(bugprone-macro-parentheses) */
enum { FLIT_BITS = 0 BH_FLIT_FIELDS(PLUS_BITS), PORT_BITS = 5 };

/* The bit that is flipped in a link's transfer number `count`, as a mask. */
static uint64_t draw(bh_noise_t noise, uint32_t node, uint32_t port, uint32_t count)
{
    const uint64_t link = (uint64_t)noise.seed << 32 | node << PORT_BITS | port;
    const uint64_t hash = bh_mix_bits(bh_mix_bits(link) + count);
    return (uint64_t)((uint32_t)hash < noise.threshold) << ((hash >> 32) * (FLIT_BITS + 1) >> 32);
}

static inline void receive(bh_twin_t *twin, bh_router_set_t *busy, uint32_t node, uint32_t port,
                           bh_flit_t flit)
{
    bh_links_t *links = &twin->links[node];
    if (links->dead >> port & 1)
        return;
    const uint32_t count = links->transfers[port];
    links->transfers[port] = count + (twin->straps.checks_links | twin->straps.testing);
    if (twin->straps.checks_links) {
        flit = bh_flit_from_bits(bh_flit_bits(flit) ^ draw(twin->noise, node, port, count));
        if (__builtin_parityll(bh_flit_bits(flit))) {
            twin->routers[node].out_retry |= 1U << port;
            bh_passage_add(&busy->at[BH_REFUSED], (bh_passage_t){(uint16_t)node, (uint8_t)port, 0},
                           true);
            return;
        }
        flit.unused = 0;
    }
    bh_router_accept(twin->routers, busy, node, port, flit);
}

void bh_links_hear_retries(bh_twin_t *twin, bh_router_set_t *busy)
{
    const bh_passage_list_t refused = busy->at[BH_REFUSED];
    for (uint32_t i = 0; i < refused.count; i++) {
        const bh_passage_t at = refused.passages[i];
        const bh_passage_t from = {twin->routers[at.node].neighbours[at.input], BH_PORT_LOCAL,
                                   (uint8_t)bh_opposite_port(at.input)};
        bh_router_t *sender = &twin->routers[from.node];
        twin->links[at.node].retries++;
        if (sender->out_valid >> from.output & 1) {
            twin->links[from.node].replay |= 1U << from.output;
        } else { /* With nothing to change places with, the held flit does so with itself. */
            sender->out_flits[from.output] = twin->links[from.node].held[from.output];
            bh_passage_add(&busy->at[BH_ON_LINK], from, true);
        }
    }
    busy->at[BH_REFUSED].count = 0;
}

/* Holds the flit that was on the wire, and sends the one before it again if that is due. False if
 * the receiver is not listening. */
static bool hold(bh_twin_t *twin, bh_router_set_t *busy, bh_passage_t passage, bh_flit_t flit)
{
    bh_router_t *sender = &twin->routers[passage.node];
    bh_router_t *receiver = &twin->routers[sender->neighbours[passage.output]];
    bh_links_t *links = &twin->links[passage.node];
    const uint32_t output = 1U << passage.output, input = 1U << bh_opposite_port(passage.output);
    const bool retry = receiver->out_retry & input;
    if (retry || links->replay & output) {
        sender->out_flits[passage.output] = links->held[passage.output];
        passage.input = BH_PORT_LOCAL; /* It leaves no queue, so no credit goes back. */
        bh_passage_add(&busy->at[BH_ON_LINK], passage, true);
    }
    links->held[passage.output] = flit;
    if (retry)
        receiver->out_retry &= ~input;
    else
        links->replay &= ~output;
    return !retry;
}

void bh_links_cross(bh_twin_t *twin, bh_router_set_t *busy)
{
    bh_router_t *routers = twin->routers;
    const bh_straps_t straps = twin->straps;
    const bh_passage_list_t on_link = busy->at[BH_ON_LINK];
    busy->at[BH_ON_LINK].count = 0;
    for (uint32_t i = 0; i < on_link.count; i++) {
        const bh_passage_t passage = on_link.passages[i];
        const bh_flit_t flit = bh_router_leave(routers, busy, passage, straps.queue_depth);
        if (!straps.checks_links || hold(twin, busy, passage, flit))
            receive(twin, busy, routers[passage.node].neighbours[passage.output],
                    bh_opposite_port(passage.output), flit);
    }
    for (uint32_t i = 0; i < busy->at[BH_ON_LINK].count; i++)
        routers[on_link.passages[i].node].out_valid |= 1U << on_link.passages[i].output;
}
