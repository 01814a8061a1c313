/* Moves a distributed matrix into the PEs' bands of whole rows, and back. A band is stored column
 * by column, at the same address on every PE. `table` is working memory. */
#pragma once
#include <bh_grid.h>

#include "crew.h"

/* A rank, or the part of one that a side of the grid adds, with a number below 2^16. */
typedef union {
    struct {
        uint16_t rank, number;
    };
    uint32_t word;
} tagged_t;

typedef struct {
    bh_grid_t grid;
    bh_part_t part;
} dealt_t;

/* Where a row is to go. */
typedef struct {
    tagged_t band; /* Its PE, and its pitch. */
    uint32_t address;
} row_target_t;

static __attribute__((noinline)) bh_home_t home_of(const bh_axis_t *axis, uint32_t index)
{
    return bh_axis_home(axis, index);
}

/* Tells the PEs that hold parts of this band's rows where to send them. */
static void claim_rows(const dealt_t *dealt, const crew_t *crew, float *band, row_target_t *targets)
{
    const tagged_t mine = {{(uint16_t)bh_rank(), (uint16_t)(crew->rows * sizeof(float))}};
    for (uint32_t y = 0; y < crew->rows; y++) {
        const bh_home_t home = home_of(&dealt->part.rows, crew->first_row + y);
        for (uint32_t across = 0; across < dealt->grid.across.places; across++) {
            const unsigned rank = bh_grid_rank(&dealt->grid, (bh_place_t){home.place, across});
            bh_put(rank, &targets[home.local].band.word, mine.word);
            bh_put(rank, &targets[home.local].address, (uint32_t)(band + y));
        }
    }
    bh_barrier();
}

/* `table` has two words for each of a block's rows, and one for each of its columns. */
static void gather_band(const dealt_t *dealt, const crew_t *crew, const bh_operand_t *matrix,
                        float *band, uint32_t *table)
{
    row_target_t *targets = (row_target_t *)table;
    uint32_t *columns = (uint32_t *)(targets + matrix->block_rows);
    const uint32_t width = dealt->part.columns.count;
    for (uint32_t x = 0; x < width; x++)
        columns[x] = bh_axis_global(&dealt->part.columns, x);
    claim_rows(dealt, crew, band, targets);
    for (uint32_t y = 0; y < dealt->part.rows.count; y++) {
        const uint32_t rank = targets[y].band.rank, pitch = targets[y].band.number;
        const uint32_t address = targets[y].address, *cells = bh_row(matrix, y);
        BH_EACH(x, width, bh_put(rank, (uint32_t *)(address + columns[x] * pitch), cells[x]));
    }
    bh_barrier();
}

/* The grid column of a column of the matrix, and its offset in the rows there. */
static tagged_t column_target(const dealt_t *dealt, uint32_t column)
{
    const bh_home_t home = home_of(&dealt->part.columns, column);
    return (tagged_t){{(uint16_t)bh_side_ranks(&dealt->grid.across, home.place),
                       (uint16_t)(home.local * sizeof(float))}};
}

/* Sends each of the band's columns to its target. */
static void scatter_band(const dealt_t *dealt, const crew_t *crew, const bh_operand_t *matrix,
                         const float *band, const tagged_t *targets)
{
    const uint32_t height = crew->rows;
    for (uint32_t y = 0; y < height; y++) {
        const bh_home_t home = home_of(&dealt->part.rows, crew->first_row + y);
        const uint32_t down = bh_side_ranks(&dealt->grid.down, home.place);
        uint32_t *const row = bh_row(matrix, home.local);
        const uint32_t *cell = (const uint32_t *)band + y;
        BH_EACH(x, matrix->columns, {
            bh_put(down + targets[x].rank, BH_BYTES_ON(row, targets[x].number), *cell);
            cell += height;
        });
    }
}
