/* Matrix-Transpose on the ring: the bands of rows go round from neighbour to neighbour, and each PE
 * copies its columns out of every band that passes. */
#include "transpose.h"

BH_TOGETHER void copy_to_column(uintptr_t to, uint32_t pitch, const bh_input_t *from, int32_t count)
{
    BH_EACH(x, count, *(bh_input_t *)(to + x * pitch) = from[x]);
}

static void copy_columns(const bh_operand_t band, const bh_operand_t output, bh_block_t mine,
                         uint32_t origin)
{
    const uint32_t first_row = origin * band.block_rows;
    const int32_t rows = bh_min(band.block_rows, band.rows - first_row);
    for (int32_t y = 0; y < rows; y++)
        copy_to_column(element_address(&output, 0, first_row + y), output.pitch,
                       (const bh_input_t *)element_address(&band, y, mine.first_row), mine.rows);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    bh_operand_t band = arguments->operands[X];
    const bh_block_t mine = bh_my_block(&arguments->operands[Y]);
    const uint32_t band_bytes = band.block_rows * band.pitch;
    const unsigned next = bh_ring_neighbour(1);
    uint32_t origin = bh_ring_position(bh_shape(), bh_rank());
    for (uint32_t step = 1; step < bh_size(); step++) {
        /* Two inboxes take turns, so that one barrier a step is enough. */
        const uint32_t inbox = arguments->scratch + step % 2 * band_bytes;
        bh_put_words(next, (void *)inbox, bh_row(&band, 0), band_bytes / 4);
        copy_columns(band, arguments->operands[Y], mine, origin);
        bh_barrier();
        band.address = inbox;
        origin = bh_select(origin, origin, bh_size()) - 1;
    }
    copy_columns(band, arguments->operands[Y], mine, origin);
    return 0;
}
