/* banyan sched: runs the scheduler alone, on a job log or on generated jobs. */
#include <math.h>

#include "host/cli/bh_machine_inputs.h"
#include "host/cli/bh_options.h"
#include "host/cli/bh_sched_output.h"
#include "host/files/bh_output_file.h"
#include "host/options/bh_run_options.h"

enum { MOST_JOBS = 10 * 1000 * 1000, MOST_SEEDS = 1000 * 1000 };
enum { ESTIMATES_EXACT, ESTIMATES_REQUESTED };
static const double LEAST_LOAD = 1e-3, DEFAULT_LOAD = 0.6, MOST_LOAD = 1e3, MOST_SIGMA = 10;

typedef struct {
    bh_replay_options_t replay;
    const char *trace, *schedule, *stretch;
    uint64_t jobs, seed, seeds, slots, fragmentation;
    double load, sigma; /* 0 unless given. */
    int mix, estimates;
    bool json;
} settings_t;

static void declare(bh_options_t *options, settings_t *settings)
{
    static const char *const mixes[] = {"a", "b", "any", NULL};
    static const char *const estimates[] = {"exact", "requested", NULL};
    bh_option_text(options, "trace", "LOG.swf", "Replay a job log, plain or gzipped.",
                   &settings->trace);
    bh_option_count(options, "jobs", "N", "Generate N jobs.", 1, MOST_JOBS, &settings->jobs);
    bh_option_positive(options, "load", "X",
                       "Offered load: 0.6 for --jobs, and a log's own, unless given.",
                       &settings->load);
    bh_option_choice(options, "mix", mixes,
                     "Generated sizes: powers of two (default), the largest four, or any.",
                     &settings->mix);
    bh_option_count(options, "seed", "S", "The first seed (default 1).", 0, UINT64_MAX,
                    &settings->seed);
    bh_option_count(options, "seeds", "N", "Report means over N seeds.", 1, MOST_SEEDS,
                    &settings->seeds);
    bh_option_machine(options, &settings->replay.machine);
    bh_option_count(options, "slots", "N", "Partitions that a level can serve (default: any).", 1,
                    BH_MAX_SLOTS, &settings->slots);
    bh_option_scheduling(options, &settings->replay.scheduling);
    bh_option_text(options, "stretch", "FORMULA",
                   "Slowdown when folded by f (default " BH_DEFAULT_STRETCH ").",
                   &settings->stretch);
    bh_option_choice(options, "estimates", estimates,
                     "Predict from a log's run times (default) or requested times.",
                     &settings->estimates);
    bh_option_positive(options, "estimate-error", "SIGMA",
                       "Multiply each prediction by a log-normal factor.", &settings->sigma);
    bh_option_text(options, "schedule", "FILE.csv", "Write when and where each job ran.",
                   &settings->schedule);
    bh_option_count(options, "fragmentation", "N", "List the idle PEs for requests of 1 to N.", 1,
                    BH_MAX_PES, &settings->fragmentation);
    bh_option_flag(options, "json", "Print the figures as JSON.", &settings->json);
}

static bh_status_t check(const bh_options_t *options, const settings_t *settings, bh_error_t *err)
{
    if (!!settings->trace + !!settings->jobs + !!settings->fragmentation != 1)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "give exactly one of --trace LOG.swf, --jobs N and --fragmentation N");
    if (!settings->jobs && bh_option_given(options, "mix"))
        return BH_FAIL(err, BH_ERR_INPUT, "--mix describes generated jobs; give it with --jobs");
    if (!settings->trace && settings->estimates == ESTIMATES_REQUESTED)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "only a log has requested times; with --jobs, try --estimate-error");
    if (settings->load != 0 && (settings->load < LEAST_LOAD || settings->load > MOST_LOAD))
        return BH_FAIL(err, BH_ERR_INPUT, "--load takes a number from %g to %g, not %g", LEAST_LOAD,
                       MOST_LOAD, settings->load);
    if (settings->sigma > MOST_SIGMA)
        return BH_FAIL(err, BH_ERR_INPUT, "--estimate-error takes at most %g, not %g", MOST_SIGMA,
                       settings->sigma);
    if (!settings->schedule)
        return BH_OK;
    if (settings->seeds > 1 || settings->fragmentation)
        return BH_FAIL(err, BH_ERR_INPUT, "--schedule writes one run; leave out --%s",
                       settings->fragmentation ? "fragmentation" : "seeds");
    if (settings->trace && bh_output_files_collide(settings->schedule, settings->trace))
        return BH_FAIL(err, BH_ERR_INPUT, "--schedule would replace the log %s; name another file",
                       settings->trace);
    BH_TRY(bh_check_spares_machine(settings->schedule, options, &settings->replay.machine, err));
    return bh_output_file_check(settings->schedule, err);
}

static bh_status_t make_log(bh_log_t *log, bh_arena_t *arena, const settings_t *settings,
                            uint64_t seed, bh_error_t *err)
{
    const uint32_t pes = bh_machine_pes(&settings->replay.machine);
    if (settings->trace) {
        const bh_swf_options_t reading = {bh_replay_most_pes(&settings->replay),
                                          settings->estimates == ESTIMATES_REQUESTED};
        BH_TRY(bh_swf_read(log, arena, settings->trace, &reading, err));
        if (settings->load > 0)
            BH_TRY(bh_workload_set_load(&log->workload, settings->load, pes, err));
    } else {
        const bh_recipe_t recipe = {(bh_mix_t)settings->mix, settings->jobs,
                                    settings->load > 0 ? settings->load : DEFAULT_LOAD, pes, seed};
        BH_TRY(bh_workload_generate(&log->workload, arena, &recipe, err));
    }
    if (settings->sigma > 0)
        bh_workload_blur_estimates(&log->workload, settings->sigma, seed);
    return BH_OK;
}

static bh_status_t replay_once(bh_replay_figures_t *figures, bh_log_t *log, bh_arena_t *arena,
                               const settings_t *settings, uint64_t seed, bh_error_t *err)
{
    BH_TRY(make_log(log, arena, settings, seed, err));
    bh_placement_t *placements = BH_NEW(arena, bh_placement_t, log->workload.count);
    if (!placements)
        return BH_OUT_OF_MEMORY(err);
    BH_TRY(bh_replay(placements, &log->workload, &settings->replay, err));
    *figures =
        bh_replay_measure(placements, &log->workload, bh_machine_pes(&settings->replay.machine));
    if (!settings->schedule)
        return BH_OK;
    return bh_sched_write_schedule(settings->schedule, &log->workload, placements,
                                   settings->slots != 0, err);
}

static void add_share(bh_replay_figures_t *sum, const bh_replay_figures_t *run, double share)
{
    sum->mean_turnaround += share * run->mean_turnaround;
    sum->worst_turnaround += share * run->worst_turnaround;
    sum->mean_wait += share * run->mean_wait;
    sum->makespan += share * run->makespan;
    sum->utilisation += share * run->utilisation;
    sum->occupancy += share * run->occupancy;
    sum->folded += share * run->folded;
}

/* Each run empties `arena` first. */
static bh_status_t replay_seeds(const settings_t *settings, bh_arena_t *arena, bh_error_t *err)
{
    const double runs = (double)settings->seeds;
    bh_log_t log = {0};
    bh_sched_result_t result = {.options = &settings->replay, .log = &log, .runs = settings->seeds};
    double mean_square = 0;
    for (uint64_t i = 0; i < settings->seeds; i++) {
        bh_replay_figures_t figures;
        bh_arena_release(arena);
        BH_TRY(replay_once(&figures, &log, arena, settings, settings->seed + i, err));
        add_share(&result.figures, &figures, 1 / runs);
        mean_square += pow(figures.mean_turnaround, 2) / runs;
    }
    const double variance = mean_square - pow(result.figures.mean_turnaround, 2);
    result.turnaround_error = runs > 1 ? sqrt(fmax(variance, 0) / (runs - 1)) : 0;
    return bh_sched_print_result(&result, settings->json, err);
}

static bh_status_t perform(bh_options_t *options, int argc, char **argv, bool only_check,
                           bh_error_t *err)
{
    bh_stretch_t stretch;
    settings_t settings = {
        .replay.stretch = &stretch, .stretch = BH_DEFAULT_STRETCH, .seed = 1, .seeds = 1};
    declare(options, &settings);
    BH_TRY(bh_options_parse(options, argc, argv, 0, 0, err));
    BH_TRY(check(options, &settings, err));
    if (settings.fragmentation && !only_check)
        return bh_sched_print_fragmentation(&settings.replay.machine,
                                            (uint32_t)settings.fragmentation, settings.json, err);
    settings.replay.machine.slots = (uint32_t)settings.slots;
    settings.replay.scheduling.ignore_slots = settings.slots == 0;

    bh_arena_t formula_arena = {0}, run_arena = {0};
    bh_status_t status = bh_stretch_parse(&stretch, &formula_arena, settings.stretch, err);
    if (status == BH_OK && only_check && settings.trace)
        status = make_log(&(bh_log_t){0}, &run_arena, &settings, settings.seed, err);
    if (status == BH_OK && !only_check)
        status = replay_seeds(&settings, &run_arena, err);
    bh_arena_release(&run_arena);
    bh_arena_release(&formula_arena);
    return status;
}

static bh_status_t run_sched(int argc, char **argv, bh_error_t *err)
{
    return perform(&(bh_options_t){.command = &bh_sched_command}, argc, argv, false, err);
}

static bh_status_t check_sched(bh_options_t *options, int argc, char **argv, bh_error_t *err)
{
    return perform(options, argc, argv, true, err);
}

const bh_cli_command_t bh_sched_command = {
    .name = "sched",
    .operands = "(--trace LOG.swf | --jobs N | --fragmentation N)",
    .summary = "Run the scheduler alone, on a job log or a generated workload.",
    .details = "A job is only a size and a time here; the machine is not simulated. Logs are in\n"
               "the Standard Workload Format. Generated jobs ask for up to half the machine and\n"
               "run for 10 to 190 units of time.",
    .run = run_sched,
    .check = check_sched,
};
