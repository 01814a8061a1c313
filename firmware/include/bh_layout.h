/* Which PE holds which part of an array. Kernels and the host both compile this file.
 * A layout depends on the array's shape and the box's, and never on the element type.
 * BH_LAYOUT_DISTRIBUTED has no blocks in this sense: see bh_distribution.h. */
#pragma once
#include "bh_embedding.h"

/* The cells of the matrix that one PE holds: `rows` rows, `row_step` apart, from `first_row`.
 * An empty block has no rows and no columns. */
typedef struct {
    uint32_t first_row, first_column;
    uint32_t rows, columns;
    uint32_t row_step;
} bh_block_t;

static inline uint32_t bh_bytes_of(uint32_t element)
{
    return 0x848421U >> 4 * element & 0xF; /* A hex digit per type, so that lanes need no table. */
}

static inline uint32_t bh_divide_up(uint32_t dividend, uint32_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* log2 of a power of two, read from its exponent: the cores cannot count bits. */
static inline uint32_t bh_log2(uint32_t power)
{
    const union {
        float value;
        uint32_t bits;
    } both = {(float)power};
    return ((both.bits >> 23) - 127) % 32;
}

/* The width of the mesh that gives tiles the shortest perimeter; of equals, the narrowest. */
static inline uint32_t bh_tiles_across(bh_shape_t shape, uint32_t rows, uint32_t columns)
{
    uint32_t best = 1, shortest = UINT32_MAX;
    for (uint32_t across = 1; across <= 1U << shape.dimensions; across *= 2) {
        const uint32_t sides =
            bh_divide_up(rows, bh_shape_size(shape) / across) + bh_divide_up(columns, across);
        if (sides < shortest) {
            shortest = sides;
            best = across;
        }
    }
    return best;
}

/* Describes an array of `axes` axes in `layout`. The caller fills in the address. */
static inline bh_operand_t bh_layout_operand(bh_shape_t shape, bh_layout_t layout, uint32_t element,
                                             uint32_t axes, const uint32_t *lengths)
{
    bh_operand_t array = {0, element, layout, axes, 1, 1, 1, 1, 1, 0, 0, 0, 0, {0}};
    for (uint32_t axis = 0; axis < axes; axis++) {
        if (layout == BH_LAYOUT_BLOCKS || axis == 1 || (axes == 1 && layout != BH_LAYOUT_CYCLIC))
            array.columns *= lengths[axis];
        else if (axis == 0)
            array.rows = lengths[axis];
        else
            array.depth *= lengths[axis];
    }
    if (layout == BH_LAYOUT_TILES)
        array.grid_columns = bh_tiles_across(shape, array.rows, array.columns);
    if (layout == BH_LAYOUT_COLUMNS || layout == BH_LAYOUT_BLOCKS)
        array.grid_columns = bh_shape_size(shape);
    if (layout != BH_LAYOUT_REPLICATED && layout != BH_LAYOUT_ROOT)
        array.grid_rows = bh_shape_size(shape) / array.grid_columns;
    array.block_rows = bh_divide_up(array.rows, array.grid_rows);
    array.block_columns = bh_divide_up(array.columns, array.grid_columns);
    array.pitch = (array.block_columns * array.depth * bh_bytes_of(element) + 3) & ~3U;
    return array;
}

/* Where `rank` lies in the array's grid. Outside it, for the PEs that BH_LAYOUT_ROOT leaves out. */
static inline bh_place_t bh_layout_place(bh_shape_t shape, const bh_operand_t *array, uint32_t rank)
{
    bh_place_t place = {0, 0};
    if (array->layout == BH_LAYOUT_TILES || array->layout == BH_LAYOUT_ROWS)
        place = bh_mesh_place(shape, bh_log2(array->grid_columns), rank);
    else if (array->layout == BH_LAYOUT_COLUMNS)
        place.column = bh_ring_position(shape, rank);
    else if (array->layout == BH_LAYOUT_BLOCKS)
        place.column = rank;
    else if (array->layout != BH_LAYOUT_REPLICATED)
        place.row = rank;
    return place;
}

/* The rank at a place in the array's grid. */
static inline uint32_t bh_layout_rank(bh_shape_t shape, const bh_operand_t *array, bh_place_t place)
{
    if (array->layout == BH_LAYOUT_TILES || array->layout == BH_LAYOUT_ROWS)
        return bh_mesh_rank(shape, bh_log2(array->grid_columns), place);
    if (array->layout == BH_LAYOUT_COLUMNS)
        return bh_ring_rank(shape, place.column);
    return place.row + place.column;
}

static inline bh_block_t bh_layout_block(bh_shape_t shape, const bh_operand_t *array, uint32_t rank)
{
    const bh_place_t place = bh_layout_place(shape, array, rank);
    bh_block_t block = {place.row * array->block_rows, place.column * array->block_columns, 0, 0,
                        1};
    if (array->layout == BH_LAYOUT_CYCLIC) {
        block.first_row = place.row;
        block.row_step = array->grid_rows;
    }
    if (block.first_row < array->rows && block.first_column < array->columns) {
        const uint32_t rows = bh_divide_up(array->rows - block.first_row, block.row_step);
        const uint32_t columns = array->columns - block.first_column;
        block.rows = rows < array->block_rows ? rows : array->block_rows;
        block.columns = columns < array->block_columns ? columns : array->block_columns;
    }
    return block;
}
