/* What `banyan plan` prints and writes, after a dry run of the monitor. */
#pragma once
#include <stdio.h>

#include "host/cli/bh_json.h"
#include "host/monitor/bh_monitor.h"

/* A task as it would start, and all that the scheduler could choose from. */
typedef struct {
    bh_record_t record;
    bh_candidates_t candidates;
    size_t chosen;
} bh_choice_t;

typedef struct {
    const bh_monitor_t *monitor;
    const bh_machine_t *machine;
    bh_choice_t *choices; /* In the order of their starts. */
    size_t count;
} bh_forecast_t;

/* Shows each choice with its closest rivals, or with `all` of them. */
void bh_forecast_print(const bh_forecast_t *forecast, bool all);

json_t *bh_forecast_as_json(const bh_forecast_t *forecast);

/* Why the task runs as it does: the `reason`, and how many `ways` there were. `in_full` adds the
 * `chosen` one and a few `rivals`: first the close ones, then the fastest of the others. */
json_t *bh_choice_explain(const bh_choice_t *choice, bool in_full);

/* The precedence graph in Graphviz's language, with each program's critical path in bold. */
BH_MUST_CHECK bh_status_t bh_forecast_draw(FILE *file, const bh_forecast_t *forecast,
                                           bh_error_t *err);

/* "Image-Smooth", "Summing x16" for a batch, or "Convolution 2/5" for a pass. */
bh_phrase_t bh_choice_name(const bh_choice_t *choice);

const char *bh_choice_network(const bh_choice_t *choice, size_t candidate);
