/* Everything that runs a sweep's points: this host's workers and, under mpirun, those of the other
 * ranks. Rank 0 leads: it hands out jobs and gets the results. Each other rank asks it for a job
 * whenever a worker is free. */
#pragma once
#include <sys/types.h>

#include "host/sweep/bh_fingerprint.h"
#include "host/sweep/bh_pool.h"
#include "host/sweep/bh_ranks.h"

/* Start zeroed. */
typedef struct {
    bh_ranks_t ranks;
    pid_t launcher;        /* 0 unless MPI has started. */
    bh_short_hash_t build; /* Rank 0 must set it before it leads. */
    size_t workers;        /* Of this rank. */
    bh_pool_t *pool;
} bh_workforce_t;

/* What the leader does with the workforce. Jobs and results are those of bh_pool.h. */
typedef struct {
    /* *out is a new job, or NULL if all are handed out. */
    bh_status_t (*next_job)(void *user, json_t **out, bh_error_t *err);
    bh_status_t (*take_result)(void *user, const json_t *result, bh_error_t *err);
    void *user;
} bh_leader_t;

/* With options.workers 0, the ranks on a host share out the cores that they may use. Disband the
 * workforce even if this fails. */
BH_MUST_CHECK bh_status_t bh_workforce_assemble(bh_workforce_t *workforce,
                                                bh_pool_options_t options, bh_error_t *err);

/* For rank 0: gives free workers jobs, and waits a moment for results. */
BH_MUST_CHECK bh_status_t bh_workforce_lead(bh_workforce_t *workforce, const bh_leader_t *leader,
                                            bh_error_t *err);

/* For the others: works until the leader disbands the workforce, and sends it any failure. */
BH_MUST_CHECK bh_status_t bh_workforce_follow(bh_workforce_t *workforce, bh_error_t *err);

/* By a signal, or because mpirun is gone. */
bool bh_workforce_is_interrupted(const bh_workforce_t *workforce);

/* Kills the points that still run, on every rank. */
void bh_workforce_disband(bh_workforce_t *workforce);
