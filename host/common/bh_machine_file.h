/* Reads the machine that a user names. */
#pragma once
#include "base/bh_machine.h"

/* `text` is "H,K,S" or the path of a machine file. The graph is checked, but not whether this build
 * can simulate it. */
BH_MUST_CHECK bh_status_t bh_machine_parse(bh_machine_t *out, const char *text, bh_error_t *err);
