/* What a point's process left behind, turned into the columns of its row. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    int wait_status;
    double time_limit; /* In seconds, if the sweep ended it for that; otherwise 0. */
    const char *output, *errors;
    const char *report; /* NULL unless the command is `run`; the others print their figures. */
} bh_remains_t;

/* A new object with `outcome`, `status`, `error` and `figures`. NULL if the host is out of memory.
 */
json_t *bh_outcome_of(const bh_remains_t *remains);
