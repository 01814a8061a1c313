/* The present grid of a sweep's database, as JSON and as CSV. */
#pragma once
#include <jansson.h>
#include <stdio.h>

#include "base/bh_status.h"

/* *out is what `banyan sweep --json` prints, and the caller owns it: `format`, the counts
 * `planned`, `done`, `failed` and `pending`, `axes` (the settings that differ between points), and
 * `points`, each with `point`, `command`, `version`, `outcome`, `status`, `error`, and the objects
 * `settings` and `figures`. The sweep may be running. */
BH_MUST_CHECK bh_status_t bh_sweep_results_read(json_t **out, const char *path, bh_error_t *err);

/* How every CSV of results starts. */
#define BH_SWEEP_CSV_START "point,command,"

/* A header, and a row for each point. Does not report failures of `stream`. */
BH_MUST_CHECK bh_status_t bh_sweep_results_write_csv(FILE *stream, json_t *results,
                                                     bh_error_t *err);
