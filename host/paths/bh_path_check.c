/* A channel is one direction of one link. It depends on another if some route takes that one next,
 * and flits can block each other for good only if the dependencies form a cycle (Dally and Seitz).
 */
#include <string.h>

#include "host/common/bh_arena.h"
#include "host/paths/bh_paths.h"

enum { PORTS = 32, MOST_SHOWN = 16 };
enum { UNSEEN = 0, ON_TRAIL, DONE };

typedef struct {
    uint32_t next_ports; /* The channels that it depends on, by their port at its far end. */
    uint32_t routes;
    uint8_t mark;
} channel_t;

/* A node's part in the routes to one destination. */
typedef struct {
    uint32_t port, next, hops, routes;
    uint8_t mark;
} step_t;

typedef struct {
    const bh_paths_t *paths;
    const bh_machine_t *machine;
    uint32_t nodes;
    channel_t *channels; /* By node x PORTS + port. */
    uint32_t *dead_ports;
    step_t *steps;
    uint32_t *trail; /* Room for every channel. */
    uint32_t *order; /* Nodes, each after the next one on its route. */
    uint64_t hops;
    bh_path_figures_t figures;
    bh_error_t *err;
} checker_t;

/* Follows the route from `source` until it joins a known one. */
static bh_status_t follow(checker_t *checker, uint32_t source, uint32_t destination,
                          uint32_t *ordered)
{
    step_t *steps = checker->steps;
    uint32_t length = 0, node = source;
    for (; steps[node].mark == UNSEEN; node = steps[node].next) {
        const uint32_t port = bh_paths_route(checker->paths, checker->machine, node, destination);
        steps[node] =
            (step_t){port, bh_machine_neighbour(checker->machine, node, port), 0, 1, ON_TRAIL};
        checker->trail[length++] = node;
        if (checker->dead_ports[node] >> port & 1)
            return BH_FAIL(checker->err, BH_ERR_INPUT,
                           "destination %u is lost: node %u sends its flits to node %u, over a "
                           "dead link",
                           destination, node, steps[node].next);
    }
    if (steps[node].mark == ON_TRAIL)
        return BH_FAIL(checker->err, BH_ERR_INPUT,
                       "destination %u is lost: node %u sends its flits to node %u, and they come "
                       "back without reaching it",
                       destination, node, steps[node].next);
    while (length--) {
        step_t *step = &steps[checker->trail[length]];
        step->mark = DONE;
        step->hops = steps[step->next].hops + 1;
        checker->order[(*ordered)++] = checker->trail[length];
    }
    return BH_OK;
}

static bh_status_t add_routes_to(checker_t *checker, uint32_t destination)
{
    step_t *steps = checker->steps;
    uint32_t ordered = 0;
    memset(steps, 0, checker->nodes * sizeof *steps);
    steps[destination].mark = DONE;
    for (uint32_t source = 0; source < checker->nodes; source++)
        BH_TRY(follow(checker, source, destination, &ordered));

    bh_path_figures_t *figures = &checker->figures;
    while (ordered--) {
        const uint32_t node = checker->order[ordered];
        const step_t step = steps[node];
        channel_t *channel = &checker->channels[node * PORTS + step.port];
        if (step.next != destination)
            channel->next_ports |= 1U << steps[step.next].port;
        steps[step.next].routes += step.routes;
        channel->routes += step.routes;
        if (channel->routes > figures->max_routes)
            figures->max_routes = channel->routes;
        if (step.hops > figures->max_hops)
            figures->max_hops = step.hops;
        checker->hops += step.hops;
    }
    return BH_OK;
}

/* The trail's channels from `closing` on form a cycle. */
static void describe_cycle(checker_t *checker, uint32_t length, uint32_t closing)
{
    uint32_t first = 0;
    while (checker->trail[first] != closing)
        first++;
    char nodes[MOST_SHOWN * sizeof "16383 > "] = "";
    for (uint32_t i = first; i < length && i < first + MOST_SHOWN; i++)
        sprintf(nodes + strlen(nodes), "%u > ", checker->trail[i] / PORTS);
    bh_error_set(
        &checker->figures.cycle,
        "these paths could deadlock: flits can wait for each other round the nodes %s%s%u; "
        "change a route that takes two of those links in a row",
        nodes, length - first > MOST_SHOWN ? "... > " : "", closing / PORTS);
}

/* Depth first, using up the dependencies as it goes. */
static bool leads_to_a_cycle(checker_t *checker, uint32_t start)
{
    channel_t *channels = checker->channels;
    uint32_t length = 0;
    checker->trail[length++] = start;
    while (length) {
        const uint32_t at = checker->trail[length - 1];
        channel_t *channel = &channels[at];
        channel->mark = channel->next_ports ? ON_TRAIL : DONE;
        if (!channel->next_ports) {
            length--;
            continue;
        }
        const uint32_t next =
            bh_machine_neighbour(checker->machine, at / PORTS, at % PORTS) * PORTS +
            (uint32_t)__builtin_ctz(channel->next_ports);
        channel->next_ports &= channel->next_ports - 1;
        if (channels[next].mark == ON_TRAIL) {
            describe_cycle(checker, length, next);
            return true;
        }
        if (channels[next].mark == UNSEEN)
            checker->trail[length++] = next;
    }
    return false;
}

static bh_status_t check(checker_t *checker)
{
    const uint32_t nodes = checker->nodes;
    bh_path_figures_t *figures = &checker->figures;
    for (uint32_t node = 0; node < nodes; node++)
        checker->dead_ports[node] = bh_machine_dead_ports(checker->machine, node);
    for (uint32_t destination = 0; destination < nodes; destination++)
        BH_TRY(add_routes_to(checker, destination));
    figures->mean_hops = (double)checker->hops / nodes / (nodes - 1);
    for (uint32_t i = 0; i < nodes * PORTS; i++)
        figures->dependencies += (uint32_t)__builtin_popcount(checker->channels[i].next_ports);
    for (uint32_t i = 0; i < nodes * PORTS && !figures->has_cycle; i++)
        figures->has_cycle = leads_to_a_cycle(checker, i);
    if (figures->has_cycle && !checker->machine->may_deadlock)
        return BH_FAIL(checker->err, BH_ERR_INPUT, "%s", figures->cycle.message);
    return BH_OK;
}

bh_status_t bh_paths_check(const bh_paths_t *paths, const bh_machine_t *machine,
                           bh_path_figures_t *figures, bh_error_t *err)
{
    const size_t nodes = bh_machine_pes(machine);
    bh_arena_t arena = {0};
    checker_t checker = {.paths = paths,
                         .machine = machine,
                         .nodes = (uint32_t)nodes,
                         .channels = BH_NEW(&arena, channel_t, nodes * PORTS),
                         .dead_ports = BH_NEW(&arena, uint32_t, nodes),
                         .steps = BH_NEW(&arena, step_t, nodes),
                         .trail = BH_NEW(&arena, uint32_t, nodes * PORTS),
                         .order = BH_NEW(&arena, uint32_t, nodes),
                         .err = err};
    const bh_status_t status =
        checker.channels && checker.dead_ports && checker.steps && checker.trail && checker.order
            ? check(&checker)
            : BH_OUT_OF_MEMORY(err);
    bh_arena_release(&arena);
    if (status == BH_OK && figures)
        *figures = checker.figures;
    return status;
}
