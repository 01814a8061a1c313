/* The monitor's state, which its event loop and its dispatcher share. Private to this folder. */
#pragma once
#include "host/monitor/bh_launch.h"
#include "host/monitor/bh_menu.h"
#include "host/monitor/bh_monitor.h"

typedef struct {
    bh_task_t *first, *last;
} bh_task_list_t;

typedef struct {
    bh_program_outcome_t outcome;
    bool arrived;
    bh_task_list_t ready;    /* Not yet given to the scheduler. */
    bh_task_list_t deferred; /* Chosen, but waiting for an unloading or the upper CP. */
    size_t queued;           /* Tasks that the scheduler has. */
} bh_program_state_t;

typedef struct {
    bh_launch_t launch;
    size_t record;
    const bh_cacheable_t *unloading; /* If it only unloads. */
    bh_task_t *waiting;              /* If it only redistributes: the task that needs the array. */
    uint64_t deadline;
} bh_running_t;

struct bh_monitor {
    bh_arena_t arena;
    bh_monitor_options_t options;
    bh_planner_t planner;
    bh_menus_t menus;
    bh_scheduler_t *scheduler;
    bh_launcher_t launcher; /* Its driver is NULL in a dry run. */
    uint64_t now;

    bh_program_state_t *programs;
    size_t program_count;
    bh_task_t **tasks; /* Of all programs, by id. */
    size_t task_count;
    bh_record_t *records;
    size_t record_count;
    bh_running_t running[BH_MAX_LEVELS * BH_MAX_SLOTS];
    size_t running_count;

    bh_residency_t residency;
    const bh_code_t *held_code[BH_MAX_LEVELS][BH_MAX_SLOTS]; /* By each CP's contexts. */
};

static inline void bh_task_list_append(bh_task_list_t *list, bh_task_t *task)
{
    task->next = NULL;
    *(list->first ? &list->last->next : &list->first) = task;
    list->last = task;
}

/* bh_dispatch.c: starts all that the scheduler wants to start now. */
BH_MUST_CHECK bh_status_t bh_dispatch(bh_monitor_t *monitor, bh_error_t *err);

/* bh_dispatch.c: adds a record and an entry among the running, for the caller to complete. NULL if
 * the host is out of memory. */
bh_running_t *bh_add_running(bh_monitor_t *monitor, uint32_t id, const bh_record_t *record);

/* bh_errands.c: starts the unloadings that were asked for, and tells the scheduler where arrays
 * lie. */
BH_MUST_CHECK bh_status_t bh_look_after_residents(bh_monitor_t *monitor, bh_error_t *err);

/* bh_errands.c: starts a redistribution for `task`, which is ready again when that has ended. It
 * does not start while its box is busy or other arrays must be unloaded first. */
BH_MUST_CHECK bh_status_t bh_start_move(bool *started, bh_monitor_t *monitor, bh_task_t *task,
                                        const bh_move_t *move, bh_error_t *err);

/* bh_monitor.c: ends a program because of `reason`, unless it has failed already. Its tasks leave
 * the queue, and those that run are killed. */
BH_MUST_CHECK bh_status_t bh_fail_program(bh_monitor_t *monitor, size_t program, bh_status_t status,
                                          const bh_error_t *reason, bh_error_t *err);
