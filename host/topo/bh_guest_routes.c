#include "host/topo/bh_guest_routes.h"

#include <stdlib.h>

#include "base/bh_soundness.h"
#include "host/topo/bh_graph_figures.h"

static void raise_to(uint32_t *greatest, uint32_t value)
{
    if (value > *greatest)
        *greatest = value;
}

/* Gives the number of links. */
static uint32_t send(bh_guest_routes_t *routes, const bh_machine_t *machine,
                     const bh_paths_t *paths, uint32_t node, uint32_t destination)
{
    uint32_t hops = 0;
    for (; node != destination; hops++) {
        const uint32_t port = bh_paths_route(paths, machine, node, destination);
        raise_to(&routes->congestion, ++routes->messages[node * routes->ports + port]);
        node = bh_machine_neighbour(machine, node, port);
    }
    raise_to(&routes->dilation, hops);
    return hops;
}

bh_status_t bh_guest_route(bh_guest_routes_t *out, const bh_guest_t *guest,
                           const bh_machine_t *machine, const bh_paths_t *paths, bh_error_t *err)
{
    BH_TRY(bh_box_check_links(guest->box, machine, err));
    bh_guest_routes_t routes = {.ports = bh_graph_ports(machine)};
    routes.messages = calloc(bh_machine_pes(machine), routes.ports * sizeof *routes.messages);
    uint32_t *played = calloc(bh_box_size(guest->box), sizeof *played);
    if (!routes.messages || !played) {
        free(routes.messages);
        free(played);
        return BH_OUT_OF_MEMORY(err);
    }
    for (uint32_t i = 0; i < guest->vertex_count; i++)
        raise_to(&routes.load, ++played[guest->vertices[i].rank]);
    free(played);

    uint64_t hops = 0;
    for (const bh_edge_t *edge = guest->edges; edge < guest->edges + guest->edge_count; edge++) {
        const uint32_t from = bh_box_node(guest->box, machine, guest->vertices[edge->from].rank);
        const uint32_t to = bh_box_node(guest->box, machine, guest->vertices[edge->to].rank);
        hops += send(&routes, machine, paths, from, to) + send(&routes, machine, paths, to, from);
    }
    routes.mean_dilation = guest->edge_count ? (double)hops / (2.0 * guest->edge_count) : 0;
    *out = routes;
    return BH_OK;
}
