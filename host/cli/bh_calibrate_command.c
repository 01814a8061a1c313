/* banyan kb calibrate: measures primitives and writes their tables, or checks those tables. */
#include <math.h>
#include <string.h>

#include "host/calibrate/bh_check.h"
#include "host/calibrate/bh_table_writer.h"
#include "host/cli/bh_kb_entry.h"
#include "host/cli/bh_options.h"
#include "host/common/bh_home.h"
#include "host/files/bh_output_file.h"

enum { TRIALS_TO_FIT = 60, TRIALS_TO_CHECK = 4, LEAST_TO_FIT = 8, MOST_TRIALS = 10000 };
static const double OUTLIER_ERROR = 0.12;

typedef struct {
    bh_texts_t folders;
    const char *out;
    uint64_t trials;
    bool check, json, outliers;

    bh_calibrator_t calibrator;
    const bh_primitive_t **chosen;
    size_t chosen_count;
    bool whole_table; /* Every built-in primitive is chosen. */
    bh_outputs_t outputs;
    json_t *rows;
    const bh_primitive_t *drifted;
} command_t;

static bh_status_t choose(command_t *command, const bh_primitive_t *primitive, bh_error_t *err)
{
    for (size_t i = 0; i < command->chosen_count; i++)
        if (command->chosen[i] == primitive)
            return BH_OK;
    const bh_primitive_t **slot =
        bh_arena_append(&command->calibrator.arena, (void *)&command->chosen,
                        &command->chosen_count, sizeof(const bh_primitive_t *));
    if (!slot)
        return BH_OUT_OF_MEMORY(err);
    *slot = primitive;
    return BH_OK;
}

/* A composite or high-level primitive is predicted from its parts. */
static bool has_kernels_to_measure(const bh_primitive_t *primitive)
{
    for (size_t i = 0; i <= BH_BATCH_ENTRY; i++)
        if (bh_calibrated_alternative(primitive, i))
            return true;
    return false;
}

static bh_status_t choose_by_name(command_t *command, const char *name, bh_error_t *err)
{
    const bh_primitive_t *primitive;
    BH_TRY(bh_kb_entry_find(&primitive, command->calibrator.kb, name, err));
    if (!has_kernels_to_measure(primitive))
        return BH_FAIL(err, BH_ERR_INPUT, "%s is %s; calibrate the primitives that it calls",
                       primitive->name, primitive->composite ? "a composite" : "high-level");
    if (primitive->trial_data == BH_NO_TRIALS)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s/primitive.yaml has 'trials: none', so %s keeps its own 'time'",
                       primitive->folder, primitive->name);
    return choose(command, primitive, err);
}

/* With no names: the user's primitives if there are any, and otherwise the built-in ones. */
static bh_status_t choose_primitives(command_t *command, const bh_options_t *options,
                                     bh_error_t *err)
{
    for (size_t i = 0; i < options->operand_count; i++)
        BH_TRY(choose_by_name(command, options->operands[i], err));
    if (options->operand_count)
        return BH_OK;
    const bh_primitive_t *const *all;
    size_t count;
    BH_TRY(bh_kb_list(command->calibrator.kb, &all, &count, err));
    command->whole_table = command->folders.count == 0;
    for (size_t i = 0; i < count; i++)
        if (all[i]->built_in == command->whole_table && has_kernels_to_measure(all[i]) &&
            all[i]->trial_data != BH_NO_TRIALS)
            BH_TRY(choose(command, all[i], err));
    return BH_OK;
}

static json_t *accuracy_as_json(const bh_accuracy_t *accuracy)
{
    return json_pack("{sI sf sf}", "trials", (json_int_t)accuracy->trials, "median",
                     accuracy->median, "worst", accuracy->worst);
}

static void print_accuracy(const bh_primitive_t *primitive, const bh_accuracy_t *accuracy,
                           bool depends_on_data)
{
    printf("%-24s %6zu %6.1f%% %6.1f%%  %-4s", primitive->name, accuracy->trials,
           100 * accuracy->median, 100 * accuracy->worst, depends_on_data ? "yes" : "no");
}

static void show_if_outlier(const bh_trial_t *trial, double error)
{
    if (fabs(error) < OUTLIER_ERROR)
        return;
    const bh_primitive_t *primitive = trial->signature.primitive;
    const bh_fit_t *fit = &trial->fit;
    fprintf(stderr, "%+4.0f%% of %.0f cycles: %s %s, %u x %u PEs, %u slots", 100 * error,
            trial->measured.run, trial->calls ? "batch" : "on",
            bh_network_names[fit->alternative->network], fit->shape.levels,
            1U << fit->shape.dimensions, trial->machine.slots);
    for (size_t i = 0; i < primitive->operand_count; i++)
        fprintf(stderr, "; %s %s in blocks of %ux%u", primitive->operands[i]->name,
                bh_array_type_describe(&trial->signature.types[i]).text,
                fit->operands[i].block_rows, fit->operands[i].block_columns);
    for (size_t i = 0; i < primitive->first_let; i++)
        fprintf(stderr, "; %s = %g", primitive->values[i].name, trial->signature.values[i]);
    fputc('\n', stderr);
}

static bh_status_t check_one(command_t *command, const bh_primitive_t *primitive, bh_error_t *err)
{
    bh_check_t check;
    BH_TRY(bh_check_calibration(&check, &command->calibrator, primitive, err));
    if (check.drift > BH_MOST_DRIFT && !command->drifted)
        command->drifted = primitive;
    json_array_append_new(command->rows,
                          json_pack("{ss sb sf so so}", "name", primitive->name, "depends_on_data",
                                    check.depends_on_data, "drift", check.drift, "task_error",
                                    accuracy_as_json(&check.tasks), "transfer_error",
                                    accuracy_as_json(&check.transfers)));
    if (!command->json) {
        print_accuracy(primitive, &check.tasks, check.depends_on_data);
        printf("  %.1f%%%s\n", 100 * check.drift,
               check.drift > BH_MOST_DRIFT ? ": out of date" : "");
    }
    return BH_OK;
}

static bh_status_t path_of_table(bh_path_t *path, const command_t *command,
                                 const bh_primitive_t *primitive, bh_error_t *err)
{
    if (!command->out)
        return bh_path_format(path, err, "%s/" BH_CALIBRATION_FILE, primitive->folder);
    return bh_path_format(path, err, "%s/%s/" BH_CALIBRATION_FILE, command->out,
                          basename(primitive->folder));
}

static bh_status_t calibrate_one(command_t *command, const bh_primitive_t *primitive,
                                 bh_error_t *err)
{
    bh_fitted_primitive_t fitted;
    bh_path_t path;
    FILE *file;
    BH_TRY(bh_calibrate_primitive(&fitted, &command->calibrator, primitive, err));
    BH_TRY(path_of_table(&path, command, primitive, err));
    BH_TRY(bh_outputs_open(&command->outputs, path.text, &file, err));
    bh_write_calibration(file, &fitted);
    json_array_append_new(command->rows,
                          json_pack("{ss sb so}", "name", primitive->name, "depends_on_data",
                                    fitted.depends_on_data, "run_error",
                                    accuracy_as_json(&fitted.accuracy)));
    if (!command->json) {
        print_accuracy(primitive, &fitted.accuracy, fitted.depends_on_data);
        printf("  %s\n", path.text);
    }
    return BH_OK;
}

static bh_status_t calibrate_transfers(command_t *command, bh_error_t *err)
{
    bh_fitted_formula_t load, unload;
    bh_path_t path;
    FILE *file;
    BH_TRY(bh_calibrate_transfers(&load, &unload, &command->calibrator, err));
    BH_TRY(command->out ? bh_path_format(&path, err, "%s/" BH_TRANSFERS_FILE, command->out)
                        : bh_home_path(&path, "kb/" BH_TRANSFERS_FILE, err));
    BH_TRY(bh_outputs_open(&command->outputs, path.text, &file, err));
    bh_write_transfers(file, &load, &unload);
    return BH_OK;
}

static bh_status_t check_places(const command_t *command, bh_error_t *err)
{
    for (size_t i = 0; i < command->chosen_count && !command->check; i++) {
        bh_path_t path;
        BH_TRY(path_of_table(&path, command, command->chosen[i], err));
        BH_TRY(bh_output_file_check(path.text, err));
    }
    return BH_OK;
}

static bh_status_t carry_out(command_t *command, const bh_options_t *options, bh_error_t *err)
{
    BH_TRY(
        bh_kb_open(&command->calibrator.kb, command->folders.items, command->folders.count, err));
    BH_TRY(choose_primitives(command, options, err));
    BH_TRY(check_places(command, err));
    if (!command->json)
        printf("%-24s %6s %7s %7s  %-4s  %s\n", "primitive", "trials", "median", "worst", "data",
               command->check ? "drift" : "table");
    for (size_t i = 0; i < command->chosen_count; i++) {
        fflush(stdout);
        BH_TRY((command->check ? check_one : calibrate_one)(command, command->chosen[i], err));
    }
    if (command->whole_table && !command->check)
        BH_TRY(calibrate_transfers(command, err));
    BH_TRY(bh_outputs_commit(&command->outputs, err));
    if (command->json)
        BH_TRY(bh_json_print(json_pack("{si sO}", "format", 1, "primitives", command->rows), err));
    if (command->drifted)
        return BH_FAIL(
            err, BH_ERR_PROGRAM,
            "the table of %s is missing or no longer matches its kernels; run 'banyan kb "
            "calibrate'%s",
            command->drifted->name,
            command->drifted->built_in ? ", with '--out kb' in the source tree" : "");
    return BH_OK;
}

static bh_status_t run_calibrate(int argc, char **argv, bh_error_t *err)
{
    command_t command = {0};
    bh_options_t options = {.command = &bh_kb_calibrate_command};
    bh_option_texts(&options, "kb", "DIR", "Calibrate these primitives, not the built-in ones.",
                    &command.folders);
    bh_option_text(&options, "out", "DIR", "Write into the folders of the same names under DIR.",
                   &command.out);
    bh_option_flag(&options, "check", "Write nothing; test the tables on machines they never saw.",
                   &command.check);
    bh_option_count(&options, "trials", "N", "For each alternative and type: 60, or 4 to check.", 1,
                    MOST_TRIALS, &command.trials);
    bh_option_flag(&options, "outliers", "List the trials that are mispredicted by 12% or more.",
                   &command.outliers);
    bh_option_flag(&options, "json", "Print the errors as JSON.", &command.json);
    BH_TRY(bh_options_parse(&options, argc, argv, 0, SIZE_MAX, err));
    if (command.check && command.out)
        return BH_FAIL(err, BH_ERR_INPUT, "--check writes nothing; leave out --out");
    if (!command.trials)
        command.trials = command.check ? TRIALS_TO_CHECK : TRIALS_TO_FIT;
    if (!command.check && command.trials < LEAST_TO_FIT)
        return BH_FAIL(err, BH_ERR_INPUT, "a fit needs --trials of at least %d", LEAST_TO_FIT);
    command.calibrator.on_judged = command.outliers ? show_if_outlier : NULL;
    command.calibrator.trials_each = (uint32_t)command.trials;

    command.rows = json_array();
    const bh_status_t status = carry_out(&command, &options, err);
    json_decref(command.rows);
    bh_outputs_discard(&command.outputs);
    bh_arena_release(&command.calibrator.arena);
    bh_kb_close(command.calibrator.kb);
    return status;
}

const bh_cli_command_t bh_kb_calibrate_command = {
    .name = "kb calibrate",
    .operands = "[NAME...]",
    .summary = "Measure primitives on the twin, and fit the formulas that predict their time.",
    .details =
        "Writes a calibration.yaml beside each primitive.yaml. It prints the median and the\n"
        "worst error of the predictions, and whether the time depends on the data.",
    .run = run_calibrate,
};
