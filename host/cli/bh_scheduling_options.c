#include "host/cli/bh_scheduling_options.h"

static bh_status_t store(const bh_option_t *option, const char *text, bh_error_t *err)
{
    return bh_sched_options_set(option->target, option->name, text, err);
}

void bh_option_scheduling(bh_options_t *options, bh_sched_options_t *target)
{
    for (size_t i = 0; i < BH_SCHED_OPTION_COUNT; i++) {
        const bh_sched_option_t *each = &bh_sched_option_table[i];
        bh_option_add(options, each->name, each->value, each->help, store, target);
    }
}
