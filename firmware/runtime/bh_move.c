/* Moves runs and rectangles of words, within a PE and between PEs. */
#include "bh_primitive.h"

void bh_put_words(unsigned rank, void *to, const void *from, uint32_t count)
{
    BH_EACH(i, count, bh_put(rank, (uint32_t *)to + i, ((const uint32_t *)from)[i]));
}

void bh_clear_words(void *words, uint32_t count)
{
    BH_EACH(i, count, ((uint32_t *)words)[i] = 0);
}

/* The network carries whole words, so an element that shares one is added into its place. */
static void add_narrow(unsigned rank, uint32_t address, uint32_t bytes, const uint32_t *words,
                       uint32_t count)
{
    for (uint32_t i = 0; i < count; i++, address += bytes)
        bh_add(rank, (uint32_t *)(address & ~3U), words[i] << 8 * (address & 3));
}

static void put_row(const bh_operand_t *array, uint32_t row, uint32_t column, const uint32_t *words,
                    uint32_t count)
{
    const uint32_t bytes = bh_bytes_of(array->element);
    const uint32_t line = (uint32_t)bh_row(array, row % array->block_rows);
    bh_place_t place = {row / array->block_rows, column / array->block_columns};
    uint32_t offset = column - place.column * array->block_columns;
    for (; count; place.column++, offset = 0) {
        const uint32_t run = bh_min(count, array->block_columns - offset);
        const unsigned rank = bh_layout_rank(bh_shape(), array, place);
        if (bytes == sizeof *words)
            bh_put_words(rank, (uint32_t *)line + offset, words, run);
        else
            add_narrow(rank, line + offset * bytes, bytes, words, run);
        words += run;
        count -= run;
    }
}

void bh_put_rectangle(const bh_operand_t *array, bh_block_t rectangle, const uint32_t *words,
                      uint32_t stride)
{
    for (uint32_t y = 0; y < rectangle.rows; y++)
        put_row(array, rectangle.first_row + y, rectangle.first_column, words + y * stride,
                rectangle.columns);
}
