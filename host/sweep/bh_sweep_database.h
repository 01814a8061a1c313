/* The database of a sweep: a row for each point, there from before it runs. Whenever the writer is
 * killed, a row is either pending or whole. docs/sweeps.md describes the columns. */
#pragma once
#include "host/sweep/bh_sqlite.h"

/* Start zeroed, and close it even after a failure. */
typedef struct {
    bh_sqlite_t sqlite;
    bool is_locked, in_transaction;
    int lock;
} bh_sweep_database_t;

typedef struct {
    const char *build;
    bool retry;       /* Points that failed run again. */
    bool any_version; /* What another build has done counts. */
} bh_resumption_t;

typedef struct {
    json_t *pending; /* Objects with the `position` of each point to run. The caller owns it. */
    size_t failed;   /* Points that stay so. */
    /* Pending points that were done before: by another build, or from other content of a file. */
    size_t of_other_builds, of_other_files;
} bh_sweep_agenda_t;

/* Opens a sweep's database, for reading. */
BH_MUST_CHECK bh_status_t bh_sweep_database_open(bh_sweep_database_t *database, const char *path,
                                                 bh_keep_waiting_t *keep_waiting, bh_error_t *err);

/* Opens or creates one, and keeps other sweeps from it for as long as this process lives. */
BH_MUST_CHECK bh_status_t bh_sweep_database_take(bh_sweep_database_t *database, const char *path,
                                                 bh_keep_waiting_t *keep_waiting, bh_error_t *err);

/* Makes `points`, as bh_points_t has them, the present grid. No result is ever deleted: one that is
 * not in the grid loses its position. */
BH_MUST_CHECK bh_status_t bh_sweep_database_plan(bh_sweep_database_t *database, json_t *points,
                                                 const bh_resumption_t *resumption,
                                                 bh_sweep_agenda_t *out, bh_error_t *err);

/* Stores a result, as bh_pool_wait gives it. It lasts once it is committed. */
BH_MUST_CHECK bh_status_t bh_sweep_database_record(bh_sweep_database_t *database,
                                                   const json_t *result, bh_error_t *err);
BH_MUST_CHECK bh_status_t bh_sweep_database_commit(bh_sweep_database_t *database, bh_error_t *err);

void bh_sweep_database_close(bh_sweep_database_t *database);
