/* --wave-trigger pc=FUNCTION for the kernels of `run`. They all lie at one address, and come and
 * go, so the function is looked up in whichever a core runs. */
#pragma once
#include "sim/observe/bh_observer.h"
#include "sim/wave/bh_wave.h"

typedef struct {
    bh_observer_t observer;
    const char *function;
    bh_wave_t *wave;
    const bh_selection_t *scope;
    struct {
        uint64_t serial;
        uint32_t address; /* 0 if the task has no such function. */
    } tasks[BH_MAX_LIVE_TASKS];
} bh_kernel_trigger_t;

/* Borrows its arguments. The wave's trigger must be BH_TRIGGER_CALL. */
bh_kernel_trigger_t bh_kernel_trigger(const char *function, bh_wave_t *wave,
                                      const bh_wave_options_t *options);
