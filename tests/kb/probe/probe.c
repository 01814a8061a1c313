/* Uses every call of bh_grid.h, one straight after another. */
#include <bh_grid.h>

enum { X, OWNER, INDEX, JOINED, CROSSED, COLUMN, LARGEST };

static const bh_operand_t *operands;
static bh_part_t part;
static bh_grid_line_t row, column;
static float *of_rows, *of_columns; /* A number for each that this PE holds. */

#define CELL(type, operand) ((type *)bh_row(&operands[operand], i))[j]
#define FOR_EACH_CELL                                                                              \
    for (uint32_t i = 0; i < part.rows.count; i++)                                                 \
        for (uint32_t j = 0; j < part.columns.count; j++)

/* The sum of a cell's row, less the maximum of its column. */
static void join(void)
{
    bh_clear_words(of_rows, part.rows.count);
    bh_clear_words(of_columns, part.columns.count);
    FOR_EACH_CELL
    {
        of_rows[i] += CELL(float, X);
        of_columns[j] = CELL(float, X) > of_columns[j] ? CELL(float, X) : of_columns[j];
    }
    bh_line_sum(&row, of_rows, part.rows.count);
    bh_line_maximum(&column, of_columns, part.columns.count);
    FOR_EACH_CELL
    CELL(float, JOINED) = of_rows[i] - of_columns[j];
}

/* A cell's row at the middle column, less its column at the middle row; and the middle column from
 * a third of the way down. */
static void cross(void)
{
    const bh_operand_t *x = &operands[X];
    const bh_home_t across = bh_axis_home(&part.columns, x->columns / 2);
    const bh_home_t down = bh_axis_home(&part.rows, x->rows / 2);
    bh_clear_words(bh_row(&operands[COLUMN], 0), x->rows);
    bh_barrier();
    bh_line_broadcast(&row, across.place, of_rows, (float *)bh_row(x, 0) + across.local, x->pitch,
                      part.rows.count);
    bh_line_broadcast(&column, down.place, of_columns, bh_row(x, down.local), 4,
                      part.columns.count);
    bh_line_collect(&column, &part.rows, x->rows / 3, bh_row(&operands[COLUMN], 0), of_rows, 4);
    FOR_EACH_CELL
    CELL(float, CROSSED) = of_rows[i] - of_columns[j];
}

int bh_kernel(const bh_arguments_t *arguments)
{
    operands = arguments->operands;
    const bh_operand_t *x = &operands[X];
    part = bh_my_part(x);
    of_rows = (float *)arguments->scratch;
    of_columns = of_rows + x->block_rows;
    uint32_t *words = (uint32_t *)(of_columns + x->block_columns);
    row = bh_grid_row(arguments, x, words);
    column = bh_grid_column(arguments, x, words + BH_LINE_WORDS(x->grid_columns, x->block_rows));

    bh_indexed_t largest = {0, UINT32_MAX};
    FOR_EACH_CELL
    {
        const uint32_t down = bh_axis_global(&part.rows, i);
        if (!bh_axis_holds(&part.rows, down) || bh_axis_below(&part.rows, down) != i)
            return 1;
        CELL(uint32_t, OWNER) = bh_rank();
        CELL(uint32_t, INDEX) = down * x->columns + bh_axis_global(&part.columns, j);
        if (CELL(float, X) > largest.value)
            largest = (bh_indexed_t){CELL(float, X), CELL(uint32_t, INDEX)};
    }
    largest = bh_line_largest(&column, bh_line_largest(&row, largest));
    *(uint32_t *)bh_row(&operands[LARGEST], 0) = largest.index;
    join();
    cross();
    return 0;
}
