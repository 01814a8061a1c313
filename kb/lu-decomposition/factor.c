/* LU-Decomposition: eliminates in a copy of A, and deals the two triangles out to L and U. */
#include <bh_elimination.h>

enum { A, L, U, ORDER };
enum { NOT_FINITE = 1, OVERFLOWS };

/* L's rows are dealt like A's, but if it is narrower its columns may lie on other PEs. */
BH_TOGETHER void send_lower(const bh_elimination_t *system, const bh_operand_t *lower)
{
    const bh_part_t *part = &system->part, theirs = bh_my_part(lower);
    const uint32_t columns = bh_axis_below(&part->columns, lower->columns);
    for (uint32_t j = 0; j < columns; j++) {
        const uint32_t column = bh_axis_global(&part->columns, j);
        const bh_home_t home = bh_axis_home(&theirs.columns, column);
        const unsigned rank =
            bh_grid_rank(&system->grid, (bh_place_t){part->rows.place, home.place});
        const uint32_t zeros = bh_axis_below(&part->rows, column);
        const uint32_t fixed = zeros + bh_axis_holds(&part->rows, column);
        for (uint32_t i = 0; i < part->rows.count; i++) {
            const float element = i < fixed ? (float)(i == zeros) : *bh_cell(&system->cells, i, j);
            bh_put(rank, (uint32_t *)bh_row(lower, i) + home.local, bh_bits_of(element));
        }
    }
}

/* Likewise U's rows. This clears L's cells, so it comes second. */
BH_TOGETHER void send_upper(const bh_elimination_t *system, const bh_operand_t *upper)
{
    const bh_part_t *part = &system->part, theirs = bh_my_part(upper);
    const uint32_t rows = bh_axis_below(&part->rows, upper->rows);
    for (uint32_t i = 0; i < rows; i++) {
        const uint32_t row = bh_axis_global(&part->rows, i);
        const bh_home_t home = bh_axis_home(&theirs.rows, row);
        float *cells = bh_cell(&system->cells, i, 0);
        bh_clear_words(cells, bh_axis_below(&part->columns, row));
        bh_put_words(bh_row_holder(system, home), bh_row(upper, home.local), cells,
                     part->columns.count);
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    uint32_t *unused = (uint32_t *)arguments->scratch;
    bh_elimination_t system;
    system.lines = bh_take_lines(&unused, arguments, &arrays[A], 0);
    system.order = bh_row(&arrays[ORDER], 0);
    bh_elimination_begin(&system, &unused, &arrays[A], 0, 0);

    bh_cells_load(&system.cells, &arrays[A]);
    if (!bh_all_finite(&system.cells))
        return NOT_FINITE;
    bh_eliminate(&system);
    if (!bh_all_finite(&system.cells))
        return OVERFLOWS;
    send_lower(&system, &arrays[L]);
    send_upper(&system, &arrays[U]);
    bh_barrier();
    return 0;
}
