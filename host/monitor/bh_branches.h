/* The other branches of a task's program that are under way. The scheduler sees only the tasks that
 * are ready, so it would give the first of two chains all the PEs just before the second needs its
 * own again. */
#pragma once
#include "host/monitor/bh_residency.h"

typedef struct {
    bh_box_t box;  /* Where its arrays lie. */
    double weight; /* How long its path is beside the task's, and 1 at most. */
} bh_branch_t;

typedef struct {
    bh_branch_t items[BH_MAX_RESIDENTS];
    size_t count;
} bh_branches_t;

/* A branch is an array in the PEs whose tuned reader has not started, and does not wait for `task`.
 */
void bh_branches_find(bh_branches_t *out, const bh_residency_t *residency, const bh_task_t *task);
