#include "csim/control/bh_context.h"

static bool in_transfer(uint32_t offset)
{
    return offset - BH_CONTEXT_TRANSFER < sizeof(bh_transfer_t);
}

uint32_t bh_context_read(const bh_context_t *context, uint32_t offset)
{
    if (in_transfer(offset))
        return context->dma.transfer.words[(offset - BH_CONTEXT_TRANSFER) / 4];
    switch (offset) {
    case BH_CONTEXT_COMMAND: return context->command;
    case BH_CONTEXT_DONE: return context->done;
    case BH_CONTEXT_ANSWER_VALUE: return context->answer.value;
    case BH_CONTEXT_ANSWER_FLAGS: return (uint32_t)(bh_answer_bits(context->answer) >> 32);
    case BH_CONTEXT_BROADCASTS: return context->sequencer.broadcasts;
    case BH_CONTEXT_REFUSED: return context->refused;
    case BH_CONTEXT_LIST_ADDRESS: return context->dma.list_address;
    case BH_CONTEXT_LIST_COUNT: return context->dma.list_count;
    default: return 0;
    }
}

void bh_context_write(bh_context_t *context, uint32_t slot, uint32_t offset, uint32_t data,
                      bool was_busy)
{
    if (offset == BH_CONTEXT_STOP)
        context->stop = true;
    if (was_busy)
        return;
    if (in_transfer(offset))
        context->dma.transfer.words[(offset - BH_CONTEXT_TRANSFER) / 4] = data;
    switch (offset) {
    case BH_CONTEXT_COMMAND:
        if (data <= BH_COMMAND_MIMD)
            context->command = (uint8_t)data;
        context->done = context->stop = context->refused = false;
        context->answer = (bh_answer_t){0};
        break;
    case BH_CONTEXT_DONE: context->done = false; break;
    case BH_CONTEXT_CORNER: context->corner = bh_box_corner_from_bits(data); break;
    case BH_CONTEXT_EXTENT:
        context->levels = bh_extent_from_bits(data).levels % 16;
        context->spare_slots = bh_extent_from_bits(data).spare_slots & ~(1U << slot);
        break;
    case BH_CONTEXT_PACE: context->pace = data % 16; break;
    case BH_CONTEXT_PE_BYTES:
        if (data <= BH_PE_MAX_BYTES)
            context->pe_bytes = data;
        break;
    case BH_CONTEXT_WORD_KIND: context->word_kind = data % 32; break;
    case BH_CONTEXT_WORD_RANK: context->word_rank = data % (2 * BH_EVERY_RANK); break;
    case BH_CONTEXT_WORD_ADDRESS: context->word_address = (uint16_t)data; break;
    case BH_CONTEXT_WORD_DATA: context->word_data = data; break;
    case BH_CONTEXT_LIST_ADDRESS: context->dma.list_address = data; break;
    case BH_CONTEXT_LIST_COUNT: context->dma.list_count = data; break;
    default: break;
    }
}

bh_turn_t bh_context_take_turn(bh_context_t *context, uint32_t slot)
{
    bh_turn_t turn = bh_context_moves_data(context) ? bh_dma_take_turn(context)
                                                    : bh_sequencer_take_turn(context);
    if (turn.word.kind == BH_WORD_NONE)
        turn.word = (bh_bus_word_t){0};
    else
        turn.word.slot = slot;
    if (turn.request.valid)
        turn.request.slot = slot;

    /* The answer that ends a command stays, for the firmware to read. */
    if (turn.ends) {
        context->command = BH_COMMAND_NONE;
        context->done = true;
        context->refused = turn.refuses;
    } else {
        context->answer = (bh_answer_t){0};
    }
    return turn;
}
