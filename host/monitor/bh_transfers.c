#include "host/monitor/bh_transfers.h"

#include <string.h>

#include "firmware/include/bh_layout.h"
#include "host/monitor/bh_dealt_transfers.h"

typedef struct {
    bh_transfers_t *list;
    bh_arena_t *arena;
    const bh_operand_t *operand;
    const bh_system_array_t *array;
    bh_error_t *err;
} mover_t;

static uint32_t cell_bytes(const bh_operand_t *operand)
{
    return operand->depth * bh_bytes_of(operand->element);
}

static uint32_t row_address(const mover_t *mover, uint32_t row)
{
    const bh_system_array_t *array = mover->array;
    if (array->rows)
        return array->rows[row].store->address + (uint32_t)array->rows[row].offset;
    return array->address +
           (row - array->first_row) * mover->operand->columns * cell_bytes(mover->operand);
}

/* How many of the block's rows lie before `row` of the matrix. */
static uint32_t rows_before(bh_block_t block, uint32_t row)
{
    const uint32_t count =
        row > block.first_row ? bh_divide_up(row - block.first_row, block.row_step) : 0;
    return count < block.rows ? count : block.rows;
}

static bh_status_t move_block(const mover_t *mover, bh_block_t block, bh_transfer_target_t target)
{
    const bh_operand_t *operand = mover->operand;
    const bh_system_array_t *array = mover->array;
    const uint32_t end = rows_before(block, array->end_row);
    for (uint32_t i = rows_before(block, array->first_row), run; i < end; i += run) {
        const uint32_t row = block.first_row + i * block.row_step;
        run = array->rows ? (uint32_t)bh_even_run(&array->rows[row], end - i) : end - i;
        bh_transfer_t *transfer = BH_APPEND(mover->arena, mover->list->items, mover->list->count);
        if (!transfer)
            return BH_OUT_OF_MEMORY(mover->err);
        transfer->target = target;
        transfer->system_address =
            row_address(mover, row) + block.first_column * cell_bytes(operand);
        if (run > 1)
            transfer->system_pitch =
                row_address(mover, row + block.row_step) - row_address(mover, row);
        transfer->local.offset = operand->address - BH_LOCAL_BASE + i * operand->pitch;
        transfer->local.pitch = operand->pitch;
        transfer->size.row_bytes = block.columns * cell_bytes(operand);
        transfer->size.rows = run;
    }
    return BH_OK;
}

bh_status_t bh_transfers_add(bh_transfers_t *list, bh_arena_t *arena, bh_box_shape_t shape,
                             const bh_operand_t *operand, const bh_system_array_t *array,
                             bool unload, bh_error_t *err)
{
    if (operand->layout == BH_LAYOUT_DISTRIBUTED)
        return bh_dealt_transfers_add(list, arena, operand, array, unload, err);
    const mover_t mover = {list, arena, operand, array, err};
    const uint32_t pes = bh_box_shape_size(shape);
    bh_transfer_target_t target = {.direction =
                                       unload ? BH_DIRECTION_GATHER : BH_DIRECTION_SCATTER};
    uint32_t first_rank = 0;
    if (operand->layout == BH_LAYOUT_REPLICATED) {
        first_rank = pes - 1;
        if (!unload)
            target.direction = BH_DIRECTION_BROADCAST;
    }
    for (uint32_t rank = first_rank; rank < pes; rank++) {
        target.rank = rank;
        BH_TRY(
            move_block(&mover, bh_layout_block(bh_embedding_shape(shape), operand, rank), target));
    }
    return BH_OK;
}

bh_status_t bh_transfers_add_serial(bh_transfers_t *list, bh_arena_t *arena,
                                    const bh_operand_t *operand, const bh_system_array_t *array,
                                    bh_error_t *err)
{
    const bh_cp_transfer_t rows = {.offset = operand->address - BH_LOCAL_BASE +
                                             array->first_row * operand->pitch,
                                   .system_address = array->address,
                                   .pitch = operand->pitch,
                                   .row_bytes = bh_row_bytes(operand),
                                   .rows = array->end_row - array->first_row};
    bh_transfer_t *transfer = BH_APPEND(arena, list->items, list->count);
    if (!transfer)
        return BH_OUT_OF_MEMORY(err);
    memcpy(transfer->words, rows.words, sizeof rows.words);
    return BH_OK;
}

bh_traffic_t bh_traffic_of(const bh_operand_t *operand)
{
    if (!bh_operand_bytes(operand))
        return (bh_traffic_t){0};
    if (operand->layout == BH_LAYOUT_DISTRIBUTED)
        return bh_dealt_traffic(operand);
    uint32_t down = bh_divide_up(operand->rows, operand->block_rows);
    if (operand->layout == BH_LAYOUT_CYCLIC)
        down = operand->rows < operand->grid_rows ? operand->rows : operand->grid_rows;
    const uint32_t full_across = operand->columns / operand->block_columns;
    const uint32_t rest = operand->columns % operand->block_columns;
    const uint32_t row_words =
        full_across * (operand->pitch / 4) + bh_divide_up(rest * cell_bytes(operand), 4);
    return (bh_traffic_t){.transfers = (double)down * (full_across + (rest != 0)),
                          .words = (double)operand->rows * row_words};
}
