/* The figures of a machine's network as built, with no dead links or path tables. */
#pragma once
#include "base/bh_machine.h"

/* Means are over the ordered pairs of different nodes. */
typedef struct {
    uint32_t nodes, links, max_degree;
    uint32_t diameter; /* This and the next follow shortest paths. */
    double mean_distance;
    uint32_t max_routed_hops; /* These follow the routing rule, which is longer when s = 8. */
    double mean_routed_hops;
} bh_graph_figures_t;

/* Takes any machine that passes bh_machine_check_graph, even one that cannot be simulated. */
BH_MUST_CHECK bh_status_t bh_graph_measure(bh_graph_figures_t *out, const bh_machine_t *machine,
                                           bh_error_t *err);

/* A router's ports are numbered below this. */
uint32_t bh_graph_ports(const bh_machine_t *machine);
