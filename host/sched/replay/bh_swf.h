/* Reads a job log in the Standard Workload Format, plain or gzipped. */
#pragma once
#include "host/sched/replay/bh_workload.h"

typedef enum {
    BH_SKIP_PARTIAL,
    BH_SKIP_CANCELLED,
    BH_SKIP_NO_SUBMIT_TIME,
    BH_SKIP_NO_RUN_TIME,
    BH_SKIP_NO_SIZE,
    BH_SKIP_TOO_LARGE,
    BH_SKIP_REASON_COUNT,
} bh_skip_reason_t;

/* A well-formed record that cannot be replayed. */
typedef struct {
    int64_t number;
    size_t line;
    bh_skip_reason_t reason;
} bh_skip_t;

typedef struct {
    bh_workload_t workload; /* Not empty. */
    bh_skip_t *skips;
    size_t skip_count;
} bh_log_t;

typedef struct {
    uint32_t most_pes;        /* Larger jobs are skipped. */
    bool use_requested_times; /* As estimates, where the log has them; otherwise the run times. */
} bh_swf_options_t;

/* The log lives in `arena`. A malformed record is an error, and so is a log with no usable job. */
BH_MUST_CHECK bh_status_t bh_swf_read(bh_log_t *out, bh_arena_t *arena, const char *path,
                                      const bh_swf_options_t *options, bh_error_t *err);

const char *bh_skip_explain(bh_skip_reason_t reason);
