#include "host/traffic/bh_latencies.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(bh_latencies_t *latencies, uint64_t room)
{
    uint64_t *counts = realloc(latencies->counts, room * sizeof *counts);
    if (!counts)
        return false;
    memset(counts + latencies->room, 0, (room - latencies->room) * sizeof *counts);
    latencies->counts = counts;
    latencies->room = room;
    return true;
}

bool bh_latencies_add(bh_latencies_t *latencies, uint64_t latency)
{
    if (latency >= latencies->room && !make_room(latencies, 2 * latency + 1))
        return false;
    latencies->counts[latency]++;
    latencies->packets++;
    latencies->sum += latency;
    if (latency > latencies->most)
        latencies->most = latency;
    return true;
}

uint64_t bh_latencies_percentile(const bh_latencies_t *latencies, uint32_t percent)
{
    uint64_t latency = 0;
    for (uint64_t reached = 0; latency < latencies->most; latency++) {
        reached += latencies->counts[latency];
        if (100 * reached >= percent * latencies->packets)
            break;
    }
    return latency;
}

void bh_latencies_release(bh_latencies_t *latencies)
{
    free(latencies->counts);
}
