/* How much stack a program can use, read from its instructions. */
#pragma once
#include "sim/observe/bh_cores.h"

typedef struct {
    uint32_t bytes; /* On the deepest chain of calls, going round no recursion twice. */
    uint32_t largest_frame;
    bool unbounded; /* There is recursion, or a frame of variable size. */
} bh_stack_need_t;

/* All zero for a file without symbols. A call through a pointer is taken to reach any function
 * whose address is among the data, or that nothing calls directly. */
bh_stack_need_t bh_stack_need(const bh_binary_t *binary);

/* Looks for the trail of an overflow that nobody saw happen: a saved return address whose frame
 * reaches below the task's limit. */
bh_overflow_t bh_find_overflow(const bh_cores_t *cores, const bh_live_task_t *task,
                               uint32_t largest_frame);
