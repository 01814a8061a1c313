#include "host/topo/bh_graph_figures.h"

#include <stdlib.h>

#include "host/paths/bh_paths.h"

#define UNREACHED UINT32_MAX

typedef struct {
    uint64_t sum;
    uint32_t greatest;
} tally_t;

static void tally_add(tally_t *tally, uint32_t value)
{
    tally->sum += value;
    if (value > tally->greatest)
        tally->greatest = value;
}

uint32_t bh_graph_ports(const bh_machine_t *machine)
{
    return BH_PORT_BANYAN + 2 * machine->s;
}

static uint32_t degree_of(const bh_machine_t *machine, uint32_t node)
{
    uint32_t degree = 0;
    for (uint32_t port = 0; port < bh_graph_ports(machine); port++)
        degree += bh_machine_neighbour(machine, node, port) != BH_NO_NODE;
    return degree;
}

/* A breadth-first search. `distance` and `queue` have room for every node. */
static void tally_distances(tally_t *tally, const bh_machine_t *machine, uint32_t source,
                            uint32_t *distance, uint32_t *queue)
{
    for (uint32_t node = 0; node < bh_machine_pes(machine); node++)
        distance[node] = UNREACHED;
    distance[source] = 0;
    queue[0] = source;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        const uint32_t node = queue[head];
        tally_add(tally, distance[node]);
        for (uint32_t port = 0; port < bh_graph_ports(machine); port++) {
            const uint32_t neighbour = bh_machine_neighbour(machine, node, port);
            if (neighbour != BH_NO_NODE && distance[neighbour] == UNREACHED) {
                distance[neighbour] = distance[node] + 1;
                queue[tail++] = neighbour;
            }
        }
    }
}

static uint32_t routed_hops(const bh_machine_t *machine, uint32_t node, uint32_t destination)
{
    uint32_t hops = 0;
    for (; node != destination; hops++)
        node =
            bh_machine_neighbour(machine, node, bh_paths_route(NULL, machine, node, destination));
    return hops;
}

bh_status_t bh_graph_measure(bh_graph_figures_t *out, const bh_machine_t *machine, bh_error_t *err)
{
    BH_TRY(bh_machine_check_graph(machine, err));
    const uint32_t nodes = bh_machine_pes(machine), level_nodes = nodes / machine->h;
    uint32_t *scratch = calloc(nodes, 2 * sizeof *scratch);
    if (!scratch)
        return BH_OUT_OF_MEMORY(err);

    /* XOR of every address with one constant maps the graph and its routes onto themselves. So all
     * nodes of a level see the same network, and the first stands for them. */
    tally_t degrees = {0}, distances = {0}, hops = {0};
    for (uint32_t source = 0; source < nodes; source += level_nodes) {
        tally_add(&degrees, degree_of(machine, source));
        tally_distances(&distances, machine, source, scratch, scratch + nodes);
        for (uint32_t destination = 0; destination < nodes; destination++)
            tally_add(&hops, routed_hops(machine, source, destination));
    }
    free(scratch);

    const double pairs = (double)machine->h * (nodes - 1);
    *out = (bh_graph_figures_t){.nodes = nodes,
                                .links = (uint32_t)(degrees.sum * level_nodes / 2),
                                .max_degree = degrees.greatest,
                                .diameter = distances.greatest,
                                .mean_distance = (double)distances.sum / pairs,
                                .max_routed_hops = hops.greatest,
                                .mean_routed_hops = (double)hops.sum / pairs};
    return BH_OK;
}
