/* A run's figures as JSON. docs/commands.md lists the keys. Constructors return NULL when the host
 * is out of memory. */
#pragma once
#include "host/report/bh_choice_log.h"
#include "host/report/bh_report_arrays.h"

/* Call before the driver is created, so that the engine counts what crosses each link. The caller
 * frees engine->link_flits. */
BH_MUST_CHECK bh_status_t bh_report_count_flits(bh_engine_options_t *engine, bh_error_t *err);

/* A simulation that has finished. All is borrowed. */
typedef struct {
    const bh_engine_options_t *engine;
    bh_driver_t *driver;
    bh_totals_t totals;
    json_t *command, *files; /* The report's `command` and `inputs`; NULL for an empty list. */
} bh_report_subject_t;

/* The programs that ran in it. */
typedef struct {
    const bh_monitor_t *monitor;
    const bh_sched_options_t *scheduling;
    const bh_choice_log_t *choices;
    const bh_report_input_t *inputs;
    size_t input_count;
} bh_report_programs_t;

json_t *bh_report_of_run(const bh_report_subject_t *subject, const bh_report_programs_t *programs);

/* The report of the one task that ran the ELF file `path`. */
json_t *bh_report_of_exec(const bh_report_subject_t *subject, const char *path,
                          const bh_driver_event_t *event);
