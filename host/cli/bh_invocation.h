/* The command line of this process. Runs are deterministic, so it replays them. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "host/cli/bh_json.h"

/* Call before parsing, which reorders the words. False if the host is out of memory. */
bool bh_invocation_record(int argc, char **argv);

/* Says that a simulation has begun, so that a failure is worth replaying. */
void bh_invocation_began_simulation(void);

/* Says that something outside ended the run, so that the replay needs a limit in order to match. */
void bh_invocation_was_cut_short(uint64_t cycle);

/* Quotes it for a POSIX shell, where that is needed. */
void bh_print_shell_word(FILE *out, const char *word);

/* "  replay: COMMAND\n", quoted for a POSIX shell, if a simulation has begun. */
void bh_invocation_print_replay(FILE *out);

/* The words as an array, without the program's name. */
json_t *bh_invocation_json(void);
