/* Finds a short formula for measured times: a sum of terms, each a positive coefficient times a
 * product of given factors. It minimises relative error, and keeps a term only if it earns its
 * place, so that the formula predicts more than the samples that it saw.
 *
 * Samples come in groups, such as element types, that share the terms but not the coefficients. */
#pragma once
#include <stdint.h>

#include "base/bh_status.h"
#include "host/calibrate/bh_least_squares.h"

enum { BH_MAX_FACTORS = 64, BH_MAX_TERM_FACTORS = 7, BH_MAX_GROUPS = 8 };
enum { BH_MAX_TERMS = BH_MAX_UNKNOWNS - 1 };

/* Indexes of factors, rising. The first is a unit of time, and no other is. */
typedef struct {
    uint8_t count;
    uint8_t factors[BH_MAX_TERM_FACTORS];
} bh_term_t;

typedef struct {
    size_t group;
    double time;  /* Measured. */
    double scale; /* What an error is relative to; above 0. */
    double factors[BH_MAX_FACTORS];
} bh_observation_t;

typedef struct {
    const bh_observation_t *samples;
    size_t sample_count, group_count;
    size_t unit_count, factor_count; /* The first factors are the units. */
    size_t most_factors;             /* In a term that the search makes up, its unit included. */
    const bh_term_t *guesses;        /* Terms to start from. */
    size_t guess_count;
    bool keeps_guesses; /* Only their coefficients are fitted. */
} bh_regression_t;

typedef struct {
    bh_term_t terms[BH_MAX_UNKNOWNS];
    size_t term_count;
    double coefficients[BH_MAX_GROUPS][BH_MAX_UNKNOWNS];
} bh_model_t;

BH_MUST_CHECK bh_status_t bh_regress(bh_model_t *out, const bh_regression_t *problem,
                                     bh_error_t *err);

double bh_model_predict(const bh_model_t *model, const bh_observation_t *sample);

/* Multiplies a term by a factor; false if it has no room. */
bool bh_term_multiply(bh_term_t *term, size_t factor);
