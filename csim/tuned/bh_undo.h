/* Lets a crew's work be taken back: a copy of its registers, and of each row of memory as it was
 * before the first write. */
#pragma once
#include "csim/core/bh_pe.h"

/* An eighth of the memory. Work that writes more is done in shorter pieces. */
enum { BH_UNDO_ROWS = BH_PE_MAX_BYTES / 4 / 8 };

typedef struct {
    const bool *read_only; /* For each word of memory. */
    uint32_t row_count;
    bool saved[BH_PE_MAX_BYTES / 4];
    uint16_t indices[BH_UNDO_ROWS];
    bh_core_group_t cores;
    uint32_t rows[BH_UNDO_ROWS][BH_GROUP_LANES];
} bh_undo_t;

/* Forgets what was saved before. `undo` must once have been all zero. */
void bh_undo_begin(bh_undo_t *undo, const bh_core_group_t *cores, const bool *read_only);

bool bh_undo_save_row(bh_undo_t *undo, bh_memory_row_t *memory, uint32_t index);

/* Call before writing a word of any lane. False if it may not be written. */
static inline bool bh_undo_allows(bh_undo_t *undo, bh_memory_row_t *memory, uint32_t index)
{
    return undo->saved[index] || bh_undo_save_row(undo, memory, index);
}

/* Restores the lanes whose mask is all ones. The others may belong to partitions that have moved
 * on. */
void bh_undo_restore(const bh_undo_t *undo, bh_core_group_t *cores, bh_memory_row_t *memory,
                     const uint32_t lane_mask[BH_GROUP_LANES]);
