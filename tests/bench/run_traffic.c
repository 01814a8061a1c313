/* Drives the twin's routers with uniform traffic, and prints its figures as JSON. As in BookSim, a
 * node may send to itself, a packet waits at its source, and making packets counts as work. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "csim/bh_twin.h"
#include "tests/bench/stopwatch.h"

enum { DIMENSIONS = 8, NODES = 1 << DIMENSIONS };
static const uint32_t one_in_ten = UINT32_MAX / 10;

typedef struct {
    bh_twin_t *twin;
    uint64_t random, waiting_in_all, injected;
    uint32_t waiting[NODES]; /* Packets made but not yet injected. */
    uint32_t due[NODES];     /* The sum of the values sent to this node. */
} traffic_t;

static uint32_t draw(traffic_t *traffic)
{
    traffic->random = traffic->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(traffic->random >> 32);
}

static void inject(traffic_t *traffic, uint32_t node)
{
    bh_twin_t *twin = traffic->twin;
    if (twin->routers[node].length[BH_PORT_LOCAL] >= twin->straps.queue_depth)
        return;
    const uint32_t value = draw(traffic) | 1, destination = value >> (32 - DIMENSIONS);
    const bh_flit_t flit = {.data = value, .node = destination, .add = 1};
    bh_router_accept(twin->routers, &twin->busy_routers, node, BH_PORT_LOCAL, flit);
    traffic->due[destination] += value;
    traffic->waiting[node]--;
    traffic->waiting_in_all--;
    traffic->injected++;
}

static void step(traffic_t *traffic, uint32_t rate)
{
    for (uint32_t node = 0; node < NODES; node++) {
        const bool made = draw(traffic) < rate;
        traffic->waiting[node] += made;
        traffic->waiting_in_all += made;
        if (traffic->waiting[node])
            inject(traffic, node);
    }
    bh_routers_step(traffic->twin, &traffic->twin->busy_routers);
}

int main(int argc, char **argv)
{
    const bh_machine_t machine = bh_machine_of(1, DIMENSIONS, 2);
    bh_twin_t *twin = bh_twin_create(&machine);
    traffic_t traffic = {.twin = twin, .random = 1};
    if (argc != 2 || !twin) {
        fputs("usage: run_traffic CYCLES\n", stderr);
        return 2;
    }

    const uint64_t loaded_cycles = strtoull(argv[1], NULL, 10);
    const stopwatch_t start = stopwatch_start();
    uint64_t cycle = 0;
    for (; cycle < loaded_cycles || traffic.waiting_in_all ||
           !bh_router_set_is_empty(&twin->busy_routers);
         cycle++)
        step(&traffic, cycle < loaded_cycles ? one_in_ten : 0);
    const stopwatch_t taken = stopwatch_since(start);

    uint32_t wrong_nodes = 0;
    for (uint32_t node = 0; node < NODES; node++)
        wrong_nodes += *bh_pe_word(twin, node, 0) != traffic.due[node];
    printf("{\"cpu\": %f, \"router_cycles\": %" PRIu64 ", \"injected\": %" PRIu64
           ", \"wrong_nodes\": %u}\n",
           taken.cpu, cycle * NODES, traffic.injected, wrong_nodes);
    bh_twin_destroy(twin);
    return 0;
}
