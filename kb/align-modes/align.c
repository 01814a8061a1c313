/* Align-Modes: an eigenvector's sign is arbitrary, and bending a shape mixes modes whose
 * eigenvalues are close. So the signs are found first, and pair each point of the first shape with
 * its nearest. Then each of the first shape's modes is fitted, over those pairs, by a mixture of
 * the second's. */
#include "signs.h"

enum { A_VALUES, A_VECTORS, B_VALUES, B_VECTORS, F, G };
enum { NO_EIGENSYSTEM = 1 };

/* Copies the last columns of the vectors, backwards, into the rows of `to`, at an RMS of 1. */
BH_TOGETHER void gather_modes(const bh_lines_t *lines, const bh_operand_t *vectors,
                              const bh_cells_t *to)
{
    const bh_part_t part = bh_my_part(vectors);
    const bh_cells_t cells = bh_my_cells(vectors, &part);
    const float scale = sqrtf((float)vectors->rows);
    for (uint32_t mode = 0; mode < to->rows; mode++) {
        float *row = bh_cell(to, mode, 0);
        bh_column_for_rows(lines, &part.columns, &cells, vectors->columns - 1 - mode, row);
        for (uint32_t i = 0; i < cells.rows; i++)
            row[i] *= scale;
    }
}

/* The mean over both shapes. Returns whether the values are as Eigen gives them for a matrix with
 * a positive eigenvalue. */
static bool measure_strengths(const modes_t *modes, const bh_operand_t *arrays)
{
    bool fit = true;
    bh_clear_words(modes->strengths, modes->count);
    for (const bh_operand_t *values = arrays; values <= arrays + B_VALUES; values += 2) {
        const float *largest = (float *)bh_row(values, 0) + values->columns - 1;
        for (int32_t mode = 0; mode < (int32_t)modes->count; mode++) {
            const float share = largest[-mode] / *largest;
            fit &= *largest > 0 && share <= 1;
            modes->strengths[mode] += bh_greater(share, 0) / 2;
        }
    }
    for (uint32_t mode = 0; mode < modes->count; mode++)
        modes->weights[mode] = weight_of(modes->strengths[mode], SEARCH_DAMPING);
    return fit;
}

/* Sums, over the pairs, each mode of the first shape (a row of the mixture) times each mode of the
 * second. Modes are orthogonal, so up to a row's scale that is the fit of least squares. */
BH_TOGETHER void fit_mixture(const search_t *search, const bh_cells_t *mixture)
{
    const modes_t *modes = search->modes;
    const bh_cells_t *distances = &search->distances;
    for (uint32_t i = 0; i < distances->rows; i++) {
        const float *row = bh_cell(distances, i, 0);
        float least = INFINITY;
        for (uint32_t j = 0; j < distances->columns; j++)
            least = bh_lesser(least, row[j]);
        search->nearest[i] = -least;
    }
    bh_line_maximum(&modes->lines.row, search->nearest, distances->rows);

    bh_clear_words(mixture->first, modes->count * modes->count);
    float *own = search->signs, *other = modes->weights; /* The search is done with both. */
    for (uint32_t i = 0; i < distances->rows; i++)
        for (uint32_t j = 0; j < distances->columns; j++) {
            if (*bh_cell(distances, i, j) != -search->nearest[i])
                continue;
            for (uint32_t mode = 0; mode < modes->count; mode++) {
                own[mode] = -*bh_cell(&modes->down, mode, i);
                other[mode] = *bh_cell(&modes->across, mode, j);
            }
            bh_subtract_outer(*mixture, own, other);
        }
    for (uint32_t mode = 0; mode < modes->count; mode++)
        bh_grid_sum(&modes->lines, bh_cell(mixture, mode, 0), modes->count);
}

BH_TOGETHER void write_first(const modes_t *modes, const bh_operand_t *output)
{
    const bh_part_t part = bh_my_part(output);
    const bh_cells_t to = bh_my_cells(output, &part);
    for (uint32_t j = 0; j < to.columns; j++) {
        const uint32_t mode = bh_axis_global(&part.columns, j);
        const float weight = weight_of(modes->strengths[mode], RESULT_DAMPING);
        for (uint32_t i = 0; i < to.rows; i++)
            *bh_cell(&to, i, j) = weight * *bh_cell(&modes->down, mode, i);
    }
}

/* `second` has the second shape's modes at the points of this PE's rows of the output. */
BH_TOGETHER void write_second(const modes_t *modes, const bh_cells_t *mixture,
                              const bh_cells_t *second, const bh_operand_t *output)
{
    const bh_part_t part = bh_my_part(output);
    const bh_cells_t to = bh_my_cells(output, &part);
    for (uint32_t j = 0; j < to.columns; j++) {
        const uint32_t mode = bh_axis_global(&part.columns, j);
        const float *shares = bh_cell(mixture, mode, 0);
        float squares = 0x1p-100F;
        for (uint32_t other = 0; other < modes->count; other++)
            squares += shares[other] * shares[other];
        const float weight = weight_of(modes->strengths[mode], RESULT_DAMPING) / sqrtf(squares);
        for (uint32_t i = 0; i < to.rows; i++) {
            float sum = 0;
            for (uint32_t other = 0; other < modes->count; other++)
                sum += shares[other] * *bh_cell(second, other, i);
            *bh_cell(&to, i, j) = weight * sum;
        }
    }
}

BH_INLINE bh_cells_t take_cells(uint32_t **unused, uint32_t rows, uint32_t most_rows,
                                uint32_t columns, uint32_t most_columns)
{
    return (bh_cells_t){bh_take_words(unused, most_rows * most_columns), rows, columns,
                        most_columns};
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_operand_t *u = &arrays[A_VECTORS], *v = &arrays[B_VECTORS];
    const bh_part_t first = bh_my_part(u), second = bh_my_part(v);
    const uint32_t count = arrays[F].columns, rows = first.rows.count;
    const uint32_t columns = second.columns.count;
    uint32_t *unused = (uint32_t *)arguments->scratch;
    modes_t modes = {.count = count};
    modes.lines = bh_take_lines(&unused, arguments, u, 2 * u->block_rows + count);
    modes.down = take_cells(&unused, count, count, rows, u->block_rows);
    modes.across = take_cells(&unused, count, count, columns, v->block_columns);
    modes.strengths = bh_take_words(&unused, count);
    modes.weights = bh_take_words(&unused, count);
    search_t search = {.modes = &modes};
    search.distances = take_cells(&unused, rows, u->block_rows, columns, v->block_columns);
    search.nearest = bh_take_words(&unused, 2 * u->block_rows);
    search.scaled = bh_take_words(&unused, v->block_columns);
    search.signs = bh_take_words(&unused, count);
    const bh_cells_t mixture = take_cells(&unused, count, count, count, count);
    const bh_cells_t second_down =
        take_cells(&unused, count, count, second.rows.count, v->block_rows);
    float *whole = bh_take_words(&unused, v->rows);

    gather_modes(&modes.lines, u, &modes.down);
    gather_modes(&modes.lines, v, &second_down);
    if (!measure_strengths(&modes, arrays) || !bh_all_finite(&modes.down) ||
        !bh_all_finite(&second_down))
        return NO_EIGENSYSTEM;
    for (uint32_t mode = 0; mode < count; mode++)
        bh_turn_vector(&modes.lines, &second.rows, bh_cell(&second_down, mode, 0), &second.columns,
                       bh_cell(&modes.across, mode, 0), whole);

    find_signs(&search, whole);
    fit_mixture(&search, &mixture);
    write_first(&modes, &arrays[F]);
    write_second(&modes, &mixture, &second_down, &arrays[G]);
    return 0;
}
