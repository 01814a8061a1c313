/* Runs another program, with no shell in between. */
#pragma once
#include "base/bh_status.h"

/* Runs words[0], found on the PATH, and waits. `words` ends with NULL. If `log_path` is not NULL,
 * all that the program prints goes there. Fails only if the program cannot be started; otherwise
 * *exit_status is its status, or 128 + the signal that ended it. */
BH_MUST_CHECK bh_status_t bh_process_run(const char *const *words, const char *log_path,
                                         int *exit_status, bh_error_t *err);
