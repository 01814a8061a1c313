/* Proves, without running the machine, that cores will never leave their loops. */
#pragma once
#include "sim/observe/bh_cores.h"

typedef struct {
    uint32_t pc;           /* The load of the awaited word, or else somewhere in the loop. */
    uint32_t awaited;      /* A word that steers the loop and that the loop does not write, or 0. */
    uint32_t worst_ballot; /* Of all that the core will offer from now on. */
    uint32_t lowest_pc, highest_pc;
} bh_loop_t;

/* Whether a running core goes round for ever unless another writes its memory. The loop may count,
 * as long as no branch or address depends on the count. False also if no proof is found soon. */
bool bh_core_is_endless(const bh_cores_t *cores, uint32_t core, bh_loop_t *loop);

/* The ballot of a running PE. */
uint32_t bh_core_ballot(const bh_cores_t *cores, uint32_t pe);

/* The running PE of a task that wins the vote of `slot`, or BH_NO_NODE. */
uint32_t bh_task_leader(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t slot);

/* Whether there are tasks, and none of them can ever end. */
bool bh_tasks_are_stuck(const bh_cores_t *cores);
