#include "host/traffic/bh_sources.h"

#include "host/common/bh_random.h"

typedef struct bh_sender {
    uint64_t random;
    uint64_t due;          /* Of its next own packet, or BH_NEVER. */
    const bh_send_t *send; /* That packet, in a replay. */
    bh_packet_t *offered;  /* Or NULL. */
    bh_packet_queue_t relays;
} sender_t;

/* The first cycle from `from` on in which a draw at the rate succeeds. */
static uint64_t draw_due(const bh_sources_t *sources, sender_t *sender, uint64_t from)
{
    const bh_traffic_options_t *options = &sources->options;
    const double gap =
        options->rate < 1 ? log(bh_random_uniform(&sender->random)) * sources->cycles_per_log : 0;
    return gap < (double)(options->warm_up + options->cycles - from) ? from + (uint64_t)gap
                                                                     : BH_NEVER;
}

static void start_replay(bh_sources_t *sources)
{
    const bh_send_log_t *log = sources->options.log;
    for (const bh_send_t *send = log->sends + log->count; send-- > log->sends;) {
        sources->senders[send->source].send = send;
        sources->senders[send->source].due = sources->wakes[send->source] = send->cycle;
    }
}

bh_status_t bh_sources_init(bh_sources_t *sources, bh_arena_t *arena, const bh_machine_t *machine,
                            const bh_traffic_options_t *options, bh_error_t *err)
{
    const uint32_t nodes = bh_machine_pes(machine);
    *sources = (bh_sources_t){.options = *options,
                              .cycles_per_log = 1 / log1p(-options->rate),
                              .senders = BH_NEW(arena, sender_t, nodes),
                              .wakes = BH_NEW(arena, uint64_t, nodes)};
    if (!sources->senders || !sources->wakes || !bh_ledger_open(&sources->ledger, arena, nodes))
        return BH_OUT_OF_MEMORY(err);
    BH_TRY(
        bh_pattern_make(&sources->pattern, arena, machine, options->pattern, options->seed, err));
    for (uint32_t node = 0; node < nodes; node++) {
        sender_t *sender = &sources->senders[node];
        sender->random = bh_mix_bits(bh_mix_bits(options->seed) + node);
        const bool draws =
            !options->log && options->rate > 0 && bh_pattern_sends_from(&sources->pattern, node);
        sender->due = sources->wakes[node] = draws ? draw_due(sources, sender, 0) : BH_NEVER;
    }
    if (options->log)
        start_replay(sources);
    return BH_OK;
}

static bh_packet_t *make_packet(bh_sources_t *sources, uint32_t node)
{
    const bh_traffic_options_t *options = &sources->options;
    sender_t *sender = &sources->senders[node];
    bh_packet_t *packet = bh_ledger_new_packet(&sources->ledger);
    if (!packet)
        return NULL;
    packet->made = sender->due;
    packet->relayed = options->valiant;
    if (options->log) {
        packet->destination = sender->send++->destination;
        const bool more = sender->send < options->log->sends + options->log->count &&
                          sender->send->source == node;
        sender->due = more ? sender->send->cycle : BH_NEVER;
    } else {
        packet->destination =
            (uint16_t)bh_pattern_destination(&sources->pattern, node, &sender->random);
        sender->due = draw_due(sources, sender, sender->due + 1);
    }
    sources->made++;
    sources->measured += packet->made >= options->warm_up;
    return packet;
}

/* The older packet goes first, whether it is the node's own or one to pass on. */
static bh_packet_t *choose_offer(bh_sources_t *sources, uint32_t node)
{
    sender_t *sender = &sources->senders[node];
    bh_packet_t *packet = sender->relays.first && sender->relays.first->made <= sender->due
                              ? bh_packet_dequeue(&sender->relays)
                              : make_packet(sources, node);
    if (packet) {
        const uint32_t target = packet->relayed
                                    ? bh_pattern_any_node(&sources->pattern, &sender->random)
                                    : packet->destination;
        packet->flit = bh_ledger_next_flit(&sources->ledger, node, target);
    }
    return packet;
}

bool bh_sources_offer(bh_sources_t *sources, uint64_t now, bh_test_ports_t *ports)
{
    /* Without a branch, which the host could not predict. */
    bh_test_flit_t *offers = ports->offers;
    const uint64_t *wakes = sources->wakes;
    uint32_t count = 0;
    for (uint32_t node = 0, nodes = sources->ledger.nodes; node < nodes; node++) {
        offers[count].node = node;
        count += wakes[node] <= now;
    }
    ports->offer_count = count;
    for (bh_test_flit_t *offer = offers; offer < offers + count; offer++) {
        sender_t *sender = &sources->senders[offer->node];
        if (!sender->offered)
            sender->offered = choose_offer(sources, offer->node);
        if (!sender->offered)
            return false;
        offer->flit = sender->offered->flit;
    }
    return true;
}

void bh_sources_accept(bh_sources_t *sources, const bh_test_ports_t *ports)
{
    for (uint32_t i = 0; i < ports->offer_count; i++) {
        const uint32_t node = ports->offers[i].node;
        sender_t *sender = &sources->senders[node];
        if (!ports->offers[i].taken)
            continue;
        bh_ledger_send(&sources->ledger, sender->offered);
        sender->offered = NULL;
        sources->wakes[node] = sender->relays.first ? 0 : sender->due;
    }
}

void bh_sources_relay(bh_sources_t *sources, uint32_t node, bh_packet_t *packet)
{
    packet->relayed = false;
    bh_packet_enqueue(&sources->senders[node].relays, packet);
    sources->wakes[node] = 0;
}

static uint64_t older(uint64_t cycle, const bh_packet_t *packet)
{
    return packet && packet->made < cycle ? packet->made : cycle;
}

uint64_t bh_sources_oldest(const bh_sources_t *sources)
{
    uint64_t oldest = BH_NEVER;
    for (uint32_t node = 0; node < sources->ledger.nodes; node++) {
        const sender_t *sender = &sources->senders[node];
        oldest = sender->due < oldest ? sender->due : oldest;
        oldest = older(older(oldest, sender->offered), sender->relays.first);
    }
    return oldest;
}
