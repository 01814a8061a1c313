/* Rotations on their way from the PE that makes them to those that apply them. */
#pragma once
#include <stdint.h>

/* A rotation by under a right angle is three shears, which take three multiply-adds for a pair of
 * cells where the usual form takes four. */
typedef struct {
    float tangent; /* Of half the angle. */
    float sine;
} rotation_t;

/* Rotations of the columns (column - 1, column), then (column - 2, column - 1), and so on. */
typedef struct {
    uint32_t column, count;
    rotation_t rotations[];
} run_t;

/* A batch is runs, one after another. */
typedef struct {
    uint32_t bytes; /* Of the runs. */
    uint32_t runs[];
} batch_t;

static inline run_t *first_run(const batch_t *batch)
{
    return (run_t *)batch->runs;
}

static inline run_t *run_after(const run_t *run)
{
    return (run_t *)&run->rotations[run->count];
}

static inline run_t *end_of_runs(const batch_t *batch)
{
    return (run_t *)((uintptr_t)batch->runs + batch->bytes);
}
