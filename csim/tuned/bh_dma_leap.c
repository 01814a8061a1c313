/* A DMA leap fetches one list entry, moves one rectangle, or turns to the next entry. */
#include <string.h>

#include "csim/tuned/bh_partition.h"

static bool begin(bh_partition_t *partition)
{
    /* A flit that lands during a transfer could fall between two of its words. */
    return bh_transfer_size_bits(partition->context->dma.asked) == 0 &&
           !bh_partition_has_traffic(partition);
}

/* False if the bytes would wrap round the end of system memory. */
static bool set_footprint(bh_partition_t *partition, uint32_t address, uint64_t bytes, bool writes)
{
    const uint64_t first = bh_system_offset(address);
    partition->footprint = (bh_footprint_t){first, first + bytes, writes};
    return first + bytes <= BH_SYSTEM_BYTES;
}

static uint64_t plan_move(bh_partition_t *partition)
{
    const bh_transfer_t *transfer = &partition->context->dma.transfer;
    const uint64_t rows = transfer->size.rows, row_words = (transfer->size.row_bytes + 3U) / 4;
    if (transfer->target.direction >= BH_DIRECTION_PATHS ||
        !bh_dma_transfer_is_sound(partition->context) ||
        !set_footprint(partition, transfer->system_address,
                       (rows - 1) * transfer->system_pitch + 4 * row_words,
                       transfer->target.direction == BH_DIRECTION_GATHER))
        return 0;
    /* The last word goes to one side and back, then to the other side and back. */
    return rows * row_words - 1 + partition->frames_to_memory + partition->frames_to_answer;
}

static uint64_t plan(bh_partition_t *partition)
{
    const bh_context_t *context = partition->context;
    switch (context->dma.state) {
    case BH_DMA_FETCHING:
        if (!set_footprint(partition, context->dma.list_address, sizeof(bh_transfer_t), false))
            return 0;
        return BH_TRANSFER_WORDS + partition->frames_to_memory;
    case BH_DMA_MOVING: return plan_move(partition);
    case BH_DMA_DRAINING:
        return context->answer.valid && context->command == BH_COMMAND_LIST &&
               context->dma.list_count;
    default: return 0;
    }
}

static uint32_t load_word(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void scatter_row(uint32_t *local, const uint8_t *system, uint32_t bytes)
{
    for (; bytes >= 4; bytes -= 4, system += 4, local += BH_ROW_WORDS)
        *local = load_word(system);
    if (bytes)
        *local = bh_merge(*local, load_word(system), bh_byte_enables(0, bytes));
}

static void gather_row(const uint32_t *local, uint8_t *system, uint32_t bytes)
{
    for (; bytes >= 4; bytes -= 4, system += 4, local += BH_ROW_WORDS)
        memcpy(system, local, 4);
    if (bytes)
        memcpy(system, local, bytes);
}

static void broadcast_row(const bh_crew_t *crew, uint32_t index, const uint8_t *system,
                          uint32_t bytes)
{
    for (uint32_t done = 0; done < bytes; done += 4) {
        const uint32_t word = load_word(system + done), left = bytes - done;
        const uint32_t enabled = bh_merge(0, UINT32_MAX, bh_byte_enables(0, left < 4 ? left : 4));
        uint32_t *restrict words = crew->memory[index + done / 4];
        for (uint32_t lane = 0; lane < BH_GROUP_LANES; lane++)
            words[lane] ^= (words[lane] ^ word) & enabled & crew->member_mask[lane];
    }
}

static void move(bh_partition_t *partition)
{
    bh_twin_t *twin = partition->twin;
    const bh_transfer_t transfer = partition->context->dma.transfer;
    const uint32_t bytes = transfer.size.row_bytes;
    const uint32_t node = bh_box_node(partition->box, &twin->machine, transfer.target.rank);
    for (uint32_t row = 0; row < transfer.size.rows; row++) {
        const uint32_t address = transfer.system_address + row * transfer.system_pitch;
        const uint32_t index = (transfer.local.offset + row * transfer.local.pitch) / 4;
        const uint8_t *source = twin->system_memory.bytes + bh_system_offset(address);
        switch (transfer.target.direction) {
        case BH_DIRECTION_SCATTER: scatter_row(bh_pe_word(twin, node, index), source, bytes); break;
        case BH_DIRECTION_GATHER:
            gather_row(bh_pe_word(twin, node, index),
                       bh_system_memory_claim(&twin->system_memory, address, bytes), bytes);
            break;
        case BH_DIRECTION_BROADCAST:
            for (uint32_t i = 0; i < partition->crew_count; i++)
                broadcast_row(&partition->crews[i], index, source, bytes);
            break;
        default: memcpy(&partition->context->sequencer.code[index], source, (bytes + 3) & ~3U);
        }
    }
}

static void leap(bh_partition_t *partition)
{
    bh_context_t *context = partition->context;
    bh_dma_t *dma = &context->dma;
    context->answer = (bh_answer_t){0};
    switch (dma->state) {
    case BH_DMA_FETCHING:
        memcpy(&dma->transfer, partition->twin->system_memory.bytes + partition->footprint.first,
               sizeof dma->transfer);
        dma->list_address += sizeof dma->transfer;
        dma->list_count--;
        dma->state = BH_DMA_MOVING;
        break;
    case BH_DMA_MOVING:
        move(partition);
        context->answer = (bh_answer_t){.valid = 1, .slot = partition->slot};
        dma->state = BH_DMA_DRAINING;
        break;
    default: dma->state = BH_DMA_FETCHING;
    }
}

static void end(bh_partition_t *partition)
{
    (void)partition; /* DMA leaps cache nothing. */
}

const bh_leaper_t bh_dma_leaper = {begin, plan, leap, end};
