/* One traffic experiment, through the tiles' test ports: warm up, measure, and drain. */
#pragma once
#include "host/driver/bh_driver.h"
#include "host/traffic/bh_sources.h"

typedef enum {
    BH_TRAFFIC_STABLE,
    BH_TRAFFIC_SATURATED,  /* Some node fell ever further behind, but the network drained. */
    BH_TRAFFIC_DEADLOCKED, /* Flits were left that could not move. */
} bh_traffic_state_t;

typedef struct {
    bh_traffic_state_t state;
    /* Of the packets that were made in the measured cycles. */
    uint64_t injected, delivered;
    double mean_latency;
    uint64_t median_latency, p90_latency, p99_latency, max_latency;
    /* Of those cycles. Rates are per working node and cycle; use is per link and direction. */
    double offered_rate, accepted_rate, mean_link_use, max_link_use;
    uint32_t (*transfers)[BH_ROUTER_PORTS]; /* By receiving node and port. */
    /* Of the whole run. */
    uint64_t total_cycles, retries, lost, stuck;
    double mean_hops;
    bh_flit_faults_t faults;
} bh_traffic_figures_t;

/* `driver` has a fresh machine with `testing` set. A deadlock or a faulty flit is a figure, and no
 * failure. The figures live in `arena`. */
BH_MUST_CHECK bh_status_t bh_traffic_run(bh_traffic_figures_t *out, bh_arena_t *arena,
                                         bh_driver_t *driver, const bh_traffic_options_t *options,
                                         bh_error_t *err);
