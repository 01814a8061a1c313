#include "host/cli/bh_simulation.h"

#include <inttypes.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/cli/bh_invocation.h"
#include "host/cli/bh_progress.h"
#include "host/common/bh_file_path.h"
#include "host/files/bh_output_file.h"
#include "host/report/bh_report.h"

void bh_simulation_declare_engine(bh_simulation_t *simulation, bh_options_t *options)
{
    bh_declare_driver_options(options, &simulation->settings);
    bh_rtl_options_declare(&simulation->rtl, &simulation->settings.engine, options);
    bh_noise_declare(&simulation->noise, options);
}

void bh_simulation_declare(bh_simulation_t *simulation, bh_options_t *options)
{
    bh_simulation_declare_engine(simulation, options);
    bh_option_text(options, "report", "FILE.json", "Write the run's figures.",
                   &simulation->report_path);
    bh_option_text(options, "junit", "FILE.xml", "Write the verdict for CI, pass or fail.",
                   &simulation->junit_path);
    bh_option_flag(options, "tag-output", "Put the core and cycle before each printed line.",
                   &simulation->tag_output);
    bh_debug_options_declare(&simulation->debug, &simulation->settings, options);
}

bh_status_t bh_check_distinct_outputs(const char *path, const char *other_path, bh_error_t *err)
{
    if (other_path && bh_output_files_collide(path, other_path))
        return BH_FAIL(err, BH_ERR_INPUT, "two outputs go to %s; give each its own file", path);
    return BH_OK;
}

static bh_status_t check_engine(bh_simulation_t *simulation, const bh_options_t *options,
                                bh_error_t *err)
{
    bh_engine_options_t *engine = &simulation->settings.engine;
    const char *needs_rtl = bh_rtl_options_given(options);
    if (needs_rtl && !bh_option_given(options, "engine"))
        engine->kind = BH_ENGINE_RTL;
    if (needs_rtl && engine->kind == BH_ENGINE_CSIM)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "the twin has no signals of the RTL; use --%s with --engine rtl or lockstep",
                       needs_rtl);
    BH_TRY(bh_check_engine_options(options, engine, err));
    return bh_rtl_options_check(&simulation->rtl, engine, options, err);
}

typedef struct {
    struct {
        const char *option, *path; /* The path is NULL unless the option is given. */
    } at[3 + BH_DEBUG_FILES];
} own_outputs_t;

static own_outputs_t own_outputs(const bh_simulation_t *simulation)
{
    const char *const *debug = simulation->debug.paths;
    return (own_outputs_t){{{"report", simulation->report_path},
                            {"junit", simulation->junit_path},
                            {"wave", simulation->rtl.wave.path},
                            {"trace", debug[BH_TRACE_FILE]},
                            {"packet-log", debug[BH_PACKET_FILE]},
                            {"profile", debug[BH_PROFILE_FILE]},
                            {"timeline", debug[BH_TIMELINE_FILE]}}};
}

static bh_status_t check_own_outputs(const bh_simulation_t *simulation, bh_error_t *err)
{
    const own_outputs_t own = own_outputs(simulation);
    for (size_t i = 0; i < BH_COUNT_OF(own.at); i++) {
        if (!own.at[i].path)
            continue;
        BH_TRY(bh_output_file_check(own.at[i].path, err));
        for (size_t j = 0; j < i; j++)
            BH_TRY(bh_check_distinct_outputs(own.at[i].path, own.at[j].path, err));
    }
    return BH_OK;
}

bh_status_t bh_simulation_check(bh_simulation_t *simulation, const bh_options_t *options,
                                const bh_machine_t *machine, bh_error_t *err)
{
    BH_TRY(bh_machine_check(machine, err));
    simulation->settings.engine.machine = *machine;
    bh_noise_apply(&simulation->noise, options, &simulation->settings.engine.machine);
    BH_TRY(check_engine(simulation, options, err));
    BH_TRY(bh_debug_options_check(&simulation->debug, machine, options, err));
    BH_TRY(check_own_outputs(simulation, err));
    if (simulation->settings.firmware_path)
        BH_TRY(bh_simulation_check_input(simulation, simulation->settings.firmware_path, err));
    for (size_t i = 0; i < options->operand_count; i++)
        BH_TRY(bh_simulation_check_input(simulation, options->operands[i], err));
    const char *machine_text = bh_option_value(options, "machine");
    if (machine_text)
        BH_TRY(bh_simulation_check_input(simulation, machine_text, err));
    if (machine->routing == BH_ROUTING_FILE)
        BH_TRY(bh_simulation_check_input(simulation, machine->routing_file, err));
    simulation->junit_is_safe = true;
    return BH_OK;
}

bh_status_t bh_simulation_check_other_output(const bh_simulation_t *simulation, const char *path,
                                             bh_error_t *err)
{
    const own_outputs_t own = own_outputs(simulation);
    for (size_t i = 0; i < BH_COUNT_OF(own.at); i++)
        BH_TRY(bh_check_distinct_outputs(path, own.at[i].path, err));
    return BH_OK;
}

void bh_simulation_note_input(bh_simulation_t *simulation, const char *path)
{
    struct stat file;
    if (!simulation->report_path || stat(path, &file) != 0 || S_ISDIR(file.st_mode))
        return;
    char digits[SHA256_DIGEST_STRING_LENGTH];
    const char *sum = S_ISREG(file.st_mode) ? SHA256File(path, digits) : NULL;
    if (!simulation->inputs)
        simulation->inputs = json_array();
    json_array_append_new(simulation->inputs,
                          json_pack("{so ss?}", "path", bh_json_text(path), "sha256", sum));
}

bh_status_t bh_simulation_check_input(bh_simulation_t *simulation, const char *path,
                                      bh_error_t *err)
{
    const own_outputs_t own = own_outputs(simulation);
    for (size_t i = 0; i < BH_COUNT_OF(own.at); i++) {
        if (own.at[i].path && bh_is_same_file(own.at[i].path, path)) {
            simulation->junit_is_safe = false;
            return BH_FAIL(err, BH_ERR_INPUT,
                           "--%s %s would replace %s, which the run reads; name another file",
                           own.at[i].option, own.at[i].path, path);
        }
    }
    bh_simulation_note_input(simulation, path);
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

static void print_note(void *user, const char *note)
{
    (void)user;
    bh_progress_clear();
    fprintf(stderr, "banyan: note: %s\n", note);
}

static bh_status_t await_kernel(bh_simulation_t *simulation, bh_error_t *err)
{
    const bh_rtl_options_t *rtl = &simulation->rtl;
    if (!rtl->trigger_function)
        return BH_OK;
    simulation->kernel_trigger =
        bh_kernel_trigger(rtl->trigger_function, simulation->settings.engine.wave, &rtl->wave);
    return bh_driver_observe(simulation->driver, &simulation->kernel_trigger.observer, err);
}

bh_status_t bh_simulation_start(bh_simulation_t *simulation, bh_error_t *err)
{
    simulation->settings.on_line = print_line;
    simulation->settings.on_note = print_note;
    simulation->settings.on_progress = bh_progress_update;
    simulation->settings.user = simulation;
    BH_TRY(bh_rtl_options_find_function(&simulation->rtl, simulation->debug.program,
                                        simulation->settings.firmware_path, err));
    if (simulation->rtl.trigger_function && simulation->runs_kernels)
        simulation->rtl.wave.trigger = BH_TRIGGER_CALL;
    BH_TRY(bh_rtl_options_start(&simulation->rtl, &simulation->settings.engine, err));
    if (simulation->report_path)
        BH_TRY(bh_report_count_flits(&simulation->settings.engine, err));
    bh_progress_begin();
    BH_TRY(bh_driver_create(&simulation->driver, &simulation->settings, err));
    BH_TRY(await_kernel(simulation, err));
    BH_TRY(bh_debug_options_start(&simulation->debug, simulation->driver,
                                  &simulation->settings.engine, err));
    bh_invocation_began_simulation();
    return BH_OK;
}

/* The earlier failure sets the status, but neither may go unseen. */
static bh_status_t combine(bh_status_t status, bh_error_t *err, bh_status_t later,
                           const bh_error_t *later_err)
{
    if (later == BH_OK)
        return status;
    if (status == BH_OK)
        return BH_FAIL(err, later, "%s", later_err->message);
    if (strcmp(err->message, later_err->message) != 0)
        fprintf(stderr, "banyan: error: %s\n", later_err->message);
    return status;
}

bh_status_t bh_simulation_finish(bh_simulation_t *simulation, bh_status_t status, bh_error_t *err)
{
    const uint64_t cycle = bh_driver_cycle(simulation->driver);
    bh_progress_clear();
    if (bh_progress_interrupted()) {
        /* The driver's further lines say where the cores were. */
        const bh_error_t said = status == BH_ERR_LIMIT ? *err : (bh_error_t){""};
        status = BH_FAIL(err, BH_ERR_LIMIT, "interrupted at cycle %" PRIu64 "%s", cycle,
                         strchrnul(said.message, '\n'));
        bh_invocation_was_cut_short(cycle);
    }
    if (status == BH_OK)
        status =
            bh_driver_finish(simulation->driver, simulation->report_path, &simulation->totals, err);
    bh_error_t wave_err;
    return combine(
        status, err,
        bh_rtl_options_finish(&simulation->rtl, &simulation->settings.engine, cycle, &wave_err),
        &wave_err);
}

static bh_status_t write_junit(bh_simulation_t *simulation, bh_status_t status, const char *message,
                               bh_error_t *err)
{
    bh_junit_t *junit = &simulation->junit;
    const uint64_t cycle = simulation->driver ? bh_driver_cycle(simulation->driver) : 0;
    const uint64_t budget = simulation->settings.max_cycles;
    char name[32];
    snprintf(name, sizeof name, "%" PRIu64 " cycles", budget);
    if (budget && simulation->totals.cycles)
        bh_junit_add(junit, "within", name, BH_OK, NULL);
    else if (budget && status == BH_ERR_LIMIT && cycle >= budget)
        bh_junit_add(junit, "within", name, status, message);
    else if (budget)
        bh_junit_skip(junit, "within", name);
    return bh_junit_write(junit, simulation->junit_path,
                          bh_engine_names[simulation->settings.engine.kind], cycle, err);
}

bh_status_t bh_simulation_end(bh_simulation_t *simulation, bh_status_t status, bh_error_t *err)
{
    const bh_status_t without_tools = status;
    status = bh_debug_options_end(&simulation->debug, status, err);
    if (status != without_tools)
        bh_junit_add(&simulation->junit, "check", simulation->debug.check_races ? "races" : "files",
                     status, err->message);
    bh_error_t junit_err;
    if (simulation->junit_path && simulation->junit_is_safe)
        status = combine(status, err, write_junit(simulation, status, err->message, &junit_err),
                         &junit_err);
    bh_junit_release(&simulation->junit);
    json_decref(simulation->inputs);
    bh_driver_destroy(simulation->driver);
    free(simulation->settings.engine.link_flits);
    bh_wave_destroy(simulation->settings.engine.wave);
    return status;
}
