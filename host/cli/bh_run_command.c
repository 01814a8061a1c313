/* banyan run: runs programs of primitives, and saves and prints their results. */
#include <inttypes.h>
#include <stdlib.h>

#include "host/cli/bh_report.h"
#include "host/cli/bh_task_table.h"
#include "host/cli/bh_workload.h"
#include "host/files/bh_array_file.h"

typedef struct {
    bh_workload_t workload;
    bh_simulation_t simulation;
    bool scale, verbose;
    bh_outputs_t outputs;
} run_t;

static bh_scaling_t scaling_of(const run_t *run)
{
    return run->scale ? BH_VALUES_SCALED : BH_VALUES_EXACT;
}

static bh_status_t check_outputs(const run_t *run, bh_error_t *err)
{
    const bh_workload_t *workload = &run->workload;
    for (size_t i = 0; i < workload->input_texts.count; i++)
        BH_TRY(bh_simulation_check_input(&run->simulation, workload->inputs[i].value, err));
    for (size_t i = 0; i < workload->output_texts.count; i++) {
        const char *path = workload->outputs[i].value;
        BH_TRY(bh_array_file_check(path, &bh_workload_result(workload, i)->datum->type,
                                   scaling_of(run), err));
        BH_TRY(bh_simulation_check_other_output(&run->simulation, path, err));
        for (size_t j = 0; j < i; j++)
            BH_TRY(bh_check_distinct_outputs(path, workload->outputs[j].value, err));
    }
    return BH_OK;
}

static bh_status_t prepare(run_t *run, int argc, char **argv, bh_error_t *err)
{
    bh_workload_t *workload = &run->workload;
    bh_options_t options = {.command = &bh_run_command};
    bh_workload_declare(workload, &options);
    bh_option_flag(&options, "scale", "Stretch values that a picture cannot hold.", &run->scale);
    bh_option_flag(&options, "verbose", "Show each task's topology, partition and cycles.",
                   &run->verbose)
        ->letter = 'v';
    bh_simulation_declare(&run->simulation, &options);
    bh_option_count(&options, "task-cycles", "N", "End a program if one task takes over N cycles.",
                    1, UINT64_MAX, &workload->settings.task_cycles);
    BH_TRY(bh_options_parse(&options, argc, argv, 1, SIZE_MAX, err));
    BH_TRY(bh_simulation_check(&run->simulation, &options, &workload->settings.machine, err));
    BH_TRY(bh_workload_load(workload, &options, err));
    return check_outputs(run, err);
}

static bh_status_t stage_output(run_t *run, size_t index, bh_error_t *err)
{
    const char *path = run->workload.outputs[index].value;
    bh_array_t array;
    BH_TRY(bh_result_read(&array, run->simulation.driver, bh_workload_result(&run->workload, index),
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
    return bh_monitor_outcome(run->workload.monitor, program)->status;
}

/* A program that failed saves nothing, but does not cost the others their results. */
static bh_status_t save_outputs(run_t *run, bh_error_t *err)
{
    const bh_workload_t *workload = &run->workload;
    for (size_t i = 0; i < workload->output_texts.count; i++)
        if (status_of(run, workload->outputs[i].owner) == BH_OK)
            BH_TRY(stage_output(run, i, err));
    bool any_succeeded = false;
    for (size_t i = 0; i < workload->program_count; i++)
        any_succeeded |= status_of(run, i) == BH_OK;
    if (run->simulation.report_path && any_succeeded)
        BH_TRY(bh_report_stage(&run->outputs, run->simulation.report_path,
                               bh_report_of_run(&run->simulation, workload->monitor), err));
    return bh_outputs_commit(&run->outputs, err);
}

static bh_status_t print_results(const run_t *run, size_t program, bh_error_t *err)
{
    const bh_dataflow_t *dataflow = bh_monitor_outcome(run->workload.monitor, program)->dataflow;
    const bh_hint_t prefix = bh_workload_prefix(&run->workload, program);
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

/* The last failure is left for main to print. */
static bh_status_t report_failures(const run_t *run, bh_error_t *err)
{
    const bh_program_outcome_t *last = NULL;
    for (size_t i = 0; i < run->workload.program_count; i++) {
        if (status_of(run, i) == BH_OK)
            continue;
        if (last)
            fprintf(stderr, "banyan: error: %s\n", last->error.message);
        last = bh_monitor_outcome(run->workload.monitor, i);
    }
    return last ? BH_FAIL(err, last->status, "%s", last->error.message) : BH_OK;
}

static bh_status_t simulate(run_t *run, bh_error_t *err)
{
    bh_simulation_t *simulation = &run->simulation;
    const bh_workload_t *workload = &run->workload;
    BH_TRY(bh_simulation_start(simulation, err));
    BH_TRY(bh_simulation_finish(simulation,
                                bh_monitor_run(workload->monitor, simulation->driver, err), err));
    if (run->verbose) {
        bh_task_table_print(stderr, workload->monitor, &workload->settings.machine);
        fprintf(stderr, "%" PRIu64 " cycles and %" PRIu64 " PE instructions on %s\n",
                simulation->totals.cycles, simulation->totals.pe_instructions,
                bh_engine_names[simulation->engine]);
    }
    BH_TRY(save_outputs(run, err));
    for (size_t i = 0; i < workload->program_count; i++)
        if (status_of(run, i) == BH_OK)
            BH_TRY(print_results(run, i, err));
    return report_failures(run, err);
}

static bh_status_t run_command(int argc, char **argv, bh_error_t *err)
{
    run_t run = {0};
    bh_status_t status = prepare(&run, argc, argv, err);
    if (status == BH_OK)
        status = simulate(&run, err);
    bh_outputs_discard(&run.outputs);
    bh_driver_destroy(run.simulation.driver);
    bh_workload_release(&run.workload);
    return status;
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
};
