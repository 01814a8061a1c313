/* --wave-trigger task=TASK: starts the waveform when the monitor sends that task. TASK is a
 * primitive's name, or a number from 1 in the order in which tasks start. */
#pragma once
#include "host/cli/bh_simulation.h"
#include "host/cli/bh_workload.h"

/* Start zeroed. */
typedef struct {
    const bh_simulation_t *simulation;
    const bh_primitive_t *primitive;
    uint64_t number, started;
} bh_task_trigger_t;

/* Call before the workload is loaded. Both calls do nothing if no such trigger was asked for. */
void bh_task_trigger_install(bh_task_trigger_t *trigger, const bh_simulation_t *simulation,
                             bh_workload_t *workload);

/* Call after it. Fails if no program calls that primitive. */
BH_MUST_CHECK bh_status_t bh_task_trigger_check(bh_task_trigger_t *trigger, bh_workload_t *workload,
                                                bh_error_t *err);
