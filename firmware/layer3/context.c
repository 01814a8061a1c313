#include "context.h"

static void command(uint32_t slot, bh_command_t which)
{
    context_write(slot, BH_CONTEXT_COMMAND, which);
    thread_wait_for(line(BH_LINE_DONE + slot));
}

uint32_t context_ask(uint32_t slot, bh_word_kind_t kind, uint32_t rank, uint32_t address,
                     uint32_t data)
{
    context_write(slot, BH_CONTEXT_WORD_KIND, kind);
    context_write(slot, BH_CONTEXT_WORD_RANK, rank);
    context_write(slot, BH_CONTEXT_WORD_ADDRESS, address);
    context_write(slot, BH_CONTEXT_WORD_DATA, data);
    command(slot, BH_COMMAND_WORD);
    return context_read(slot, BH_CONTEXT_ANSWER_VALUE);
}

bh_answer_t context_run(uint32_t slot, bh_mode_t mode)
{
    command(slot, mode == BH_MODE_SIMD ? BH_COMMAND_SIMD : BH_COMMAND_MIMD);
    return bh_answer_from_bits((uint64_t)context_read(slot, BH_CONTEXT_ANSWER_FLAGS) << 32);
}

bool context_copy(uint32_t slot, bh_direction_t direction, uint32_t system_address, uint32_t offset,
                  uint32_t bytes)
{
    if (bytes == 0)
        return true;
    const bh_transfer_t transfer = {.target = {.direction = direction},
                                    .system_address = system_address,
                                    .local = {.offset = offset},
                                    .size = {.row_bytes = bytes, .rows = 1}};
    for (uint32_t i = 0; i < BH_TRANSFER_WORDS; i++)
        context_write(slot, BH_CONTEXT_TRANSFER + 4 * i, transfer.words[i]);
    command(slot, BH_COMMAND_TRANSFER);
    return !context_read(slot, BH_CONTEXT_REFUSED);
}

bool context_transfer_list(uint32_t slot, uint32_t address, uint32_t count)
{
    if (count == 0)
        return true;
    context_write(slot, BH_CONTEXT_LIST_ADDRESS, address);
    context_write(slot, BH_CONTEXT_LIST_COUNT, count);
    command(slot, BH_COMMAND_LIST);
    return !context_read(slot, BH_CONTEXT_REFUSED);
}
