/* Runs points on this host, each as a banyan process of its own, so that none can take the sweep
 * down. They heed no Ctrl-C, and die with this process however that ends. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

#include "base/bh_status.h"

typedef struct bh_pool bh_pool_t;

typedef struct {
    size_t workers;
    const char *folder; /* Where the points run. Borrowed. */
    double timeout;     /* For each, in seconds, or 0. */
    int rank;           /* For the results. */
} bh_pool_options_t;

/* The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_pool_create(bh_pool_t **out, const bh_pool_options_t *options,
                                         bh_error_t *err);

bool bh_pool_has_room(const bh_pool_t *pool);

/* `job` has a point's `position`, `command` and `arguments`. There must be room. */
BH_MUST_CHECK bh_status_t bh_pool_start(bh_pool_t *pool, const json_t *job, bh_error_t *err);

/* Waits up to `milliseconds` for a point to end. *out is NULL if none did, and otherwise a new
 * object: its outcome (bh_outcome.h), `position`, `host`, `rank`, `started` and `seconds`. */
BH_MUST_CHECK bh_status_t bh_pool_wait(bh_pool_t *pool, int milliseconds, json_t **out,
                                       bh_error_t *err);

/* Kills the points that still run. NULL is allowed. */
void bh_pool_destroy(bh_pool_t *pool);
