/* A trial: one task with made-up arguments, alone on a made-up machine. It needs nothing but the
 * primitive's definition, so users' primitives are measured like the built-in ones. */
#pragma once
#include "host/kb/bh_calibration.h"
#include "host/monitor/bh_cost.h"

/* The two series share no machine and no random number. */
typedef enum { BH_SERIES_FIT, BH_SERIES_CHECK } bh_series_t;

/* Equal names give equal trials. */
typedef struct {
    const bh_primitive_t *primitive;
    size_t entry; /* An alternative, or BH_BATCH_ENTRY. */
    bh_element_t element;
    bh_series_t series;
    uint32_t number;
} bh_trial_name_t;

typedef enum {
    BH_DATA_PATCHES,  /* Patches of equal values, many of them zero, as in a segmented image. */
    BH_DATA_OUTLINES, /* Only their top and left sides, as in a map of edges. */
    BH_DATA_DOMINANT, /* Noise, but a square matrix has a heavy diagonal, and so is regular. */
    BH_DATA_NOISE,
} bh_data_kind_t;

typedef struct {
    bh_machine_t machine;
    bh_signature_t signature;
    uint32_t calls; /* 0 unless it is a batch. */
    bh_fit_t fit;
    uint32_t loads, unloads; /* A bit for each operand. */
    uint64_t seed;           /* Of its data. */
    double guess;            /* The run's cycles, by the formula in primitive.yaml. */

    /* Once it has run. */
    bh_work_t work;
    bh_cost_t measured;
} bh_trial_t;

/* *found is false if no arguments turned up that are valid, fit a PE and are quick to simulate.
 * Each `attempt` gives others. */
BH_MUST_CHECK bh_status_t bh_trial_draw(bh_trial_t *out, bool *found, bh_kb_t *kb,
                                        const bh_trial_name_t *name, uint32_t attempt,
                                        bh_error_t *err);

/* Simulates it on the twin. BH_ERR_PROGRAM: the kernel refused the data. */
BH_MUST_CHECK bh_status_t bh_trial_run(bh_trial_t *trial, bh_data_kind_t data, bh_error_t *err);

/* Draws and runs, until the kernel accepts its data. *found is as for bh_trial_draw. */
BH_MUST_CHECK bh_status_t bh_trial_measure(bh_trial_t *out, bool *found, bh_kb_t *kb,
                                           const bh_trial_name_t *name, bh_error_t *err);

/* It points into `trial`, and has no operands. */
static inline bh_task_t bh_trial_task(const bh_trial_t *trial)
{
    return (bh_task_t){.signature = &trial->signature, .calls = trial->calls};
}
