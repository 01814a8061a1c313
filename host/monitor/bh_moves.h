/* Plans how a tuned task's inputs come to it over the network: which of them, and to what
 * addresses. Each move is a task of its own. An array is moved, not copied, and at most once for
 * each reader, so that no two tasks can take it from each other for ever. */
#pragma once
#include "host/monitor/bh_fetch.h"
#include "host/monitor/bh_plan.h"

typedef struct bh_move {
    size_t operand; /* Of the task that asks for it. */
    bh_placed_t from, to;
    bh_dealing_t from_dealing, to_dealing;
    bh_redistribution_t redistribution;
} bh_move_t;

typedef struct {
    bh_move_t items[BH_MAX_OPERANDS];
    size_t count;
    double cycles;
} bh_moves_t;

/* `plan` is for `box`, fits, and has no addresses but those of resident inputs. Inputs that it
 * would load are moved instead where that is faster and memory allows; it is left as if they had
 * been. */
BH_MUST_CHECK bh_status_t bh_moves_plan(bh_moves_t *out, bh_plan_t *plan,
                                        const bh_planner_t *planner,
                                        const bh_residency_t *residency, const bh_task_t *task,
                                        bh_box_t box, bh_error_t *err);

/* Whether an array may stay where it is while the task runs in `box`, if there is room for it.
 * Those of other programs never do, so that a kernel that runs wild harms only its own. */
bool bh_may_stay(const bh_resident_t *resident, const bh_task_t *task, bh_box_t box,
                 const bh_machine_t *machine);

/* Whether the move's kernel or the array that it writes would overwrite that one. */
bool bh_move_overwrites(const bh_move_t *move, const bh_resident_t *resident,
                        const bh_machine_t *machine);
