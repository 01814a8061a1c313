/* A run of the library, as the files that prepare, execute and read it share it. */
#pragma once
#include <jansson.h>

#include "host/language/bh_program.h"
#include "host/library/bh_simulator.h"

typedef struct {
    bool is_given;
    bh_array_t array; /* Has no data if the input is a number. */
    double number;
} bh_run_input_t;

typedef struct {
    const char *name;
    bh_array_t array;
} bh_run_output_t;

struct bh_run {
    bh_arena_t arena;
    bh_settings_t *settings;
    bh_kb_t *kb;
    bh_program_t *program;
    bh_run_input_t *inputs; /* In the order of bh_program_inputs. */
    size_t input_count;
    const char **requested;
    size_t requested_count;
    bool has_begun;

    bh_run_output_t *outputs;
    size_t output_count;
    /* The rest is zero until the run has succeeded. */
    bh_totals_t totals;
    json_t *tasks;
    char *report;
};

/* Fails, with the names that there are, unless the program has that input or output. */
BH_MUST_CHECK bh_status_t bh_run_find_name(size_t *index, const bh_run_t *run, const char *name,
                                           bool is_output, bh_error_t *err);

/* Fails if the run has been executed, or is being executed. */
BH_MUST_CHECK bh_status_t bh_run_check_fresh(const bh_run_t *run, bh_error_t *err);
