/* The ways in which a task could run now, for the scheduler to choose from. */
#pragma once
#include "host/monitor/bh_plan.h"

/* How a candidate runs, and what its duration is made of. */
typedef struct {
    bh_fit_request_t way;
    uint32_t unloads; /* As in a plan's request. */
    bh_cost_t cost;
    double
        eviction; /* Moving arrays: inputs that it cannot use as they lie, or others in its way. */
    uint32_t redistributions; /* How many of those inputs would come over the network. */
    double wait;              /* For its box, when the task started. Set only for `on_start`. */
} bh_price_t;

typedef struct bh_candidates {
    bh_candidate_t *items;
    bh_price_t *prices; /* One for each item. */
    size_t count;
} bh_candidates_t;

/* Lists each alternative in each box that holds an input of the task, and on each site where it
 * fits, up to its best number of PEs. A distributed alternative is offered every size, and a tuned
 * task also the boxes that nest with one that holds an input. The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_candidates_list(bh_candidates_t **out, const bh_planner_t *planner,
                                             const bh_residency_t *residency, const bh_task_t *task,
                                             bh_error_t *err);

/* NULL is allowed. */
void bh_candidates_destroy(bh_candidates_t *candidates);
