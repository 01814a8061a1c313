/* GTKWave's save file for a waveform: NAME.gtkw, which groups the registers, and a folder
 * NAME.states of filters that show states by name. */
#pragma once
#include "base/bh_machine.h"

/* Writes them, unless NAME.gtkw is one that a user saved. `reader` is GTKWave's, open on the
 * waveform at `wave_path`. */
BH_MUST_CHECK bh_status_t bh_save_file_write(const char *wave_path, void *reader,
                                             const bh_machine_t *machine, bh_error_t *err);
