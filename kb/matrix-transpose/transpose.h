/* What the transposing kernels share: sending part of a column into a row of another PE. */
#pragma once
#include <bh_primitive.h>

enum { X, Y };

/* The network carries whole words, so narrower elements are added into their places. */
#define NARROW (sizeof(bh_input_t) < sizeof(uint32_t))

BH_INLINE void prepare_to_receive(const bh_operand_t *output)
{
    if (NARROW) {
        bh_clear_words(bh_row(output, 0), output->block_rows * output->pitch / 4);
        bh_barrier();
    }
}

/* Sends `count` elements, `pitch` bytes apart, to consecutive places from `to`. If that is
 * `aligned` to a word, a group of narrow elements travels packed. */
BH_INLINE void put_column(unsigned rank, uintptr_t to, uintptr_t from, uint32_t pitch,
                          int32_t count, bool aligned)
{
#if BH_TYPE_IS(uint8) || BH_TYPE_IS(uint16)
    enum { PER_WORD = sizeof(uint32_t) / sizeof(bh_input_t) };
    if (aligned && count % PER_WORD == 0) {
        BH_UNROLLED (i, count / PER_WORD) {
            uint32_t word = 0;
            BH_UNROLLED (j, PER_WORD)
                word |= (uint32_t)((const bh_input_t *)(from + (i * PER_WORD + j) * pitch))[0]
                        << 32 / PER_WORD * j;
            bh_put(rank, (uint32_t *)to + i, word);
        }
        return;
    }
    BH_UNROLLED (i, count) {
        const uintptr_t place = to + i * sizeof(bh_input_t);
        const uint32_t value = *(const bh_input_t *)(from + i * pitch);
        bh_add(rank, (uint32_t *)(place & ~3U), value << 8 * (place & 3));
    }
#else
    enum { WORDS = sizeof(bh_input_t) / sizeof(uint32_t) };
    (void)aligned;
    BH_UNROLLED (i, count)
        BH_UNROLLED (j, WORDS)
            bh_put(rank, (uint32_t *)to + i * WORDS + j, ((const uint32_t *)(from + i * pitch))[j]);
#endif
}

/* Where an element of a block lies, counted from the block's corner. */
BH_INLINE uintptr_t element_address(const bh_operand_t *array, uint32_t row, uint32_t column)
{
    return (uintptr_t)bh_row(array, row) + column * sizeof(bh_input_t);
}
