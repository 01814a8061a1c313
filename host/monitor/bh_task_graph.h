/* A program as tasks, each of which fits the machine, and the precedence between them. */
#pragma once
#include "host/monitor/bh_fit.h"

enum { BH_MAX_TASKS = 100000, BH_MAX_DEPENDENCES = 20000000 };

typedef struct {
    bh_task_t **tasks; /* Each comes after those that it waits for. */
    size_t task_count;
} bh_task_graph_t;

/* The graph lives in `arena`. It gives the dataflow's data their stores, so a dataflow serves one
 * graph only. */
BH_MUST_CHECK bh_status_t bh_task_graph_build(bh_task_graph_t *out, bh_arena_t *arena,
                                              const bh_planner_t *planner, bh_dataflow_t *dataflow,
                                              bh_error_t *err);
