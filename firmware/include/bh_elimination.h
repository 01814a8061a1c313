/* Right-looking Gaussian elimination with partial pivoting, on a distributed matrix. Every PE of
 * the partition makes the same calls. */
#pragma once
#include "bh_matrix.h"

typedef struct {
    bh_grid_t grid;
    bh_lines_t lines;
    bh_part_t part;
    /* This PE's columns of the matrix, and then any that ride along, such as right-hand sides. They
     * become L below the diagonal and U from it on. One more cell follows each row. */
    bh_cells_t cells;
    uint32_t *order; /* For each row of the whole matrix, the row that it was at first. */
    float *column;   /* The step's column, for this PE's rows. */
    float *row;      /* The step's row, for this PE's columns. */
    float *inboxes;  /* For the two rows that change places. */
} bh_elimination_t;

/* This PE has `riders` more columns, and none has over `most_riders`. The caller fills the cells.
 * Takes (block rows + 3) * (block columns + most_riders + 2) words besides those of the lines. */
BH_INLINE void bh_elimination_begin(bh_elimination_t *system, uint32_t **unused,
                                    const bh_operand_t *matrix, uint32_t riders,
                                    uint32_t most_riders)
{
    const uint32_t stride = matrix->block_columns + most_riders + 1;
    system->grid = bh_grid_of(bh_shape(), matrix->grid_rows, matrix->grid_columns);
    system->part = bh_my_part(matrix);
    system->cells =
        (bh_cells_t){bh_take_words(unused, matrix->block_rows * stride), system->part.rows.count,
                     system->part.columns.count + riders, stride};
    system->column = bh_take_words(unused, matrix->block_rows);
    system->row = bh_take_words(unused, stride);
    system->inboxes = bh_take_words(unused, 2 * stride);
}

/* The cells without those that ride along. */
BH_INLINE bh_cells_t bh_own_cells(const bh_elimination_t *system)
{
    bh_cells_t own = system->cells;
    own.columns = system->part.columns.count;
    return own;
}

/* The PE of this grid column that holds a row. */
BH_INLINE unsigned bh_row_holder(const bh_elimination_t *system, bh_home_t row)
{
    return bh_grid_rank(&system->grid, (bh_place_t){row.place, system->part.columns.place});
}

/* Among this PE's rows from `top` on. Magnitudes are ordered like their bits, with NaNs last. */
BH_TOGETHER bh_indexed_t bh_propose_pivot(const bh_elimination_t *system, uint32_t top)
{
    const float *first = system->column + top, *end = system->column + system->cells.rows;
    if (first == end)
        return (bh_indexed_t){0, UINT32_MAX};
    const float *best = first;
    uint32_t most = 0;
    for (const float *at = first; at != end; at++) {
        const uint32_t magnitude = *(const uint32_t *)at << 1;
        if (magnitude > most) {
            most = magnitude;
            best = at;
        }
    }
    return (bh_indexed_t){fabsf(*best), bh_axis_global(&system->part.rows, best - system->column)};
}

/* A row travels with its element of the step's column in the cell that follows it. */
BH_INLINE float *bh_pack_row(const bh_elimination_t *system, uint32_t local)
{
    float *row = bh_cell(&system->cells, local, 0);
    row[system->cells.columns] = system->column[local];
    return row;
}

BH_TOGETHER void bh_send_row(const bh_elimination_t *system, bh_home_t from, bh_home_t to,
                             float *inbox)
{
    if (from.place == system->part.rows.place)
        bh_put_words(bh_row_holder(system, to), inbox, bh_pack_row(system, from.local),
                     system->cells.columns + 1);
}

BH_TOGETHER void bh_take_row(const bh_elimination_t *system, bh_home_t home, const float *inbox)
{
    if (home.place != system->part.rows.place)
        return;
    float *row = bh_cell(&system->cells, home.local, 0);
    BH_EACH(j, system->cells.columns, row[j] = inbox[j]);
    system->column[home.local] = inbox[system->cells.columns];
}

BH_INLINE void bh_swap_rows(const bh_elimination_t *system, bh_home_t one, bh_home_t other)
{
    float *for_one = system->inboxes, *for_other = for_one + system->cells.stride;
    bh_send_row(system, one, other, for_other);
    bh_send_row(system, other, one, for_one);
    bh_barrier();
    bh_take_row(system, one, for_one);
    bh_take_row(system, other, for_other);
}

/* Brings the column's largest element into row `step`. Every grid column has a copy of the column
 * and searches it, so nobody has to be told the outcome. Returns that element's magnitude. */
BH_INLINE float bh_choose_pivot(const bh_elimination_t *system, uint32_t step, bh_home_t row,
                                uint32_t top)
{
    const bh_indexed_t pivot =
        bh_line_largest(&system->lines.column, bh_propose_pivot(system, top));
    if (pivot.index != step) {
        const uint32_t displaced = system->order[step];
        system->order[step] = system->order[pivot.index];
        system->order[pivot.index] = displaced;
        bh_swap_rows(system, row, bh_axis_home(&system->part.rows, pivot.index));
    }
    return pivot.value;
}

/* Returns false if the column has only zeros left, and so needs no elimination. */
BH_TOGETHER bool bh_eliminate_column(const bh_elimination_t *system, uint32_t step)
{
    const bh_part_t *part = &system->part;
    const bh_cells_t *cells = &system->cells;
    const bh_home_t row = bh_axis_home(&part->rows, step);
    const bh_home_t column = bh_axis_home(&part->columns, step);
    const bool holds_row = row.place == part->rows.place;
    const uint32_t top = bh_axis_below(&part->rows, step);
    const uint32_t left = bh_axis_below(&part->columns, step + 1);

    bh_barrier();
    bh_line_broadcast(&system->lines.row, column.place, system->column + top,
                      bh_cell(cells, top, column.local), cells->stride * sizeof(float),
                      cells->rows - top);
    if (bh_choose_pivot(system, step, row, top) == 0)
        return false;

    const bh_cells_t rest = bh_cells_from(cells, top + holds_row, left);
    const float *pivot_row = holds_row ? bh_pack_row(system, row.local) + left : NULL;
    bh_line_broadcast(&system->lines.column, row.place, system->row, pivot_row, sizeof(float),
                      rest.columns + 1);

    /* Dividing, unlike a reciprocal, cannot overflow, and cancels equal rows exactly. */
    const float pivot = system->row[rest.columns];
    float *multipliers = system->column + top + holds_row;
    BH_EACH(i, rest.rows, multipliers[i] /= pivot);
    if (column.place == part->columns.place)
        for (uint32_t i = 0; i < rest.rows; i++)
            bh_cell(&rest, i, 0)[-1] = multipliers[i];
    bh_subtract_outer(rest, multipliers, system->row);
    return true;
}

/* Factors the matrix, once the caller has set `lines` and `order`'s address. Returns whether every
 * pivot is other than zero. */
BH_INLINE bool bh_eliminate(const bh_elimination_t *system)
{
    const uint32_t rows = system->part.rows.length;
    const uint32_t steps = bh_min(rows, system->part.columns.length);
    for (uint32_t i = 0; i < rows; i++)
        system->order[i] = i;
    bool regular = true;
    for (uint32_t step = 0; step < steps; step++)
        regular &= bh_eliminate_column(system, step);
    return regular;
}
