/* The distribution of latencies, kept exactly. Zeroed, it is empty. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t *counts; /* By latency. */
    uint64_t room, packets, sum, most;
} bh_latencies_t;

/* False if the host has no room. */
bool bh_latencies_add(bh_latencies_t *latencies, uint64_t latency);

/* The least latency that `percent` of the packets do not exceed; 0 if there are none. */
uint64_t bh_latencies_percentile(const bh_latencies_t *latencies, uint32_t percent);

void bh_latencies_release(bh_latencies_t *latencies);
