/* One way to run a task, given what lies in the PEs: what it loads, unloads and leaves there, and
 * how long it would take. */
#pragma once
#include "host/monitor/bh_cost.h"
#include "host/monitor/bh_residency.h"

typedef struct {
    bh_fit_t fit; /* Unless it fits, the rest is zero. */
    /* A bit per operand. An input is loaded or resident. An output may be unloaded, kept, both or,
     * if nothing needs it, neither. A loaded input may be kept for another reader. */
    uint32_t loads, resident, unloads, keeps;
    bh_work_t work;
    bh_cost_t cost;
} bh_plan_t;

typedef struct {
    bh_fit_request_t way;
    const bh_box_t *box; /* Where to look for resident inputs, or NULL to load them all. */
    uint32_t unloads;    /* Of a tuned task: the outputs that its tuned readers want unloaded. */
} bh_plan_request_t;

/* Of the operands, only resident ones have their addresses yet. */
BH_MUST_CHECK bh_status_t bh_plan_make(bh_plan_t *out, const bh_planner_t *planner,
                                       const bh_residency_t *residency, const bh_task_t *task,
                                       const bh_plan_request_t *request, bh_error_t *err);
