/* Routes round dead links. Side steps leave all other routes as they are, but do not always pass
 * the check; up-down routes always do, at the price of more crowded links. */
#include <string.h>

#include "host/paths/bh_paths.h"

enum { NODES = BH_PATH_ENTRIES, FAR = UINT16_MAX };

/* Flits that would take the dead link from `from` to `to` go to `aside` instead. Where that node
 * would send them back, they take the link that runs parallel to the dead one. */
static void step_aside(bh_paths_t *paths, const bh_machine_t *machine, uint32_t from, uint32_t to,
                       uint32_t port)
{
    const uint32_t dead = bh_machine_port_to(machine, from, to);
    const uint32_t aside = bh_machine_neighbour(machine, from, port);
    for (uint32_t destination = 0; destination < bh_machine_pes(machine); destination++) {
        if (bh_paths_route(paths, machine, from, destination) != dead)
            continue;
        paths->ports[from][destination] = (uint8_t)port;
        if (bh_paths_route(paths, machine, aside, destination) == bh_opposite_port(port))
            paths->ports[aside][destination] = (uint8_t)dead;
    }
}

/* Mends the routes over the last of the machine's dead links, by a step across the cube. */
static bool mend(bh_paths_t *paths, const bh_machine_t *machine)
{
    const uint16_t *ends = machine->dead_links[machine->dead_link_count - 1];
    for (uint32_t port = bh_machine_dimensions(machine); port >= BH_PORT_CUBE; port--) {
        bh_paths_t trial = *paths;
        step_aside(&trial, machine, ends[0], ends[1], port);
        step_aside(&trial, machine, ends[1], ends[0], port);
        if (bh_paths_check(&trial, machine, NULL, NULL) == BH_OK) {
            *paths = trial;
            return true;
        }
    }
    return false;
}

static bool find_side_steps(bh_paths_t *paths, const bh_machine_t *machine)
{
    bh_machine_t so_far = *machine;
    so_far.may_deadlock = false;
    memset(paths, 0, sizeof *paths);
    for (so_far.dead_link_count = 1; so_far.dead_link_count <= machine->dead_link_count;
         so_far.dead_link_count++)
        if (!mend(paths, &so_far))
            return false;
    return true;
}

/* The nodes in the order in which a search from node 0 finds them. A link goes "down" if it leads
 * to a later node. No route goes down and then up, so no cycle can form. */
typedef struct {
    const bh_machine_t *machine;
    uint32_t count;
    uint16_t nodes[NODES], place[NODES];
} ranking_t;

static uint32_t live_neighbour(const bh_machine_t *machine, uint32_t node, uint32_t port)
{
    return bh_machine_dead_ports(machine, node) >> port & 1
               ? BH_NO_NODE
               : bh_machine_neighbour(machine, node, port);
}

static void rank(ranking_t *ranking)
{
    const bh_machine_t *machine = ranking->machine;
    memset(ranking->place, 0xFF, sizeof ranking->place);
    ranking->nodes[0] = ranking->place[0] = 0;
    ranking->count = 1;
    for (uint32_t i = 0; i < ranking->count; i++)
        for (uint32_t port = BH_PORT_CUBE; port < BH_PORT_BANYAN + 2 * machine->s; port++) {
            const uint32_t next = live_neighbour(machine, ranking->nodes[i], port);
            if (next != BH_NO_NODE && ranking->place[next] == FAR) {
                ranking->place[next] = (uint16_t)ranking->count;
                ranking->nodes[ranking->count++] = (uint16_t)next;
            }
        }
}

/* Gives a node that has no route yet the shortest of its neighbours' in one direction. */
static void join(bh_paths_t *paths, const ranking_t *ranking, uint32_t node, uint32_t destination,
                 bool down, uint16_t hops[NODES])
{
    const bh_machine_t *machine = ranking->machine;
    if (hops[node] != FAR)
        return;
    for (uint32_t port = BH_PORT_CUBE; port < BH_PORT_BANYAN + 2 * machine->s; port++) {
        const uint32_t next = live_neighbour(machine, node, port);
        if (next != BH_NO_NODE && (ranking->place[next] > ranking->place[node]) == down &&
            hops[next] + 1 < hops[node]) {
            hops[node] = hops[next] + 1;
            paths->ports[node][destination] = (uint8_t)port;
        }
    }
}

static bh_status_t find_up_down_routes(bh_paths_t *paths, const bh_machine_t *machine,
                                       bh_error_t *err)
{
    ranking_t ranking = {.machine = machine};
    rank(&ranking);
    if (ranking.count < bh_machine_pes(machine))
        return BH_FAIL(err, BH_ERR_INPUT, "the dead links cut the machine in two");
    memset(paths, 0, sizeof *paths);
    for (uint32_t destination = 0; destination < ranking.count; destination++) {
        uint16_t hops[NODES];
        memset(hops, 0xFF, sizeof hops);
        hops[destination] = 0;
        for (uint32_t i = ranking.count; i-- > 0;)
            join(paths, &ranking, ranking.nodes[i], destination, true, hops);
        for (uint32_t i = 0; i < ranking.count; i++)
            join(paths, &ranking, ranking.nodes[i], destination, false, hops);
    }
    return BH_OK;
}

bh_status_t bh_paths_find_detours(bh_paths_t *paths, const bh_machine_t *machine, bh_error_t *err)
{
    return find_side_steps(paths, machine) ? BH_OK : find_up_down_routes(paths, machine, err);
}
