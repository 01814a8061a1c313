/* For a primitive with `mode: high-level`, whose bh_kernel runs on the upper CP and starts other
 * primitives in the box that the monitor gave it.
 *
 * Its arrays and its scratch stay in system memory. Their addresses are not pointers: give them to
 * sub-tasks, or to bh_fetch and bh_store. Rows have no gaps between them. The task ends, and says
 * why, as soon as it asks for anything that is not its own, or a sub-task fails or traps. */
#pragma once
#include "bh_primitive.h"

#define BH_NO_LEVEL UINT32_MAX

/* The height of the box. */
uint32_t bh_box_levels(void);

/* Starts an entry of `starts` on the box's PEs of some levels, and returns at once. The levels are
 * free again when bh_subtask_wait has named the first of them. */
void bh_subtask_start(const bh_subtask_t *subtask);

/* Waits for any sub-task to end, with its outputs in place, and gives its level. BH_NO_LEVEL if
 * there is none left to wait for. */
uint32_t bh_subtask_wait(void);

/* From and to system memory, at any alignment. Whole words go four times as fast. */
void bh_fetch(void *to, uint32_t from, uint32_t bytes);
void bh_store(uint32_t to, const void *from, uint32_t bytes);

static inline uint32_t bh_row_address(const bh_operand_t *array, uint32_t row)
{
    return array->address + row * array->pitch;
}

/* A real scalar for a sub-task. */
bh_value_t bh_real_value(float number);
