/* How soon a task could end on each level, if it finds nothing in the PEs and leaves nothing. */
#pragma once
#include "host/monitor/bh_fit.h"

typedef struct {
    /* For each level, the least cycles in any box that begins there; infinite if none fits. */
    double rising[BH_MAX_LEVELS];
} bh_level_times_t;

/* For a task that has been through bh_fit_find. */
BH_MUST_CHECK bh_status_t bh_level_times_find(bh_level_times_t *out, const bh_planner_t *planner,
                                              const bh_task_t *task, bh_error_t *err);
