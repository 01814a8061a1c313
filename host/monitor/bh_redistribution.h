/* A task that moves a resident array to another layout, or to a box that nests with its own, by
 * remote stores. It writes the target, its image at the bottom of each PE and its stack and
 * arguments at the top. So other arrays stay, if they lie clear of those. */
#pragma once
#include "host/monitor/bh_cost.h"

typedef struct {
    bh_box_t box;
    bh_operand_t operand;
} bh_placed_t;

typedef struct {
    bool possible; /* One box holds the other, and cells are whole words. Else the rest is zero. */
    bh_box_t box;  /* The larger, in which the task runs. */
    bh_mode_t mode;
    const bh_code_t *code;
    bh_work_t work;
    bh_cost_t cost;
} bh_redistribution_t;

/* Needs no addresses, and does not check that both arrays fit the memory. */
BH_MUST_CHECK bh_status_t bh_redistribution_plan(bh_redistribution_t *out,
                                                 const bh_planner_t *planner,
                                                 const bh_placed_t *from, const bh_placed_t *to,
                                                 bh_error_t *err);

bh_arguments_t bh_redistribution_arguments(const bh_redistribution_t *redistribution,
                                           const bh_placed_t *from, const bh_placed_t *to);
