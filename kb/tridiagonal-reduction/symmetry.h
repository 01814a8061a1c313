/* Checks A, and makes the working copy: the upper triangle of (A + A') / 2, scaled, in V's cells,
 * with zeros elsewhere and the diagonal on the keepers. */
#pragma once
#include "reduction.h"

/* A cell may differ from its mirror image by this much of the largest cell: 32 epsilons. */
#define ASYMMETRY 0x1p-18F

/* A row of this PE's part of A, as floats, until the next call. */
static const float *row_of_input(const reduction_t *self, uint32_t y)
{
    const bh_operand_t *input = &self->arrays[A];
    if (input->element == BH_ELEMENT_FLOAT32)
        return bh_row(input, y);
    bh_convert_part(self->spare_row, BH_ELEMENT_FLOAT32, input, y, 0,
                    self->keepers.part.columns.count);
    return self->spare_row;
}

static uint32_t largest_of_input(const reduction_t *self)
{
    uint32_t largest = 0;
    for (uint32_t y = 0; y < self->keepers.part.rows.count; y++)
        largest =
            bh_largest_magnitude(largest, row_of_input(self, y), self->keepers.part.columns.count);
    return bh_global_magnitude(largest);
}

/* Sends each cell below the diagonal to its mirror image in V. */
static void mirror_lower_triangle(const reduction_t *self)
{
    /* For each column, the row of that index. They borrow the edges' vectors. */
    edge_t *const columns = self->columns;
    for (uint32_t x = 0; x < self->keepers.part.columns.count; x++) {
        const bh_home_t row = bh_axis_home(&self->keepers.part.rows, columns[x].index);
        columns[x].v = bh_float_of(self->keepers.down_ranks[row.place]);
        columns[x].w = bh_float_of((uint32_t)bh_row(&self->arrays[V], row.local));
    }
    for (uint32_t y = 0; y < self->keepers.part.rows.count; y++) {
        const uint32_t index = self->rows[y].index;
        const bh_home_t column = bh_axis_home(&self->keepers.part.columns, index);
        const uint32_t across = self->keepers.across_ranks[column.place];
        const float *cells = row_of_input(self, y);
        BH_EACH(x, bh_axis_below(&self->keepers.part.columns, index),
                bh_put(bh_bits_of(columns[x].v) + across,
                       (uint32_t *)bh_bits_of(columns[x].w) + column.local, bh_bits_of(cells[x])));
    }
    for (uint32_t x = 0; x < self->keepers.part.columns.count; x++)
        columns[x].v = columns[x].w = 0;
    bh_barrier();
}

/* Returns half the row's largest difference from its mirror image, scaled. */
static float average_row(const reduction_t *self, uint32_t y)
{
    const uint32_t index = self->rows[y].index;
    const float *own = row_of_input(self, y), half = self->scale.in / 2;
    float *cells = bh_row(&self->arrays[V], y), worst = 0;
    uint32_t x = bh_axis_below(&self->keepers.part.columns, index);
    if (bh_axis_holds(&self->keepers.part.columns, index)) {
        const bh_remote_t keeper =
            bh_keepers_find(&self->keepers, index, offsetof(record_t, diagonal));
        bh_put(keeper.rank, keeper.word, bh_bits_of(own[x++] * self->scale.in));
    }
    bh_clear_words(cells, x);
    for (const uint32_t end = self->keepers.part.columns.count; x < end; x++) {
        const float upper = own[x] * half, lower = cells[x] * half;
        const float difference = __builtin_fabsf(upper - lower);
        worst = difference > worst ? difference : worst;
        cells[x] = upper + lower;
    }
    return worst;
}

/* Returns 0 or a failure, the same on every PE. */
static int take_input(reduction_t *self)
{
    const uint32_t largest = largest_of_input(self);
    if (!bh_is_finite(largest))
        return NOT_FINITE;
    self->scale = bh_scale_to(SCALED_EXPONENT, largest);
    mirror_lower_triangle(self);
    const float allowed = bh_float_of(largest) * self->scale.in * (ASYMMETRY / 2);
    bool unsymmetric = false;
    for (uint32_t y = 0; y < self->keepers.part.rows.count; y++)
        unsymmetric |= average_row(self, y) > allowed;
    return bh_any(unsymmetric) ? NOT_SYMMETRIC : 0;
}
