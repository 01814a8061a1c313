/* What a way of running a tuned task does to the tuned tasks that follow it.
 *
 * This is dynamic programming from the end of the chain. A way's value is its own cycles plus, for
 * each task that takes arrays from it, the least that this one can do: fetch them, and lose against
 * its own best value. Counting only the loss lets chains fork and join. An array that skips a task
 * goes to the way that the task between has settled on. Inputs from outside the chain are priced
 * from where they lie now. */
#pragma once
#include "host/monitor/bh_menu.h"
#include "host/monitor/bh_residency.h"

typedef struct bh_outlook bh_outlook_t;

/* What follows from one way. */
typedef struct {
    uint32_t unloads;  /* The outputs that had better go to system memory at once. */
    double unloading;  /* The cycles of that. */
    double afterwards; /* What later tasks spend on fetching its arrays, and lose to suit them. */
} bh_sequel_t;

/* *out lives in `arena`, and is valid while the residency and the planner's menus are unchanged. */
BH_MUST_CHECK bh_status_t bh_outlook_create(bh_outlook_t **out, bh_arena_t *arena,
                                            const bh_planner_t *planner,
                                            const bh_residency_t *residency, const bh_task_t *task,
                                            bh_error_t *err);

/* The menu of the outlook's own task. */
const bh_menu_t *bh_outlook_menu(const bh_outlook_t *outlook);

/* For a way of that menu. Errors go where bh_outlook_create was told. */
BH_MUST_CHECK bh_status_t bh_outlook_sequel(bh_sequel_t *out, bh_outlook_t *outlook,
                                            const bh_menu_way_t *way);
