/* banyan traffic: drives the network through the tiles' test ports, at one rate or several. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/cli/bh_machine_inputs.h"
#include "host/cli/bh_simulation.h"
#include "host/cli/bh_traffic_output.h"
#include "host/common/bh_file_path.h"
#include "host/common/bh_number.h"
#include "host/files/bh_output_file.h"

enum { MOST_RATES = 1000, MOST_CYCLES = 1000000000, LONGEST_WARM_UP = 1000, DEFAULT_SEED = 1 };

typedef struct {
    double values[MOST_RATES];
    size_t count;
} rates_t;

typedef struct {
    bh_machine_t machine;
    bh_simulation_t simulation;
    bh_traffic_options_t options;
    int pattern;
    uint64_t hotspot;
    rates_t rates;
    const char *log_path, *csv_path, *links_path;
    bool json;
    bh_send_log_t log;
    bh_traffic_result_t *results;
    bh_arena_t arena;
    bh_outputs_t outputs;
} traffic_t;

/* R, or FROM:TO:STEP. */
static bool add_rates(rates_t *rates, char *text)
{
    double range[3];
    size_t count = 0;
    for (; text && count < 3; count++)
        if (!bh_parse_real(strsep(&text, ":"), &range[count]) || range[count] < 0 ||
            range[count] > 1)
            return false;
    if (text || count == 2 || (count == 3 && (range[1] < range[0] || range[2] == 0)))
        return false;
    const double steps = count == 1 ? 0 : floor((range[1] - range[0]) / range[2] + 1e-9);
    if (steps >= (double)(MOST_RATES - rates->count))
        return false;
    rates->values[rates->count++] = range[0];
    for (int step = 1; step <= (int)steps; step++)
        rates->values[rates->count++] = round((range[0] + step * range[2]) * 1e9) / 1e9;
    return true;
}

static bh_status_t store_rates(const bh_option_t *option, const char *text, bh_error_t *err)
{
    rates_t *rates = option->target;
    char *copy = strdup(text), *rest = copy;
    bool good = copy;
    for (rates->count = 0; good && rest;)
        good = add_rates(rates, strsep(&rest, ","));
    free(copy);
    if (!good)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--rate takes a number from 0 to 1, or up to %d of them as in 0.1,0.3 or "
                       "0.1:0.9:0.1, not '%s'",
                       MOST_RATES, text);
    return BH_OK;
}

static void declare(traffic_t *traffic, bh_options_t *options)
{
    bh_traffic_options_t *settings = &traffic->options;
    bh_option_choice(options, "pattern", bh_pattern_names, "Where packets go. Default: uniform.",
                     &traffic->pattern);
    bh_option_add(options, "rate", "R|R,R...|FROM:TO:STEP",
                  "Packets per node per cycle; several make a sweep. Default: 0.1.", store_rates,
                  &traffic->rates);
    bh_option_count(options, "cycles", "N", "Cycles to measure. Default: 10000.", 1, MOST_CYCLES,
                    &settings->cycles);
    bh_option_count(options, "warm-up", "N", "Cycles before those. Default: as many, up to 1000.",
                    0, MOST_CYCLES, &settings->warm_up);
    bh_option_count(options, "seed", "S", "Picks the packets and the bit errors. Default: 1.", 0,
                    INT64_MAX, &settings->seed);
    bh_option_count(options, "hotspot", "NODE", "The hotspot pattern's target. Default: 0.", 0,
                    BH_MAX_PES - 1, &traffic->hotspot);
    bh_option_positive(options, "hotspot-share", "F",
                       "The part of all packets that aims at it. Default: 1.",
                       &settings->pattern.hotspot_share);
    bh_option_text(options, "replay", "LOG.csv", "Send what a --packet-log says, at its times.",
                   &traffic->log_path);
    bh_option_flag(options, "valiant", "Send each packet by way of a random node.",
                   &settings->valiant);
    bh_option_flag(options, "json", "Print the figures as JSON.", &traffic->json);
    bh_option_text(options, "csv", "FILE.csv", "Write a row of figures for each rate.",
                   &traffic->csv_path);
    bh_option_text(options, "links", "FILE.csv", "Write the use of each link.",
                   &traffic->links_path);
    bh_option_machine(options, &traffic->machine);
    bh_simulation_declare_engine(&traffic->simulation, options);
}

static bh_status_t check_choices(const traffic_t *traffic, const bh_options_t *options,
                                 bh_error_t *err)
{
    static const char *const synthetic[] = {"pattern", "rate", "cycles", "warm-up"};
    for (size_t i = 0; traffic->log_path && i < BH_COUNT_OF(synthetic); i++)
        if (bh_option_given(options, synthetic[i]))
            return BH_FAIL(err, BH_ERR_INPUT,
                           "--replay takes its packets from the log; leave out --%s", synthetic[i]);
    if (traffic->pattern != BH_PATTERN_HOTSPOT &&
        (bh_option_given(options, "hotspot") || bh_option_given(options, "hotspot-share")))
        return BH_FAIL(err, BH_ERR_INPUT, "--hotspot and --hotspot-share need --pattern hotspot");
    if (traffic->options.pattern.hotspot_share > 1)
        return BH_FAIL(err, BH_ERR_INPUT, "--hotspot-share is at most 1, not %g",
                       traffic->options.pattern.hotspot_share);
    if (traffic->rates.count > 1 && bh_option_given(options, "wave"))
        return BH_FAIL(err, BH_ERR_INPUT, "--wave records one run; give --rate one number");
    return BH_OK;
}

static bh_status_t check_output(const traffic_t *traffic, const bh_options_t *options,
                                const char *path, bh_error_t *err)
{
    if (!path)
        return BH_OK;
    if (traffic->log_path && bh_is_same_file(path, traffic->log_path))
        return BH_FAIL(err, BH_ERR_INPUT, "%s is the log to replay; name another output", path);
    BH_TRY(bh_check_spares_machine(path, options, &traffic->machine, err));
    BH_TRY(bh_output_file_check(path, err));
    return bh_simulation_check_other_output(&traffic->simulation, path, err);
}

static bh_status_t read_log(traffic_t *traffic, const bh_options_t *options, bh_error_t *err)
{
    BH_TRY(bh_send_log_read(&traffic->log, &traffic->arena, traffic->log_path, &traffic->machine,
                            !bh_option_given(options, "machine"), err));
    traffic->options.log = &traffic->log;
    traffic->options.cycles = traffic->log.cycles;
    return BH_OK;
}

static bh_status_t parse(traffic_t *traffic, bh_options_t *options, int argc, char **argv,
                         bh_error_t *err)
{
    bh_traffic_options_t *settings = &traffic->options;
    *settings =
        (bh_traffic_options_t){.pattern.hotspot_share = 1, .seed = DEFAULT_SEED, .cycles = 10000};
    traffic->rates.values[traffic->rates.count++] = 0.1;
    declare(traffic, options);
    BH_TRY(bh_options_parse(options, argc, argv, 0, 0, err));
    BH_TRY(check_choices(traffic, options, err));

    settings->pattern.kind = (bh_pattern_kind_t)traffic->pattern;
    settings->pattern.hotspot = (uint32_t)traffic->hotspot;
    if (!bh_option_given(options, "warm-up") && !traffic->log_path)
        settings->warm_up = settings->cycles < LONGEST_WARM_UP ? settings->cycles : LONGEST_WARM_UP;
    if (traffic->log_path)
        BH_TRY(read_log(traffic, options, err));
    traffic->machine.noise.seed += (uint32_t)(settings->seed - DEFAULT_SEED);
    traffic->machine.testing = true;
    BH_TRY(bh_simulation_check(&traffic->simulation, options, &traffic->machine, err));
    if (traffic->log_path)
        BH_TRY(bh_simulation_check_input(&traffic->simulation, traffic->log_path, err));
    BH_TRY(check_output(traffic, options, traffic->csv_path, err));
    BH_TRY(check_output(traffic, options, traffic->links_path, err));
    return traffic->csv_path
               ? bh_check_distinct_outputs(traffic->csv_path, traffic->links_path, err)
               : BH_OK;
}

/* Each rate gets a machine fresh from reset. */
static bh_status_t run_at(traffic_t *traffic, double rate, bh_traffic_result_t *result,
                          bh_error_t *err)
{
    bh_simulation_t *simulation = &traffic->simulation;
    *result = (bh_traffic_result_t){.engine = bh_engine_names[simulation->settings.engine.kind],
                                    .machine = &simulation->settings.engine.machine,
                                    .options = traffic->options};
    result->options.rate = rate;
    bh_driver_destroy(simulation->driver);
    simulation->driver = NULL;
    BH_TRY(bh_simulation_start(simulation, err));
    return bh_simulation_finish(simulation,
                                bh_traffic_run(&result->figures, &traffic->arena,
                                               simulation->driver, &result->options, err),
                                err);
}

static bh_status_t write_files(traffic_t *traffic, bh_error_t *err)
{
    FILE *stream;
    if (traffic->csv_path) {
        BH_TRY(bh_outputs_open(&traffic->outputs, traffic->csv_path, &stream, err));
        BH_TRY(bh_traffic_write_csv(stream, traffic->results, traffic->rates.count, err));
    }
    if (traffic->links_path) {
        BH_TRY(bh_outputs_open(&traffic->outputs, traffic->links_path, &stream, err));
        bh_traffic_write_links(stream, traffic->results, traffic->rates.count);
    }
    return bh_outputs_commit(&traffic->outputs, err);
}

static bh_status_t judge(const bh_traffic_figures_t *figures, bh_error_t *err)
{
    const bh_flit_faults_t *faults = &figures->faults;
    if (figures->lost || faults->corrupted || faults->duplicated || faults->reordered)
        return BH_FAIL(err, BH_ERR_MISMATCH,
                       "the network is faulty: %" PRIu64 " corrupted, %" PRIu64 " lost, %" PRIu64
                       " duplicated, %" PRIu64 " reordered",
                       faults->corrupted, figures->lost, faults->duplicated, faults->reordered);
    if (figures->state == BH_TRAFFIC_DEADLOCKED)
        return BH_FAIL(err, BH_ERR_LIMIT,
                       "the network is deadlocked: by cycle %" PRIu64 ", %" PRIu64
                       " flits wait in its queues and none moves; 'banyan paths' shows the cycle",
                       figures->total_cycles, figures->stuck);
    return BH_OK;
}

static bh_status_t execute(traffic_t *traffic, bh_error_t *err)
{
    const size_t count = traffic->rates.count;
    traffic->results = BH_NEW(&traffic->arena, bh_traffic_result_t, count);
    if (!traffic->results)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0; i < count; i++)
        BH_TRY(run_at(traffic, traffic->rates.values[i], &traffic->results[i], err));

    BH_TRY(write_files(traffic, err));
    if (traffic->json)
        BH_TRY(bh_json_print(bh_traffic_json(traffic->results, count), err));
    else
        bh_traffic_print(traffic->results, count);
    for (size_t i = 0; i < count; i++)
        BH_TRY(judge(&traffic->results[i].figures, err));
    return BH_OK;
}

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    traffic_t traffic = {0};
    bh_options_t options = {.command = &bh_traffic_command};
    bh_status_t status = parse(&traffic, &options, argc, argv, err);
    if (status == BH_OK)
        status = execute(&traffic, err);
    bh_outputs_discard(&traffic.outputs);
    bh_arena_release(&traffic.arena);
    return bh_simulation_end(&traffic.simulation, status, err);
}

static bh_status_t check(bh_options_t *options, int argc, char **argv, bh_error_t *err)
{
    traffic_t traffic = {0};
    const bh_status_t status = parse(&traffic, options, argc, argv, err);
    bh_arena_release(&traffic.arena);
    return bh_simulation_end(&traffic.simulation, status, err);
}

const bh_cli_command_t bh_traffic_command = {
    .name = "traffic",
    .operands = "",
    .summary = "Load the network with synthetic or recorded traffic, and measure it.",
    .details = "A run warms up, measures, and drains until every packet has arrived. Latency\n"
               "includes the wait at the source. Saturation is a result; deadlock is status 4.",
    .run = run,
    .check = check,
};
