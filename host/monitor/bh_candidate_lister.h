/* What the two ways of listing candidates share. Private to this folder. */
#pragma once
#include "host/monitor/bh_candidates.h"

typedef struct {
    bh_candidates_t *list;
    size_t capacity;
    const bh_planner_t *planner;
    const bh_residency_t *residency;
    const bh_task_t *task;
    bh_error_t *err;
} bh_lister_t;

/* bh_candidates.c: adds a plan that fits, in `box` or, if that is NULL, anywhere on `site`. The
 * price has the caller's `unloads` and redistributions; this works out the rest. */
BH_MUST_CHECK bh_status_t bh_lister_add(bh_lister_t *lister, const bh_plan_t *plan,
                                        const bh_site_t *site, const bh_box_t *box,
                                        bh_price_t price, double afterwards);

/* bh_candidates.c: whether that resident is the first in its box that the task reads. */
bool bh_lister_opens_a_box(const bh_lister_t *lister, const bh_resident_t *resident);

/* bh_candidates.c: whether every box of the site overlaps `held`. */
bool bh_site_must_overlap(const bh_machine_t *machine, const bh_site_t *site, bh_box_t held);

/* bh_tuned_candidates.c */
BH_MUST_CHECK bh_status_t bh_list_tuned(bh_lister_t *lister);
