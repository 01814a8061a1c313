/* What `banyan plan` prints and writes, after a dry run of the monitor. */
#pragma once
#include <stdio.h>

#include "host/cli/bh_json.h"
#include "host/report/bh_choice.h"

typedef struct {
    const bh_monitor_t *monitor;
    const bh_machine_t *machine;
    bh_choice_t *choices; /* In the order of their starts. */
    size_t count;
} bh_dry_run_t;

/* Shows each choice with its closest rivals, or with `all` of them. */
void bh_dry_run_print(const bh_dry_run_t *dry_run, bool all);

json_t *bh_dry_run_as_json(const bh_dry_run_t *dry_run);

/* The precedence graph in Graphviz's language, with each program's critical path in bold. */
BH_MUST_CHECK bh_status_t bh_dry_run_draw(FILE *file, const bh_dry_run_t *dry_run, bh_error_t *err);
