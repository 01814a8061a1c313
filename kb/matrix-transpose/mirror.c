/* Matrix-Transpose on the mesh: each tile goes to its mirror image across the diagonal, which lies
 * on one PE if the mesh is square, and otherwise on a few.
 *
 * The rank and the address of a cell each have one part that depends on its row and one that
 * depends on its column. So all PEs take the same steps, wherever borders cut their images. */
#include "transpose.h"

#define LINES 64 /* Rows of the output whose parts are worked out together. */

typedef struct {
    unsigned rank;
    uintptr_t address;
} part_t;

BH_INLINE part_t part_of_row(const bh_operand_t *output, uint32_t column_bits, uint32_t row)
{
    const bh_place_t place = {row / output->block_rows, 0};
    return (part_t){bh_mesh_rank(bh_shape(), column_bits, place),
                    element_address(output, row - place.row * output->block_rows, 0)};
}

BH_INLINE part_t part_of_column(uint32_t block_columns, uint32_t column)
{
    const uint32_t block = column / block_columns;
    return (part_t){bh_gray(block), (column - block * block_columns) * sizeof(bh_input_t)};
}

/* Some neighbouring columns of this PE's tile, which become rows of the output. */
typedef struct {
    const part_t *lines, *end;
    uintptr_t corner;
    uint32_t pitch;
    uint32_t first_row;     /* Of the tile. */
    uint32_t block_columns; /* Of the output. */
} band_t;

/* Sends `runs` times `length` rows of the band, from `row`. No border cuts a run. */
BH_INLINE void put_runs(const band_t band, uint32_t row, int32_t runs, int32_t length)
{
    part_t columns[BH_GROUP];
    BH_UNROLLED (i, runs)
        columns[i] = part_of_column(band.block_columns, band.first_row + row + i * length);
    uintptr_t from = band.corner + row * band.pitch;
    const part_t *line = band.lines;
    do {
        const part_t start = *line;
        BH_UNROLLED (i, runs)
            put_column(start.rank | columns[i].rank, start.address + columns[i].address,
                       from + i * length * band.pitch, band.pitch, length, length > 1);
        from += sizeof(bh_input_t);
    } while (++line != band.end);
}

BH_TOGETHER void put_band(const band_t band, uint32_t rows, bool aligned)
{
    if (aligned)
        BH_IN_GROUPS(row, count, rows, put_runs(band, row, 1, count));
    else
        BH_IN_GROUPS(row, count, rows, put_runs(band, row, count, 1));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[X], output = arguments->operands[Y];
    const bh_block_t tile = bh_my_block(input);
    const uint32_t column_bits = bh_log2(output.grid_columns);
    const bool aligned = (input->block_rows | output.block_columns) % BH_GROUP == 0;
    part_t *lines = (part_t *)arguments->scratch;
    prepare_to_receive(&output);
    for (uint32_t first = 0; first < tile.columns; first += LINES) {
        const uint32_t count = bh_min(LINES, tile.columns - first);
        for (uint32_t i = 0; i < count; i++)
            lines[i] = part_of_row(&output, column_bits, tile.first_column + first + i);
        const band_t band = {lines,        lines + count,  element_address(input, 0, first),
                             input->pitch, tile.first_row, output.block_columns};
        put_band(band, tile.rows, aligned);
    }
    return 0;
}
