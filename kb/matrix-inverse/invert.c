/* Matrix-Inverse: the solver's right-hand sides are the identity's columns. */
#include <bh_solver.h>

enum { A, INVERSE };

BH_TOGETHER void fill_with_identity(const bh_cells_t *cells, const bh_part_t *part)
{
    for (uint32_t i = 0; i < cells->rows; i++) {
        const uint32_t row = bh_axis_global(&part->rows, i);
        bh_clear_words(bh_cell(cells, i, 0), cells->columns);
        if (bh_axis_holds(&part->columns, row))
            *bh_cell(cells, i, bh_axis_below(&part->columns, row)) = 1;
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    bh_solver_t solver;
    bh_solver_begin(&solver, arguments, &arrays[A], &arrays[INVERSE]);
    fill_with_identity(&solver.sides, &solver.system.part);
    return bh_solve(&solver, &arrays[A], &arrays[INVERSE]);
}
