/* The options of `run` and `exec` for work on kernels and firmware, and the tools that they start.
 */
#pragma once
#include "host/cli/bh_options.h"
#include "host/driver/bh_driver.h"
#include "host/files/bh_output_file.h"

enum { BH_TRACE_FILE, BH_PACKET_FILE, BH_PROFILE_FILE, BH_TIMELINE_FILE, BH_DEBUG_FILES };

/* Start zeroed. */
typedef struct {
    const char *paths[BH_DEBUG_FILES]; /* NULL unless asked for. */
    const char *trace_cores;
    uint64_t trace_from, trace_to, gdb_port;
    const bh_driver_options_t *settings;
    bool gdb, check_races;
    bh_binary_t *program; /* For gdb, if the run has only one. Borrowed. */
    bool traced[BH_MAX_PES + BH_MAX_LEVELS + 1];
    bh_outputs_t outputs[BH_DEBUG_FILES];
    struct bh_observer *tools[BH_DEBUG_FILES + 3];
    size_t tool_count;
} bh_debug_options_t;

void bh_debug_options_declare(bh_debug_options_t *debug, bh_driver_options_t *settings,
                              bh_options_t *options);

/* After parsing. Checks all but the paths. */
BH_MUST_CHECK bh_status_t bh_debug_options_check(bh_debug_options_t *debug,
                                                 const bh_machine_t *machine,
                                                 const bh_options_t *options, bh_error_t *err);

/* Sets the tools on a driver that has not run yet. */
BH_MUST_CHECK bh_status_t bh_debug_options_start(bh_debug_options_t *debug, bh_driver_t *driver,
                                                 const bh_engine_options_t *engine,
                                                 bh_error_t *err);

/* Call after the driver has last run and before it is destroyed, whatever failed. Takes the
 * command's status and gives the final one. The tools' files are kept even if the run failed. */
BH_MUST_CHECK bh_status_t bh_debug_options_end(bh_debug_options_t *debug, bh_status_t status,
                                               bh_error_t *err);
