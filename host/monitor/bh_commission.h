/* The monitor's side of a high-level task: all that the upper CP needs in order to start sub-tasks
 * by itself goes into one block of system memory, and what became of them is read from there once
 * the task has ended. */
#pragma once
#include "host/monitor/bh_launch.h"

typedef struct {
    const bh_primitive_t *primitive;
    const bh_code_t *code;
    bh_network_t network;
    bh_mode_t mode;
    bh_box_t box; /* bh_cp_box for a serial one. */
    bh_completion_t completion;
} bh_subtask_run_t;

/* Lives in the launcher's arena. */
typedef struct bh_subtasks {
    uint32_t commission;                     /* The block's address. */
    bh_box_t box;                            /* The high-level task's. */
    bh_subtask_run_t entries[BH_MAX_STARTS]; /* Each as if on the box's lowest level. */
    /* Set by bh_commission_read. */
    uint32_t count;
    bh_subtask_run_t *runs; /* The first BH_SUBTASK_LOG_LENGTH to end. */
    size_t run_count;
    bh_subtask_run_t failure; /* If the task's outcome is BH_OUTCOME_SUBTASK. */
} bh_subtasks_t;

/* The fit's operands must have their addresses in system memory; this gives it its scratch. Sets
 * the launch's `subtasks`, and adds the block to its others. */
BH_MUST_CHECK bh_status_t bh_commission_write(bh_launcher_t *launcher, bh_launch_t *launch,
                                              const bh_task_t *task, bh_fit_t *fit,
                                              bh_error_t *err);

/* After the completion, and before the launch is released. */
BH_MUST_CHECK bh_status_t bh_commission_read(bh_launcher_t *launcher, bh_subtasks_t *subtasks,
                                             uint32_t outcome, bh_error_t *err);

/* The failed sub-task, as the driver would have reported a task of the monitor's own. */
bh_driver_event_t bh_subtask_failure(const bh_subtasks_t *subtasks);

/* For BH_OUTCOME_OVERSTEP. Always fails. */
BH_MUST_CHECK bh_status_t bh_explain_overstep(const bh_driver_event_t *event, bh_error_t *err);
