/* Looks through the ways in which a task could run, as far as the user allows them. */
#pragma once
#include "host/monitor/bh_fit.h"

/* Its dealing is open, as far as the user leaves it so. */
static inline bh_fit_request_t bh_request_at(const bh_task_t *task, uint32_t alternative,
                                             const bh_site_t *site)
{
    return (bh_fit_request_t){alternative, site->shape, site->first_level, task->dealing};
}

static inline bh_fit_request_t bh_request_in(uint32_t alternative, bh_box_t box,
                                             bh_dealing_t dealing)
{
    return (bh_fit_request_t){alternative, bh_box_shape_of(box), box.first_level, dealing};
}

/* Whether the overrides allow that alternative and box. */
bool bh_planner_allows(const bh_planner_t *planner, const bh_task_t *task,
                       const bh_fit_request_t *request);

/* Sets the task's `alternatives`, `is_tuned` and `dealing`, and finds a fit on the largest site
 * that has one. Where there is none, *out is the nearest miss. Only the task's signature, calls and
 * halo matter. */
BH_MUST_CHECK bh_status_t bh_fit_find(bh_fit_t *out, const bh_planner_t *planner, bh_task_t *task,
                                      bh_error_t *err);
