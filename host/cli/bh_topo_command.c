/* banyan topo: measures the network and what is embedded in it, and draws them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/cli/bh_json.h"
#include "host/cli/bh_machine_inputs.h"
#include "host/files/bh_output_file.h"
#include "host/topo/bh_box_text.h"
#include "host/topo/bh_drawing.h"
#include "host/topo/bh_graph_figures.h"

enum { NO_GUEST = -1 };

typedef struct {
    bh_machine_t machine;
    bh_box_t box;
    uint32_t column_bits;
    int chosen; /* A kind of guest, or NO_GUEST. */
    bool json;
    const char *dot_path;

    bh_paths_t *paths; /* NULL unless path tables serve the box. */
    bh_guest_t guests[BH_GUEST_KINDS];
    bh_guest_routes_t routes[BH_GUEST_KINDS];
    size_t guest_count;
    bh_outputs_t outputs;
} topo_t;

static void print_network(const bh_machine_t *machine, const bh_graph_figures_t *figures)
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
    if (machine->dead_link_count || machine->routing != BH_ROUTING_RULE)
        printf("These leave out dead links and path tables; 'banyan paths' counts them in.\n");
}

static json_t *network_as_json(const bh_machine_t *machine, const bh_graph_figures_t *figures)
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

static const char *routing_name(const topo_t *topo)
{
    return bh_routing_names[topo->paths ? topo->machine.routing : BH_ROUTING_RULE];
}

static void print_embeddings(const topo_t *topo)
{
    printf("\nEmbeddings in the box %s, of %u PE%s%s%s:\n",
           bh_box_text(topo->box, &topo->machine).text, bh_box_size(topo->box),
           bh_box_size(topo->box) == 1 ? "" : "s", topo->paths ? ", with paths: " : "",
           topo->paths ? routing_name(topo) : "");
    printf("  %-13s  %-20s  vertices  edges  load  dilation   mean  congestion\n", "", "shape");
    for (size_t i = 0; i < topo->guest_count; i++) {
        const bh_guest_t *guest = &topo->guests[i];
        const bh_guest_routes_t *routes = &topo->routes[i];
        char shape[48] = "";
        if (guest->layers > 1)
            snprintf(shape, sizeof shape, "%u layers on %u x %u", guest->layers, guest->rows,
                     guest->columns);
        else if (guest->kind != BH_GUEST_RING && guest->kind != BH_GUEST_TREE)
            snprintf(shape, sizeof shape, "%u x %u", guest->rows, guest->columns);
        printf("  %-13s  %-20s  %8u  %5u  %4u  %8u  %5.3f  %10u\n", bh_guest_names[guest->kind],
               shape, guest->vertex_count, guest->edge_count, routes->load, routes->dilation,
               routes->mean_dilation, routes->congestion);
    }
}

/* The rank of each vertex, by layer and then in raster order. */
static json_t *ranks_as_json(const bh_guest_t *guest)
{
    json_t *ranks = json_array();
    for (uint32_t i = 0; i < guest->vertex_count; i++)
        json_array_append_new(ranks, json_integer(guest->vertices[i].rank));
    return ranks;
}

static json_t *embedding_as_json(const bh_guest_t *guest, const bh_guest_routes_t *routes,
                                 bool with_ranks)
{
    // clang-format off
    return json_pack("{ss si si si si si si si sf si so*}",
                     "name", bh_guest_names[guest->kind],
                     "layers", guest->layers, "rows", guest->rows, "columns", guest->columns,
                     "vertices", guest->vertex_count,
                     "edges", guest->edge_count,
                     "load", routes->load,
                     "dilation", routes->dilation,
                     "mean_dilation", routes->mean_dilation,
                     "congestion", routes->congestion,
                     "ranks", with_ranks ? ranks_as_json(guest) : NULL);
    // clang-format on
}

static json_t *as_json(const topo_t *topo, const bh_graph_figures_t *figures)
{
    json_t *all = network_as_json(&topo->machine, figures), *embeddings = json_array();
    for (size_t i = 0; i < topo->guest_count; i++)
        json_array_append_new(embeddings, embedding_as_json(&topo->guests[i], &topo->routes[i],
                                                            topo->chosen != NO_GUEST));
    json_object_set_new(all, "box", json_string(bh_box_text(topo->box, &topo->machine).text));
    json_object_set_new(all, "paths", json_string(routing_name(topo)));
    json_object_set_new(all, "embeddings", embeddings);
    return all;
}

static bh_status_t choose_columns(topo_t *topo, uint64_t columns, bh_error_t *err)
{
    const uint32_t most = 1U << bh_box_dimensions(topo->box);
    if (columns & (columns - 1) || columns > most)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--columns %" PRIu64 ": a mesh in this box has a power of two of columns, "
                       "up to %u",
                       columns, most);
    topo->column_bits = columns ? (uint32_t)__builtin_ctzll(columns) : BH_SQUAREST;
    return BH_OK;
}

static bh_status_t parse(topo_t *topo, int argc, char **argv, bh_error_t *err)
{
    const char *box = NULL;
    uint64_t columns = 0;
    bh_options_t options = {.command = &bh_topo_command};
    bh_option_machine(&options, &topo->machine);
    bh_option_text(&options, "box", "BOX", "A partition, such as '0-1 x 01***'. Default: all.",
                   &box);
    bh_option_choice(&options, "embedding", bh_guest_names, "Measure and draw only this one.",
                     &topo->chosen);
    bh_option_count(&options, "columns", "N", "Of the mesh. Default: the nearest to a square.", 1,
                    BH_MAX_PES, &columns);
    bh_option_text(&options, "dot", "FILE", "Draw the box for Graphviz.", &topo->dot_path);
    bh_option_flag(&options, "json", "Print the figures as JSON.", &topo->json);
    BH_TRY(bh_options_parse(&options, argc, argv, 0, 0, err));
    BH_TRY(bh_check_spares_machine(topo->dot_path, &options, &topo->machine, err));
    topo->box = bh_box_whole(&topo->machine);
    if (box)
        BH_TRY(bh_box_parse(&topo->box, box, &topo->machine, err));
    return choose_columns(topo, columns, err);
}

static bh_status_t embed(topo_t *topo, bh_guest_kind_t kind, bh_error_t *err)
{
    bh_guest_t *guest = &topo->guests[topo->guest_count];
    BH_TRY(bh_guest_embed(guest, kind, &topo->machine, topo->box, topo->column_bits, err));
    if (kind != BH_GUEST_LEVEL_PYRAMID || guest->layers > 1)
        return bh_guest_route(&topo->routes[topo->guest_count++], guest, &topo->machine,
                              topo->paths, err);
    if (topo->chosen == NO_GUEST)
        return BH_OK;
    return BH_FAIL(err, BH_ERR_INPUT,
                   "the box %s has no level-pyramid; that needs levels 0 and 1, and the two lowest "
                   "address bits free",
                   bh_box_text(topo->box, &topo->machine).text);
}

static bh_status_t draw(topo_t *topo, bh_error_t *err)
{
    const bool has_guest = topo->chosen != NO_GUEST;
    FILE *stream;
    BH_TRY(bh_outputs_open(&topo->outputs, topo->dot_path, &stream, err));
    bh_draw_box(stream, &topo->machine, topo->box, has_guest ? topo->guests : NULL,
                has_guest ? topo->routes : NULL);
    return bh_outputs_commit(&topo->outputs, err);
}

static bh_status_t measure(topo_t *topo, bh_error_t *err)
{
    bh_graph_figures_t figures;
    BH_TRY(bh_graph_measure(&figures, &topo->machine, err));
    if (bh_box_equal(topo->box, bh_box_whole(&topo->machine)))
        BH_TRY(bh_paths_create(&topo->paths, &topo->machine, err));
    for (int kind = 0; kind < BH_GUEST_KINDS; kind++)
        if (topo->chosen == NO_GUEST || topo->chosen == kind)
            BH_TRY(embed(topo, (bh_guest_kind_t)kind, err));
    if (topo->dot_path)
        BH_TRY(draw(topo, err));
    if (topo->json)
        return bh_json_print(as_json(topo, &figures), err);
    print_network(&topo->machine, &figures);
    print_embeddings(topo);
    return BH_OK;
}

static bh_status_t run_topo(int argc, char **argv, bh_error_t *err)
{
    topo_t topo = {.chosen = NO_GUEST};
    BH_TRY(parse(&topo, argc, argv, err));
    const bh_status_t status = measure(&topo, err);
    bh_outputs_discard(&topo.outputs);
    free(topo.paths);
    for (size_t i = 0; i < BH_GUEST_KINDS; i++) {
        bh_guest_release(&topo.guests[i]);
        free(topo.routes[i].messages);
    }
    return status;
}

const bh_cli_command_t bh_topo_command = {
    .name = "topo",
    .operands = "",
    .summary = "Measure the network and its embeddings, or draw them.",
    .details = "Distances follow shortest paths; routed hops follow the routers' rule, which is\n"
               "longer only when s = 8. Means are over all pairs of different nodes.\n"
               "An embedding's dilation is the longest route between two of its neighbours, its\n"
               "congestion the most such routes over one link in one direction, and its load the\n"
               "most vertices on one PE.",
    .run = run_topo,
};
