/* What the user sees of a long run, and how they end it: a line on the terminal, and Ctrl-C. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/bh_clock.h"

/* From here on, SIGINT, SIGTERM, SIGHUP and SIGPIPE end the run cleanly. A later SIGINT or SIGTERM
 * ends the program. */
void bh_progress_begin(void);

/* For the driver's on_progress. */
bool bh_progress_update(void *user, uint64_t cycle);

/* Removes the line, so that something else can be printed. */
void bh_progress_clear(void);

bool bh_progress_interrupted(void);

/* Call once all files are whole. If a pipe's reader has left, it ends the program silently. */
void bh_progress_end(void);
