/* Stages the file of --report, once a simulation has finished. */
#pragma once
#include "host/cli/bh_programs.h"
#include "host/cli/bh_simulation.h"
#include "host/files/bh_output_file.h"
#include "host/report/bh_report.h"

BH_MUST_CHECK bh_status_t bh_report_stage_run(bh_outputs_t *outputs,
                                              const bh_simulation_t *simulation,
                                              const bh_programs_t *programs,
                                              const bh_choice_log_t *choices, bh_error_t *err);

/* For the one task that ran the ELF file `path`. */
BH_MUST_CHECK bh_status_t bh_report_stage_exec(bh_outputs_t *outputs,
                                               const bh_simulation_t *simulation, const char *path,
                                               const bh_driver_event_t *event, bh_error_t *err);
