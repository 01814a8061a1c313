#include "host/cli/bh_simulation.h"

#include <inttypes.h>
#include <string.h>

#include "base/bh_workers.h"
#include "host/cli/bh_progress.h"
#include "host/common/bh_home.h"
#include "host/files/bh_output_file.h"

const char *const bh_engine_names[] = {
    [BH_ENGINE_CSIM] = "csim", [BH_ENGINE_RTL] = "rtl", [BH_ENGINE_LOCKSTEP] = "lockstep", NULL};

static const char *const twin_path_names[] = {[BH_TWIN_FASTEST] = "fastest",
                                              [BH_TWIN_PORTABLE] = "portable",
                                              [BH_TWIN_PLAIN] = "plain",
                                              NULL};

void bh_simulation_declare(bh_simulation_t *simulation, bh_options_t *options)
{
    bh_driver_options_t *settings = &simulation->settings;
    bh_engine_options_t *engine = &settings->engine;
    bh_option_choice(options, "engine", bh_engine_names,
                     "The C twin (default), the RTL, or both, compared.", &simulation->engine);
    bh_option_choice(options, "twin-path", twin_path_names,
                     "How the twin computes; the results are the same.", &simulation->twin_path);
    bh_option_count(options, "lockstep-seed", "N", "Picks the cycles in which lockstep compares.",
                    0, UINT64_MAX, &engine->lockstep_seed);
    bh_option_count(options, "threads", "N", "Host threads; the results are the same. Default: 1.",
                    1, BH_MAX_WORKERS, &simulation->threads);
    bh_option_text(options, "report", "FILE.json", "Write the run's figures.",
                   &simulation->report_path);
    bh_option_text(options, "wave", "FILE.fst|.vcd",
                   "Write a waveform; the default engine becomes rtl.", &engine->wave_path);
    bh_option_count(options, "wave-from", "CYCLE", "The waveform's first cycle.", 0, UINT64_MAX,
                    &engine->wave_from);
    bh_option_count(options, "wave-to", "CYCLE", "Its last cycle.", 1, UINT64_MAX,
                    &engine->wave_to);
    bh_option_count(options, "max-cycles", "N", "Give up after N cycles, with status 4.", 1,
                    UINT64_MAX, &settings->max_cycles);
    bh_option_positive(options, "timeout", "SECONDS",
                       "Give up after this much host time, with status 4.",
                       &settings->timeout_seconds);
    bh_option_flag(options, "tag-output", "Put the core and cycle before each printed line.",
                   &simulation->tag_output);
}

static bh_status_t check_wave(const bh_engine_options_t *engine, const bh_options_t *options,
                              bh_error_t *err)
{
    if (!engine->wave_path) {
        if (bh_option_given(options, "wave-from") || engine->wave_to)
            return BH_FAIL(err, BH_ERR_INPUT, "--wave-from and --wave-to need --wave FILE.fst");
        return BH_OK;
    }
    if (engine->kind == BH_ENGINE_CSIM)
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "the twin has no signals to trace; use --wave with --engine rtl or lockstep");
    if (engine->wave_to && engine->wave_to < engine->wave_from)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--wave-to %" PRIu64 " lies before --wave-from %" PRIu64 "; swap them",
                       engine->wave_to, engine->wave_from);
    return bh_output_file_check(engine->wave_path, err);
}

bh_status_t bh_check_distinct_outputs(const char *path, const char *other_path, bh_error_t *err)
{
    if (other_path && bh_output_files_collide(path, other_path))
        return BH_FAIL(err, BH_ERR_INPUT, "two outputs go to %s; give each its own file", path);
    return BH_OK;
}

bh_status_t bh_simulation_check(bh_simulation_t *simulation, const bh_options_t *options,
                                const bh_machine_t *machine, bh_error_t *err)
{
    BH_TRY(bh_machine_check(machine, err));
    bh_engine_options_t *engine = &simulation->settings.engine;
    if (engine->wave_path && !bh_option_given(options, "engine"))
        simulation->engine = BH_ENGINE_RTL;
    engine->machine = *machine;
    engine->kind = (bh_engine_kind_t)simulation->engine;
    engine->threads = (uint32_t)simulation->threads;
    engine->twin_path = (bh_twin_path_t)simulation->twin_path;
    if (engine->kind == BH_ENGINE_RTL && bh_option_given(options, "twin-path"))
        return BH_FAIL(err, BH_ERR_INPUT, "--twin-path needs --engine csim or lockstep");
    if (engine->kind != BH_ENGINE_LOCKSTEP && bh_option_given(options, "lockstep-seed"))
        return BH_FAIL(err, BH_ERR_INPUT, "--lockstep-seed needs --engine lockstep");
    BH_TRY(check_wave(engine, options, err));
    if (!simulation->report_path)
        return BH_OK;
    BH_TRY(bh_output_file_check(simulation->report_path, err));
    for (size_t i = 0; i < options->operand_count; i++)
        BH_TRY(bh_simulation_check_input(simulation, options->operands[i], err));
    return bh_check_distinct_outputs(simulation->report_path, engine->wave_path, err);
}

bh_status_t bh_simulation_check_other_output(const bh_simulation_t *simulation, const char *path,
                                             bh_error_t *err)
{
    BH_TRY(bh_check_distinct_outputs(path, simulation->report_path, err));
    return bh_check_distinct_outputs(path, simulation->settings.engine.wave_path, err);
}

bh_status_t bh_simulation_check_input(const bh_simulation_t *simulation, const char *path,
                                      bh_error_t *err)
{
    if (simulation->report_path && bh_paths_meet(simulation->report_path, path))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--report %s would replace %s, which the run reads; name another file",
                       simulation->report_path, path);
    return BH_OK;
}

static void print_line(void *user, const bh_line_t *line)
{
    const bh_simulation_t *simulation = user;
    FILE *stream = line->stream == 2 ? stderr : stdout;
    bh_progress_clear();
    if (stream == stderr)
        fflush(stdout); /* Both may lead to one pipe. */
    if (simulation->tag_output)
        fprintf(stream, "[%s, cycle %" PRIu64 "] ", line->core, line->cycle);
    fwrite(line->text, 1, line->length, stream);
    if (simulation->tag_output && (!line->length || line->text[line->length - 1] != '\n'))
        fputc('\n', stream);
}

bh_status_t bh_simulation_start(bh_simulation_t *simulation, bh_error_t *err)
{
    simulation->settings.on_line = print_line;
    simulation->settings.on_progress = bh_progress_update;
    simulation->settings.user = simulation;
    bh_progress_begin();
    return bh_driver_create(&simulation->driver, &simulation->settings, err);
}

bh_status_t bh_simulation_finish(bh_simulation_t *simulation, bh_status_t status, bh_error_t *err)
{
    bh_progress_clear();
    if (bh_progress_interrupted())
        return BH_FAIL(err, BH_ERR_LIMIT, "interrupted at cycle %" PRIu64,
                       bh_driver_cycle(simulation->driver));
    BH_TRY(status);
    return bh_driver_finish(simulation->driver, simulation->report_path, &simulation->totals, err);
}
