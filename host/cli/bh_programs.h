/* The programs that a command line names, with their inputs, ready for the monitor to run. */
#pragma once
#include "host/cli/bh_options.h"
#include "host/language/bh_program.h"
#include "host/monitor/bh_monitor.h"

/* NAME=VALUE or PROGRAM.NAME=VALUE, from -i or -o. */
typedef struct {
    const char *option;  /* "-i", "-o" or "--expect". */
    const char *text;    /* All of it. */
    const char *program; /* Its number from 1, or its file's name without folder and extension. */
    const char *name, *value;
    size_t owner;    /* The last program that has the name. */
    bool is_written; /* Of an input: that program writes it, which is an error. */
} bh_assignment_t;

/* Start zeroed. */
typedef struct {
    bh_monitor_options_t settings;
    const char *arrivals;
    bh_texts_t folders, input_texts, output_texts;
    size_t expected_count; /* The last so many outputs come from --expect. */

    bh_arena_t arena;
    char *const *paths;
    size_t count;
    bh_assignment_t inputs[BH_MAX_REPEATS], outputs[BH_MAX_REPEATS];
    bh_array_t arrays[BH_MAX_REPEATS]; /* Of the inputs; one that is a number has no data. */
    bh_kb_t *kb;
    bh_program_t **items;
    bh_monitor_t *monitor;
} bh_programs_t;

/* Declares -i, -o, --machine, --kb, the overrides and the scheduler's options. */
void bh_programs_declare(bh_programs_t *programs, bh_options_t *options);

/* After parsing: reads the programs that the operands name and their inputs, and makes a monitor
 * that holds them. Release them even if this fails. */
BH_MUST_CHECK bh_status_t bh_programs_load(bh_programs_t *programs, const bh_options_t *options,
                                           bh_error_t *err);

/* The result that output number `index` saves. */
const bh_result_t *bh_programs_result(const bh_programs_t *programs, size_t index);

/* What to put before a name of that program: "" if it is the only one, else "edges." or "2.". */
bh_hint_t bh_programs_prefix(const bh_programs_t *programs, size_t program);

void bh_programs_release(bh_programs_t *programs);
