#include "host/topo/bh_drawing.h"

#include "host/topo/bh_box_text.h"
#include "host/topo/bh_graph_figures.h"

/* In points. */
enum { NODE_SPACING = 84, LEVEL_SPACING = 150, ARC_DEPTH = 22, MOST_THICKNESS = 8 };

typedef struct {
    FILE *stream;
    const bh_machine_t *machine;
    bh_box_t box;
    const bh_guest_t *guest;
    const bh_guest_routes_t *routes;
} drawing_t;

typedef struct {
    int x, y;
} point_t;

static point_t position(const drawing_t *drawing, uint32_t node)
{
    const int row_spacing = LEVEL_SPACING + ARC_DEPTH * (int)bh_box_dimensions(drawing->box);
    return (point_t){NODE_SPACING * (int)bh_pack_bits(node, drawing->box.free_mask),
                     row_spacing * (int)(node >> bh_machine_dimensions(drawing->machine))};
}

static void label_vertex(const drawing_t *drawing, const bh_vertex_t *vertex)
{
    const bh_guest_t *guest = drawing->guest;
    fputs("\\n", drawing->stream);
    if (guest->layers > 1)
        fprintf(drawing->stream, "L%u ", vertex->layer);
    if (guest->kind == BH_GUEST_RING || guest->kind == BH_GUEST_TREE)
        fprintf(drawing->stream, "#%u", vertex->row);
    else
        fprintf(drawing->stream, "(%u,%u)", vertex->row, vertex->column);
}

static void draw_node(const drawing_t *drawing, uint32_t rank)
{
    const bh_machine_t *machine = drawing->machine;
    const uint32_t node = bh_box_node(drawing->box, machine, rank);
    const point_t at = position(drawing, node);
    fprintf(drawing->stream, "  n%u [pos=\"%d,%d\", label=\"%u:%s", node, at.x, at.y,
            node >> bh_machine_dimensions(machine), bh_address_text(node, 0, machine).text);
    bool plays = false;
    for (uint32_t i = 0; drawing->guest && i < drawing->guest->vertex_count; i++)
        if (drawing->guest->vertices[i].rank == rank) {
            label_vertex(drawing, &drawing->guest->vertices[i]);
            plays = true;
        }
    if (bh_machine_pe_is_dead(machine, node))
        fputs("\\ndead\", fillcolor=\"#c0c0c0\"];\n", drawing->stream);
    else
        fprintf(drawing->stream, "\"%s];\n", plays ? ", fillcolor=\"#ffe9d6\"" : "");
}

/* In the busier direction. */
static uint32_t messages_on(const bh_guest_routes_t *routes, uint32_t node, uint32_t port,
                            uint32_t neighbour)
{
    const uint32_t out = routes->messages[node * routes->ports + port];
    const uint32_t back = routes->messages[neighbour * routes->ports + bh_opposite_port(port)];
    return out > back ? out : back;
}

/* A cube link hangs below its level, the deeper the more nodes it passes. */
static void draw_link(const drawing_t *drawing, uint32_t node, uint32_t port, uint32_t neighbour)
{
    const point_t from = position(drawing, node), to = position(drawing, neighbour);
    const bool in_cube = port < BH_PORT_BANYAN;
    const int sag = in_cube ? 2 * ARC_DEPTH * __builtin_ctz((to.x - from.x) / NODE_SPACING) : 0;
    const int inset = (to.x - from.x) / 6;
    fprintf(drawing->stream, "  n%u -- n%u [pos=\"%d,%d %d,%d %d,%d %d,%d\"", node, neighbour,
            from.x, from.y, in_cube ? from.x + inset : from.x, from.y - sag,
            in_cube ? to.x - inset : to.x, to.y - sag, to.x, to.y);
    const uint32_t messages =
        drawing->routes ? messages_on(drawing->routes, node, port, neighbour) : 0;
    if (bh_machine_dead_ports(drawing->machine, node) >> port & 1)
        fputs(", color=red, style=dashed", drawing->stream);
    else if (messages)
        fprintf(drawing->stream,
                ", color=\"#d95f02\", penwidth=%u, tooltip=\"%u in the busier direction\"",
                2 * messages < MOST_THICKNESS ? 2 * messages : MOST_THICKNESS, messages);
    else if (!drawing->routes)
        fprintf(drawing->stream, ", color=\"%s\"", in_cube ? "#1f6fb2" : "#404040");
    fputs("];\n", drawing->stream);
}

static void draw_links(const drawing_t *drawing, uint32_t node)
{
    for (uint32_t port = BH_PORT_CUBE; port < bh_graph_ports(drawing->machine); port++) {
        const uint32_t neighbour = bh_machine_neighbour(drawing->machine, node, port);
        if (neighbour != BH_NO_NODE && neighbour > node &&
            bh_box_holds(drawing->box, drawing->machine, neighbour))
            draw_link(drawing, node, port, neighbour);
    }
}

void bh_draw_box(FILE *stream, const bh_machine_t *machine, bh_box_t box, const bh_guest_t *guest,
                 const bh_guest_routes_t *routes)
{
    const drawing_t drawing = {stream, machine, box, guest, routes};
    fprintf(stream, "graph banyan {\n  label=\"%s%sBH(%u,%u,%u), box %s\";\n",
            guest ? bh_guest_names[guest->kind] : "", guest ? " in " : "", machine->h, machine->k,
            machine->s, bh_box_text(box, machine).text);
    fputs(
        "  graph [layout=nop2, outputorder=edgesfirst, fontname=Helvetica, labelloc=t, pad=0.2];\n"
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica,\n"
        "        fontsize=10, height=0.3, margin=0.05];\n"
        "  edge [color=\"#d0d0d0\"];\n",
        stream);
    for (uint32_t rank = 0; rank < bh_box_size(box); rank++)
        draw_node(&drawing, rank);
    for (uint32_t rank = 0; rank < bh_box_size(box); rank++)
        draw_links(&drawing, bh_box_node(box, machine, rank));
    fputs("}\n", stream);
}
