/* The mesh that kernels see in the whole machine: the one that is nearest to a square. */
#pragma once
#include "base/bh_machine.h"
#include "firmware/include/bh_embedding.h"

typedef struct {
    bh_shape_t shape;
    uint32_t column_bits, rows, columns;
} bh_mesh_t;

bh_mesh_t bh_mesh_of(const bh_machine_t *machine);

static inline bh_place_t bh_mesh_place_of(const bh_mesh_t *mesh, uint32_t node)
{
    return bh_mesh_place(mesh->shape, mesh->column_bits, node);
}

static inline uint32_t bh_mesh_node_at(const bh_mesh_t *mesh, bh_place_t place)
{
    return bh_mesh_rank(mesh->shape, mesh->column_bits, place);
}
