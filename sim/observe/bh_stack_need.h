/* How much stack a program can use, read from its instructions. */
#pragma once
#include "sim/observe/bh_cores.h"

typedef struct {
    uint32_t bytes; /* On the deepest chain of calls, going round no recursion twice. */
    uint32_t largest_frame;
    bool recurses;
    bool may_recurse; /* Also by way of a call through a pointer. */
    bool varies;      /* The size of some frame is computed. */
} bh_stack_need_t;

/* All zero for a file without symbols. A call through a pointer is taken to reach any function
 * whose address is among the data, or that nothing calls directly. */
bh_stack_need_t bh_stack_need(const bh_binary_t *binary);

/* Looks for the trail of an overflow that nobody saw happen: a saved return address whose frame
 * reaches into the task's variables, or which lies in its heap. */
bh_overflow_t bh_find_overflow(const bh_cores_t *cores, const bh_live_task_t *task,
                               uint32_t largest_frame);
