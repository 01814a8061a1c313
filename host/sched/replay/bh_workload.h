/* Jobs that are only a size and a time, for studying the scheduler without the machine. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "host/common/bh_arena.h"

typedef struct {
    int64_t number; /* Its name in the log. */
    double submit;
    double run;      /* On `pes` PEs or more. */
    double estimate; /* What the scheduler is told of `run`. */
    uint32_t pes;
} bh_submission_t;

typedef struct {
    bh_submission_t *requests; /* By submit time. */
    size_t count;
} bh_workload_t;

typedef enum {
    BH_MIX_A,   /* Powers of two, from one PE to half the machine, all equally likely. */
    BH_MIX_B,   /* The four largest of those. */
    BH_MIX_ANY, /* Any size in that range, uniform in its logarithm. */
} bh_mix_t;

typedef struct {
    bh_mix_t mix;
    size_t jobs;
    double load; /* The work that arrives, as a share of what the machine can do. */
    uint32_t machine_pes;
    uint64_t seed;
} bh_recipe_t;

/* Poisson arrivals, and run times uniform on 10 to 190. The workload lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_workload_generate(bh_workload_t *out, bh_arena_t *arena,
                                               const bh_recipe_t *recipe, bh_error_t *err);

/* Draws the submit times together or apart until the workload offers `load`. */
BH_MUST_CHECK bh_status_t bh_workload_set_load(bh_workload_t *workload, double load,
                                               uint32_t machine_pes, bh_error_t *err);

/* Multiplies each estimate by a log-normal factor. */
void bh_workload_blur_estimates(bh_workload_t *workload, double sigma, uint64_t seed);
