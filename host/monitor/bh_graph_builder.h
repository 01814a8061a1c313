/* What the steps that build a task graph share. Private to this folder. */
#pragma once
#include "host/monitor/bh_fit_search.h"
#include "host/monitor/bh_task_graph.h"

typedef struct {
    bh_task_graph_t *graph;
    bh_arena_t *arena;
    const bh_planner_t *planner;
    const bh_dataflow_t *dataflow;
    size_t dependences;
    bh_error_t *err;
} bh_builder_t;

/* bh_task_graph.c */

/* Adds a call as one task, or as passes. */
BH_MUST_CHECK bh_status_t bh_add_call(bh_builder_t *builder, const bh_call_t *call);

/* A task that makes the whole of `call`; it has no operands yet. */
bh_task_t bh_task_of_call(const bh_call_t *call);

/* Gives `task` operands that cover the call's data. */
BH_MUST_CHECK bh_status_t bh_bind_operands(bh_builder_t *builder, bh_task_t *task,
                                           const bh_call_t *call);

/* bh_span_of, after making the store if there is none. */
BH_MUST_CHECK bh_status_t bh_locate(bh_builder_t *builder, bh_datum_t *datum, bh_span_t *out);

/* Adds a copy of `task`, for which bh_fit_find found `fit`. */
BH_MUST_CHECK bh_status_t bh_add_task(bh_builder_t *builder, const bh_task_t *task,
                                      const bh_fit_t *fit);

/* bh_passes.c: for a call that does not fit. */
BH_MUST_CHECK bh_status_t bh_add_passes(bh_builder_t *builder, const bh_call_t *call);

/* bh_passes.c: for a call that fits, but is all of its program. Each partition has its own DMA, so
 * passes that run side by side load and unload faster. Adds them if they are predicted to win. */
BH_MUST_CHECK bh_status_t bh_try_spreading(bh_builder_t *builder, const bh_call_t *call,
                                           bool *spread);

/* bh_batch.c: for independent calls with one signature. */
BH_MUST_CHECK bh_status_t bh_add_like_calls(bh_builder_t *builder, const bh_call_t *const *calls,
                                            size_t count);

/* bh_dependence.c: once every task is there, joins those that write to those that read. */
BH_MUST_CHECK bh_status_t bh_link_tasks(bh_builder_t *builder);
