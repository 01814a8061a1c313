/* Multiplying reflectors together within one PE.
 *
 * Reflecting Q from the left gives Q - v s', where s' = v'Q. One pass finishes one reflection and
 * finds the s of the next, whose vector is u, so each cell is loaded once a step. */
#pragma once
#include <bh_lanes.h>

/* The columns whose old and new sums fit the registers together. */
#define WIDEST_STRIP 14

#define ACROSS(x, width) _Pragma("GCC unroll 16") for (int32_t x = 0; x < (width); x++)

/* A row's elements of the last reflector and of the next. */
typedef struct {
    float v, u;
} pair_t;

/* Floats in local memory, `pitch` bytes from row to row. */
typedef struct {
    float *cells;
    uint32_t pitch, rows, columns;
} block_t;

BH_INLINE void accumulate_strip(float *cell, uint32_t pitch, const pair_t *row, const pair_t *end,
                                float *sums, int32_t width)
{
    float old[WIDEST_STRIP], new[WIDEST_STRIP];
    ACROSS(x, width)
    {
        old[x] = sums[x];
        new[x] = 0;
    }
    for (; row != end; row++, cell = BH_BYTES_ON(cell, pitch)) {
        const float row_v = row->v, row_u = row->u;
        ACROSS(x, width)
        {
            const float q = __builtin_fmaf(-row_v, old[x], cell[x]);
            cell[x] = q;
            new[x] = __builtin_fmaf(row_u, q, new[x]);
            __asm__ volatile(""); /* Or GCC interleaves the cells, and runs out of registers. */
        }
    }
    ACROSS(x, width)
    sums[x] = new[x];
}

#define STRIP_OF(width)                                                                            \
    case width: accumulate_strip(cell, pitch, rows, end, sums, width); break

/* Subtracts v sums' from the block, and replaces `sums` by u' times the result. */
BH_TOGETHER void accumulate(const block_t *block, const pair_t *rows, float *sums)
{
    const uint32_t pitch = block->pitch;
    const pair_t *end = rows + block->rows;
    float *cell = block->cells;
    for (int32_t left = (int32_t)block->columns; left > 0; left -= WIDEST_STRIP) {
        switch (left) {
            /* clang-format off */
            STRIP_OF(1); STRIP_OF(2); STRIP_OF(3); STRIP_OF(4); STRIP_OF(5); STRIP_OF(6);
            STRIP_OF(7); STRIP_OF(8); STRIP_OF(9); STRIP_OF(10); STRIP_OF(11); STRIP_OF(12);
            STRIP_OF(13);
            /* clang-format on */
        default: accumulate_strip(cell, pitch, rows, end, sums, WIDEST_STRIP);
        }
        cell += WIDEST_STRIP;
        sums += WIDEST_STRIP;
    }
}
