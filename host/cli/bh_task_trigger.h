/* --wave-trigger task=TASK: starts the waveform when the monitor sends that task. TASK is a
 * primitive's name, or a number from 1 in the order in which tasks start. */
#pragma once
#include "host/cli/bh_programs.h"
#include "host/cli/bh_simulation.h"

/* Start zeroed. */
typedef struct {
    const bh_simulation_t *simulation;
    const bh_primitive_t *primitive;
    uint64_t number, started;
} bh_task_trigger_t;

/* Call before the programs are loaded. Both calls do nothing if no such trigger was asked for. */
void bh_task_trigger_install(bh_task_trigger_t *trigger, const bh_simulation_t *simulation,
                             bh_programs_t *programs);

/* Call after that. Fails if no program calls that primitive. */
BH_MUST_CHECK bh_status_t bh_task_trigger_check(bh_task_trigger_t *trigger, bh_programs_t *programs,
                                                bh_error_t *err);
