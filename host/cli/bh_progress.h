/* What the user sees of a long run, and how they end it: a line on the terminal, and Ctrl-C. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* From here on, a first SIGINT or SIGTERM ends the run cleanly. A second ends the program. */
void bh_progress_begin(void);

/* For the driver's on_progress. */
bool bh_progress_update(void *user, uint64_t cycle);

/* Removes the line, so that something else can be printed. */
void bh_progress_clear(void);

bool bh_progress_interrupted(void);
