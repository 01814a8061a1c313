#include "host/options/bh_run_options.h"

#include "base/bh_workers.h"
#include "host/options/bh_placement_options.h"

const char *const bh_engine_names[] = {[BH_ENGINE_CSIM] = "csim",
                                       [BH_ENGINE_RTL] = "rtl",
                                       [BH_ENGINE_LOCKSTEP] = "lockstep",
                                       [BH_ENGINE_SYSTEMC] = "systemc",
                                       NULL};

static const char *const twin_path_names[] = {[BH_TWIN_FASTEST] = "fastest",
                                              [BH_TWIN_PORTABLE] = "portable",
                                              [BH_TWIN_PLAIN] = "plain",
                                              NULL};

static bh_status_t store_scheduling(const bh_option_t *option, const char *text, bh_error_t *err)
{
    return bh_sched_options_set(option->target, option->name, text, err);
}

void bh_option_scheduling(bh_options_t *options, bh_sched_options_t *target)
{
    for (size_t i = 0; i < BH_SCHED_OPTION_COUNT; i++) {
        const bh_sched_option_t *each = &bh_sched_option_table[i];
        bh_option_add(options, each->name, each->value, each->help, store_scheduling, target);
    }
}

void bh_declare_monitor_options(bh_options_t *options, bh_monitor_options_t *monitor,
                                bh_texts_t *kb_folders)
{
    bh_overrides_t *overrides = &monitor->overrides;
    bh_option_texts(options, "kb", "DIR", "More primitives, beside the built-in ones.", kb_folders);
    bh_option_choice(options, "network", bh_pe_network_names,
                     "Use it wherever a primitive offers it.", (int *)&overrides->network)
        ->mark = &overrides->has_network;
    bh_option_count32(options, "pes", "N", "Give every task exactly N PEs.", 1, UINT32_MAX,
                      &overrides->pes);
    bh_option_choice(options, "mode", bh_pe_mode_names, "Run every task in this mode.",
                     (int *)&overrides->mode)
        ->mark = &overrides->has_mode;
    bh_option_count32(options, "streams", "N", "Give no task more than N instruction streams.", 1,
                      BH_MAX_SLOTS, &overrides->most_streams);
    bh_declare_placement_options(options, overrides);
    bh_option_scheduling(options, &monitor->scheduling);
    bh_option_count(options, "serial-cycles", "N", "Take N as one PE's cycles, for the speed-up.",
                    1, INT64_MAX, &monitor->serial_cycles);
}

void bh_declare_task_limit(bh_options_t *options, bh_monitor_options_t *monitor)
{
    bh_option_count(options, "task-cycles", "N", "End a program if one task takes over N cycles.",
                    1, UINT64_MAX, &monitor->task_cycles);
}

void bh_declare_driver_options(bh_options_t *options, bh_driver_options_t *driver)
{
    bh_engine_options_t *engine = &driver->engine;
    bh_option_choice(options, "engine", bh_engine_names,
                     "The C twin (default), the RTL, both compared, or the RTL in SystemC.",
                     (int *)&engine->kind);
    bh_option_choice(options, "twin-path", twin_path_names,
                     "How the twin computes; the results are the same.", (int *)&engine->twin_path);
    bh_option_count(options, "lockstep-seed", "N", "Picks the cycles in which lockstep compares.",
                    0, UINT64_MAX, &engine->lockstep_seed);
    bh_option_count32(options, "threads", "N",
                      "Host threads; the results are the same. Default: 1.", 1, BH_MAX_WORKERS,
                      &engine->threads);
    bh_option_count(options, "max-cycles", "N", "Give up after N cycles, with status 4.", 1,
                    UINT64_MAX, &driver->max_cycles);
    bh_option_positive(options, "timeout", "SECONDS",
                       "Give up after this much host time, with status 4.",
                       &driver->timeout_seconds);
}

bh_status_t bh_check_engine_options(const bh_options_t *options, const bh_engine_options_t *engine,
                                    bh_error_t *err)
{
    const bool has_twin =
        engine->kind == BH_ENGINE_CSIM || engine->kind == BH_ENGINE_LOCKSTEP || engine->rtl_from;
    if (!has_twin && bh_option_given(options, "twin-path"))
        return BH_FAIL(err, BH_ERR_INPUT, "--twin-path needs --engine csim or lockstep");
    if (engine->kind != BH_ENGINE_LOCKSTEP && bh_option_given(options, "lockstep-seed"))
        return BH_FAIL(err, BH_ERR_INPUT, "--lockstep-seed needs --engine lockstep");
    return BH_OK;
}
