/* Predicts what is special about tasks on a CP: it copies their code and data itself, and a
 * high-level task takes as long as the sub-tasks that it waits for. */
#pragma once
#include "host/monitor/bh_cost.h"

/* Sets the load and unload phases. */
void bh_cp_price_copies(bh_cost_t *out, const bh_task_t *task, const bh_fit_t *fit,
                        const bh_work_t *work);

/* A high-level task's `time`, in which each entry of `starts` names its predicted cycles. */
BH_MUST_CHECK bh_status_t bh_cp_price_high_level(double *out, const bh_planner_t *planner,
                                                 const bh_task_t *task, const bh_fit_t *fit,
                                                 bh_error_t *err);
