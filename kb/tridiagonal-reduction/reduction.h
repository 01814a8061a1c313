/* What a PE knows during the reduction, and how it sets that up in its scratch.
 *
 * Work on vectors is done once, not on every PE: each index has a *keeper*, one of the faster PEs,
 * which holds its diagonal cell and its elements of the vectors. */
#pragma once
#include <bh_grid.h>

#include "householder.h"

enum { A, D, E, V };
enum { NOT_FINITE = 1, NOT_SYMMETRIC, TOO_LARGE };

/* The PEs of a grid row or column, and the edge that each has for one index. */
typedef struct {
    uint32_t rank; /* Of the first. */
    edge_t *edge;
} audience_t;

/* An index, on its keeper. */
typedef struct {
    uint32_t index;
    audience_t row, column;
    float diagonal;
    float x; /* In the column that is to be cleared next. */
    float u, w;
    float parts[]; /* Of p: one from each PE of its grid row, then of its grid column. */
} kept_t;

typedef struct {
    const bh_operand_t *arrays;
    bh_grid_t grid;
    bh_part_t part;
    uint32_t *down_ranks, *across_ranks; /* What each place on that side adds to a rank. */
    edge_t *rows, *columns;
    float *spare_row;

    uint16_t keeps[BH_MAX_LEVELS]; /* 1 if the PEs of that level are keepers. */
    bh_axis_t keeping;             /* Its places are ranks. */
    kept_t *kept;
    uint32_t parts, kept_bytes;

    bh_scale_t scale;
} reduction_t;

BH_INLINE kept_t *kept_at(const reduction_t *self, uint32_t local)
{
    return BH_BYTES_ON(self->kept, local * self->kept_bytes);
}

/* Keepers are the PEs that have over half the speed of the fastest. */
static void choose_keepers(reduction_t *self, const bh_arguments_t *arguments)
{
    const uint32_t bits = bh_shape().dimensions, levels = bh_size() >> bits;
    uint32_t fastest = UINT32_MAX;
    for (uint32_t level = 0; level < levels; level++)
        fastest = arguments->frames[level] < fastest ? arguments->frames[level] : fastest;
    for (uint32_t level = 0; level < levels; level++)
        self->keeps[level] = arguments->equal_shares || arguments->frames[level] < 2 * fastest;
    const bh_side_t ranks = {.places = bh_size(), .bands = levels, .band_bits = bits};
    self->keeping = bh_axis_of(&ranks, self->keeps, self->part.rows.length, bh_rank());
}

static void list_ranks(uint32_t *ranks, const bh_side_t *side)
{
    for (uint32_t place = 0; place < side->places; place++)
        ranks[place] = bh_side_ranks(side, place);
}

static __attribute__((noinline)) bh_home_t home_of(const bh_axis_t *axis, uint32_t index)
{
    return bh_axis_home(axis, index);
}

/* `part` is the one of each p that this PE supplies along that axis. */
static void address_edges(const reduction_t *self, edge_t *edges, const bh_axis_t *axis,
                          uint32_t part)
{
    for (uint32_t local = 0; local < axis->count; local++) {
        edge_t *edge = &edges[local];
        edge->index = bh_axis_global(axis, local);
        edge->floor = self->rows + bh_axis_below(&self->part.rows, edge->index);
        const bh_home_t keeper = home_of(&self->keeping, edge->index);
        edge->rank = keeper.place;
        edge->address = (uint32_t)&kept_at(self, keeper.local)->parts[part];
    }
}

static void address_kept(const reduction_t *self)
{
    for (uint32_t local = 0; local < self->keeping.count; local++) {
        kept_t *kept = kept_at(self, local);
        kept->index = bh_axis_global(&self->keeping, local);
        const bh_home_t row = home_of(&self->part.rows, kept->index);
        const bh_home_t column = home_of(&self->part.columns, kept->index);
        kept->row = (audience_t){self->down_ranks[row.place], self->rows + row.local};
        kept->column = (audience_t){self->across_ranks[column.place], self->columns + column.local};
    }
}

/* primitive.yaml's `scratch` is the sum of what is laid out here. */
static void set_up(reduction_t *self, const bh_arguments_t *arguments)
{
    const bh_operand_t *matrix = &arguments->operands[V];
    self->arrays = arguments->operands;
    self->grid = bh_grid_of(bh_shape(), matrix->grid_rows, matrix->grid_columns);
    self->part = bh_my_part(matrix);
    choose_keepers(self, arguments);
    self->parts = (matrix->grid_rows + matrix->grid_columns + BH_GROUP - 1) & -BH_GROUP;
    self->kept_bytes = sizeof(kept_t) + self->parts * sizeof(float);

    self->rows = (edge_t *)arguments->scratch;
    self->columns = self->rows + matrix->block_rows + STRIP - 1;
    self->spare_row = (float *)(self->columns + matrix->block_columns);
    self->down_ranks = (uint32_t *)(self->spare_row + matrix->block_columns);
    self->across_ranks = self->down_ranks + matrix->grid_rows;
    self->kept = (kept_t *)(self->across_ranks + matrix->grid_columns);
    bh_clear_words(self->rows,
                   (uint32_t *)kept_at(self, self->keeping.count) - (uint32_t *)self->rows);

    list_ranks(self->down_ranks, &self->grid.down);
    list_ranks(self->across_ranks, &self->grid.across);
    for (int32_t empty = 1; empty < STRIP; empty++)
        self->columns[-empty].floor = self->rows;
    address_edges(self, self->rows, &self->part.rows, self->part.columns.place);
    address_edges(self, self->columns, &self->part.columns,
                  matrix->grid_columns + self->part.rows.place);
    address_kept(self);
}
