/* What `run` and `exec` share: the options of a simulation, its start and its end. */
#pragma once
#include "host/cli/bh_options.h"
#include "host/driver/bh_driver.h"

/* Start zeroed. */
typedef struct {
    bh_driver_options_t settings;
    int engine, twin_path;
    uint64_t threads;
    const char *report_path;
    bool tag_output;
    bh_driver_t *driver; /* The caller destroys it. */
    bh_totals_t totals;
} bh_simulation_t;

extern const char *const bh_engine_names[];

void bh_simulation_declare(bh_simulation_t *simulation, bh_options_t *options);

/* After parsing: refuses options that contradict each other, and paths that cannot be written. */
BH_MUST_CHECK bh_status_t bh_simulation_check(bh_simulation_t *simulation,
                                              const bh_options_t *options,
                                              const bh_machine_t *machine, bh_error_t *err);

/* Fails if the report or the waveform goes to `path`. */
BH_MUST_CHECK bh_status_t bh_simulation_check_other_output(const bh_simulation_t *simulation,
                                                           const char *path, bh_error_t *err);

/* Fails if the report would replace the file at `path`. */
BH_MUST_CHECK bh_status_t bh_simulation_check_input(const bh_simulation_t *simulation,
                                                    const char *path, bh_error_t *err);

BH_MUST_CHECK bh_status_t bh_simulation_start(bh_simulation_t *simulation, bh_error_t *err);

/* Takes the status with which the run ended, and returns the final one. Sets the totals. */
BH_MUST_CHECK bh_status_t bh_simulation_finish(bh_simulation_t *simulation, bh_status_t status,
                                               bh_error_t *err);

/* Fails if two outputs are one file. `other_path` may be NULL. */
BH_MUST_CHECK bh_status_t bh_check_distinct_outputs(const char *path, const char *other_path,
                                                    bh_error_t *err);
