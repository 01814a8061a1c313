/* A waveform of chosen blocks, with one sample in each cycle. One nanosecond stands for one cycle.
 *
 *     bh_wave_create; put it in the options of one engine with RTL; run; bh_wave_finish
 *
 * The file appears under its name when it is finished, with a GTKWave save file beside it. */
#pragma once
#include "sim/bh_engine.h"
#include "sim/bh_selection.h"

typedef enum {
    BH_TRIGGER_NONE,
    BH_TRIGGER_CALL, /* bh_wave_trigger is called. */
    BH_TRIGGER_PC,   /* A core of the scope, or any core if the scope has none, is at `pc`. */
} bh_trigger_t;

typedef struct {
    const char *path; /* A .fst or .vcd file. Borrowed. */
    bh_selection_t scope;
    uint64_t from; /* It starts in the first cycle from this one on in which the trigger fires. */
    bh_trigger_t trigger;
    uint32_t pc;
    uint64_t to;     /* Its last cycle, or 0 for no limit. */
    uint64_t cycles; /* Its length, or 0 for no limit. */
} bh_wave_options_t;

/* The caller owns *out, and destroys it after the engine. */
BH_MUST_CHECK bh_status_t bh_wave_create(bh_wave_t **out, const bh_wave_options_t *options,
                                         bh_error_t *err);

/* NULL is allowed. */
void bh_wave_destroy(bh_wave_t *wave);

/* Fires BH_TRIGGER_CALL, if the machine has come to the cycle `from`. */
void bh_wave_trigger(bh_wave_t *wave, uint64_t cycle);

typedef struct {
    uint64_t first, cycles;
} bh_wave_span_t;

/* Completes the file and says what it holds. After a failure an earlier file is as it was. */
BH_MUST_CHECK bh_status_t bh_wave_finish(bh_wave_t *wave, bh_wave_span_t *span, bh_error_t *err);

/* The rest is for the engines. */

typedef struct {
    char text[160];
} bh_advice_t;

/* A line to end a message: the options that trace one block around the cycles `first` to `last`.
 * Empty if the run is being traced. */
bh_advice_t bh_wave_advise(const bh_engine_options_t *options, bh_block_kind_t block,
                           uint32_t instance, uint64_t first, uint64_t last);

/* Writes the signals as FST, and reports failures only through errno. */
typedef struct bh_tracer bh_tracer_t;
struct bh_tracer {
    bool (*open)(bh_tracer_t *tracer, const char *path, const bh_selection_t *scope);
    void (*dump)(bh_tracer_t *tracer, uint64_t cycle);
    void (*close)(bh_tracer_t *tracer);
};

/* Both are borrowed until bh_wave_detach, which finishes the file if nobody has. */
BH_MUST_CHECK bh_status_t bh_wave_attach(bh_wave_t *wave, bh_engine_t *rtl, bh_tracer_t *tracer,
                                         bh_error_t *err);
void bh_wave_detach(bh_wave_t *wave);

/* Call before each clock edge. */
BH_MUST_CHECK bh_status_t bh_wave_sample(bh_wave_t *wave, bh_error_t *err);
