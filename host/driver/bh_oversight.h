/* The driver's record of which file each task runs, and its guard on their stacks.
 *
 * The cores do not check sp, and to watch it costs the twin its tuned path. So a task is watched
 * only if its instructions show that it may overflow. A program with recursion has tens of KiB, so
 * it runs unwatched too, and its memory is searched afterwards. */
#pragma once
#include "host/driver/bh_driver.h"
#include "sim/observe/bh_observer.h"
#include "sim/observe/bh_stack_need.h"
#include "sim/observe/bh_subtasks.h"

/* The host's own cause of a trap. The trap's value is the stack's size. */
enum { BH_CAUSE_STACK_OVERFLOW = 256 };

typedef struct {
    uint32_t address, image_bytes;
    bh_binary_t *binary;
    bh_stack_need_t need;
} bh_installed_file_t;

/* Start zeroed. */
typedef struct {
    bh_software_t software; /* First, so that its callback finds the rest. */
    bh_installed_file_t *files;
    size_t file_count;
    uint64_t submitted;
    bh_observer_t stack_watch;
    /* While a high-level task is live. */
    bh_engine_t **engine;
    bh_subtask_table_t subtask_table;
    bh_live_task_t overflowed_subtask;
} bh_oversight_t;

void bh_oversight_release(bh_oversight_t *oversight);

BH_MUST_CHECK bh_status_t bh_oversight_install(bh_oversight_t *oversight, const bh_code_t *code,
                                               uint32_t address, bh_error_t *err);

/* May make *engine an observed one, and keeps `engine` until the task completes. */
BH_MUST_CHECK bh_status_t bh_oversight_submit(bh_oversight_t *oversight, bh_engine_t **engine,
                                              const bh_descriptor_t *descriptor,
                                              const bh_driver_options_t *options, bh_error_t *err);

/* Adds the task's file to `event`, and makes it a trap if the stack has overflowed. */
BH_MUST_CHECK bh_status_t bh_oversight_complete(bh_oversight_t *oversight, bh_engine_t *engine,
                                                bh_driver_event_t *event, bh_error_t *err);

/* Adds to the message in *text who waits where; see bh_whereabouts.h. `task` may be NULL. */
BH_MUST_CHECK bh_status_t bh_oversight_describe(bh_oversight_t *oversight, bh_engine_t *engine,
                                                const bh_descriptor_t *task, bh_error_t *text);

/* Whether there are tasks, and all are proved endless. */
BH_MUST_CHECK bh_status_t bh_oversight_find_stuck(bh_oversight_t *oversight, bh_engine_t *engine,
                                                  bool *stuck, bh_error_t *err);
