/* Scales the rows and columns of a distributed matrix by powers of two, which rounds nothing, so
 * that the largest element of each is between 2 and 4. Every PE makes the same calls. */
#pragma once
#include "bh_matrix.h"

/* Whole numbers, for this PE's rows and columns. An element's exponent field is at most the sum of
 * its row's, from 1 to 254, and its column's, from -253 to 0. */
typedef struct {
    float *rows, *columns;
} bh_scales_t;

/* The power of two that takes a number with that exponent field to between 2 and 4. */
BH_INLINE float bh_scale_for(float field)
{
    return bh_float_of((uint32_t)(255 - (int32_t)bh_greater(field, 1)) << 23);
}

/* A subnormal number counts as the least normal one, and 0 as less than any. */
BH_INLINE float bh_exponent_field(float value)
{
    return bh_greater((float)(bh_bits_of(value) << 1 >> 24), 1) - 1000 * (float)(value == 0);
}

/* Gives the rows the least scales that the columns' allow. */
BH_TOGETHER void bh_fit_rows(const bh_lines_t *lines, const bh_cells_t *fields,
                             const bh_scales_t *scales)
{
    const float *columns = scales->columns;
    for (uint32_t i = 0; i < fields->rows; i++) {
        const float *row = bh_cell(fields, i, 0);
        float least = 1;
        for (uint32_t j = 0; j < fields->columns; j++)
            least = bh_greater(least, row[j] - columns[j]);
        scales->rows[i] = least;
    }
    bh_line_maximum(&lines->row, scales->rows, fields->rows);
}

BH_TOGETHER void bh_fit_columns(const bh_lines_t *lines, const bh_cells_t *fields,
                                const bh_scales_t *scales)
{
    const float *rows = scales->rows;
    for (uint32_t j = 0; j < fields->columns; j++) {
        float least = -253;
        for (uint32_t i = 0; i < fields->rows; i++)
            least = bh_greater(least, *bh_cell(fields, i, j) - rows[i]);
        scales->columns[j] = least;
    }
    bh_line_maximum(&lines->column, scales->columns, fields->columns);
}

BH_TOGETHER float bh_sum_along(const bh_grid_line_t *line, const float *values, uint32_t count)
{
    float sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += values[i];
    bh_line_sum(line, &sum, 1);
    return sum;
}

BH_TOGETHER float bh_sum_of_scales(const bh_lines_t *lines, const bh_cells_t *fields,
                                   const bh_scales_t *scales)
{
    const float of_rows = bh_sum_along(&lines->column, scales->rows, fields->rows);
    return of_rows + bh_sum_along(&lines->row, scales->columns, fields->columns);
}

BH_TOGETHER void bh_fit_rows_first(const bh_lines_t *lines, const bh_cells_t *fields,
                                   const bh_scales_t *scales)
{
    bh_clear_words(scales->columns, fields->columns);
    bh_fit_rows(lines, fields, scales);
    bh_fit_columns(lines, fields, scales);
}

/* Starting with the rows mistakes large columns for large rows, which misleads the pivoting; and
 * the other way round. So this tries both, and keeps the scales that leave the larger determinant.
 * It overwrites the cells, which must be finite. */
BH_TOGETHER void bh_choose_scales(const bh_lines_t *lines, const bh_cells_t *cells,
                                  const bh_scales_t *scales)
{
    for (uint32_t i = 0; i < cells->rows; i++) {
        float *row = bh_cell(cells, i, 0);
        for (uint32_t j = 0; j < cells->columns; j++)
            row[j] = bh_exponent_field(row[j]);
    }
    bh_fit_rows_first(lines, cells, scales);
    const float with_rows_first = bh_sum_of_scales(lines, cells, scales);

    float top = 1;
    for (uint32_t i = 0; i < cells->rows; i++)
        top = bh_greater(top, scales->rows[i]);
    top = bh_maximum(true, top, NULL);
    for (uint32_t i = 0; i < cells->rows; i++)
        scales->rows[i] = top;
    bh_fit_columns(lines, cells, scales);
    bh_fit_rows(lines, cells, scales);
    if (bh_sum_of_scales(lines, cells, scales) >= with_rows_first)
        bh_fit_rows_first(lines, cells, scales);
}

BH_TOGETHER void bh_load_scaled(const bh_cells_t *cells, const bh_operand_t *matrix,
                                const bh_scales_t *scales)
{
    const float *columns = scales->columns;
    bh_cells_load(cells, matrix);
    for (uint32_t i = 0; i < cells->rows; i++) {
        float *row = bh_cell(cells, i, 0);
        const float field = scales->rows[i];
        for (uint32_t j = 0; j < cells->columns; j++)
            row[j] *= bh_scale_for(field + columns[j]);
    }
}
