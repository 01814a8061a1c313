/* Runs a workload through the scheduler, event by event, with no machine underneath. */
#pragma once
#include "host/sched/bh_scheduler.h"
#include "host/sched/replay/bh_stretch.h"
#include "host/sched/replay/bh_workload.h"

/* When and where a job ran. */
typedef struct {
    double start, end;
    bh_box_t box;
    uint32_t slot;
} bh_placement_t;

typedef struct {
    double mean_turnaround, worst_turnaround, mean_wait;
    double makespan;    /* From the first submit to the last end. */
    double utilisation; /* Requested work, as a share of the machine over the makespan. */
    double occupancy;   /* The same for the PEs that were held, idle or folded as they may be. */
    double folded;      /* The share of jobs that got fewer PEs than they asked for. */
} bh_replay_figures_t;

typedef struct {
    bh_machine_t machine;
    bh_sched_options_t scheduling;
    const bh_stretch_t *stretch;
} bh_replay_options_t;

/* Fills in a placement for each request. There must be one, and none may exceed
 * bh_replay_most_pes. */
BH_MUST_CHECK bh_status_t bh_replay(bh_placement_t *placements, const bh_workload_t *workload,
                                    const bh_replay_options_t *options, bh_error_t *err);

uint32_t bh_replay_most_pes(const bh_replay_options_t *options);

bh_replay_figures_t bh_replay_measure(const bh_placement_t *placements,
                                      const bh_workload_t *workload, uint32_t machine_pes);
