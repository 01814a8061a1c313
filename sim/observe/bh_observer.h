/* Tools that follow a run cycle by cycle. An observed engine wraps any other: it moves it one cycle
 * at a time and reads its state in between. So observing changes no cycle, and an engine that
 * nobody observes contains nothing for it. */
#pragma once
#include "sim/observe/bh_cycle.h"

typedef struct bh_observer bh_observer_t;

/* A tool's state starts with this. Any function may be NULL; a failure ends the run. */
struct bh_observer {
    uint32_t sees;      /* BH_SEE_... It may be shown more. */
    uint64_t from, end; /* It gets the cycles from `from` to just before `end`; 0 is no end. */
    /* The steps and hops are about to happen. */
    bh_status_t (*before)(bh_observer_t *self, bh_cycle_t *cycle, bh_error_t *err);
    /* They have happened. Cycles in which the whole machine sleeps may be left out. */
    bh_status_t (*after)(bh_observer_t *self, const bh_cycle_t *cycle, bh_error_t *err);
    void (*task_ended)(bh_observer_t *self, const bh_live_task_t *task, const bh_completion_t *end);
    /* The monitor is about to give up on a task or on the run, for this reason. */
    void (*giving_up)(bh_observer_t *self, const char *reason);
    /* For the tool's owner to call, once, while the engine still exists. It gets the status with
     * which the run ended and gives the final one; *err explains either. */
    bh_status_t (*finish)(bh_observer_t *self, bh_status_t status, bh_error_t *err);
    void (*destroy)(bh_observer_t *self);
};

enum { BH_MAX_OBSERVERS = 16 };

/* Adds an observer. The first one makes *engine an observed engine, which owns the old one.
 * `software` and `observer` are borrowed. */
BH_MUST_CHECK bh_status_t bh_engine_observe(bh_engine_t **engine, bh_software_t *software,
                                            bh_observer_t *observer, bh_error_t *err);

/* Each tells the engine's observers, if it has any. */
void bh_engine_giving_up(bh_engine_t *engine, const char *reason);
void bh_engine_task_ended(bh_engine_t *engine, const bh_live_task_t *task,
                          const bh_completion_t *end);
