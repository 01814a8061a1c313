/* What `run`, `exec` and `traffic` share: the options of a simulation, its start and its end. */
#pragma once
#include "host/cli/bh_debug_options.h"
#include "host/cli/bh_json.h"
#include "host/cli/bh_junit.h"
#include "host/cli/bh_kernel_trigger.h"
#include "host/cli/bh_noise_options.h"
#include "host/cli/bh_rtl_options.h"
#include "host/options/bh_run_options.h"

/* Start zeroed. */
typedef struct {
    bh_driver_options_t settings;
    bh_rtl_options_t rtl;
    bool runs_kernels; /* Set before the start, by a command whose code comes later. */
    bh_kernel_trigger_t kernel_trigger;
    bh_debug_options_t debug;
    bh_noise_options_t noise;
    const char *report_path, *junit_path;
    bool tag_output;
    json_t *inputs; /* For the report: the files that the run reads, with their checksums. */
    bh_junit_t junit;
    bool junit_is_safe; /* Its path has been checked. */
    bh_driver_t *driver;
    bh_totals_t totals;
} bh_simulation_t;

/* The first declares only what chooses, traces and limits an engine. */
void bh_simulation_declare_engine(bh_simulation_t *simulation, bh_options_t *options);
void bh_simulation_declare(bh_simulation_t *simulation, bh_options_t *options);

/* After parsing: refuses options that contradict each other, and paths that cannot be written. */
BH_MUST_CHECK bh_status_t bh_simulation_check(bh_simulation_t *simulation,
                                              const bh_options_t *options,
                                              const bh_machine_t *machine, bh_error_t *err);

/* Fails if one of the simulation's own files, such as the report, goes to `path`. */
BH_MUST_CHECK bh_status_t bh_simulation_check_other_output(const bh_simulation_t *simulation,
                                                           const char *path, bh_error_t *err);

/* Lists a file in the report, with its checksum unless it is a pipe, which can be read only once.
 */
void bh_simulation_note_input(bh_simulation_t *simulation, const char *path);

/* Call for each file that the run reads. Notes it, and fails if one of its own files would
 * replace it. */
BH_MUST_CHECK bh_status_t bh_simulation_check_input(bh_simulation_t *simulation, const char *path,
                                                    bh_error_t *err);

BH_MUST_CHECK bh_status_t bh_simulation_start(bh_simulation_t *simulation, bh_error_t *err);

/* Takes the status with which the run ended, and returns the final one. Sets the totals, and
 * completes the waveform. */
BH_MUST_CHECK bh_status_t bh_simulation_finish(bh_simulation_t *simulation, bh_status_t status,
                                               bh_error_t *err);

/* Call last, whatever failed. Ends the debugging tools, writes the JUnit file, releases the
 * simulation, and returns the command's status. */
BH_MUST_CHECK bh_status_t bh_simulation_end(bh_simulation_t *simulation, bh_status_t status,
                                            bh_error_t *err);

/* Fails if two outputs are one file. `other_path` may be NULL. */
BH_MUST_CHECK bh_status_t bh_check_distinct_outputs(const char *path, const char *other_path,
                                                    bh_error_t *err);
