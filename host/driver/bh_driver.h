/* The monitor's hold on a running machine: system memory and the upper CP's mailbox, whichever
 * engine simulates them. Not thread-safe. */
#pragma once
#include <stddef.h>

#include "base/bh_box.h"
#include "host/driver/bh_code.h"
#include "sim/bh_engine_options.h"

typedef struct bh_driver bh_driver_t;

typedef struct {
    bh_engine_options_t engine;
    const char *firmware_path; /* NULL for the built-in Layer 3. */
    bool check_stack;          /* Watches every task's sp, even where that seems needless. */
    uint64_t max_cycles;       /* 0 for no limit. */
    double timeout_seconds;    /* Of the host's time; 0 for no limit. */
    /* Each callback may be NULL, and gets `user`. */
    bh_line_callback_t *on_line;
    bh_note_callback_t *on_note;
    bh_progress_callback_t *on_progress;
    /* Sees each word that the monitor writes to the mailbox. */
    void (*on_mailbox_word)(void *user, uint32_t word);
    void *user;
} bh_driver_options_t;

/* Resets a machine with Layer 3 in its CPs. The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_driver_create(bh_driver_t **out, const bh_driver_options_t *options,
                                           bh_error_t *err);

/* Also completes the waveform. NULL is allowed. */
void bh_driver_destroy(bh_driver_t *driver);

/* System memory. Blocks are aligned to 16 bytes, and reading or writing takes no simulated time. */
BH_MUST_CHECK bh_status_t bh_driver_allocate(bh_driver_t *driver, size_t bytes, uint32_t *address,
                                             bh_error_t *err);
void bh_driver_free(bh_driver_t *driver, uint32_t address);
void bh_driver_write(bh_driver_t *driver, uint32_t address, const void *data, size_t bytes);
void bh_driver_read(bh_driver_t *driver, uint32_t address, void *data, size_t bytes);

/* Puts `code` into system memory, for descriptors to name. It must stay there for the life of the
 * machine, because CPs recognise the code that they hold by its address. */
BH_MUST_CHECK bh_status_t bh_driver_install(bh_driver_t *driver, const bh_code_t *code,
                                            uint32_t *address, bh_error_t *err);

/* Queues a descriptor of a task to run; it crosses the mailbox during bh_driver_wait. Its box,
 * and its slot on those levels, must be free until its completion comes back. */
BH_MUST_CHECK bh_status_t bh_driver_submit(bh_driver_t *driver, const bh_descriptor_t *task,
                                           bh_error_t *err);

/* Asks that a submitted task end early. Its completion still comes back, once. */
BH_MUST_CHECK bh_status_t bh_driver_kill(bh_driver_t *driver, uint32_t id, bh_error_t *err);

typedef struct {
    bool completed; /* Otherwise `until` came first, and the rest is zero. */
    bool stuck;     /* See bh_driver_wait_unless_stuck. */
    bh_descriptor_t task;
    bh_completion_t completion;
    uint64_t pe_instructions; /* Retired by the task's PEs. */
    bh_binary_t *binary;      /* The file of its code, or NULL. Borrowed from the driver. */
} bh_driver_event_t;

#define BH_FOREVER UINT64_MAX

/* Runs the machine until a task ends, however it ends, or until cycle `until`.
 * BH_ERR_LIMIT: a limit or a hang. BH_ERR_TRAP: the firmware trapped. BH_ERR_MISMATCH: lockstep. */
BH_MUST_CHECK bh_status_t bh_driver_wait(bh_driver_t *driver, uint64_t until,
                                         bh_driver_event_t *event, bh_error_t *err);

/* The same, but may also return early with `stuck` set: it is proved that no task will ever end. */
BH_MUST_CHECK bh_status_t bh_driver_wait_unless_stuck(bh_driver_t *driver, uint64_t until,
                                                      bh_driver_event_t *event, bh_error_t *err);

/* Adds to the message in *text where the cores of an unfinished task wait, and for what. */
BH_MUST_CHECK bh_status_t bh_driver_describe(bh_driver_t *driver, uint32_t id, bh_error_t *text);

/* BH_OK if the task succeeded; otherwise its status, and a message with core, cause and line. */
BH_MUST_CHECK bh_status_t bh_driver_explain(const bh_driver_t *driver,
                                            const bh_driver_event_t *event, bh_error_t *err);

/* For a caller that advances the engine itself. BH_ERR_LIMIT: a limit, or the user's interrupt. */
BH_MUST_CHECK bh_status_t bh_driver_check_limits(bh_driver_t *driver, bh_error_t *err);

uint64_t bh_driver_cycle(const bh_driver_t *driver);

typedef struct {
    uint64_t cycles;
    uint64_t pe_instructions;
    uint64_t tuned_instructions; /* Those of them that the twin's tuned path retired. */
    uint64_t state_hash;         /* 0 unless asked for: it reads every memory. */
} bh_totals_t;

/* Call at the end of a run. Lockstep compares once more, so this can fail. */
BH_MUST_CHECK bh_status_t bh_driver_finish(bh_driver_t *driver, bool want_hash, bh_totals_t *totals,
                                           bh_error_t *err);

/* Lets a tool of sim/observe/bh_observer.h follow the run from now on. It is borrowed. */
struct bh_observer;
BH_MUST_CHECK bh_status_t bh_driver_observe(bh_driver_t *driver, struct bh_observer *observer,
                                            bh_error_t *err);

/* For tools and tests that look inside the machine. Borrowed. */
struct bh_engine *bh_driver_engine(bh_driver_t *driver);
