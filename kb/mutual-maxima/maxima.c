/* Mutual-Maxima: finds where each row's and each column's maximum first stands, along the lines of
 * the grid. A row keeps its choice if that column chose it too. */
#include <bh_matrix.h>

enum { C, PAIRS };
enum { NOT_FINITE = 1 };

/* This PE's cells as a number of runs: its rows, or its columns. */
typedef struct {
    const float *first;
    uint32_t count, step; /* Of the runs. */
    const bh_axis_t *along;
    uint32_t step_along;
    const bh_grid_line_t *line; /* The PEs that have the rest of them. */
} runs_t;

/* The global index of the first of a run's cells that equals `value`. Floats hold indexes exactly,
 * and the line's maximum of their negatives is the lowest. */
BH_INLINE float negated_index(const runs_t *runs, const float *run, float value)
{
    for (uint32_t i = 0; i < runs->along->count; i++)
        if (run[i * runs->step_along] == value)
            return -(float)bh_axis_global(runs->along, i);
    return -INFINITY;
}

/* Leaves each run's choice, negated, in `choices`. */
BH_TOGETHER void choose(const runs_t *runs, float *choices)
{
    for (uint32_t run = 0; run < runs->count; run++) {
        const float *cells = runs->first + run * runs->step;
        float most = -INFINITY;
        BH_EACH(i, runs->along->count, most = bh_greater(most, cells[i * runs->step_along]));
        choices[run] = most;
    }
    bh_line_maximum(runs->line, choices, runs->count);
    for (uint32_t run = 0; run < runs->count; run++)
        choices[run] = negated_index(runs, runs->first + run * runs->step, choices[run]);
    bh_line_maximum(runs->line, choices, runs->count);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *matrix = &arguments->operands[C];
    uint32_t *unused = (uint32_t *)arguments->scratch;
    const bh_lines_t lines = bh_take_lines(&unused, arguments, matrix,
                                           bh_max(matrix->block_rows, matrix->block_columns));
    float *of_rows = bh_take_words(&unused, matrix->block_rows);
    float *of_columns = bh_take_words(&unused, matrix->block_columns);
    float *of_all_columns = bh_take_words(&unused, matrix->columns);
    int32_t *mine = bh_take_words(&unused, matrix->block_rows);
    const bh_part_t part = bh_my_part(matrix);
    const bh_cells_t cells = bh_my_cells(matrix, &part);
    if (!bh_all_finite(&cells))
        return NOT_FINITE;

    choose(&(runs_t){cells.first, cells.rows, cells.stride, &part.columns, 1, &lines.row}, of_rows);
    choose(&(runs_t){cells.first, cells.columns, 1, &part.rows, cells.stride, &lines.column},
           of_columns);
    bh_line_collect(&lines.row, &part.columns, 0, of_all_columns, of_columns, sizeof(float));
    for (uint32_t i = 0; i < cells.rows; i++) {
        const int32_t column = (int32_t)-of_rows[i];
        const bool mutual = (uint32_t)-of_all_columns[column] == bh_axis_global(&part.rows, i);
        mine[i] = bh_select(mutual, column, -1);
    }
    bh_line_collect(&lines.column, &part.rows, 0, bh_row(&arguments->operands[PAIRS], 0), mine,
                    sizeof *mine);
    return 0;
}
