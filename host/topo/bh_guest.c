#include "host/topo/bh_guest.h"

#include <stdlib.h>

#include "firmware/include/bh_embedding.h"

/* A pyramid has under 2 vertices for each PE, and some for its narrow top. */
enum { MOST_TOP_VERTICES = BH_NODE_BITS + 1, MOST_EDGES_PER_VERTEX = 3 };

const char *const bh_guest_names[] = {"ring",    "mesh",          "torus", "tree",
                                      "pyramid", "level-pyramid", NULL};

typedef struct {
    bh_guest_t *guest;
    bh_shape_t shape;
    uint32_t column_bits;
} embedder_t;

/* A grid of vertices, in raster order from `first`. */
typedef struct {
    uint32_t first, rows, columns;
} layer_t;

static uint32_t anchor(uint32_t layer, uint32_t cell, uint32_t length)
{
    const uint32_t point = bh_pyramid_anchor(layer, cell);
    return point < length ? point : length - 1;
}

static uint32_t rank_of(const embedder_t *embedder, uint32_t layer, bh_place_t cell)
{
    const bh_guest_t *guest = embedder->guest;
    const bh_place_t base = {anchor(layer, cell.row, guest->rows),
                             anchor(layer, cell.column, guest->columns)};
    switch (guest->kind) {
    case BH_GUEST_RING: return bh_ring_rank(embedder->shape, cell.row);
    case BH_GUEST_TREE: return cell.row;
    case BH_GUEST_LEVEL_PYRAMID: return bh_level_pyramid_rank(embedder->shape, layer, cell);
    default: return bh_mesh_rank(embedder->shape, embedder->column_bits, base);
    }
}

static layer_t add_layer(const embedder_t *embedder, uint32_t rows, uint32_t columns)
{
    bh_guest_t *guest = embedder->guest;
    const layer_t layer = {guest->vertex_count, rows, columns};
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            guest->vertices[guest->vertex_count++] =
                (bh_vertex_t){guest->layers, row, column,
                              rank_of(embedder, guest->layers, (bh_place_t){row, column})};
    guest->layers++;
    return layer;
}

static uint32_t vertex_at(layer_t layer, uint32_t row, uint32_t column)
{
    return layer.first + row * layer.columns + column;
}

static void join(bh_guest_t *guest, uint32_t from, uint32_t to)
{
    guest->edges[guest->edge_count++] = (bh_edge_t){from, to};
}

/* An axis of one or two vertices has no edge left to close it with. */
static bool has_next(uint32_t index, uint32_t length, bool wraps)
{
    return index + 1 < length || (wraps && length > 2);
}

static void join_grid(bh_guest_t *guest, layer_t layer, bool wraps)
{
    for (uint32_t row = 0; row < layer.rows; row++)
        for (uint32_t column = 0; column < layer.columns; column++) {
            const uint32_t here = vertex_at(layer, row, column);
            if (has_next(column, layer.columns, wraps))
                join(guest, here, vertex_at(layer, row, (column + 1) % layer.columns));
            if (has_next(row, layer.rows, wraps))
                join(guest, here, vertex_at(layer, (row + 1) % layer.rows, column));
        }
}

static void add_upper_layers(const embedder_t *embedder, layer_t below)
{
    while (below.rows > 1 || below.columns > 1) {
        const layer_t layer = add_layer(embedder, (below.rows + 1) / 2, (below.columns + 1) / 2);
        join_grid(embedder->guest, layer, false);
        for (uint32_t row = 0; row < below.rows; row++)
            for (uint32_t column = 0; column < below.columns; column++)
                join(embedder->guest, vertex_at(below, row, column),
                     vertex_at(layer, row / 2, column / 2));
        below = layer;
    }
}

static void embed(const embedder_t *embedder)
{
    bh_guest_t *guest = embedder->guest;
    const bh_guest_kind_t kind = guest->kind;
    guest->columns =
        kind == BH_GUEST_RING || kind == BH_GUEST_TREE ? 1 : 1U << embedder->column_bits;
    guest->rows = bh_shape_size(embedder->shape) / guest->columns;
    if (kind == BH_GUEST_LEVEL_PYRAMID)
        guest->rows = guest->columns = 1U << bh_level_pyramid_height(embedder->shape);

    const layer_t base = add_layer(embedder, guest->rows, guest->columns);
    if (kind == BH_GUEST_TREE)
        for (uint32_t rank = 1; rank < guest->rows; rank++)
            join(guest, rank, bh_tree_parent(embedder->shape, rank));
    else
        join_grid(guest, base, kind == BH_GUEST_RING || kind == BH_GUEST_TORUS);
    if (kind == BH_GUEST_PYRAMID || kind == BH_GUEST_LEVEL_PYRAMID)
        add_upper_layers(embedder, base);
}

bh_status_t bh_guest_embed(bh_guest_t *out, bh_guest_kind_t kind, const bh_machine_t *machine,
                           bh_box_t box, uint32_t column_bits, bh_error_t *err)
{
    const bh_shape_t shape = {.free_mask = box.free_mask,
                              .first_level = box.first_level,
                              .levels = box.levels,
                              .dimensions = bh_box_dimensions(box),
                              .digit_bits = bh_machine_digit_bits(machine)};
    const size_t most_vertices = 2 * (size_t)bh_box_size(box) + MOST_TOP_VERTICES;
    bh_guest_t guest = {.kind = kind,
                        .box = box,
                        .vertices = calloc(most_vertices, sizeof(bh_vertex_t)),
                        .edges = calloc(most_vertices, MOST_EDGES_PER_VERTEX * sizeof(bh_edge_t))};
    if (!guest.vertices || !guest.edges) {
        bh_guest_release(&guest);
        return BH_OUT_OF_MEMORY(err);
    }
    embed(&(embedder_t){&guest, shape,
                        column_bits == BH_SQUAREST ? bh_square_mesh(shape) : column_bits});
    *out = guest;
    return BH_OK;
}

void bh_guest_release(bh_guest_t *guest)
{
    free(guest->vertices);
    free(guest->edges);
    *guest = (bh_guest_t){0};
}
