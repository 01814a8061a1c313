/* Follows the monitor through a run, and keeps for the report why each task runs as it does. */
#pragma once
#include "host/monitor/bh_monitor.h"
#include "host/options/bh_option.h"
#include "host/report/bh_json_values.h"

/* Start zeroed. */
typedef struct {
    json_t *overrides;  /* The options that overrule the scheduler, as they were given. */
    json_t *choices;    /* By the task's id. */
    json_t *primitives; /* An object with a key for each that has run. */
    size_t started;
    bh_monitor_options_t before; /* Its `on_start` still sees every task. */
} bh_choice_log_t;

/* Call after parsing, and before a monitor is made from `settings`. */
void bh_choice_log_install(bh_choice_log_t *log, bh_monitor_options_t *settings,
                           const bh_options_t *options);

/* A new reference, or NULL if the host was out of memory when the task started. */
json_t *bh_choice_log_find(const bh_choice_log_t *log, const bh_task_t *task);

void bh_choice_log_release(bh_choice_log_t *log);
