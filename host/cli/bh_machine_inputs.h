/* The files that --machine reads, which no output may replace. */
#pragma once
#include "host/cli/bh_options.h"

/* Fails if `output` is the machine file or its path tables. `output` may be NULL. */
BH_MUST_CHECK bh_status_t bh_check_spares_machine(const char *output, const bh_options_t *options,
                                                  const bh_machine_t *machine, bh_error_t *err);
