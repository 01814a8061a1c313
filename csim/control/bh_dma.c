/* Moves rectangles of bytes between system memory and a partition, one word in each turn.
 * Twin of rtl/control/bh_dma.sv. */
#include "csim/control/bh_context.h"
#include "csim/core/bh_alu.h"

typedef bh_transfer_size_t cursor_t;

static bool is_fetching(const bh_dma_t *dma)
{
    return dma->state == BH_DMA_FETCHING;
}

static bool gathers(const bh_dma_t *dma)
{
    return !is_fetching(dma) && dma->transfer.target.direction == BH_DIRECTION_GATHER;
}

static bool sets_paths(const bh_dma_t *dma)
{
    return dma->transfer.target.direction == BH_DIRECTION_PATHS;
}

static bool is_unicast(const bh_dma_t *dma)
{
    return gathers(dma) || sets_paths(dma) ||
           dma->transfer.target.direction == BH_DIRECTION_SCATTER;
}

static cursor_t next(cursor_t cursor, bh_transfer_size_t size)
{
    if (cursor.row_bytes + 4 >= size.row_bytes)
        return (cursor_t){.rows = cursor.rows + 1};
    return (cursor_t){.row_bytes = cursor.row_bytes + 4, .rows = cursor.rows};
}

static uint32_t system_address(const bh_dma_t *dma, cursor_t cursor)
{
    const bh_transfer_t *transfer = &dma->transfer;
    return cursor.row_bytes +
           (is_fetching(dma) ? dma->list_address
                             : transfer->system_address + cursor.rows * transfer->system_pitch);
}

static uint32_t local_offset(const bh_dma_t *dma, cursor_t cursor)
{
    const bh_transfer_local_t local = dma->transfer.local;
    return local.offset + (uint32_t)cursor.rows * local.pitch + cursor.row_bytes;
}

bool bh_dma_transfer_is_sound(const bh_context_t *context)
{
    const bh_dma_t *dma = &context->dma;
    const bh_transfer_t *transfer = &dma->transfer;
    const cursor_t end = {.row_bytes = transfer->size.row_bytes, .rows = transfer->size.rows - 1};
    return transfer->size.rows && transfer->size.row_bytes && transfer->local.offset % 4 == 0 &&
           transfer->local.pitch % 4 == 0 && local_offset(dma, end) <= context->pe_bytes &&
           (!is_unicast(dma) || transfer->target.rank < bh_box_size(bh_context_box(context)));
}

static void ask(bh_dma_t *dma, bh_transfer_size_t size, bh_turn_t *turn)
{
    if (gathers(dma))
        turn->word = (bh_bus_word_t){
            .address = local_offset(dma, dma->asked), .query = 1, .kind = BH_WORD_READ};
    else
        turn->request = (bh_request_t){.address = system_address(dma, dma->asked), .valid = 1};
    dma->asked = next(dma->asked, size);
}

/* True if that was the last word, which is the only one to be acknowledged. */
static bool land(bh_context_t *context, bh_transfer_size_t size, bh_turn_t *turn)
{
    bh_dma_t *dma = &context->dma;
    const cursor_t cursor = dma->landed;
    const uint32_t data = context->answer.value, bytes_left = size.row_bytes - cursor.row_bytes;
    const uint32_t bytes = bh_byte_enables(0, bytes_left < 4 ? bytes_left : 4);
    dma->landed = next(cursor, size);
    const bool last = dma->landed.rows == size.rows;

    if (is_fetching(dma)) {
        dma->transfer.words[cursor.row_bytes / 4] = data;
    } else if (gathers(dma)) {
        turn->request = (bh_request_t){.data = data,
                                       .address = system_address(dma, cursor),
                                       .valid = 1,
                                       .write = 1,
                                       .posted = !last,
                                       .bytes = bytes};
    } else if (dma->transfer.target.direction == BH_DIRECTION_CODE) {
        context->sequencer.code[local_offset(dma, cursor) / 4] = data;
        /* A write of no bytes, so that every transfer ends alike. */
        if (last)
            turn->word = (bh_bus_word_t){.query = 1, .kind = BH_WORD_WRITE};
    } else {
        turn->word = (bh_bus_word_t){.data = data,
                                     .address = local_offset(dma, cursor),
                                     .query = last,
                                     .kind = sets_paths(dma) ? BH_WORD_PATHS : BH_WORD_WRITE,
                                     .bytes = bytes};
    }
    return last;
}

static bh_turn_t move(bh_context_t *context)
{
    bh_dma_t *dma = &context->dma;
    const bh_transfer_size_t entry = {.row_bytes = sizeof(bh_transfer_t), .rows = 1};
    const bh_transfer_size_t size = is_fetching(dma) ? entry : dma->transfer.size;
    bh_turn_t turn = {0};
    if (dma->asked.rows != size.rows)
        ask(dma, size, &turn);
    const bool last = context->answer.valid && land(context, size, &turn);
    if (is_unicast(dma)) {
        turn.word.unicast = 1;
        turn.word.rank = dma->transfer.target.rank;
    }
    if (last) {
        if (is_fetching(dma)) {
            dma->list_address += sizeof(bh_transfer_t);
            dma->list_count--;
        }
        dma->state = is_fetching(dma) ? BH_DMA_MOVING : BH_DMA_DRAINING;
        dma->asked = dma->landed = (cursor_t){0};
    }
    return turn;
}

static bh_turn_t end(bh_dma_t *dma, bool refuses)
{
    dma->state = BH_DMA_READY;
    return (bh_turn_t){.ends = true, .refuses = refuses};
}

bh_turn_t bh_dma_take_turn(bh_context_t *context)
{
    bh_dma_t *dma = &context->dma;
    const bool from_list = context->command == BH_COMMAND_LIST;
    if (dma->state == BH_DMA_FETCHING)
        return move(context);
    if (dma->state == BH_DMA_MOVING)
        return bh_dma_transfer_is_sound(context) ? move(context) : end(dma, true);

    if (dma->state == BH_DMA_READY && !from_list) {
        dma->state = BH_DMA_MOVING;
    } else if (dma->state == BH_DMA_READY || context->answer.valid) {
        if (!from_list || dma->list_count == 0)
            return end(dma, false);
        dma->state = BH_DMA_FETCHING;
    }
    return (bh_turn_t){0};
}
