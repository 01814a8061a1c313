/* The candidates of a job that the options allow.
 *
 * A job's request is the best size of its first alternative. To run on fewer PEs, or as another
 * alternative, is to fold. */
#pragma once
#include "host/sched/bh_allocator.h"

typedef struct {
    bh_candidate_t candidate; /* `shape` is set even if pinned, and `best_pes` is a real size. */
    uint32_t pes;
    size_t index; /* Among the candidates that were submitted. */
} bh_way_t;

typedef struct {
    bh_way_t *list; /* By alternative, and then as submitted. Never empty. */
    size_t count;
    uint32_t request;
    double shortest; /* The least duration. */
} bh_ways_t;

/* Release *out with bh_ways_release. */
BH_MUST_CHECK bh_status_t bh_ways_select(bh_ways_t *out, const bh_job_t *job,
                                         const bh_allocator_t *allocator, bh_error_t *err);

void bh_ways_release(bh_ways_t *ways);
