/* The graphs that kernels embed in a partition, as the lists of ranks that
 * firmware/include/bh_embedding.h gives them. */
#pragma once
#include <stddef.h>

#include "base/bh_box.h"

typedef enum {
    BH_GUEST_RING,
    BH_GUEST_MESH,
    BH_GUEST_TORUS,
    BH_GUEST_TREE,
    BH_GUEST_PYRAMID,
    BH_GUEST_LEVEL_PYRAMID,
    BH_GUEST_KINDS,
} bh_guest_kind_t;

/* In the order of the kinds, and ending with NULL. */
extern const char *const bh_guest_names[];

/* A vertex of the guest. A ring's position and a tree's rank count as its row. */
typedef struct {
    uint32_t layer, row, column;
    uint32_t rank; /* Of the PE that plays it. */
} bh_vertex_t;

/* Between two different vertices, and listed once. */
typedef struct {
    uint32_t from, to;
} bh_edge_t;

typedef struct {
    bh_guest_kind_t kind;
    bh_box_t box;
    uint32_t layers, rows, columns; /* The last two are those of layer 0. */
    bh_vertex_t *vertices;
    bh_edge_t *edges;
    uint32_t vertex_count, edge_count;
} bh_guest_t;

/* The mesh that is nearest to a square, which kernels take when no array suggests another. */
#define BH_SQUAREST UINT32_MAX

/* The mesh, the torus and the pyramid's base have 2^column_bits columns, at most as many as a level
 * of the box has PEs. Release *out with bh_guest_release. */
BH_MUST_CHECK bh_status_t bh_guest_embed(bh_guest_t *out, bh_guest_kind_t kind,
                                         const bh_machine_t *machine, bh_box_t box,
                                         uint32_t column_bits, bh_error_t *err);

void bh_guest_release(bh_guest_t *guest);
