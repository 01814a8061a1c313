/* banyan sweep: runs a grid of points into a database, and exports it. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "host/cli/bh_json.h"
#include "host/cli/bh_options.h"
#include "host/cli/bh_progress.h"
#include "host/files/bh_output_file.h"
#include "host/sweep/bh_sweep.h"
#include "host/sweep/bh_sweep_results.h"

enum { MOST_WORKERS = 4096 };

typedef struct {
    const char *path, *database_path, *csv_path;
    bh_path_t default_database, default_csv, folder;
    uint64_t workers;
    double timeout;
    bh_resumption_t resumption;
    bool only_check, only_export, json;
    bh_points_t points;
    bh_sweep_database_t database;
    bh_workforce_t workforce;
} sweep_t;

static void declare(sweep_t *sweep, bh_options_t *options)
{
    bh_option_text(options, "database", "FILE.db", "Where results go. Default: SWEEP.db.",
                   &sweep->database_path);
    bh_option_text(options, "csv", "FILE.csv", "Their export. Default: named like the database.",
                   &sweep->csv_path);
    bh_option_count(options, "workers", "N",
                    "Points at a time, on each rank. Default: one for each core.", 1, MOST_WORKERS,
                    &sweep->workers)
        ->letter = 'j';
    bh_option_positive(options, "timeout", "SECONDS", "End a point after this much host time.",
                       &sweep->timeout);
    bh_option_flag(options, "retry", "Run the points that failed again.", &sweep->resumption.retry);
    bh_option_flag(options, "any-version", "Keep what another build of banyan has done.",
                   &sweep->resumption.any_version);
    bh_option_flag(options, "check", "Only check the file, and count its points.",
                   &sweep->only_check);
    bh_option_flag(options, "export", "Only export what the database has so far.",
                   &sweep->only_export);
    bh_option_flag(options, "json", "Print the results as JSON.", &sweep->json);
}

static bh_status_t name_after(bh_path_t *out, const char *path, const char *extension,
                              bh_error_t *err)
{
    const char *name = basename(path), *dot = strrchr(name, '.');
    const size_t length = dot && dot > name ? (size_t)(dot - path) : strlen(path);
    return bh_path_format(out, err, "%.*s%s", (int)length, path, extension);
}

static bh_status_t parse(sweep_t *sweep, int argc, char **argv, bh_error_t *err)
{
    bh_options_t options = {.command = &bh_sweep_command};
    declare(sweep, &options);
    BH_TRY(bh_options_parse(&options, argc, argv, 1, 1, err));
    if (sweep->only_check && sweep->only_export)
        return BH_FAIL(err, BH_ERR_INPUT, "give --check or --export, not both");
    sweep->path = options.operands[0];
    BH_TRY(name_after(&sweep->default_database, sweep->path, ".db", err));
    if (!sweep->database_path)
        sweep->database_path = sweep->default_database.text;
    BH_TRY(name_after(&sweep->default_csv, sweep->database_path, ".csv", err));
    if (!sweep->csv_path)
        sweep->csv_path = sweep->default_csv.text;
    return bh_sweep_folder(&sweep->folder, sweep->path, err);
}

/* --export does not read the sweep file, so any CSV may be an input. */
static bool may_replace_any_csv(const sweep_t *sweep)
{
    return sweep->csv_path != sweep->default_csv.text && !sweep->only_export &&
           fnmatch("*.csv", sweep->csv_path, FNM_CASEFOLD) == 0;
}

static bh_status_t check_csv(const sweep_t *sweep, bh_error_t *err)
{
    const char *csv = sweep->csv_path;
    if (bh_is_same_file(csv, sweep->path) || bh_points_depend_on(&sweep->points, csv) ||
        bh_output_files_collide(csv, sweep->database_path) ||
        bh_is_same_file(csv, sweep->database_path))
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "the export would replace %s, which the sweep needs; name another with --csv", csv);
    if (!may_replace_any_csv(sweep) && bh_output_replaces_other_kind(csv, BH_SWEEP_CSV_START))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s is not the export of a sweep; move it away, or name another with --csv",
                       csv);
    return bh_output_file_check(csv, err);
}

static bh_status_t write_csv(const char *path, json_t *results, bh_error_t *err)
{
    bh_outputs_t outputs = {0};
    FILE *stream;
    bh_status_t status = bh_outputs_open(&outputs, path, &stream, err);
    if (status == BH_OK)
        status = bh_sweep_results_write_csv(stream, results, err);
    if (status == BH_OK)
        status = bh_outputs_commit(&outputs, err);
    bh_outputs_discard(&outputs);
    return status;
}

static bh_status_t present(const sweep_t *sweep, json_t *results, bh_error_t *err)
{
    const json_int_t planned = json_integer_value(json_object_get(results, "planned"));
    const json_int_t done = json_integer_value(json_object_get(results, "done"));
    const json_int_t failed = json_integer_value(json_object_get(results, "failed"));
    BH_TRY(write_csv(sweep->csv_path, results, err));
    if (sweep->json)
        BH_TRY(bh_json_print(json_incref(results), err));
    else
        fprintf(stderr, "%lld of %lld points done, in %s and %s\n", done, planned,
                sweep->database_path, sweep->csv_path);
    if (failed && !sweep->only_export)
        return BH_FAIL(err, BH_ERR_PROGRAM,
                       "%lld of %lld points failed; the column 'error' says why, and --retry runs "
                       "them again",
                       failed, planned);
    return BH_OK;
}

static bh_status_t export_results(const sweep_t *sweep, bh_error_t *err)
{
    json_t *results;
    BH_TRY(bh_sweep_results_read(&results, sweep->database_path, err));
    const bh_status_t status = present(sweep, results, err);
    json_decref(results);
    return status;
}

static bh_status_t print_count(const sweep_t *sweep, bh_error_t *err)
{
    const json_int_t count = (json_int_t)json_array_size(sweep->points.list);
    if (sweep->json)
        return bh_json_print(json_pack("{si sI}", "format", 1, "planned", count), err);
    printf("%lld points\n", count);
    return BH_OK;
}

static bh_status_t lead(sweep_t *sweep, bh_error_t *err)
{
    if (!sweep->only_export)
        BH_TRY(bh_points_read(&sweep->points, sweep->path, err));
    if (sweep->only_check)
        return print_count(sweep, err);
    BH_TRY(check_csv(sweep, err));
    if (sweep->only_export)
        return export_results(sweep, err);
    BH_TRY(bh_fingerprint_build(&sweep->workforce.build, err));
    sweep->resumption.build = sweep->workforce.build.text;
    BH_TRY(bh_sweep_run(&sweep->database, sweep->database_path, &sweep->points, &sweep->resumption,
                        &sweep->workforce, err));
    return export_results(sweep, err);
}

static bh_status_t follow(sweep_t *sweep, bh_error_t *err)
{
    bh_progress_begin();
    BH_TRY(bh_workforce_follow(&sweep->workforce, err));
    if (!bh_workforce_is_interrupted(&sweep->workforce))
        return BH_OK;
    bh_workforce_disband(&sweep->workforce);
    exit(BH_ERR_LIMIT); /* The leader says so, once for all. */
}

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    sweep_t sweep = {0};
    BH_TRY(parse(&sweep, argc, argv, err));
    const bh_pool_options_t pool = {
        .workers = sweep.workers, .folder = sweep.folder.text, .timeout = sweep.timeout};
    bh_status_t status = bh_workforce_assemble(&sweep.workforce, pool, err);
    if (status == BH_OK)
        status = sweep.workforce.ranks.rank == 0 ? lead(&sweep, err) : follow(&sweep, err);
    bh_sweep_database_close(&sweep.database);
    bh_workforce_disband(&sweep.workforce);
    bh_points_release(&sweep.points);
    return status;
}

const bh_cli_command_t bh_sweep_command = {
    .name = "sweep",
    .operands = "SWEEP.yaml",
    .summary = "Run a grid of programs, traffic or job logs, into SQLite and CSV.",
    .details = "The file names a command, and gives its options one value or a list:\n"
               "  format: 1\n"
               "  command: traffic\n"
               "  pattern: [uniform, transpose]\n"
               "  rate: {from: 0.1, to: 0.5, step: 0.1}\n"
               "The same command resumes a sweep that was cut short. Under mpirun all ranks share\n"
               "the work. The status is 1 if a point failed.",
    .run = run,
};
