/* How plans, task tables and reports tell of grids, moved arrays and speed-up. The JSON objects are
 * for merging into others, and NULL if the host is out of memory. */
#pragma once
#include <jansson.h>
#include <stdio.h>

#include "host/common/bh_names.h"
#include "host/monitor/bh_monitor.h"

/* "6x8 group-block" or "4x4 block-cyclic:16", and nothing if no array is distributed. */
bh_phrase_t bh_dealing_text(const bh_dealing_t *dealing);

/* `grid`, `distribution` and, if it has one, `block`; no keys if no array is distributed. */
json_t *bh_dealing_as_json(const bh_dealing_t *dealing);

json_t *bh_box_as_json(bh_box_t box);

/* "6x8 cyclic to 48x1 block" */
bh_hint_t bh_move_text(const bh_move_t *move);

/* For a record without a task: its `array` and `kind`, and a redistribution's `from` and `to`. */
json_t *bh_errand_as_json(const bh_record_t *record);

json_t *bh_parallelism_as_json(const bh_monitor_t *monitor);

/* One line, or none if there is no speed-up to tell. */
void bh_parallelism_print(FILE *stream, const bh_monitor_t *monitor);
