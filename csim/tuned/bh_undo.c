#include "csim/tuned/bh_undo.h"

#include <string.h>

void bh_undo_begin(bh_undo_t *undo, const bh_core_group_t *cores, const bool *read_only)
{
    while (undo->row_count)
        undo->saved[undo->indices[--undo->row_count]] = false;
    undo->read_only = read_only;
    undo->cores = *cores;
}

bool bh_undo_save_row(bh_undo_t *undo, bh_memory_row_t *memory, uint32_t index)
{
    if (undo->read_only[index] || undo->row_count == BH_UNDO_ROWS)
        return false;
    memcpy(undo->rows[undo->row_count], memory[index], sizeof undo->rows[0]);
    undo->indices[undo->row_count++] = (uint16_t)index;
    undo->saved[index] = true;
    return true;
}

static void restore_row(uint32_t *restrict row, const uint32_t *restrict saved,
                        const uint32_t *restrict lane_mask)
{
    for (uint32_t lane = 0; lane < BH_GROUP_LANES; lane++)
        row[lane] ^= (row[lane] ^ saved[lane]) & lane_mask[lane];
}

void bh_undo_restore(const bh_undo_t *undo, bh_core_group_t *cores, bh_memory_row_t *memory,
                     const uint32_t lane_mask[BH_GROUP_LANES])
{
    const bh_core_group_t *saved = &undo->cores;
    for (uint32_t i = 0; i < undo->row_count; i++)
        restore_row(memory[undo->indices[i]], undo->rows[i], lane_mask);
    for (uint32_t number = 0; number < BH_REGISTERS; number++)
        restore_row(cores->registers[number], saved->registers[number], lane_mask);
    /* A PE has no machine mode, so the registers of that mode never change. */
    for (uint32_t lane = 0; lane < BH_GROUP_LANES; lane++) {
        if (!lane_mask[lane])
            continue;
        cores->fcsr[lane] = saved->fcsr[lane];
        cores->pc[lane] = saved->pc[lane];
        cores->trap_value[lane] = saved->trap_value[lane];
        cores->status[lane] = saved->status[lane];
        cores->depth[lane] = saved->depth[lane];
        cores->progress[lane] = saved->progress[lane];
        cores->path[lane] = saved->path[lane];
        cores->operation[lane] = saved->operation[lane];
        cores->cause[lane] = saved->cause[lane];
    }
}
