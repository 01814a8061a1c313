/* The options of a run that the command line and the library share. */
#pragma once
#include "host/monitor/bh_monitor.h"
#include "host/options/bh_option.h"

extern const char *const bh_engine_names[];

/* --policy and the scheduler's other options. */
void bh_option_scheduling(bh_options_t *options, bh_sched_options_t *target);

/* --kb, the overrides and the scheduler's options. */
void bh_declare_monitor_options(bh_options_t *options, bh_monitor_options_t *monitor,
                                bh_texts_t *kb_folders);

/* --task-cycles, which means nothing to a plan. */
void bh_declare_task_limit(bh_options_t *options, bh_monitor_options_t *monitor);

/* What chooses and limits an engine. */
void bh_declare_driver_options(bh_options_t *options, bh_driver_options_t *driver);

/* Once all are set: refuses those that the chosen engine has no use for. */
BH_MUST_CHECK bh_status_t bh_check_engine_options(const bh_options_t *options,
                                                  const bh_engine_options_t *engine,
                                                  bh_error_t *err);
