/* Finds the pieces of one block, by union-find in raster order. */
#pragma once
#include "labelling.h"

static uint32_t find_root(uint16_t *roots, uint32_t pixel)
{
    while (roots[pixel] != pixel)
        pixel = roots[pixel] = roots[roots[pixel]];
    return pixel;
}

static void unite(uint16_t *roots, uint32_t a, uint32_t b)
{
    a = find_root(roots, a);
    b = find_root(roots, b);
    roots[bh_max(a, b)] = bh_min(a, b);
}

/* Links each pixel to an earlier one of its piece. Two earlier neighbours need uniting only if no
 * third connects them already, which is rare enough to be worth a branch. */
BH_INLINE void link_row(const labelling_t work, uint32_t y, bool diagonal)
{
    const bh_input_t *row = bh_row(work.image, y), *above = bh_row(work.image, y - (y > 0));
    const uint32_t columns = work.block.columns, name = position_of(&work, y, 0);
    for (uint32_t x = 0, pixel = y * work.stride; x < columns; x++, pixel++) {
        const bh_input_t value = row[x];
        const bool solid = value != 0, may_rise = solid & (y > 0);
        const bool left = solid & (x > 0) & ((row + x)[-1] == value);
        const bool up = may_rise & (above[x] == value);
        const bool up_left = may_rise & (x > 0) & ((above + x)[-1] == value);
        const bool up_right = diagonal & may_rise & (x + 1 < columns) & (above[x + 1] == value);

        uint32_t back = up_right * (work.stride - 1);
        back = bh_select(diagonal & up_left, work.stride + 1, back);
        back = bh_select(up, work.stride, bh_select(left, 1, back));
        work.roots[pixel] = pixel - back;
        work.names[pixel] = solid * (name + x);
        if (diagonal ? up_right & !up & (left | up_left) : up & left & !up_left)
            unite(work.roots, pixel, diagonal ? pixel - work.stride + 1 : pixel - 1);
    }
}

/* Lists a border pixel's root once. Until the list is whole, the top bit of its name marks it. */
BH_INLINE void list_outer(labelling_t *work, uint32_t pixel)
{
    const uint32_t root = work->roots[pixel];
    const bool is_new = (int32_t)work->names[root] > 0;
    work->outer[work->outer_count] = root;
    work->outer_count += is_new;
    work->names[root] |= (uint32_t)is_new << 31;
}

static void find_pieces(labelling_t *work)
{
    const uint32_t rows = work->block.rows, columns = work->block.columns, stride = work->stride;
    for (uint32_t y = 0; y < rows; y++) {
        if (work->diagonal)
            link_row(*work, y, true);
        else
            link_row(*work, y, false);
    }
    /* Links point backwards, so one pass in order leads every pixel to its root. */
    uint16_t *const roots = work->roots;
    for (uint16_t *row = roots; row < roots + rows * stride; row += stride)
        BH_EACH(x, columns, row[x] = roots[row[x]]);

    for (uint32_t x = 0; x < columns; x++) {
        list_outer(work, x);
        list_outer(work, (rows - 1) * stride + x);
    }
    for (uint32_t y = 0; y < rows; y++) {
        list_outer(work, y * stride);
        list_outer(work, y * stride + columns - 1);
    }
    for (uint32_t i = 0; i < work->outer_count; i++)
        work->names[work->outer[i]] &= INT32_MAX;
}
