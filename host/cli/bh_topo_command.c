#include <stdio.h>

#include "host/cli/bh_json.h"
#include "host/cli/bh_options.h"
#include "host/topo/bh_graph_figures.h"

static void print_text(const bh_machine_t *machine, const bh_graph_figures_t *figures)
{
    printf("BH(%u,%u,%u): %u level%s of %u nodes\n", machine->h, machine->k, machine->s, machine->h,
           machine->h == 1 ? "" : "s", figures->nodes / machine->h);
    printf("  nodes             %u\n", figures->nodes);
    printf("  links             %u\n", figures->links);
    printf("  max degree        %u\n", figures->max_degree);
    printf("  diameter          %u\n", figures->diameter);
    printf("  mean distance     %.6f\n", figures->mean_distance);
    printf("  max routed hops   %u\n", figures->max_routed_hops);
    printf("  mean routed hops  %.6f\n", figures->mean_routed_hops);
}

static json_t *as_json(const bh_machine_t *machine, const bh_graph_figures_t *figures)
{
    // clang-format off
    return json_pack("{si s{si si si} si si si si sf si sf}",
                     "format", 1,
                     "machine", "h", machine->h, "k", machine->k, "s", machine->s,
                     "nodes", figures->nodes,
                     "links", figures->links,
                     "max_degree", figures->max_degree,
                     "diameter", figures->diameter,
                     "mean_distance", figures->mean_distance,
                     "max_routed_hops", figures->max_routed_hops,
                     "mean_routed_hops", figures->mean_routed_hops);
    // clang-format on
}

static bh_status_t run_topo(int argc, char **argv, bh_error_t *err)
{
    bh_machine_t machine;
    bool json = false;
    bh_options_t options = {.command = &bh_topo_command};
    bh_option_machine(&options, &machine);
    bh_option_flag(&options, "json", "Print the figures as JSON.", &json);
    BH_TRY(bh_options_parse(&options, argc, argv, 0, 0, err));

    bh_graph_figures_t figures;
    BH_TRY(bh_graph_measure(&figures, &machine, err));
    if (json)
        return bh_json_print(as_json(&machine, &figures), err);
    print_text(&machine, &figures);
    return BH_OK;
}

const bh_cli_command_t bh_topo_command = {
    .name = "topo",
    .operands = "",
    .summary = "Measure the network: nodes, links, degree and distances.",
    .details = "Distances follow shortest paths; routed hops follow the routers' rule, which is\n"
               "longer only when s = 8. Means are over all pairs of different nodes.",
    .run = run_topo,
};
