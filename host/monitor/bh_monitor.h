/* Layer 2: runs programs on the machine. For each task it chooses an algorithm and a partition,
 * sends the descriptor, and keeps track of where the arrays are. Not thread-safe.
 *
 *     bh_monitor_create, bh_monitor_add for each program, bh_monitor_run once, then read results.
 */
#pragma once
#include "host/driver/bh_driver.h"
#include "host/monitor/bh_candidates.h"
#include "host/monitor/bh_commission.h"
#include "host/monitor/bh_moves.h"
#include "host/monitor/bh_task_graph.h"

typedef struct bh_monitor bh_monitor_t;

/* A task that was started. */
typedef struct {
    size_t program;
    const bh_task_t *task; /* NULL if it only moved an array. */
    const char *array;     /* The name of that array. */
    const bh_move_t *move; /* If it went over the network; otherwise it was unloaded. */
    bh_plan_t plan;        /* If there is no task, only the cost is set. */
    bh_box_t box;          /* bh_cp_box for a serial task. */
    uint32_t slot, spare_slots;
    uint64_t submitted; /* The cycle in which the monitor started it. */
    bh_completion_t completion;
    uint64_t pe_instructions;
    const bh_subtasks_t *subtasks; /* Of a high-level task that has ended; otherwise NULL. */
} bh_record_t;

typedef struct {
    bh_machine_t machine;
    bh_sched_options_t scheduling;
    bh_overrides_t overrides;
    bool is_shared; /* By several programs, so that none should take every slot. */
    /* A task that takes longer counts as hung. 0 derives a generous limit from its prediction. */
    uint64_t task_cycles;
    uint64_t serial_cycles; /* What one PE takes for all the programs, if the user knows; else 0. */
    /* May be NULL. Sees each task as it starts, with all that the scheduler could choose from. */
    void (*on_start)(void *user, const bh_record_t *record, const bh_candidates_t *candidates,
                     size_t chosen);
    void *user;
} bh_monitor_options_t;

/* The caller owns *out; `kb` is borrowed and must outlive it. */
BH_MUST_CHECK bh_status_t bh_monitor_create(bh_monitor_t **out, bh_kb_t *kb,
                                            const bh_monitor_options_t *options, bh_error_t *err);

/* NULL is allowed. */
void bh_monitor_destroy(bh_monitor_t *monitor);

/* Adds a program that arrives in cycle `arrival`; programs are numbered from 0. `dataflow` is
 * borrowed, and can be added only once. Fails if a call cannot fit the machine. */
BH_MUST_CHECK bh_status_t bh_monitor_add(bh_monitor_t *monitor, bh_dataflow_t *dataflow,
                                         uint64_t arrival, bh_error_t *err);

/* Runs until every program has ended. A program that fails does not stop the others and does not
 * fail this call: see its outcome. With a NULL driver nothing is simulated, and each task takes
 * the time that was predicted. */
BH_MUST_CHECK bh_status_t bh_monitor_run(bh_monitor_t *monitor, bh_driver_t *driver,
                                         bh_error_t *err);

typedef struct {
    const bh_dataflow_t *dataflow;
    bh_task_graph_t graph;
    uint64_t arrival, end;
    bh_status_t status;
    bh_error_t error; /* Unless the status is BH_OK. */
} bh_program_outcome_t;

size_t bh_monitor_program_count(const bh_monitor_t *monitor);
const bh_program_outcome_t *bh_monitor_outcome(const bh_monitor_t *monitor, size_t program);

/* In the order in which they were started. */
const bh_record_t *bh_monitor_records(const bh_monitor_t *monitor, size_t *count);

/* Reads a result of a program that succeeded on `driver`. The caller frees *out. */
BH_MUST_CHECK bh_status_t bh_result_read(bh_array_t *out, bh_driver_t *driver,
                                         const bh_result_t *result, bh_error_t *err);
