/* A run's figures as JSON. docs/commands.md lists the keys. Constructors return NULL when the host
 * is out of memory, and those that take a JSON value take over its reference. */
#pragma once
#include "host/cli/bh_json.h"
#include "host/cli/bh_simulation.h"
#include "host/files/bh_output_file.h"
#include "host/monitor/bh_monitor.h"

/* The report of a monitor's programs. */
json_t *bh_report_of_run(const bh_simulation_t *simulation, const bh_monitor_t *monitor);

/* The report of the one task that ran the ELF file `path`. */
json_t *bh_report_of_exec(const bh_simulation_t *simulation, const char *path,
                          const bh_driver_event_t *event);

BH_MUST_CHECK bh_status_t bh_report_stage(bh_outputs_t *outputs, const char *path, json_t *report,
                                          bh_error_t *err);
