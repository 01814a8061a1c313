/* What the multiplying kernels share: the product of two matrices within one PE. */
#pragma once
#include <bh_matrix.h>

enum { A, B, C };
enum { NOT_FINITE = 1 };

/* Terms that are summed in registers before they join the total. Summing in two stages keeps the
 * error of a long sum small. */
#define RUN 64

/* Floats in local memory, with `stride` of them from one row to the next. */
typedef struct {
    float *first;
    uint32_t stride;
} matrix_t;

BH_INLINE matrix_t from_cell(matrix_t matrix, uint32_t row, uint32_t column)
{
    return (matrix_t){matrix.first + row * matrix.stride + column, matrix.stride};
}

/* This PE's block of C, filled with zeros. */
BH_INLINE matrix_t cleared_result(const bh_operand_t *result)
{
    bh_clear_words(bh_row(result, 0), result->block_rows * result->block_columns);
    return (matrix_t){bh_row(result, 0), result->block_columns};
}

/* The kernel's status, from the rows and columns of C that this PE has. A NaN or an infinity in
 * either factor leaves one in C. */
BH_INLINE int verdict_on(matrix_t c, uint32_t rows, uint32_t columns)
{
    /* Whole rows make one run, which spares a narrow C the loop's overhead. */
    const bh_cells_t cells = columns == c.stride ? (bh_cells_t){c.first, 1, rows * columns, 0}
                                                 : (bh_cells_t){c.first, rows, columns, c.stride};
    return bh_all_finite(&cells) ? 0 : NOT_FINITE;
}

/* This PE's block of an input, copied to `floats`, which has room for a full block. */
BH_INLINE matrix_t block_as_floats(const bh_operand_t *input, float *floats)
{
    const uint32_t row_bytes = input->block_columns * bh_bytes_of(input->element);
    const uint32_t rows_at_once = row_bytes == input->pitch ? input->block_rows : 1;
    for (uint32_t y = 0; y < input->block_rows; y += rows_at_once)
        bh_convert(floats + y * input->block_columns, BH_ELEMENT_FLOAT32, bh_row(input, y),
                   input->element, rows_at_once * input->block_columns);
    return (matrix_t){floats, input->block_columns};
}

/* A patch of up to BH_GROUP x BH_GROUP sums stays in registers, so that a load serves several.
 * The terms of a row of `a` lie `a_step` apart. */
BH_INLINE void add_patch(matrix_t c, matrix_t a, uint32_t a_step, matrix_t b, int32_t rows,
                         int32_t columns, int32_t terms)
{
    float sums[BH_GROUP][BH_GROUP];
    BH_UNROLLED (y, rows)
        BH_UNROLLED (x, columns)
            sums[y][x] = a.first[y * a.stride] * b.first[x];
    for (int32_t term = 1; term < terms; term++)
        BH_UNROLLED (y, rows)
            BH_UNROLLED (x, columns)
                sums[y][x] += a.first[y * a.stride + term * a_step] * b.first[term * b.stride + x];
    BH_UNROLLED (y, rows)
        BH_UNROLLED (x, columns)
            c.first[y * c.stride + x] += sums[y][x];
}

BH_INLINE void add_strip(matrix_t c, matrix_t a, uint32_t a_step, matrix_t b, int32_t rows,
                         int32_t columns, int32_t terms)
{
    BH_IN_GROUPS(x, width, columns,
                 add_patch(from_cell(c, 0, x), a, a_step, from_cell(b, 0, x), rows, width, terms));
}

/* c += a b, where a has `rows` x `terms` cells and b has `terms` x `columns`. */
BH_TOGETHER void add_product(matrix_t c, matrix_t a, matrix_t b, int32_t rows, int32_t columns,
                             int32_t terms)
{
    for (int32_t term = 0; term < terms; term += RUN) {
        const int32_t run = bh_min(RUN, terms - term);
        BH_IN_GROUPS(y, height, rows,
                     add_strip(from_cell(c, y, 0), from_cell(a, y, term), 1, from_cell(b, term, 0),
                               height, columns, run));
    }
}
