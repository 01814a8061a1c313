/* Measures primitives on the twin, and fits the formulas of their load, run and unload phases. */
#pragma once
#include "host/calibrate/bh_factors.h"

/* The run cycles of the first trials are kept with the formula, to tell when it is out of date. */
enum { BH_WITNESS_TRIALS = 2 };

/* Relative errors of predicted task times. */
typedef struct {
    size_t trials;
    double median, worst;
} bh_accuracy_t;

typedef struct {
    bh_factors_t factors;
    bh_model_t model;
} bh_fitted_formula_t;

typedef struct {
    uint32_t elements; /* The model has a group for each bit. 0 if no trial could be made. */
    bh_fitted_formula_t run;
    double witness[BH_ELEMENT_TYPES]; /* By group. */
} bh_fitted_entry_t;

typedef struct {
    const bh_primitive_t *primitive;
    bool depends_on_data;
    bh_fitted_entry_t entries[BH_BATCH_ENTRY + 1];
    bh_accuracy_t accuracy; /* Of the run phase, in the trials that it was fitted to. */
} bh_fitted_primitive_t;

/* Start with the arena and the trials zero. Results live in `arena`. */
typedef struct {
    bh_kb_t *kb;
    uint32_t trials_each; /* For each alternative and element type. */
    /* May be NULL. Sees each trial with the relative error of its prediction. */
    void (*on_judged)(const bh_trial_t *trial, double error);
    bh_arena_t arena;
    bh_trial_t *trials; /* All so far. */
    size_t trial_count;
} bh_calibrator_t;

BH_MUST_CHECK bh_status_t bh_calibrate_primitive(bh_fitted_primitive_t *out,
                                                 bh_calibrator_t *calibrator,
                                                 const bh_primitive_t *primitive, bh_error_t *err);

/* Loading and unloading are alike for every primitive, so they are fitted to all trials so far. */
BH_MUST_CHECK bh_status_t bh_calibrate_transfers(bh_fitted_formula_t *load,
                                                 bh_fitted_formula_t *unload,
                                                 bh_calibrator_t *calibrator, bh_error_t *err);

/* Sorts `errors`, which are not negative. */
bh_accuracy_t bh_accuracy_of(double *errors, size_t count);
