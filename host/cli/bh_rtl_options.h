/* The options that need the RTL: waveforms, fast-forward, random start values and bit flips. */
#pragma once
#include "host/cli/bh_options.h"
#include "sim/observe/bh_binary.h"
#include "sim/wave/bh_wave.h"

/* Start zeroed. */
typedef struct {
    bh_wave_options_t wave;
    bh_texts_t scopes;
    const char *trigger, *flip;
    const char *trigger_task;     /* The TASK of --wave-trigger task=TASK, or NULL. */
    const char *trigger_function; /* The NAME of --wave-trigger pc=NAME, until it is found. */
    char flip_register[128];
} bh_rtl_options_t;

void bh_rtl_options_declare(bh_rtl_options_t *rtl, bh_engine_options_t *engine,
                            bh_options_t *options);

/* The name of one of them that was given, or NULL. */
const char *bh_rtl_options_given(const bh_options_t *options);

/* After parsing, and once `engine` has its machine: completes it, but for the waveform. */
BH_MUST_CHECK bh_status_t bh_rtl_options_check(bh_rtl_options_t *rtl, bh_engine_options_t *engine,
                                               const bh_options_t *options, bh_error_t *err);

/* Looks up the function that a trigger names, if any: in `program`, which may be NULL, and then in
 * the firmware, whose path is NULL for the built-in one. */
BH_MUST_CHECK bh_status_t bh_rtl_options_find_function(bh_rtl_options_t *rtl,
                                                       const bh_binary_t *program,
                                                       const char *firmware_path, bh_error_t *err);

/* Gives `engine` its waveform, if one was asked for. The caller destroys it. */
BH_MUST_CHECK bh_status_t bh_rtl_options_start(const bh_rtl_options_t *rtl,
                                               bh_engine_options_t *engine, bh_error_t *err);

/* Completes the waveform, and notes what the run, which ended in `cycle`, never came to. */
BH_MUST_CHECK bh_status_t bh_rtl_options_finish(const bh_rtl_options_t *rtl,
                                                const bh_engine_options_t *engine, uint64_t cycle,
                                                bh_error_t *err);
