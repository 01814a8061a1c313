/* Predicts the cycles of a task's three phases, from the tables that calibration measured. */
#pragma once
#include "host/monitor/bh_transfers.h"

/* What a task moves. Its code and its argument block count as loading. */
typedef struct {
    bh_traffic_t load, unload;
    double code_words;
} bh_work_t;

typedef struct {
    double load, run, unload;
    bool calibrated; /* Otherwise `run` is the guess in primitive.yaml. */
} bh_cost_t;

static inline double bh_cost_total(bh_cost_t cost)
{
    return cost.load + cost.run + cost.unload;
}

/* The work of a task that loads and unloads the operands whose bits are set. */
bh_work_t bh_work_of(const bh_task_t *task, const bh_fit_t *fit, uint32_t loads, uint32_t unloads,
                     bool code_is_held);

BH_MUST_CHECK bh_status_t bh_cost_of(bh_cost_t *out, const bh_planner_t *planner,
                                     const bh_task_t *task, const bh_fit_t *fit,
                                     const bh_work_t *work, bh_error_t *err);

/* The total for a task that finds nothing in the PEs and leaves nothing there. */
BH_MUST_CHECK bh_status_t bh_cost_alone(double *out, const bh_planner_t *planner,
                                        const bh_task_t *task, const bh_fit_t *fit,
                                        bh_error_t *err);

/* Of the phases that DMA serves. The run is left 0. */
BH_MUST_CHECK bh_status_t bh_cost_of_transfers(bh_cost_t *out, const bh_planner_t *planner,
                                               const bh_work_t *work, bh_error_t *err);

/* Of a task that only unloads an array. */
BH_MUST_CHECK bh_status_t bh_cost_of_unloading(bh_cost_t *out, const bh_planner_t *planner,
                                               const bh_operand_t *operand, bh_error_t *err);

/* The cycles that a sequencer stands still while it waits for a vote. */
uint32_t bh_vote_cycles(const bh_machine_t *machine);

/* The names that a formula for the run phase may use. It points into `fit`. */
bh_formula_scope_t bh_cost_scope(const bh_machine_t *machine, const bh_task_t *task,
                                 const bh_fit_t *fit);
