/* What a run takes from its simulator. */
#pragma once
#include "host/options/bh_run_options.h"

typedef struct {
    bh_line_callback_t *on_line;
    bh_note_callback_t *on_note;
    bh_progress_callback_t *on_progress;
    void *line_user, *note_user, *progress_user;
} bh_callbacks_t;

/* The options point at the other fields, so this must stay where it is. */
typedef struct {
    bh_options_t options;
    bh_monitor_options_t monitor;
    bh_driver_options_t driver;
    bh_texts_t kb_folders;
    bh_callbacks_t callbacks;
} bh_settings_t;

/* A copy of the simulator's settings, which lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_settings_copy(bh_settings_t **out, bh_arena_t *arena,
                                           const bh_simulator_t *simulator, bh_error_t *err);
