/* Solve: the solver's right-hand sides are b's columns. A distributed vector is one column. */
#include <bh_solver.h>

enum { A, B, X };

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    bh_solver_t solver;
    bh_solver_begin(&solver, arguments, &arrays[A], &arrays[X]);
    bh_cells_load(&solver.sides, &arrays[B]);
    return bh_solve(&solver, &arrays[A], &arrays[X]);
}
