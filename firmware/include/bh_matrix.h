/* What kernels on distributed matrices share within one PE: carving up the scratch, a working copy
 * of its part as floats, and the update of rank one. */
#pragma once
#include <math.h>

#include "bh_associative.h"
#include "bh_grid.h"

/* One instruction each. The library's fmaxf and fminf first look for signalling NaNs. */
BH_INLINE float bh_greater(float a, float b)
{
    __asm__("fmax.s %0, %1, %2" : "=f"(a) : "f"(a), "f"(b));
    return a;
}

BH_INLINE float bh_lesser(float a, float b)
{
    __asm__("fmin.s %0, %1, %2" : "=f"(a) : "f"(a), "f"(b));
    return a;
}

/* Takes `words` from the scratch. Sizes that are the same on every PE give the same addresses. */
BH_INLINE void *bh_take_words(uint32_t **unused, uint32_t words)
{
    *unused += words;
    return *unused - words;
}

/* The two lines that cross at this PE. */
typedef struct {
    bh_grid_line_t row, column;
} bh_lines_t;

/* For sums and maxima of up to `longest` elements. Takes
 * 5 * (grid rows + grid columns) + 6 * longest words. */
BH_INLINE bh_lines_t bh_take_lines(uint32_t **unused, const bh_arguments_t *arguments,
                                   const bh_operand_t *matrix, uint32_t longest)
{
    uint32_t *row = bh_take_words(unused, BH_LINE_WORDS(matrix->grid_columns, longest));
    uint32_t *column = bh_take_words(unused, BH_LINE_WORDS(matrix->grid_rows, longest));
    return (bh_lines_t){bh_grid_row(arguments, matrix, row),
                        bh_grid_column(arguments, matrix, column)};
}

/* The sum of every PE's elements, on every PE. */
BH_TOGETHER void bh_grid_sum(const bh_lines_t *lines, float *values, uint32_t count)
{
    bh_line_sum(&lines->row, values, count);
    bh_line_sum(&lines->column, values, count);
}

/* Floats in this PE's memory. */
typedef struct {
    float *first;
    uint32_t rows, columns;
    uint32_t stride; /* Floats from one row to the next. */
} bh_cells_t;

BH_INLINE float *bh_cell(const bh_cells_t *cells, uint32_t row, uint32_t column)
{
    return cells->first + row * cells->stride + column;
}

/* Those from that row and column on. */
BH_INLINE bh_cells_t bh_cells_from(const bh_cells_t *cells, uint32_t row, uint32_t column)
{
    return (bh_cells_t){bh_cell(cells, row, column), cells->rows - row, cells->columns - column,
                        cells->stride};
}

/* This PE's part of a distributed matrix of float32, where it lies. */
BH_INLINE bh_cells_t bh_my_cells(const bh_operand_t *matrix, const bh_part_t *part)
{
    return (bh_cells_t){bh_row(matrix, 0), part->rows.count, part->columns.count,
                        matrix->pitch / sizeof(float)};
}

/* Fills `cells` from the first rows and columns that this PE holds of an array of any real type. */
BH_TOGETHER void bh_cells_load(const bh_cells_t *cells, const bh_operand_t *matrix)
{
    for (uint32_t i = 0; i < cells->rows; i++)
        bh_convert_part(bh_cell(cells, i, 0), BH_ELEMENT_FLOAT32, matrix, i, 0, cells->columns);
}

/* Whether no PE has a NaN or an infinity. Every PE must call it. */
BH_TOGETHER bool bh_all_finite(const bh_cells_t *cells)
{
    float zero = 0; /* Unless one of the products is no number. */
    for (uint32_t i = 0; i < cells->rows; i++) {
        const float *row = bh_cell(cells, i, 0);
        BH_EACH(j, cells->columns, zero += 0 * row[j]);
    }
    return !bh_any(zero != 0);
}

/* Its part of `right` stays in registers, so that a cell costs a load, a multiply-add and a store.
 */
BH_INLINE void bh_subtract_strip(const bh_cells_t *cells, const float *left, const float *right,
                                 uint32_t first, int32_t width)
{
    float kept[8];
    BH_UNROLLED (j, width)
        kept[j] = right[first + j];
    const uint32_t stride = cells->stride;
    float *row = cells->first + first;
    for (const float *end = left + cells->rows; left != end; left++, row += stride) {
        const float factor = *left;
        BH_UNROLLED (j, width)
            row[j] -= factor * kept[j];
    }
}

/* Subtracts left[i] * right[j] from each cell (i, j). */
BH_TOGETHER void bh_subtract_outer(bh_cells_t cells, const float *left, const float *right)
{
    uint32_t first = 0;
    for (; first + 8 <= cells.columns; first += 8)
        bh_subtract_strip(&cells, left, right, first, 8);
    if (cells.columns & 4)
        bh_subtract_strip(&cells, left, right, first, 4);
    if (cells.columns & 2)
        bh_subtract_strip(&cells, left, right, cells.columns & ~3U, 2);
    if (cells.columns & 1)
        bh_subtract_strip(&cells, left, right, cells.columns - 1, 1);
}

/* Gives every PE the elements of a matrix's column that lie in its grid row. `cells` is this PE's
 * part, which is dealt like `columns`. Every PE must call it. */
BH_TOGETHER void bh_column_for_rows(const bh_lines_t *lines, const bh_axis_t *columns,
                                    const bh_cells_t *cells, uint32_t column, float *to)
{
    const bh_home_t home = bh_axis_home(columns, column);
    bh_barrier();
    bh_line_broadcast(&lines->row, home.place, to, bh_cell(cells, 0, home.local),
                      cells->stride * sizeof(float), cells->rows);
}

/* Turns a vector that is dealt like `rows`, and that all of a grid row hold, into one that is dealt
 * like `columns`. `whole` has room for all of it. Every PE must call it. */
BH_TOGETHER void bh_turn_vector(const bh_lines_t *lines, const bh_axis_t *rows, const float *from,
                                const bh_axis_t *columns, float *to, float *whole)
{
    bh_barrier();
    bh_line_collect(&lines->column, rows, 0, whole, from, sizeof(float));
    for (uint32_t j = 0; j < columns->count; j++)
        to[j] = whole[bh_axis_global(columns, j)];
}
