#include "host/monitor/bh_dealt_transfers.h"

#include "firmware/include/bh_distribution.h"

/* A transfer has one stride, and a part has up to three: from row to row, from one round of rows
 * to the next, and from one round of columns to the next. Each of these lets it take one. */
typedef enum { ALONG_ROWS, ALONG_ROW_ROUNDS, ALONG_COLUMN_ROUNDS, STRIDES } stride_t;

typedef struct {
    bh_transfers_t *list;
    bh_arena_t *arena;
    const bh_operand_t *matrix;
    const bh_system_array_t *array;
    bh_transfer_target_t target;
    bh_part_t part;
    uint32_t first, end; /* The local rows to move. */
    bh_error_t *err;
} mover_t;

/* `count` runs of `cells` cells, and how many cells apart they lie in system memory and how many
 * bytes in the PE. */
typedef struct {
    uint32_t cells, count, system_step, local_pitch;
} runs_t;

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t cell_bytes(const bh_operand_t *matrix)
{
    return matrix->depth * bh_bytes_of(matrix->element);
}

/* For a part that is not empty. */
static uint64_t count_transfers(const bh_part_t *part, stride_t stride)
{
    const bh_axis_t *rows = &part->rows, *columns = &part->columns;
    const uint64_t column_runs = bh_divide_up(columns->count, columns->share);
    if (stride == ALONG_ROWS)
        return column_runs * bh_divide_up(rows->count, rows->share);
    if (stride == ALONG_ROW_ROUNDS)
        return column_runs * smaller(rows->count, rows->share);
    return (uint64_t)rows->count *
           ((columns->count >= columns->share) + (columns->count % columns->share != 0));
}

static stride_t best_stride(const bh_part_t *part)
{
    stride_t best = ALONG_ROWS;
    for (stride_t stride = ALONG_ROW_ROUNDS; stride < STRIDES; stride++)
        if (count_transfers(part, stride) < count_transfers(part, best))
            best = stride;
    return best;
}

/* The runs start at a local row and column. */
static bh_status_t add(const mover_t *mover, uint32_t row, uint32_t column, runs_t runs)
{
    if (!runs.cells || !runs.count)
        return BH_OK;
    const bh_operand_t *matrix = mover->matrix;
    const uint32_t bytes = cell_bytes(matrix);
    const uint32_t cell =
        (bh_axis_global(&mover->part.rows, row) - mover->array->first_row) * matrix->columns +
        bh_axis_global(&mover->part.columns, column);
    bh_transfer_t *transfer = BH_APPEND(mover->arena, mover->list->items, mover->list->count);
    if (!transfer)
        return BH_OUT_OF_MEMORY(mover->err);
    transfer->target = mover->target;
    transfer->system_address = mover->array->address + cell * bytes;
    transfer->system_pitch = runs.system_step * bytes;
    transfer->local.offset = matrix->address - BH_LOCAL_BASE + row * matrix->pitch + column * bytes;
    transfer->local.pitch = runs.count > 1 ? runs.local_pitch : 0;
    transfer->size.row_bytes = runs.cells * bytes;
    transfer->size.rows = runs.count;
    return BH_OK;
}

/* Moves `count` local rows from `row` on, which lie `step` apart, or `global_step` in the matrix.
 */
static bh_status_t add_rows(const mover_t *mover, uint32_t row, uint32_t count, uint32_t step,
                            uint32_t global_step)
{
    const bh_axis_t *columns = &mover->part.columns;
    for (uint32_t column = 0; column < columns->count; column += columns->share)
        BH_TRY(add(mover, row, column,
                   (runs_t){smaller(columns->share, columns->count - column), count,
                            global_step * mover->matrix->columns, step * mover->matrix->pitch}));
    return BH_OK;
}

static bh_status_t add_along_rows(const mover_t *mover)
{
    const uint32_t share = mover->part.rows.share;
    for (uint32_t row = mover->first, count; row < mover->end; row += count) {
        count = smaller(share - row % share, mover->end - row);
        BH_TRY(add_rows(mover, row, count, 1, 1));
    }
    return BH_OK;
}

static bh_status_t add_along_row_rounds(const mover_t *mover)
{
    const bh_axis_t *rows = &mover->part.rows;
    for (uint32_t row = mover->first; row < smaller(mover->first + rows->share, mover->end); row++)
        BH_TRY(add_rows(mover, row, bh_divide_up(mover->end - row, rows->share), rows->share,
                        rows->round));
    return BH_OK;
}

static bh_status_t add_along_column_rounds(const mover_t *mover)
{
    const bh_axis_t *columns = &mover->part.columns;
    const uint32_t rest = columns->count % columns->share;
    const runs_t whole = {columns->share, columns->count / columns->share, columns->round,
                          columns->share * cell_bytes(mover->matrix)};
    for (uint32_t row = mover->first; row < mover->end; row++) {
        BH_TRY(add(mover, row, 0, whole));
        BH_TRY(add(mover, row, columns->count - rest, (runs_t){.cells = rest, .count = 1}));
    }
    return BH_OK;
}

bh_status_t bh_dealt_transfers_add(bh_transfers_t *list, bh_arena_t *arena,
                                   const bh_operand_t *matrix, const bh_system_array_t *array,
                                   bool unload, bh_error_t *err)
{
    static bh_status_t (*const add_along[STRIDES])(const mover_t *) = {
        add_along_rows, add_along_row_rounds, add_along_column_rounds};
    mover_t mover = {.list = list, .arena = arena, .matrix = matrix, .array = array, .err = err};
    mover.target.direction = unload ? BH_DIRECTION_GATHER : BH_DIRECTION_SCATTER;
    for (uint32_t rank = 0; rank < matrix->grid_rows * matrix->grid_columns; rank++) {
        mover.target.rank = rank;
        mover.part = bh_part_of(bh_shape_under(matrix), matrix, rank);
        mover.first = bh_axis_below(&mover.part.rows, array->first_row);
        mover.end = bh_axis_below(&mover.part.rows, array->end_row);
        if (mover.first < mover.end && mover.part.columns.count)
            BH_TRY(add_along[best_stride(&mover.part)](&mover));
    }
    return BH_OK;
}

/* How many places of a band hold anything, given the view of its first. */
static uint32_t count_holders(const bh_axis_t *axis)
{
    return smaller(1U << axis->band_bits, bh_divide_up(axis->length - axis->start, axis->share));
}

/* Each PE's piece of a row takes whole words. */
static double words_in_a_row(const bh_operand_t *matrix)
{
    const uint32_t bytes = cell_bytes(matrix);
    if (bytes % 4 == 0)
        return (double)matrix->columns * bytes / 4;
    const bh_grid_t grid =
        bh_grid_of(bh_shape_under(matrix), matrix->grid_rows, matrix->grid_columns);
    double words = 0;
    for (uint32_t place = 0; place < matrix->grid_columns; place++) {
        const bh_axis_t columns =
            bh_axis_of(&grid.across, matrix->shares + grid.down.bands, matrix->columns, place);
        words += bh_divide_up(columns.count * bytes, 4);
    }
    return words;
}

bh_traffic_t bh_dealt_traffic(const bh_operand_t *matrix)
{
    const bh_shape_t shape = bh_shape_under(matrix);
    bh_traffic_t traffic = {0};
    for (uint32_t level = 0; level < shape.levels; level++) {
        const bh_part_t part = bh_part_of(shape, matrix, level << shape.dimensions);
        if (part.rows.count && part.columns.count)
            traffic.transfers += (double)count_transfers(&part, best_stride(&part)) *
                                 count_holders(&part.rows) * count_holders(&part.columns);
    }
    traffic.words = matrix->rows * words_in_a_row(matrix);
    return traffic;
}
