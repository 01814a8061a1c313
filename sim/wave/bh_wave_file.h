/* A waveform's file, which appears whole or not at all. A call that fails removes every trace of
 * it, and no other call may follow. */
#pragma once
#include <limits.h>

#include "host/files/bh_output_file.h"
#include "sim/wave/bh_wave.h"

typedef struct {
    const char *path;
    bh_tracer_t *tracer;
    FILE *draft; /* The FST that the tracer writes. It has no name, so a kill leaves nothing. */
    char hierarchy[PATH_MAX + 8]; /* The name that the FST library gave its second file. */
    bh_outputs_t outputs;
} bh_wave_file_t;

/* Fails if no waveform could be written to `path`. Touches nothing. */
BH_MUST_CHECK bh_status_t bh_wave_file_check(const char *path, bh_error_t *err);

BH_MUST_CHECK bh_status_t bh_wave_file_open(bh_wave_file_t *file, const char *path,
                                            bh_tracer_t *tracer, const bh_selection_t *scope,
                                            bh_error_t *err);
BH_MUST_CHECK bh_status_t bh_wave_file_add(bh_wave_file_t *file, uint64_t cycle, bh_error_t *err);
BH_MUST_CHECK bh_status_t bh_wave_file_commit(bh_wave_file_t *file, const bh_machine_t *machine,
                                              bh_error_t *err);
