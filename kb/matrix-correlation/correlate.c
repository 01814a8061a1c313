/* Matrix-Correlation: gives the rows of A and B the length 1, and then adds up the outer products
 * of their columns. */
#include <bh_matrix.h>

enum { A, B, C };
enum { NOT_FINITE = 1 };

typedef struct {
    bh_part_t part;
    bh_cells_t cells;
    float *column; /* An element for each of this PE's rows. */
} factor_t;

static factor_t load_factor(uint32_t **unused, const bh_operand_t *matrix)
{
    factor_t factor = {.part = bh_my_part(matrix)};
    factor.cells =
        (bh_cells_t){bh_take_words(unused, matrix->block_rows * matrix->block_columns),
                     factor.part.rows.count, factor.part.columns.count, matrix->block_columns};
    factor.column = bh_take_words(unused, matrix->block_rows);
    bh_cells_load(&factor.cells, matrix);
    return factor;
}

/* Dividing by the largest element first keeps the squares within float32. Zero rows stay zero. */
BH_TOGETHER void normalise_rows(const bh_lines_t *lines, const factor_t *factor)
{
    const bh_cells_t *cells = &factor->cells;
    float *sizes = factor->column;
    for (uint32_t i = 0; i < cells->rows; i++) {
        const float *row = bh_cell(cells, i, 0);
        float largest = 0x1p-149F;
        BH_EACH(j, cells->columns, largest = bh_greater(largest, fabsf(row[j])));
        sizes[i] = largest;
    }
    bh_line_maximum(&lines->row, sizes, cells->rows);
    for (uint32_t i = 0; i < cells->rows; i++) {
        float *row = bh_cell(cells, i, 0), squares = 0;
        const float largest = sizes[i];
        BH_EACH(j, cells->columns, row[j] /= largest, squares += row[j] * row[j]);
        sizes[i] = squares;
    }
    bh_line_sum(&lines->row, sizes, cells->rows);
    for (uint32_t i = 0; i < cells->rows; i++) {
        float *row = bh_cell(cells, i, 0);
        const float scale = 1 / sqrtf(bh_greater(sizes[i], 1));
        BH_EACH(j, cells->columns, row[j] *= scale);
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    uint32_t *unused = (uint32_t *)arguments->scratch;
    const bh_lines_t lines = bh_take_lines(&unused, arguments, &arrays[C],
                                           bh_max(arrays[A].block_rows, arrays[B].block_rows));
    const factor_t a = load_factor(&unused, &arrays[A]), b = load_factor(&unused, &arrays[B]);
    float *across = bh_take_words(&unused, arrays[C].block_columns);
    float *whole = bh_take_words(&unused, arrays[C].columns);
    if (!bh_all_finite(&a.cells) || !bh_all_finite(&b.cells))
        return NOT_FINITE;
    normalise_rows(&lines, &a);
    normalise_rows(&lines, &b);

    const bh_part_t part = bh_my_part(&arrays[C]);
    const bh_cells_t sums = bh_my_cells(&arrays[C], &part);
    bh_clear_words(sums.first, sums.rows * sums.stride);
    for (uint32_t term = 0; term < arrays[A].columns; term++) {
        bh_column_for_rows(&lines, &a.part.columns, &a.cells, term, a.column);
        bh_column_for_rows(&lines, &b.part.columns, &b.cells, term, b.column);
        bh_turn_vector(&lines, &b.part.rows, b.column, &part.columns, across, whole);
        BH_EACH(j, sums.columns, across[j] = -across[j]);
        bh_subtract_outer(sums, a.column, across);
    }
    return 0;
}
