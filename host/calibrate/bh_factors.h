/* What a run's time may be made of: the parts of the formula in primitive.yaml, and the sizes of
 * the box, the blocks and the arguments. Each factor is itself a formula. */
#pragma once
#include "host/calibrate/bh_regression.h"
#include "host/calibrate/bh_trial.h"

/* The units come first, and are the same for every phase. */
#define BH_UNIT_NAMES "k", "vote", "1"
enum { BH_UNIT_COUNT = 3 };

typedef struct {
    const char *names[BH_MAX_FACTORS];
    size_t count;
    bh_term_t guesses[BH_MAX_TERMS]; /* The terms of the formula in primitive.yaml. */
    size_t guess_count;
    bool keeps_guesses;
} bh_factors_t;

/* The trials are of one alternative. Gives each its factors' values in `observations`, and leaves
 * out a factor that never varies or that equals another. The names live in `arena`. */
BH_MUST_CHECK bh_status_t bh_factors_find(bh_factors_t *out, bh_observation_t *observations,
                                          const bh_trial_t *trials, size_t count, bh_arena_t *arena,
                                          bh_error_t *err);
