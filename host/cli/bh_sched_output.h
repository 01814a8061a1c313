/* What `banyan sched` prints and writes. */
#pragma once
#include "host/sched/replay/bh_replay.h"
#include "host/sched/replay/bh_swf.h"

typedef struct {
    const bh_replay_options_t *options;
    const bh_log_t *log;         /* Of the last run. */
    uint64_t runs;               /* One for each seed. */
    bh_replay_figures_t figures; /* Means over the runs. */
    double turnaround_error;     /* The standard error of that mean. */
} bh_sched_result_t;

BH_MUST_CHECK bh_status_t bh_sched_print_result(const bh_sched_result_t *result, bool json,
                                                bh_error_t *err);

/* A CSV file with a row for each job. */
BH_MUST_CHECK bh_status_t bh_sched_write_schedule(const char *path, const bh_workload_t *workload,
                                                  const bh_placement_t *placements, bool with_slots,
                                                  bh_error_t *err);

/* The idle PEs of every request from 1 to `most`, in each kind of partition. */
BH_MUST_CHECK bh_status_t bh_sched_print_fragmentation(const bh_machine_t *machine, uint32_t most,
                                                       bool json, bh_error_t *err);
