/* Matrix-Transpose on the cube, from bands of rows to bands of rows. Every PE has something for
 * every other. They meet in pairs, whose ranks all differ in the same bits, so that no two stores
 * of a step want the same link. */
#include "transpose.h"

/* As bh_ring_rank, but with no division, since the levels are a power of two. */
BH_INLINE unsigned ring_rank(uint32_t position, uint32_t level_bits, uint32_t dimensions)
{
    const uint32_t lap = position >> level_bits;
    const uint32_t level = (position ^ -(lap & 1)) & ((1U << level_bits) - 1);
    return level << dimensions | bh_gray(lap);
}

/* Sends `count` of this PE's rows, from `row`: a column to each row of the output. */
BH_INLINE void put_rows(const bh_operand_t input, const bh_operand_t output, uint32_t position,
                        uint32_t row, int32_t count, bool aligned)
{
    const uint32_t level_bits = bh_log2(bh_shape().levels), dimensions = bh_shape().dimensions;
    const uint32_t size = bh_size(), first_row = position * input.block_rows;
    for (uint32_t line = 0; line < output.block_rows; line++) {
        const uintptr_t to = element_address(&output, line, first_row + row);
        for (uint32_t step = 0; step < size; step++) {
            const uint32_t partner = position ^ step, column = partner * output.block_rows + line;
            if (column < input.columns)
                put_column(ring_rank(partner, level_bits, dimensions), to,
                           element_address(&input, row, column), input.pitch, count, aligned);
        }
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t input = arguments->operands[X], output = arguments->operands[Y];
    const uint32_t position = bh_ring_position(bh_shape(), bh_rank());
    const bool aligned = input.block_rows * sizeof(bh_input_t) % 4 == 0;
    prepare_to_receive(&output);
    BH_IN_GROUPS(row, count, bh_my_block(&arguments->operands[X]).rows,
                 put_rows(input, output, position, row, count, aligned));
    return 0;
}
