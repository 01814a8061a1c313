/* The scheduler's options, for every command that schedules. */
#pragma once
#include "host/cli/bh_options.h"
#include "host/sched/bh_sched_options.h"

/* Declares --policy, --fold, --fold-limit, --as-printed and --allocator. */
void bh_option_scheduling(bh_options_t *options, bh_sched_options_t *target);
