/* Where the ring, mesh, tree and pyramid lie in a box, as arithmetic on ranks. Kernels and the host
 * both compile this file, so they cannot disagree. A rank is level << dimensions | free bits. */
#pragma once
#include <stdint.h>

#include "bh_spec.h"

static inline uint32_t bh_shape_size(bh_shape_t shape)
{
    return (uint32_t)shape.levels << shape.dimensions;
}

static inline uint32_t bh_gray(uint32_t index)
{
    return index ^ index >> 1;
}

/* The inverse of bh_gray, for up to 16 bits. */
static inline uint32_t bh_gray_index(uint32_t code)
{
    code ^= code >> 8;
    code ^= code >> 4;
    code ^= code >> 2;
    return code ^ code >> 1;
}

/* Counts up through the levels on even laps and down on odd ones; its own inverse. */
static inline uint32_t bh_snake(uint32_t levels, uint32_t lap, uint32_t step)
{
    return step + (lap & 1) * (levels - 1 - 2 * step);
}

typedef struct {
    uint32_t row, column;
} bh_place_t;

/* The mesh has 2^column_bits columns, for any column_bits up to the box's dimensions. Rows snake
 * through the levels and both axes follow Gray codes, so neighbours are one link apart. So are the
 * ends of a row, and the ends of a column unless every free bit went to the columns. */
static inline uint32_t bh_mesh_rank(bh_shape_t shape, uint32_t column_bits, bh_place_t place)
{
    const uint32_t lap = place.row / shape.levels;
    const uint32_t level = bh_snake(shape.levels, lap, place.row - lap * shape.levels);
    return level << shape.dimensions | bh_gray(lap) << column_bits | bh_gray(place.column);
}

static inline bh_place_t bh_mesh_place(bh_shape_t shape, uint32_t column_bits, uint32_t rank)
{
    const uint32_t address = rank & ((1U << shape.dimensions) - 1);
    const uint32_t lap = bh_gray_index(address >> column_bits);
    const bh_place_t place = {
        lap * shape.levels + bh_snake(shape.levels, lap, rank >> shape.dimensions),
        bh_gray_index(address & ((1U << column_bits) - 1)),
    };
    return place;
}

/* The rank some steps away from a place, going round the mesh's edges. */
static inline uint32_t bh_torus_rank(bh_shape_t shape, uint32_t column_bits, bh_place_t from,
                                     int32_t down, int32_t right)
{
    const int32_t rows = (int32_t)(bh_shape_size(shape) >> column_bits);
    const bh_place_t place = {(uint32_t)(((int32_t)from.row + down % rows + rows) % rows),
                              (from.column + (uint32_t)right) & ((1U << column_bits) - 1)};
    return bh_mesh_rank(shape, column_bits, place);
}

/* The width, as column_bits, of the mesh that is nearest to a square. */
static inline uint32_t bh_square_mesh(bh_shape_t shape)
{
    uint32_t bits = 0;
    while (bits < shape.dimensions && 4U << 2 * bits <= bh_shape_size(shape))
        bits++;
    return bits;
}

/* The ring is the mesh of one column. It starts at rank 0. */
static inline uint32_t bh_ring_rank(bh_shape_t shape, uint32_t position)
{
    const bh_place_t place = {position, 0};
    return bh_mesh_rank(shape, 0, place);
}

static inline uint32_t bh_ring_position(bh_shape_t shape, uint32_t rank)
{
    return bh_mesh_place(shape, 0, rank).row;
}

/* The spanning tree rooted at rank 0, whose parent is itself. A parent is one link away: across the
 * highest cube bit that is set, or else straight down a level. */
static inline uint32_t bh_tree_parent(bh_shape_t shape, uint32_t rank)
{
    for (uint32_t bit = 1U << shape.dimensions >> 1; bit; bit >>= 1)
        if (rank & bit)
            return rank ^ bit;
    return rank ? rank - (1U << shape.dimensions) : 0;
}

/* The pyramid over a grid, after Stout. A cell of `layer` covers 2^layer points along each axis and
 * lives with one of them, its anchor: the first for an even cell and the last for an odd one. So a
 * parent shares its anchor with a child, and on Gray codes each layer is a smaller subcube. Where
 * the grid ends before the anchor, the caller takes the grid's last point. */
static inline uint32_t bh_pyramid_anchor(uint32_t layer, uint32_t cell)
{
    return (cell << layer) + (cell & 1) * ((1U << layer) - 1);
}

/* The banyan's own pyramid has a layer on each level and a PE for each cell. This is its height
 * above the base. It needs a box that starts on level 0 and whose lowest bits are free. */
static inline uint32_t bh_level_pyramid_height(bh_shape_t shape)
{
    uint32_t height = 0;
    while (shape.first_level == 0 && height + 1 < shape.levels &&
           (shape.free_mask >> 2 * height & 3) == 3)
        height++;
    return height;
}

/* A step up clears one bit of each axis. With s = 4 a gap's digit holds both, so parents are one
 * link from their children; with s = 2 it holds the row's only. */
static inline uint32_t bh_level_pyramid_rank(bh_shape_t shape, uint32_t layer, bh_place_t cell)
{
    const uint32_t height = bh_level_pyramid_height(shape);
    const uint32_t row = bh_gray(cell.row) << layer, column = bh_gray(cell.column) << layer;
    uint32_t interleaved = 0;
    for (uint32_t bit = 0; bit < height; bit++)
        interleaved |= (row >> bit & 1) << 2 * bit | (column >> bit & 1) << (2 * bit + 1);
    return layer << shape.dimensions |
           (shape.digit_bits == 1 ? row | column << height : interleaved);
}
