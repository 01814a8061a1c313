#include "host/traffic/bh_traffic.h"

#include "base/bh_soundness.h"
#include "host/traffic/bh_latencies.h"
#include "host/traffic/bh_link_meters.h"

enum {
    QUIET_CYCLES = 256, /* Without a flit coming out, before the links are looked at. */
    /* Before flits that still move are given up. The longest route at the highest error rate
     * takes about 51,000 cycles. */
    MOST_QUIET_CYCLES = 1 << 17,
    LONGEST_SKIP = 1 << 16, /* Of idle cycles, between looks at the limits. */
};

typedef struct {
    bh_driver_t *driver;
    bh_engine_t *engine;
    bh_sources_t sources;
    bh_test_ports_t ports;
    bh_latencies_t latencies;
    uint64_t start; /* The machine's cycle in which the experiment began. */
    uint64_t arrived;
    uint64_t quiet_cycles, transfers_at_last_look;
    bool stalled; /* Flits are under way, and none will arrive. */
    bh_error_t *err;
} run_t;

static uint64_t now(const run_t *run)
{
    return run->engine->cycle - run->start;
}

static bh_status_t advance(run_t *run, uint64_t until)
{
    uint32_t signals = 0;
    return run->engine->ops->advance(run->engine, run->start + until, 0, &signals, run->err);
}

static bh_status_t collect(run_t *run, bh_test_flit_t ejected, uint64_t cycle)
{
    bh_sources_t *sources = &run->sources;
    bh_packet_t *packet = bh_ledger_receive(&sources->ledger, ejected.node, ejected.flit);
    if (!packet)
        return BH_OK;
    if (packet->relayed) {
        bh_sources_relay(sources, ejected.node, packet);
        return BH_OK;
    }
    run->arrived++;
    if (packet->made >= sources->options.warm_up &&
        !bh_latencies_add(&run->latencies, cycle - packet->made))
        return BH_OUT_OF_MEMORY(run->err);
    bh_ledger_recycle(&sources->ledger, packet);
    return BH_OK;
}

/* However crowded, a network that works moves some flit over some link. A broken one may also
 * send a flit again, or round in a circle, for ever. */
static bh_status_t watch_for_stall(run_t *run)
{
    const bool quiet = run->ports.ejected_count == 0 && run->sources.ledger.under_way;
    run->quiet_cycles = quiet ? run->quiet_cycles + 1 : 0;
    if (!quiet || run->quiet_cycles % QUIET_CYCLES)
        return BH_OK;
    BH_TRY(run->engine->ops->settle(run->engine, run->err));
    const uint64_t transfers = bh_link_totals(run->engine).transfers;
    run->stalled = (run->quiet_cycles > QUIET_CYCLES && transfers == run->transfers_at_last_look) ||
                   run->quiet_cycles >= MOST_QUIET_CYCLES;
    run->transfers_at_last_look = transfers;
    return BH_OK;
}

static bh_status_t step(run_t *run)
{
    const uint64_t cycle = now(run);
    if (!bh_sources_offer(&run->sources, cycle, &run->ports))
        return BH_OUT_OF_MEMORY(run->err);
    BH_TRY(run->engine->ops->exchange(run->engine, &run->ports, run->err));
    BH_TRY(advance(run, cycle + 1));
    bh_sources_accept(&run->sources, &run->ports);
    for (uint32_t i = 0; i < run->ports.ejected_count; i++)
        BH_TRY(collect(run, run->ports.ejected[i], cycle));
    return watch_for_stall(run);
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Runs until cycle `end`. BH_NEVER means until every packet has arrived. */
static bh_status_t run_until(run_t *run, uint64_t end)
{
    while (now(run) < end && !run->stalled) {
        BH_TRY(bh_driver_check_limits(run->driver, run->err));
        const bool empty = !run->sources.ledger.under_way && !run->ports.ejected_count;
        const uint64_t next = empty ? least(end, bh_sources_oldest(&run->sources)) : 0;
        if (next == BH_NEVER)
            break;
        BH_TRY(next <= now(run) ? step(run) : advance(run, least(next, now(run) + LONGEST_SKIP)));
    }
    return run->engine->ops->settle(run->engine, run->err);
}

static void figure_link_use(bh_traffic_figures_t *figures, const bh_machine_t *machine,
                            uint64_t cycles)
{
    uint64_t channels = 0, all = 0, most = 0;
    for (uint32_t node = 0; node < bh_machine_pes(machine); node++)
        for (uint32_t port = BH_PORT_CUBE; port < BH_ROUTER_PORTS; port++) {
            const uint32_t transfers = figures->transfers[node][port];
            channels += bh_machine_neighbour(machine, node, port) != BH_NO_NODE;
            all += transfers;
            most = transfers > most ? transfers : most;
        }
    figures->mean_link_use = (double)all / (double)channels / (double)cycles;
    figures->max_link_use = (double)most / (double)cycles;
}

static double mean(uint64_t sum, uint64_t count)
{
    return count ? (double)sum / (double)count : 0;
}

static void figure_packets(bh_traffic_figures_t *figures, const run_t *run)
{
    const bh_latencies_t *latencies = &run->latencies;
    const bh_link_totals_t links = bh_link_totals(run->engine);
    const uint64_t missing = run->sources.ledger.under_way;
    figures->injected = run->sources.measured;
    figures->delivered = latencies->packets;
    figures->mean_latency = mean(latencies->sum, latencies->packets);
    figures->median_latency = bh_latencies_percentile(latencies, 50);
    figures->p90_latency = bh_latencies_percentile(latencies, 90);
    figures->p99_latency = bh_latencies_percentile(latencies, 99);
    figures->max_latency = latencies->most;
    figures->total_cycles = now(run);
    figures->retries = links.retries;
    figures->stuck = links.held;
    figures->lost = missing - least(missing, links.held);
    figures->mean_hops = mean(links.transfers - links.retries, run->arrived);
    figures->faults = run->sources.ledger.faults;
    if (links.held)
        figures->state = BH_TRAFFIC_DEADLOCKED;
}

/* A lag beyond chance: 50 cycles plus 2% of the run. A short run, in which no node can fall so far
 * behind, has less in place of the 50. */
static bool is_saturating(uint64_t lag, uint64_t cycles)
{
    return lag > least(50, 15 + cycles / 12) + cycles / 50;
}

static bh_status_t measure(bh_traffic_figures_t *figures, run_t *run)
{
    const bh_traffic_options_t *options = &run->sources.options;
    const uint64_t end = options->warm_up + options->cycles;
    BH_TRY(run_until(run, options->warm_up));
    const uint64_t arrived_before = run->arrived;
    bh_link_transfers_since(run->engine, figures->transfers);

    BH_TRY(run_until(run, end));
    const uint64_t accepted = run->arrived - arrived_before;
    bh_link_transfers_since(run->engine, figures->transfers);
    if (is_saturating(end - least(end, bh_sources_oldest(&run->sources)), end))
        figures->state = BH_TRAFFIC_SATURATED;

    BH_TRY(run_until(run, BH_NEVER));
    figure_packets(figures, run);
    figure_link_use(figures, &run->engine->machine, options->cycles);
    const uint32_t nodes = run->sources.pattern.living_count;
    figures->offered_rate = mean(figures->injected, options->cycles) / nodes;
    figures->accepted_rate = mean(accepted, options->cycles) / nodes;
    return BH_OK;
}

bh_status_t bh_traffic_run(bh_traffic_figures_t *out, bh_arena_t *arena, bh_driver_t *driver,
                           const bh_traffic_options_t *options, bh_error_t *err)
{
    bh_engine_t *engine = bh_driver_engine(driver);
    const bh_machine_t *machine = &engine->machine;
    const uint32_t nodes = bh_machine_pes(machine);
    BH_TRY(bh_box_check_links(bh_box_whole(machine), machine, err));
    run_t run = {.driver = driver,
                 .engine = engine,
                 .ports = {.offers = BH_NEW(arena, bh_test_flit_t, nodes),
                           .ejected = BH_NEW(arena, bh_test_flit_t, nodes)},
                 .start = engine->cycle,
                 .err = err};
    bh_traffic_figures_t figures = {.transfers =
                                        bh_arena_allocate(arena, nodes, sizeof *figures.transfers)};
    if (!run.ports.offers || !run.ports.ejected || !figures.transfers)
        return BH_OUT_OF_MEMORY(err);
    BH_TRY(bh_sources_init(&run.sources, arena, machine, options, err));
    const bh_status_t status = measure(&figures, &run);
    bh_latencies_release(&run.latencies);
    if (status == BH_OK)
        *out = figures;
    return status;
}
