/* The arithmetic of a Householder reduction within one PE.
 *
 * A reflector is I - u u', with u'u = 2, or u = 0. Reflecting a symmetric A on both sides gives
 * A - v w' - w v', where v = u, p = A u and w = p - (u'p / 2) u. One pass over the upper triangle
 * finishes one reflection and finds the p of the next, so each cell is loaded once a step. */
#pragma once
#include <bh_magnitude.h>

/* The matrix is scaled until its largest cell is about 2^SCALED_EXPONENT. */
#define SCALED_EXPONENT 20

/* A column whose squares sum to less than this counts as zero: they would lose bits. */
#define NEGLIGIBLE_SQUARES 0x1p-100F

/* Takes a column x to a multiple of its pivot's axis. Its u is x times `scale`, but for the pivot.
 */
typedef struct {
    float scale, u_of_pivot;
    float image; /* What the pivot becomes. */
} reflector_t;

/* `squares` is the sum over the column without its pivot. */
BH_INLINE reflector_t reflector_for(float pivot, float squares)
{
    if (squares < NEGLIGIBLE_SQUARES)
        return (reflector_t){0, 0, pivot};
    const float length = __builtin_copysignf(__builtin_sqrtf(pivot * pivot + squares), pivot);
    const float scale = 1 / __builtin_sqrtf(length * (length + pivot));
    return (reflector_t){scale, (pivot + length) * scale, -length};
}

/* What a PE keeps for each of its rows, and for each of its columns. */
typedef struct edge {
    float v, w, u;
    float p;                  /* This PE's part of the sum. */
    const struct edge *floor; /* Of a column: the first row that is not above the diagonal. */
    uint32_t index;           /* In the whole matrix. */
    uint32_t rank, *word;     /* Where `p` is to be sent. */
} edge_t;

/* The columns whose v, w, u and p fit the registers together. */
#define STRIP 6

/* With bh_bits_of, GCC would keep the value in an integer register all along. */
BH_INLINE uint32_t moved_out(float value)
{
    uint32_t bits;
    __asm__("fmv.x.w %0, %1" : "=r"(bits) : "f"(value));
    return bits;
}

/* Goes down the STRIP columns from `column` on, whose top left cell is `cell`. They end like a
 * flight of stairs, the leftmost first. */
BH_INLINE void reflect_strip(float *cell, uint32_t pitch, edge_t *row, edge_t *column, bool sends)
{
    float v[STRIP], w[STRIP], u[STRIP], p[STRIP];
    BH_UNROLLED (x, STRIP) {
        v[x] = column[x].v;
        w[x] = column[x].w;
        u[x] = column[x].u;
        p[x] = 0;
    }
    BH_UNROLLED (stair, STRIP) {
        for (const edge_t *floor = column[stair].floor; row != floor; row++) {
            const float row_v = row->v, row_w = row->w, row_u = row->u;
            float row_p = row->p;
            BH_UNROLLED (x, STRIP) {
                if (x < stair)
                    continue;
                const float a = __builtin_fmaf(-row_w, v[x], __builtin_fmaf(-row_v, w[x], cell[x]));
                cell[x] = a;
                row_p = __builtin_fmaf(a, u[x], row_p);
                p[x] = __builtin_fmaf(a, row_u, p[x]);
                __asm__ volatile(""); /* Or GCC interleaves cells, and runs out of registers. */
            }
            row->p = row_p;
            cell = BH_ANCHOR(BH_BYTES_ON(cell, pitch));
        }
    }
    BH_UNROLLED (x, STRIP) {
        if (sends)
            bh_put(column[x].rank, column[x].word, moved_out(p[x]));
        else
            column[x].p = p[x];
    }
}

/* Above the diagonal in the first `count` columns: subtracts v w' + w v', then adds each cell's two
 * products with u to its row's p, and to its column's, which starts from 0, and is sent at once
 * if the constant `sends` says so. Before `columns` lie STRIP - 1 empty ones, whose floor is the
 * first row. */
BH_INLINE void reflect_triangle(float *cells, uint32_t pitch, edge_t *rows, edge_t *columns,
                                int32_t count, bool sends)
{
    for (int32_t left = count - STRIP; left > -STRIP; left -= STRIP)
        reflect_strip(cells + left, pitch, rows, columns + left, sends);
}
