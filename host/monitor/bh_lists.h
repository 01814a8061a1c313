/* Arrays whose length depends on the data. A task graph is built for their bounds, and these calls
 * put the real lengths in as the run finds them. Both fail with BH_ERR_INPUT, and name the call. */
#pragma once
#include "host/driver/bh_driver.h"
#include "host/monitor/bh_fit.h"

/* For a task that has just succeeded: gives its outputs' data the shapes that they turned out to
 * have. Fails if a list overflowed. */
BH_MUST_CHECK bh_status_t bh_lists_measure(bh_driver_t *driver, const bh_task_t *task,
                                           bh_error_t *err);

/* For a task whose inputs are all made: gives it a signature, in `arena`, for their real shapes.
 * Fails if its primitive does not take those. */
BH_MUST_CHECK bh_status_t bh_lists_settle(bh_arena_t *arena, const bh_planner_t *planner,
                                          const bh_dataflow_t *program, bh_task_t *task,
                                          bh_error_t *err);
