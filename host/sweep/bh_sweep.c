#include "host/sweep/bh_sweep.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "host/cli/bh_progress.h"

/* A commit waits for the disk, which takes longer than a small point. */
#define COMMIT_SECONDS 0.25
#define TERMINAL_SECONDS 0.25 /* Between two lines of progress. */
#define LOG_SECONDS 15.0
#define SILENT_WAIT_SECONDS 2.0

enum { MOST_FAILURES_SHOWN = 10 };

typedef struct {
    bh_sweep_database_t *database;
    const bh_points_t *points;
    bh_sweep_agenda_t agenda;
    size_t handed_out, ended, failed; /* Of the agenda's pending points. */
    bool on_terminal, showing;
    double began, committed, shown;
} sweep_t;

/* Someone's query must not cost a night's sweep. */
static bool keep_waiting(const char *path, double seconds)
{
    static bool noted;
    if (seconds > SILENT_WAIT_SECONDS && !noted)
        fprintf(stderr, "banyan: note: waiting for another program to let go of %s\n", path);
    noted = seconds > SILENT_WAIT_SECONDS;
    return !noted || !bh_progress_interrupted();
}

static void announce(const sweep_t *sweep, const bh_workforce_t *workforce)
{
    const bh_sweep_agenda_t *agenda = &sweep->agenda;
    if (agenda->of_other_builds)
        fprintf(stderr,
                "banyan: note: %zu points run again, since another build of banyan did them; "
                "--any-version would keep those results\n",
                agenda->of_other_builds);
    if (agenda->of_other_files)
        fprintf(stderr, "banyan: note: %zu points run again, since a file of theirs has changed\n",
                agenda->of_other_files);
    fprintf(stderr, "%zu of %zu points to run, %zu at a time", json_array_size(agenda->pending),
            json_array_size(sweep->points->list), workforce->workers);
    if (workforce->ranks.count > 1)
        fprintf(stderr, " on the first of %d ranks", workforce->ranks.count);
    fputc('\n', stderr);
}

static void clear_progress(sweep_t *sweep)
{
    if (sweep->showing)
        fputs("\r\033[K", stderr);
    sweep->showing = false;
}

static void show_progress(sweep_t *sweep, double now)
{
    if (now - sweep->shown < (sweep->on_terminal ? TERMINAL_SECONDS : LOG_SECONDS))
        return;
    const size_t planned = json_array_size(sweep->points->list);
    const size_t left = json_array_size(sweep->agenda.pending) - sweep->ended;
    clear_progress(sweep);
    fprintf(stderr, "%zu of %zu points, %zu failed, %.0f s", planned - left, planned,
            sweep->agenda.failed + sweep->failed, now - sweep->began);
    if (sweep->ended)
        fprintf(stderr, ", about %.0f s to go",
                (now - sweep->began) / (double)sweep->ended * (double)left);
    if (!sweep->on_terminal)
        fputc('\n', stderr);
    sweep->showing = sweep->on_terminal;
    sweep->shown = now;
}

static json_t *point_at(const sweep_t *sweep, const json_t *placed)
{
    const json_int_t position = json_integer_value(json_object_get(placed, "position"));
    return json_array_get(sweep->points->list, (size_t)position - 1);
}

static bh_status_t next_job(void *user, json_t **out, bh_error_t *err)
{
    sweep_t *sweep = user;
    const json_t *pending = json_array_get(sweep->agenda.pending, sweep->handed_out);
    *out = NULL;
    if (!pending)
        return BH_OK;
    sweep->handed_out++;
    const json_t *point = point_at(sweep, pending);
    *out = json_pack("{sO sO sO}", "position", json_object_get(pending, "position"), "command",
                     json_object_get(point, "command"), "arguments",
                     json_object_get(point, "arguments"));
    return *out ? BH_OK : BH_OUT_OF_MEMORY(err);
}

static void show_failure(sweep_t *sweep, const json_t *point, const char *error)
{
    clear_progress(sweep);
    fputs("banyan: note: the point ", stderr);
    json_dumpf(json_object_get(point, "settings"), stderr, JSON_REAL_PRECISION(15));
    fprintf(stderr, " failed: %.*s\n", (int)strcspn(error, "\n"), error);
}

static bh_status_t take_result(void *user, const json_t *result, bh_error_t *err)
{
    sweep_t *sweep = user;
    json_t *point = point_at(sweep, result);
    BH_TRY(bh_points_check_files(sweep->points, point, err));
    BH_TRY(bh_sweep_database_record(sweep->database, result, err));
    sweep->ended++;
    const char *error = json_string_value(json_object_get(result, "error"));
    if (error && sweep->failed++ < MOST_FAILURES_SHOWN)
        show_failure(sweep, point, error);
    return BH_OK;
}

static bh_status_t run_points(sweep_t *sweep, bh_workforce_t *workforce, bh_error_t *err)
{
    const bh_leader_t leader = {next_job, take_result, sweep};
    const size_t count = json_array_size(sweep->agenda.pending);
    sweep->began = sweep->shown = bh_seconds_now();
    while (sweep->ended < count) {
        if (bh_workforce_is_interrupted(workforce))
            return BH_FAIL(err, BH_ERR_LIMIT,
                           "interrupted with %zu points to go; the same command resumes the sweep",
                           count - sweep->ended);
        BH_TRY(bh_workforce_lead(workforce, &leader, err));
        const double now = bh_seconds_now();
        if (now - sweep->committed > COMMIT_SECONDS && sweep->database->in_transaction) {
            BH_TRY(bh_sweep_database_commit(sweep->database, err));
            sweep->committed = bh_seconds_now();
        }
        show_progress(sweep, now);
    }
    return BH_OK;
}

bh_status_t bh_sweep_run(bh_sweep_database_t *database, const char *path, const bh_points_t *points,
                         const bh_resumption_t *resumption, bh_workforce_t *workforce,
                         bh_error_t *err)
{
    sweep_t sweep = {.database = database, .points = points, .on_terminal = isatty(STDERR_FILENO)};
    BH_TRY(bh_sweep_database_take(database, path, keep_waiting, err));
    BH_TRY(bh_sweep_database_plan(database, points->list, resumption, &sweep.agenda, err));
    bh_progress_begin();
    announce(&sweep, workforce);
    const bh_status_t status = run_points(&sweep, workforce, err);
    clear_progress(&sweep);
    json_decref(sweep.agenda.pending);
    BH_TRY(bh_sweep_database_commit(database, err));
    return status;
}
