/* What the driver's files share. Private to this folder. */
#pragma once
#include "host/driver/bh_console.h"
#include "host/driver/bh_heap.h"
#include "host/driver/bh_oversight.h"

enum { BH_DRIVER_TASKS = BH_MAX_LEVELS * BH_MAX_SLOTS };

/* The task of one CP and slot. */
typedef struct {
    bool taken, killed;
    bh_descriptor_t descriptor;
    uint64_t unsent_since; /* The order of its message in the queue, or 0 if none waits. */
    bool run_was_sent;
    uint64_t retired_before;
    bh_console_t console;
} bh_driver_task_t;

struct bh_driver {
    bh_driver_options_t options;
    bh_engine_t *engine;
    bh_heap_t heap;
    bh_oversight_t oversight;
    bh_console_t firmware_console;
    bh_driver_task_t tasks[BH_DRIVER_TASKS];
    uint64_t queued; /* Messages ever put in the queue. */
    uint64_t slice;  /* Cycles between looks at the host's clock. They change nothing. */
    uint64_t last_event, next_hang_probe;
    double created, last_progress;
};

/* bh_driver_tasks.c */

/* The task whose message has waited longest, or NULL. */
bh_driver_task_t *bh_driver_next_to_send(bh_driver_t *driver);

/* Whether the monitor has said something that the machine is yet to act on. */
bool bh_driver_has_word_pending(const bh_driver_t *driver);

/* After BH_SIGNAL_ROOM. */
BH_MUST_CHECK bh_status_t bh_driver_send(bh_driver_t *driver, bh_driver_task_t *task,
                                         bh_error_t *err);

/* After BH_SIGNAL_MESSAGE. Sets *event if the message is a completion. */
BH_MUST_CHECK bh_status_t bh_driver_receive(bh_driver_t *driver, bh_driver_event_t *event,
                                            bh_error_t *err);

/* Gives out the cores' unfinished lines. */
void bh_driver_close_consoles(bh_driver_t *driver);

/* bh_driver_wait.c */

/* Starts the clocks of the limits. */
void bh_driver_start_clocks(bh_driver_t *driver);

/* The machine has made progress, so the search for a hang starts afresh. */
void bh_driver_note_completion(bh_driver_t *driver);
