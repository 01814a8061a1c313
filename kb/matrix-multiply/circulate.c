/* Matrix-Multiply on the ring: each PE keeps its rows of A and C, and B's bands of rows go round
 * from neighbour to neighbour. */
#include "product.h"

enum { B_IS_SMALL };

/* Rows in the band of the PE at `position`; zero or less beyond the last band. */
BH_INLINE int32_t band_rows(const bh_operand_t *right, uint32_t position)
{
    return bh_min(right->block_rows, right->rows - position * right->block_rows);
}

BH_INLINE uint32_t one_back(uint32_t position)
{
    return bh_select(position, position, bh_size()) - 1;
}

/* Uses each band as it passes. Two buffers take turns, so that one barrier a step is enough. */
static void multiply_band_by_band(matrix_t c, matrix_t a, uint32_t rows, const bh_operand_t *right,
                                  float *buffers)
{
    const uint32_t band_words = right->block_rows * right->columns;
    const unsigned next = bh_ring_neighbour(1);
    uint32_t origin = bh_ring_position(bh_shape(), bh_rank());
    float *inbox = buffers + band_words;
    matrix_t b = block_as_floats(right, buffers);
    for (uint32_t steps_left = bh_size(); steps_left; steps_left--, origin = one_back(origin)) {
        if (steps_left > 1)
            bh_put_words(next, inbox, b.first, band_words);
        add_product(c, from_cell(a, 0, origin * right->block_rows), b, rows, right->columns,
                    band_rows(right, origin));
        bh_barrier();
        float *used = b.first;
        b.first = inbox;
        inbox = used;
    }
}

/* Keeps each band as it passes, until every PE has all of B. With fewer bands than PEs, using them
 * one by one would leave most PEs idle in every step. */
static matrix_t gather_bands(const bh_operand_t *right, float *memory)
{
    const matrix_t b = {memory, right->columns};
    const unsigned next = bh_ring_neighbour(1);
    uint32_t origin = bh_ring_position(bh_shape(), bh_rank());
    if (band_rows(right, origin) > 0)
        block_as_floats(right, from_cell(b, origin * right->block_rows, 0).first);
    for (uint32_t step = 1; step < bh_size(); step++, origin = one_back(origin)) {
        float *band = from_cell(b, origin * right->block_rows, 0).first;
        bh_put_words(next, band, band, bh_max(band_rows(right, origin), 0) * right->columns);
        bh_barrier();
    }
    return b;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *left = &arguments->operands[A], *right = &arguments->operands[B];
    const matrix_t a = block_as_floats(left, (float *)arguments->scratch);
    const matrix_t c = cleared_result(&arguments->operands[C]);
    float *memory = from_cell(a, left->block_rows, 0).first;
    if (arguments->values[B_IS_SMALL].integer)
        add_product(c, a, gather_bands(right, memory), left->block_rows, right->columns,
                    right->rows);
    else
        multiply_band_by_band(c, a, left->block_rows, right, memory);
    return verdict_on(c, bh_my_block(left).rows, right->columns);
}
