/* Which PE holds which cell of a distributed matrix. Kernels and the host both compile this file.
 *
 * The PEs form a grid. The matrix's rows are dealt to the grid's rows and its columns to the grid's
 * columns, in rounds: in each round every place in turn takes its share of consecutive indices,
 * until none is left. Block, cyclic, block-cyclic and group-block differ only in their shares, so a
 * kernel that asks these functions works for all of them. A PE keeps its cells as a dense matrix in
 * rising order, row by row. It may hold no rows, or no columns. A vector is one column. */
#pragma once
#include <stdbool.h>

#include "bh_layout.h"

/* One side of a grid. Its places come in bands of 2^band_bits, and a level fills the places where
 * a band of rows crosses a band of columns. */
typedef struct {
    uint32_t places, bands, band_bits;
    uint32_t band_ranks, place_ranks; /* How far the rank rises with each band, and within one. */
} bh_side_t;

typedef struct {
    bh_side_t down, across;
} bh_grid_t;

/* `rows` x `columns` must be the box's size. Each grid row lies on one level if that can be, and
 * otherwise each grid column if that can be. */
static inline bh_grid_t bh_grid_of(bh_shape_t shape, uint32_t rows, uint32_t columns)
{
    const uint32_t level_size = 1U << shape.dimensions;
    uint32_t width = (columns | level_size) & -(columns | level_size);
    if (width != columns && ((rows | level_size) & -(rows | level_size)) == rows)
        width = level_size / rows;
    const uint32_t column_bits = bh_log2(width), row_bits = shape.dimensions - column_bits;
    const uint32_t column_bands = columns >> column_bits;
    const bh_grid_t grid = {
        {rows, rows >> row_bits, row_bits, column_bands * level_size, width},
        {columns, column_bands, column_bits, level_size, 1},
    };
    return grid;
}

/* The shape of the box in which a distributed matrix lies. */
static inline bh_shape_t bh_shape_under(const bh_operand_t *matrix)
{
    bh_shape_t shape = {0};
    shape.dimensions = matrix->dimensions;
    shape.levels = matrix->grid_rows * matrix->grid_columns >> matrix->dimensions;
    return shape;
}

/* What a place on one side adds to the rank. */
static inline uint32_t bh_side_ranks(const bh_side_t *side, uint32_t place)
{
    return (place >> side->band_bits) * side->band_ranks +
           (place & ((1U << side->band_bits) - 1)) * side->place_ranks;
}

static inline uint32_t bh_grid_rank(const bh_grid_t *grid, bh_place_t place)
{
    return bh_side_ranks(&grid->down, place.row) + bh_side_ranks(&grid->across, place.column);
}

static inline bh_place_t bh_grid_place(const bh_grid_t *grid, uint32_t rank)
{
    const uint32_t column_bits = grid->across.band_bits, row_bits = grid->down.band_bits;
    const uint32_t level = rank >> (row_bits + column_bits), band = level / grid->across.bands;
    const bh_place_t place = {
        band << row_bits | (rank >> column_bits & ((1U << row_bits) - 1)),
        (level - band * grid->across.bands) << column_bits | (rank & ((1U << column_bits) - 1)),
    };
    return place;
}

/* The rows or the columns of a matrix, as one place on that side of the grid sees them. */
typedef struct {
    uint32_t length;       /* Of the whole matrix. */
    uint32_t round;        /* Indices in a round. */
    uint32_t place;        /* The one whose view this is. */
    uint32_t start, share; /* Its indices in the first round. The share may be 0. */
    uint32_t count;        /* How many it holds in all. */
    uint32_t band_bits;
    const uint16_t *shares; /* For each band. It points into the operand. */
} bh_axis_t;

/* How many of the place's indices lie below `index`. That is also the local index of `index` if the
 * place holds it, and otherwise of the next one that it holds. */
static inline uint32_t bh_axis_below(const bh_axis_t *axis, uint32_t index)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the monitor deals no empty round. */
    const uint32_t rounds = index / axis->round;
    const int32_t past = (int32_t)(index - rounds * axis->round - axis->start);
    const uint32_t taken = past < 0 ? 0 : (uint32_t)past;
    return rounds * axis->share + (taken < axis->share ? taken : axis->share);
}

static inline bool bh_axis_holds(const bh_axis_t *axis, uint32_t index)
{
    return index % axis->round - axis->start < axis->share;
}

/* The index in the whole matrix of a local one, which must be below `count`. */
static inline uint32_t bh_axis_global(const bh_axis_t *axis, uint32_t local)
{
    return local + axis->start + local / axis->share * (axis->round - axis->share);
}

/* Where an index lies. */
typedef struct {
    uint32_t place, local;
    uint32_t run; /* This many from it on lie side by side there, if the matrix is that long. */
} bh_home_t;

/* The same from every place's view. */
static inline bh_home_t bh_axis_home(const bh_axis_t *axis, uint32_t index)
{
    const uint32_t rounds = index / axis->round;
    uint32_t rest = index - rounds * axis->round, band = 0;
    for (; rest >= (uint32_t)axis->shares[band] << axis->band_bits; band++)
        rest -= (uint32_t)axis->shares[band] << axis->band_bits;
    const uint32_t share = axis->shares[band], step = rest / share, offset = rest - step * share;
    const bh_home_t home = {(band << axis->band_bits) + step, rounds * share + offset,
                            share - offset};
    return home;
}

static inline bh_axis_t bh_axis_of(const bh_side_t *side, const uint16_t *shares, uint32_t length,
                                   uint32_t place)
{
    const uint32_t bits = side->band_bits, own_band = place >> bits;
    bh_axis_t axis = {length, 0, place, 0, shares[own_band], 0, bits, shares};
    for (uint32_t band = 0; band < side->bands; band++) {
        if (band == own_band)
            axis.start = axis.round + (place - (band << bits)) * axis.share;
        axis.round += (uint32_t)shares[band] << bits;
    }
    axis.count = bh_axis_below(&axis, length);
    return axis;
}

/* The matrix's rows, as the grid row `place` sees them. */
static inline bh_axis_t bh_row_axis(const bh_grid_t *grid, const bh_operand_t *matrix,
                                    uint32_t place)
{
    return bh_axis_of(&grid->down, matrix->shares, matrix->rows, place);
}

static inline bh_axis_t bh_column_axis(const bh_grid_t *grid, const bh_operand_t *matrix,
                                       uint32_t place)
{
    return bh_axis_of(&grid->across, matrix->shares + grid->down.bands, matrix->columns, place);
}

/* What one PE holds of a matrix: rows.count x columns.count cells. */
typedef struct {
    bh_axis_t rows, columns;
} bh_part_t;

static inline bh_part_t bh_part_of(bh_shape_t shape, const bh_operand_t *matrix, uint32_t rank)
{
    const bh_grid_t grid = bh_grid_of(shape, matrix->grid_rows, matrix->grid_columns);
    const bh_place_t place = bh_grid_place(&grid, rank);
    const bh_part_t part = {bh_row_axis(&grid, matrix, place.row),
                            bh_column_axis(&grid, matrix, place.column)};
    return part;
}
