/* banyan run: runs programs of primitives, and saves and prints their results. */
#include <fts.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "host/cli/bh_expect.h"
#include "host/cli/bh_report_file.h"
#include "host/cli/bh_task_table.h"
#include "host/cli/bh_task_trigger.h"
#include "host/common/bh_file_path.h"
#include "host/files/bh_array_file.h"

typedef struct {
    bh_programs_t programs;
    bh_simulation_t simulation;
    bool scale, verbose;
    bh_task_trigger_t trigger;
    bh_choice_log_t choices;
    bh_texts_t expect_texts;
    bh_array_t expected[BH_MAX_REPEATS];
    double tolerance;
    bool judged; /* The programs and the expectations have their JUnit cases. */
    bh_outputs_t outputs;
} run_t;

/* The first outputs are saved, and the rest are those of --expect. */
static size_t saved_count(const run_t *run)
{
    return run->programs.output_texts.count - run->programs.expected_count;
}

static bh_scaling_t scaling_of(const run_t *run)
{
    return run->scale ? BH_VALUES_SCALED : BH_VALUES_EXACT;
}

static bh_status_t check_assigned_files(run_t *run, const bh_texts_t *texts, bh_error_t *err)
{
    for (size_t i = 0; i < texts->count; i++)
        if (strchr(texts->items[i], '='))
            BH_TRY(
                bh_simulation_check_input(&run->simulation, strchr(texts->items[i], '=') + 1, err));
    return BH_OK;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A primitive is its folder's .yaml, .c, .h and .ban files. */
static void note_primitives(run_t *run, const char *folder)
{
    static const char *const kinds[] = {".yaml", ".c", ".h", ".ban", NULL};
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, by_name);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        const char *extension = strrchr(entry->fts_name, '.');
        if (entry->fts_level == 2)
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info == FTS_F && extension && bh_names_find(kinds, extension) >= 0)
            bh_simulation_note_input(&run->simulation, entry->fts_path);
    }
    if (walk)
        fts_close(walk);
}

static bh_status_t check_inputs(run_t *run, bh_error_t *err)
{
    BH_TRY(check_assigned_files(run, &run->programs.input_texts, err));
    BH_TRY(check_assigned_files(run, &run->expect_texts, err));
    for (size_t i = 0; i < run->programs.folders.count && run->simulation.report_path; i++)
        note_primitives(run, run->programs.folders.items[i]);
    return BH_OK;
}

static bh_status_t check_outputs(const run_t *run, bh_error_t *err)
{
    const bh_programs_t *programs = &run->programs;
    for (size_t i = 0; i < saved_count(run); i++) {
        const char *path = programs->outputs[i].value;
        BH_TRY(bh_array_file_check(path, &bh_programs_result(programs, i)->datum->type,
                                   scaling_of(run), err));
        BH_TRY(bh_simulation_check_other_output(&run->simulation, path, err));
        for (size_t j = 0; j < i; j++)
            BH_TRY(bh_check_distinct_outputs(path, programs->outputs[j].value, err));
        for (size_t j = saved_count(run); j < programs->output_texts.count; j++)
            if (bh_is_same_file(path, programs->outputs[j].value))
                return BH_FAIL(err, BH_ERR_INPUT,
                               "-o %s would replace the file of --expect; name another",
                               programs->outputs[i].text);
    }
    return BH_OK;
}

static bh_status_t load(run_t *run, const bh_options_t *options, bh_error_t *err)
{
    bh_programs_t *programs = &run->programs;
    bh_texts_t *outputs = &programs->output_texts;
    if (outputs->count + run->expect_texts.count > BH_MAX_REPEATS)
        return BH_FAIL(err, BH_ERR_INPUT, "-o and --expect can be given at most %d times together",
                       BH_MAX_REPEATS);
    while (programs->expected_count < run->expect_texts.count)
        outputs->items[outputs->count++] = run->expect_texts.items[programs->expected_count++];
    bh_task_trigger_install(&run->trigger, &run->simulation, programs);
    if (run->simulation.report_path)
        bh_choice_log_install(&run->choices, &programs->settings, options);
    BH_TRY(bh_programs_load(programs, options, err));
    for (size_t i = 0; i < programs->expected_count; i++)
        BH_TRY(
            bh_expect_read(&run->expected[i], programs->outputs[saved_count(run) + i].value, err));
    return bh_task_trigger_check(&run->trigger, programs, err);
}

static bh_status_t prepare(run_t *run, bh_options_t *options, int argc, char **argv,
                           bh_error_t *err)
{
    bh_programs_t *programs = &run->programs;
    bh_programs_declare(programs, options);
    bh_option_texts(options, "expect", "NAME=FILE",
                    "Fail, with status 1, unless a result equals a file or number.",
                    &run->expect_texts);
    bh_option_positive(options, "tolerance", "X",
                       "Let --expect pass errors up to X times max(1, |expected|).",
                       &run->tolerance);
    bh_option_flag(options, "scale", "Stretch values that a picture cannot hold.", &run->scale);
    bh_option_flag(options, "verbose", "Show each task's topology, partition and cycles.",
                   &run->verbose)
        ->letter = 'v';
    bh_simulation_declare(&run->simulation, options);
    bh_declare_task_limit(options, &programs->settings);
    BH_TRY(bh_options_parse(options, argc, argv, 1, SIZE_MAX, err));
    if (run->tolerance && !run->expect_texts.count)
        return BH_FAIL(err, BH_ERR_INPUT, "--tolerance needs --expect NAME=FILE");
    programs->paths = options->operands;
    programs->count = options->operand_count;
    BH_TRY(bh_simulation_check(&run->simulation, options, &programs->settings.machine, err));
    BH_TRY(check_inputs(run, err));
    BH_TRY(load(run, options, err));
    return check_outputs(run, err);
}

static bh_status_t stage_output(run_t *run, size_t index, bh_error_t *err)
{
    const char *path = run->programs.outputs[index].value;
    bh_array_t array;
    BH_TRY(bh_result_read(&array, run->simulation.driver, bh_programs_result(&run->programs, index),
                          err));
    const bh_status_t status =
        bh_array_file_stage(&run->outputs, path, &array, scaling_of(run), err);
    bh_error_t remark;
    if (status == BH_OK && bh_array_file_remark(&remark, path, &array, scaling_of(run)))
        fprintf(stderr, "banyan: note: %s\n", remark.message);
    bh_array_free(&array);
    return status;
}

static bh_status_t status_of(const run_t *run, size_t program)
{
    return bh_monitor_outcome(run->programs.monitor, program)->status;
}

/* A program that failed saves nothing, but does not cost the others their results. */
static bh_status_t save_outputs(run_t *run, bh_error_t *err)
{
    const bh_programs_t *programs = &run->programs;
    for (size_t i = 0; i < saved_count(run); i++)
        if (status_of(run, programs->outputs[i].owner) == BH_OK)
            BH_TRY(stage_output(run, i, err));
    bool any_succeeded = false;
    for (size_t i = 0; i < programs->count; i++)
        any_succeeded |= status_of(run, i) == BH_OK;
    if (run->simulation.report_path && any_succeeded)
        BH_TRY(bh_report_stage_run(&run->outputs, &run->simulation, programs, &run->choices, err));
    return bh_outputs_commit(&run->outputs, err);
}

static bh_status_t print_results(const run_t *run, size_t program, bh_error_t *err)
{
    const bh_dataflow_t *dataflow = bh_monitor_outcome(run->programs.monitor, program)->dataflow;
    const bh_hint_t prefix = bh_programs_prefix(&run->programs, program);
    for (size_t i = 0; i < dataflow->result_count; i++) {
        const bh_result_t *result = &dataflow->results[i];
        if (!result->printed)
            continue;
        bh_array_t scalar;
        BH_TRY(bh_result_read(&scalar, run->simulation.driver, result, err));
        printf("%s%s = %s\n", prefix.text, result->name, bh_array_format(&scalar, 0).text);
        bh_array_free(&scalar);
    }
    fflush(stdout);
    for (size_t i = 0; i < dataflow->unused_count; i++)
        fprintf(stderr, "banyan: note: '%s' was computed but not saved; add -o %s%s=FILE\n",
                dataflow->unused[i], prefix.text, dataflow->unused[i]);
    return BH_OK;
}

/* Each failure is printed when the next one comes, so that the last is left for main. */
static void add_verdict(run_t *run, const char *kind, const char *name, bh_status_t status,
                        const bh_error_t *why, bh_status_t *last, bh_error_t *err)
{
    bh_junit_add(&run->simulation.junit, kind, name, status, why->message);
    if (status == BH_OK)
        return;
    if (*last != BH_OK)
        fprintf(stderr, "banyan: error: %s\n", err->message);
    *last = BH_FAIL(err, status, "%s", why->message);
}

static bh_status_t meet_expectation(const run_t *run, size_t index, bh_error_t *err)
{
    bh_array_t result;
    BH_TRY(bh_result_read(&result, run->simulation.driver,
                          bh_programs_result(&run->programs, index), err));
    const bh_status_t status =
        bh_expect_match(&result, &run->expected[index - saved_count(run)], run->tolerance, err);
    if (status != BH_OK)
        bh_error_prefix(err, "--expect %s: ", run->programs.outputs[index].text);
    bh_array_free(&result);
    return status;
}

/* The programs come last, since a trap says more than a wrong result of another. */
static bh_status_t judge(run_t *run, bh_error_t *err)
{
    const bh_programs_t *programs = &run->programs;
    bh_status_t last = BH_OK;
    for (size_t i = saved_count(run); i < programs->output_texts.count; i++) {
        const bh_assignment_t *output = &programs->outputs[i];
        bh_error_t why = {""};
        if (status_of(run, output->owner) == BH_OK)
            add_verdict(run, "expect", output->text, meet_expectation(run, i, &why), &why, &last,
                        err);
        else
            bh_junit_skip(&run->simulation.junit, "expect", output->text);
    }
    for (size_t i = 0; i < programs->count; i++)
        add_verdict(run, "run", programs->paths[i], status_of(run, i),
                    &bh_monitor_outcome(programs->monitor, i)->error, &last, err);
    run->judged = true;
    return last;
}

/* For a failure that is no single program's. */
static void blame_all(run_t *run, bh_status_t status, const bh_error_t *err)
{
    for (size_t i = 0; i < run->expect_texts.count; i++)
        bh_junit_skip(&run->simulation.junit, "expect", run->expect_texts.items[i]);
    for (size_t i = 0; i < run->programs.count; i++)
        bh_junit_add(&run->simulation.junit, "run", run->programs.paths[i], status, err->message);
}

static bh_status_t simulate(run_t *run, bh_error_t *err)
{
    bh_simulation_t *simulation = &run->simulation;
    const bh_programs_t *programs = &run->programs;
    simulation->runs_kernels = true;
    BH_TRY(bh_simulation_start(simulation, err));
    BH_TRY(bh_simulation_finish(simulation,
                                bh_monitor_run(programs->monitor, simulation->driver, err), err));
    if (run->verbose) {
        bh_task_table_print(stderr, programs->monitor, &programs->settings.machine);
        fprintf(stderr, "%" PRIu64 " cycles and %" PRIu64 " PE instructions on %s\n",
                simulation->totals.cycles, simulation->totals.pe_instructions,
                bh_engine_names[simulation->settings.engine.kind]);
    }
    BH_TRY(save_outputs(run, err));
    for (size_t i = 0; i < programs->count; i++)
        if (status_of(run, i) == BH_OK)
            BH_TRY(print_results(run, i, err));
    return judge(run, err);
}

static bh_status_t end(run_t *run, bh_status_t status, bh_error_t *err)
{
    bh_outputs_discard(&run->outputs);
    status = bh_simulation_end(&run->simulation, status, err);
    for (size_t i = 0; i < run->expect_texts.count; i++)
        bh_array_free(&run->expected[i]);
    bh_choice_log_release(&run->choices);
    bh_programs_release(&run->programs);
    return status;
}

static bh_status_t run_command(int argc, char **argv, bh_error_t *err)
{
    run_t run = {0};
    bh_options_t options = {.command = &bh_run_command};
    bh_status_t status = prepare(&run, &options, argc, argv, err);
    if (status == BH_OK)
        status = simulate(&run, err);
    if (!run.judged)
        blame_all(&run, status, err);
    return end(&run, status, err);
}

static bh_status_t check_command(bh_options_t *options, int argc, char **argv, bh_error_t *err)
{
    run_t run = {0};
    const bh_status_t status = prepare(&run, options, argc, argv, err);
    run.simulation.junit_path = NULL;
    return end(&run, status, err);
}

const bh_cli_command_t bh_run_command = {
    .name = "run",
    .operands = "PROGRAM.ban...",
    .summary = "Run a program of primitives.",
    .details =
        "Names that nothing writes are inputs, and scalars that nothing reads are printed:\n"
        "  banyan run examples/edges.ban -i photo=examples/camera.png -o edges=edges.png\n"
        "Several programs share the machine; PROGRAM.NAME then picks the name in one of them.",
    .run = run_command,
    .check = check_command,
};
