/* How the primitives that a high-level task may start would run in its box. Each gets the box's
 * whole width on some of its levels, and the alternative that is fastest there. */
#pragma once
#include "host/monitor/bh_fit.h"

typedef struct {
    bh_signature_t signature;
    bh_fit_t fit;    /* The nearest miss, unless it fits. Its operands have no addresses yet. */
    uint32_t levels; /* That it takes of the box. */
    double cycles;   /* Predicted, from start to end. */
} bh_subtask_fit_t;

/* `fit` is the high-level task's. Fails if the entry is at fault, and names its line. */
BH_MUST_CHECK bh_status_t bh_subtask_fit(bh_subtask_fit_t *out, const bh_planner_t *planner,
                                         const bh_task_t *task, const bh_fit_t *fit, size_t entry,
                                         bh_error_t *err);

/* Completes a high-level task's fit: it fits if all its entries do, and needs what the largest
 * needs. */
BH_MUST_CHECK bh_status_t bh_fit_subtasks(bh_fit_t *fit, const bh_planner_t *planner,
                                          const bh_task_t *task, bh_error_t *err);
