/* How `banyan traffic` shows its figures: as text, as JSON and as CSV. */
#pragma once
#include "host/cli/bh_json.h"
#include "host/traffic/bh_traffic.h"

/* One experiment. */
typedef struct {
    const char *engine;
    const bh_machine_t *machine;
    bh_traffic_options_t options;
    bh_traffic_figures_t figures;
} bh_traffic_result_t;

/* One result in full, or a line for each of several. */
void bh_traffic_print(const bh_traffic_result_t *results, size_t count);

/* An object for one result, and a list of them for several. */
json_t *bh_traffic_json(const bh_traffic_result_t *results, size_t count);

/* A row for each result, with the keys of its JSON as columns. */
BH_MUST_CHECK bh_status_t bh_traffic_write_csv(FILE *stream, const bh_traffic_result_t *results,
                                               size_t count, bh_error_t *err);

/* A row for each result and direction of a link. */
void bh_traffic_write_links(FILE *stream, const bh_traffic_result_t *results, size_t count);
