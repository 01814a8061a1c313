/* Matrix-Multiply on any grid and distribution, after SUMMA. Each PE keeps its part of C. For one
 * panel of the inner axis after another, those who hold its columns of A send them along their grid
 * rows, and those who hold its rows of B along their grid columns. */
#include "product.h"

/* Terms in a panel. `scratch` in primitive.yaml has this number too. */
enum { PANEL = 16 };

/* A's columns or B's rows: for each term, `length` floats that are `step` apart. */
typedef struct {
    bh_axis_t terms;
    bh_grid_line_t line; /* Along which the terms are dealt. */
    const float *floats;
    uint32_t term_step, step, length;
    float *panel; /* A row of `length` for each term. */
} factor_t;

/* Converts only the PE's own part, which on a slow PE is a fraction of the block. */
static const float *as_floats(const bh_operand_t *input, const bh_part_t *part, uint32_t **scratch)
{
    if (input->element == BH_ELEMENT_FLOAT32)
        return bh_row(input, 0);
    const bh_cells_t cells = {bh_take_words(scratch, input->block_rows * input->block_columns),
                              part->rows.count, part->columns.count, input->block_columns};
    if (cells.columns)
        bh_cells_load(&cells, input);
    return cells.first;
}

BH_TOGETHER void send_panel(const factor_t *factor, uint32_t first, uint32_t end)
{
    const uint32_t last = bh_axis_below(&factor->terms, end), step = factor->step;
    for (uint32_t local = bh_axis_below(&factor->terms, first); local < last; local++) {
        float *to =
            factor->panel + (bh_axis_global(&factor->terms, local) - first) * factor->length;
        const float *from = factor->floats + local * factor->term_step;
        BH_EACH(i, factor->length, to[i] = *from; from += step);
        bh_line_share(&factor->line, to, factor->length);
    }
}

BH_TOGETHER void add_panels(matrix_t c, const factor_t *left, const factor_t *right, int32_t terms)
{
    const int32_t rows = (int32_t)left->length, columns = (int32_t)right->length;
    const matrix_t a = {left->panel, 1}, b = {right->panel, columns};
    BH_IN_GROUPS(
        y, height, rows,
        add_strip(from_cell(c, y, 0), from_cell(a, y, 0), rows, b, height, columns, terms));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *a = &arguments->operands[A], *b = &arguments->operands[B];
    const bh_part_t of_a = bh_my_part(a), of_b = bh_my_part(b);
    uint32_t *scratch = (uint32_t *)arguments->scratch;
    factor_t left = {
        .terms = of_a.columns, .term_step = 1, .step = a->block_columns, .length = of_a.rows.count};
    left.line =
        bh_grid_row(arguments, a, bh_take_words(&scratch, BH_LINE_WORDS(a->grid_columns, 0)));
    left.floats = as_floats(a, &of_a, &scratch);
    left.panel = bh_take_words(&scratch, bh_min(PANEL, a->columns) * a->block_rows);
    factor_t right = {
        .terms = of_b.rows, .term_step = b->block_columns, .step = 1, .length = of_b.columns.count};
    right.line =
        bh_grid_column(arguments, b, bh_take_words(&scratch, BH_LINE_WORDS(b->grid_rows, 0)));
    right.floats = as_floats(b, &of_b, &scratch);
    right.panel = bh_take_words(&scratch, bh_min(PANEL, b->rows) * b->block_columns);

    const matrix_t c = {bh_row(&arguments->operands[C], 0), b->block_columns};
    bh_clear_words(c.first, of_a.rows.count * c.stride);
    for (uint32_t first = 0; first < a->columns; first += PANEL) {
        const uint32_t end = bh_min(first + PANEL, a->columns);
        send_panel(&left, first, end);
        send_panel(&right, first, end);
        bh_barrier();
        add_panels(c, &left, &right, end - first);
        bh_barrier();
    }
    return verdict_on(c, left.length, right.length);
}
