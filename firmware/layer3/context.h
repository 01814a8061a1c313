/* Drives the sequencer and the DMA engine of one slot. Calls that start a command return when it
 * has ended; other threads run meanwhile. */
#pragma once
#include "threads.h"

#define EVERY_PE UINT32_MAX
#define NO_PE UINT32_MAX

static inline uint32_t context_read(uint32_t slot, uint32_t offset)
{
    return mmio_read(BH_CONTEXT_BASE + BH_CONTEXT_STRIDE * slot + offset);
}

static inline void context_write(uint32_t slot, uint32_t offset, uint32_t value)
{
    mmio_write(BH_CONTEXT_BASE + BH_CONTEXT_STRIDE * slot + offset, value);
}

/* Sends one word to a PE or to EVERY_PE, and gives the value of the answer. */
uint32_t context_ask(uint32_t slot, bh_word_kind_t kind, uint32_t rank, uint32_t address,
                     uint32_t data);

/* Runs the PEs until they end or need the CP, and gives the flags of the last vote. */
bh_answer_t context_run(uint32_t slot, bh_mode_t mode);

/* These two are false if the DMA engine refused. Nothing to move is no error. */
bool context_copy(uint32_t slot, bh_direction_t direction, uint32_t system_address, uint32_t offset,
                  uint32_t bytes);
bool context_transfer_list(uint32_t slot, uint32_t address, uint32_t count);
