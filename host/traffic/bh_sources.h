/* The nodes as senders. A node's queue has no limit, and takes no room: its next packet is made
 * only when the test port is free for it, and dated to when it was due. */
#pragma once
#include "base/bh_test_ports.h"
#include "host/traffic/bh_packet_ledger.h"
#include "host/traffic/bh_pattern.h"
#include "host/traffic/bh_send_log.h"

#define BH_NEVER UINT64_MAX

typedef struct {
    const bh_send_log_t *log; /* What to replay, or NULL for the pattern and the rate. */
    bh_pattern_options_t pattern;
    double rate;  /* The chance of a new packet at each node in each cycle. */
    bool valiant; /* Every packet goes to a random node first. */
    uint64_t seed;
    uint64_t warm_up, cycles; /* Packets are made through both, and measured in the second. */
} bh_traffic_options_t;

typedef struct {
    bh_traffic_options_t options;
    bh_pattern_t pattern;
    double cycles_per_log;
    bh_packet_ledger_t ledger;
    struct bh_sender *senders;
    uint64_t *wakes; /* By node: from which cycle on it has something to offer. */
    uint64_t made, measured;
} bh_sources_t;

/* The sources live in `arena`. */
BH_MUST_CHECK bh_status_t bh_sources_init(bh_sources_t *sources, bh_arena_t *arena,
                                          const bh_machine_t *machine,
                                          const bh_traffic_options_t *options, bh_error_t *err);

/* Fills in the offers of cycle `now`. False if the host has no room. */
bool bh_sources_offer(bh_sources_t *sources, uint64_t now, bh_test_ports_t *ports);

/* Moves on where an offer was taken. */
void bh_sources_accept(bh_sources_t *sources, const bh_test_ports_t *ports);

/* Has `node` send a packet on to its destination. */
void bh_sources_relay(bh_sources_t *sources, uint32_t node, bh_packet_t *packet);

/* When the packet was due that has waited longest at a node, or BH_NEVER. */
uint64_t bh_sources_oldest(const bh_sources_t *sources);
