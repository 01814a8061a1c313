/* Proximity-Matrix: every PE has all the points. It centres and scales them for itself, and then
 * fills its own cells, so nothing travels. */
#include <bh_matrix.h>

enum { POINTS, H };
enum { NOT_FINITE = 1 };

/* exp(-x) for x >= 0, to about a unit in the last place. The library's is full of branches. */
BH_INLINE float decay(float x)
{
    static const float series[] = {1 / 720.0F, 1 / 120.0F, 1 / 24.0F, 1 / 6.0F, 0.5F, 1, 1};
    x = bh_lesser(x, 80);
    const int32_t halvings = bh_round(x * (float)M_LOG2E);
    const float rest = (float)halvings * (float)M_LN2 - x;
    float sum = 0;
    BH_UNROLLED (i, 7)
        sum = sum * rest + series[i];
    return sum * bh_float_of((uint32_t)(127 - halvings) << 23);
}

/* Brings the coordinates to at most 2, so that no square overflows or vanishes. */
static void bound(float *coordinates, uint32_t count)
{
    float largest = 0x1p-126F;
    BH_EACH(i, count, largest = bh_greater(largest, fabsf(coordinates[i])));
    const float power = bh_float_of(bh_bits_of(largest) >> 23 << 23);
    BH_EACH(i, count, coordinates[i] /= power);
}

static void centre(const bh_cells_t *points)
{
    for (uint32_t axis = 0; axis < points->columns; axis++) {
        float sum = 0;
        for (uint32_t i = 0; i < points->rows; i++)
            sum += *bh_cell(points, i, axis);
        const float mean = sum / (float)points->rows;
        for (uint32_t i = 0; i < points->rows; i++)
            *bh_cell(points, i, axis) -= mean;
    }
}

/* 1 / (2 sigma^2). If all the points coincide any width will do. */
static float falloff_of(const bh_cells_t *points)
{
    float squares = 0;
    BH_EACH(i, points->rows * points->columns, squares += points->first[i] * points->first[i]);
    return (float)points->rows / bh_greater(2 * squares, 0x1p-100F);
}

/* A difference and its negative have one square, so H is symmetric to the bit. */
BH_TOGETHER void fill_column(const bh_cells_t *cells, const float *const *row_points,
                             const float *point, uint32_t dimensions, float falloff)
{
    for (uint32_t i = 0; i < cells->rows; i++) {
        float square = 0;
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            const float difference = row_points[i][axis] - point[axis];
            square += difference * difference;
        }
        *bh_cell(cells, i, 0) = decay(square * falloff);
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[POINTS], *output = &arguments->operands[H];
    const uint32_t coordinates = input->rows * input->columns;
    uint32_t *unused = (uint32_t *)arguments->scratch;
    const bh_cells_t points = {bh_take_words(&unused, coordinates), input->rows, input->columns,
                               input->columns};
    bh_cells_load(&points, input);
    if (!bh_all_finite(&points))
        return NOT_FINITE;
    bound(points.first, coordinates);
    centre(&points);
    const float falloff = falloff_of(&points);

    const bh_part_t part = bh_my_part(output);
    const bh_cells_t cells = bh_my_cells(output, &part);
    const float **row_points = bh_take_words(&unused, output->block_rows);
    for (uint32_t i = 0; i < cells.rows; i++)
        row_points[i] = bh_cell(&points, bh_axis_global(&part.rows, i), 0);
    for (uint32_t j = 0; j < cells.columns; j++) {
        const bh_cells_t column = bh_cells_from(&cells, 0, j);
        fill_column(&column, row_points, bh_cell(&points, bh_axis_global(&part.columns, j), 0),
                    points.columns, falloff);
    }
    return 0;
}
