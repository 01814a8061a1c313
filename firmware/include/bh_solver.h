/* Solves A X = B on distributed matrices, or finds that float32 cannot. Every PE of the partition
 * makes the same calls.
 *
 * The rows and columns of A are first scaled by powers of two, which rounds nothing. B rides along
 * in the elimination, and so does a made-up right-hand side, the probe, of which every grid column
 * has a copy. Its solution y shows whether A is singular. Rounding hides that from the pivots, and
 * a condition number in a norm would refuse matrices that are only badly scaled. */
#pragma once
#include "bh_elimination.h"
#include "bh_scaling.h"

/* The keys of `failures`. */
enum { BH_A_NOT_FINITE = 1, BH_SINGULAR, BH_SOLUTION_OVERFLOWS, BH_B_NOT_FINITE };

typedef struct {
    bh_elimination_t system;
    bh_cells_t sides; /* This PE's part of B, among the system's cells, after the probe. */
    bh_scales_t scales;
    float *y, *weights; /* Whole vectors. */
} bh_solver_t;

/* Between 1 and 2, or -1 and -2, and without a pattern that a null vector could share. */
BH_INLINE float bh_probe_element(uint32_t index)
{
    uint32_t hash = (index + 1) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x85EBCA77U;
    return bh_float_of(((hash ^ hash >> 13) & 0x807FFFFFU) | bh_bits_of(1));
}

/* B's rows are scaled like A's. If that makes all of B small, it also gets a scale like a column's,
 * or it might vanish although X does not. */
BH_TOGETHER float bh_scale_of_sides(const bh_solver_t *solver)
{
    float scale = -252;
    for (uint32_t i = 0; i < solver->sides.rows; i++) {
        const float *row = bh_cell(&solver->sides, i, 0);
        float largest = 0;
        for (uint32_t j = 0; j < solver->sides.columns; j++)
            largest = bh_greater(largest, fabsf(row[j]));
        scale = bh_greater(scale, bh_exponent_field(largest) - solver->scales.rows[i]);
    }
    return bh_lesser(bh_maximum(true, scale, NULL), 0);
}

/* Scales B, and writes the probe. */
BH_TOGETHER void bh_prepare_sides(const bh_solver_t *solver, float scale_of_sides)
{
    for (uint32_t i = 0; i < solver->sides.rows; i++) {
        float *row = bh_cell(&solver->sides, i, 0);
        const float scale = bh_scale_for(solver->scales.rows[i] + scale_of_sides);
        for (uint32_t j = 0; j < solver->sides.columns; j++)
            row[j] *= scale;
        row[-1] = bh_probe_element(bh_axis_global(&solver->system.part.rows, i));
    }
}

/* Finds row `step` of the solutions, and takes it out of the rows above. */
BH_TOGETHER void bh_substitute_row(const bh_solver_t *solver, uint32_t step)
{
    const bh_elimination_t *system = &solver->system;
    const bh_part_t *part = &system->part;
    const bh_home_t row = bh_axis_home(&part->rows, step);
    const bool holds_row = row.place == part->rows.place;
    bh_cells_t above = bh_cells_from(&system->cells, 0, part->columns.count);
    above.rows = bh_axis_below(&part->rows, step);

    bh_cells_t upper = system->cells;
    upper.rows = above.rows + holds_row;
    bh_column_for_rows(&system->lines, &part->columns, &upper, step, system->column);
    float *solutions = bh_cell(&above, row.local, 0);
    if (holds_row) {
        const float pivot = system->column[row.local];
        for (uint32_t j = 0; j < above.columns; j++)
            solutions[j] /= pivot;
    }
    bh_line_broadcast(&system->lines.column, row.place, system->row, solutions, sizeof(float),
                      above.columns);
    solver->y[step] = system->row[0];
    bh_subtract_outer(above, system->column, system->row);
}

/* Finds element `step` of a solution with U or L transposed. `system->column` has this PE's rows of
 * the right-hand side, which turns into the solution. */
BH_TOGETHER float bh_substitute_transposed(const bh_elimination_t *system, uint32_t step,
                                           bool upper)
{
    const bh_part_t *part = &system->part;
    const bh_home_t row = bh_axis_home(&part->rows, step);
    const bh_home_t column = bh_axis_home(&part->columns, step);
    const bool holds_row = row.place == part->rows.place;
    const bool holds_column = column.place == part->columns.place;
    float *vector = system->column, sum = 0;
    if (holds_column) {
        const uint32_t above = bh_axis_below(&part->rows, step);
        const uint32_t end = upper ? above : part->rows.count;
        for (uint32_t i = upper ? 0 : above + holds_row; i < end; i++)
            sum -= *bh_cell(&system->cells, i, column.local) * vector[i];
    }
    bh_line_sum(&system->lines.column, &sum, holds_column);
    float element = 0;
    if (holds_row && holds_column)
        element = (vector[row.local] + sum) /
                  (upper ? *bh_cell(&system->cells, row.local, column.local) : 1);
    element = bh_float_of(bh_global_or(bh_bits_of(element)));
    if (holds_row)
        vector[row.local] = element;
    return element;
}

/* Solves w A = sign(y) with the factors. w says how much each equation moves y's 1-norm. */
BH_TOGETHER void bh_weigh_equations(const bh_solver_t *solver)
{
    const bh_elimination_t *system = &solver->system;
    const bh_axis_t *rows = &system->part.rows;
    for (uint32_t i = 0; i < rows->count; i++)
        system->column[i] = copysignf(1, solver->y[bh_axis_global(rows, i)]);
    for (uint32_t step = 0; step < rows->length; step++)
        bh_substitute_transposed(system, step, true);
    for (uint32_t step = rows->length; step--;)
        solver->weights[system->order[step]] = bh_substitute_transposed(system, step, false);
}

/* w A y should be y's 1-norm. It differs by what the elimination's rounding did to y, and rounding
 * A's elements can move it by 2^-24 |w| |A| |y|. If the two reach half of the norm, y has no
 * correct digit. For a singular A they reach all of it, since w A y is then next to nothing.
 * The cells must hold the scaled A again. */
BH_TOGETHER bool bh_probe_is_solved(const bh_solver_t *solver)
{
    const bh_elimination_t *system = &solver->system;
    const bh_part_t *part = &system->part;
    float *my_y = system->row, sums[2] = {0, 0}, norm = 0;
    for (uint32_t j = 0; j < part->columns.count; j++)
        my_y[j] = solver->y[bh_axis_global(&part->columns, j)];
    for (uint32_t i = 0; i < part->rows.count; i++) {
        const float *row = bh_cell(&system->cells, i, 0);
        const float weight = solver->weights[bh_axis_global(&part->rows, i)];
        float product = 0, bound = 0;
        for (uint32_t j = 0; j < part->columns.count; j++) {
            product += row[j] * my_y[j];
            bound += fabsf(row[j] * my_y[j]);
        }
        sums[0] += weight * product;
        sums[1] += fabsf(weight) * bound;
    }
    bh_grid_sum(&system->lines, sums, 2);
    for (uint32_t i = 0; i < part->rows.length; i++)
        norm += fabsf(solver->y[i]);
    return fabsf(sums[0] - norm) + 0x1p-24F * sums[1] < norm / 2;
}

/* Undoes the scaling of B, and of A's columns, which are X's rows. */
BH_TOGETHER void bh_write_solutions(const bh_solver_t *solver, float scale_of_sides,
                                    const bh_cells_t *x)
{
    const bh_elimination_t *system = &solver->system;
    float *exponents = solver->weights;
    bh_barrier();
    bh_line_collect(&system->lines.row, &system->part.columns, 0, exponents, solver->scales.columns,
                    sizeof(float));
    for (uint32_t i = 0; i < x->rows; i++) {
        /* The whole factor may be beyond float32. */
        const float power = scale_of_sides - exponents[bh_axis_global(&system->part.rows, i)];
        const float half = (float)((int32_t)power / 2);
        const float first = bh_scale_for(128 - half), second = bh_scale_for(128 - power + half);
        const float *from = bh_cell(&solver->sides, i, 0);
        float *to = bh_cell(x, i, 0);
        for (uint32_t j = 0; j < x->columns; j++)
            to[j] = from[j] * first * second;
    }
}

/* Divides up the scratch, of which kb/solve/primitive.yaml gives the size. X has B's shape. The
 * caller then fills `solver->sides`. */
BH_INLINE void bh_solver_begin(bh_solver_t *solver, const bh_arguments_t *arguments,
                               const bh_operand_t *a, const bh_operand_t *x)
{
    bh_elimination_t *system = &solver->system;
    uint32_t *unused = (uint32_t *)arguments->scratch;
    system->lines = bh_take_lines(&unused, arguments, a, a->block_rows + a->block_columns);
    bh_elimination_begin(system, &unused, a, 1 + bh_my_part(x).columns.count, 1 + x->block_columns);
    system->order = bh_take_words(&unused, a->rows);
    solver->sides = bh_cells_from(&system->cells, 0, system->part.columns.count + 1);
    solver->scales.rows = bh_take_words(&unused, a->block_rows);
    solver->scales.columns = bh_take_words(&unused, a->block_columns);
    solver->y = bh_take_words(&unused, a->rows);
    solver->weights = bh_take_words(&unused, a->rows);
}

/* Returns the kernel's status. */
BH_INLINE int bh_solve(const bh_solver_t *solver, const bh_operand_t *a, const bh_operand_t *x)
{
    const bh_cells_t own = bh_own_cells(&solver->system);
    bh_cells_load(&own, a);
    if (!bh_all_finite(&own))
        return BH_A_NOT_FINITE;
    if (!bh_all_finite(&solver->sides))
        return BH_B_NOT_FINITE;
    bh_choose_scales(&solver->system.lines, &own, &solver->scales);
    bh_load_scaled(&own, a, &solver->scales);
    const float scale_of_sides = bh_scale_of_sides(solver);
    bh_prepare_sides(solver, scale_of_sides);

    if (!bh_eliminate(&solver->system))
        return BH_SINGULAR;
    for (uint32_t step = a->rows; step--;)
        bh_substitute_row(solver, step);

    bh_weigh_equations(solver);
    bh_load_scaled(&own, a, &solver->scales);
    if (!bh_probe_is_solved(solver))
        return BH_SINGULAR;

    const bh_part_t part = bh_my_part(x);
    const bh_cells_t solutions = bh_my_cells(x, &part);
    bh_write_solutions(solver, scale_of_sides, &solutions);
    return bh_all_finite(&solutions) ? 0 : BH_SOLUTION_OVERFLOWS;
}
