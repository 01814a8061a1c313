/* Explains why something cannot run, and what would let it. Both fail with BH_ERR_INPUT. */
#pragma once
#include "host/monitor/bh_fit.h"

/* Fails if the user asks for levels, a number of PEs or a grid that no box has. */
BH_MUST_CHECK bh_status_t bh_check_overrides(const bh_planner_t *planner, bh_error_t *err);

/* For a task of which bh_fit_find found no fit. `whole` is the call that it is part of, and
 * `program` has that call. */
BH_MUST_CHECK bh_status_t bh_explain_misfit(const bh_planner_t *planner,
                                            const bh_dataflow_t *program, const bh_task_t *task,
                                            const bh_signature_t *whole, bh_error_t *err);
