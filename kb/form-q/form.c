/* Multiplies the identity by the reflectors from the left, the shortest first, so that only a
 * leading block is not the identity yet. In each step a column of V goes along the grid's rows, and
 * its products with Q's columns are summed down the grid's columns. */
#include <bh_grid.h>
#include <bh_magnitude.h>

#include "accumulate.h"

enum { V, Q };
enum { NOT_FINITE = 1 };

/* Two reflectors are in use while a third arrives. */
#define BUFFERS 3

static void set_identity(const bh_operand_t *matrix, const bh_part_t *part)
{
    for (uint32_t y = 0; y < part->rows.count; y++) {
        float *cells = bh_row(matrix, y);
        const uint32_t index = bh_axis_global(&part->rows, y);
        bh_clear_words(cells, part->columns.count);
        if (bh_axis_holds(&part->columns, index))
            cells[bh_axis_below(&part->columns, index)] = 1;
    }
}

static bool all_finite(const bh_operand_t *matrix, const bh_part_t *part)
{
    uint32_t largest = 0;
    for (uint32_t y = 0; y < part->rows.count; y++)
        largest = bh_largest_magnitude(largest, bh_row(matrix, y), part->columns.count);
    return bh_is_finite(bh_global_magnitude(largest));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *reflectors = &arguments->operands[V], *product = &arguments->operands[Q];
    const bh_part_t part = bh_my_part(product);
    const uint32_t height = product->block_rows;
    float *v = (float *)arguments->scratch, *u = v + height, *next = u + height;
    float *sums = v + BUFFERS * height;
    uint32_t *words = (uint32_t *)(sums + product->block_columns);
    bh_clear_words(v, BUFFERS * height + product->block_columns);
    const bh_line_t row = bh_grid_row(arguments, product, words);
    const bh_line_t column =
        bh_grid_column(arguments, product, words + BH_LINE_WORDS(product->grid_columns, 0));
    set_identity(product, &part);
    bh_barrier();

    block_t block = {bh_row(product, 0), product->pitch, 0, 0};
    for (uint32_t k = 1; k < part.rows.length; k++) {
        block.rows = bh_axis_below(&part.rows, k);
        block.columns = bh_axis_below(&part.columns, k);
        const bh_home_t home = bh_axis_home(&part.columns, k);
        bh_line_broadcast(&row, home.place, next, (float *)bh_row(reflectors, 0) + home.local,
                          reflectors->pitch, block.rows);
        float *const spent = v;
        v = u;
        u = next;
        next = spent;
        accumulate(&block, v, u, sums);
        bh_line_sum(&column, sums, block.columns);
    }
    accumulate(&block, u, u, sums);
    return all_finite(product, &part) ? 0 : NOT_FINITE;
}
