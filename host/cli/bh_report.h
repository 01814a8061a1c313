/* A run's figures as JSON. docs/reports.md lists the keys. Constructors return NULL when the host
 * is out of memory, and those that take a JSON value take over its reference. */
#pragma once
#include "host/cli/bh_choice_log.h"
#include "host/cli/bh_simulation.h"
#include "host/cli/bh_workload.h"
#include "host/files/bh_output_file.h"

/* The report of a workload that has run. */
json_t *bh_report_of_run(const bh_simulation_t *simulation, const bh_workload_t *workload,
                         const bh_choice_log_t *choices);

/* The report of the one task that ran the ELF file `path`. */
json_t *bh_report_of_exec(const bh_simulation_t *simulation, const char *path,
                          const bh_driver_event_t *event);

BH_MUST_CHECK bh_status_t bh_report_stage(bh_outputs_t *outputs, const char *path, json_t *report,
                                          bh_error_t *err);
