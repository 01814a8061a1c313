#include "host/sweep/bh_sweep_database.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT 1
#define APPLICATION_ID 1112036183 /* "BHSW" */
#define SPELL(number) #number
#define TEXT_OF(number) SPELL(number)

/* A sweep that was just killed may need a moment to let go. */
enum { LOCK_TRIES = 100, LOCK_MILLISECONDS = 20 };

// clang-format off
static const char schema[] =
    "BEGIN;"
    "PRAGMA application_id = " TEXT_OF(APPLICATION_ID) ";"
    "PRAGMA user_version = " TEXT_OF(FORMAT) ";"
    "CREATE TABLE points (\n"
    "  point     TEXT NOT NULL,  -- A hash of the command, its options and its files' content.\n"
    "  version   TEXT NOT NULL,  -- Of banyan.\n"
    "  build     TEXT NOT NULL,  -- A hash of that program and its primitives.\n"
    "  position  INTEGER UNIQUE, -- In the present grid, from 1. NULL if it is not in it.\n"
    "  command   TEXT NOT NULL,\n"
    "  settings  TEXT NOT NULL,  -- A JSON object.\n"
    "  arguments TEXT NOT NULL,  -- A JSON array: the words after the command.\n"
    "  files     TEXT NOT NULL,  -- A JSON object: the SHA-256 of each file that it reads.\n"
    "  outcome   TEXT NOT NULL DEFAULT 'pending', -- Or done, failed, timeout, crashed, killed.\n"
    "  status    INTEGER,\n"
    "  error     TEXT,\n"
    "  figures   TEXT,           -- A JSON object.\n"
    "  host      TEXT,\n"
    "  rank      INTEGER,\n"
    "  started   TEXT,           -- UTC.\n"
    "  seconds   REAL,\n"
    "  PRIMARY KEY (point, build));"
    "CREATE VIEW results AS\n"
    "  SELECT point, command, version, outcome, status, error, settings, figures\n"
    "  FROM points WHERE position IS NOT NULL ORDER BY position;"
    "COMMIT";

static const char place_point[] =
    "UPDATE points SET position = :position, settings = :settings, arguments = :arguments"
    " WHERE rowid = (SELECT rowid FROM points"
    "  WHERE point = :point AND (build = :build OR :any_version AND outcome = 'done')"
    "  ORDER BY outcome = 'done' DESC, build = :build DESC, started DESC LIMIT 1);"
    "INSERT INTO points (point, version, build, position, command, settings, arguments, files)"
    " SELECT :point, :version, :build, :position, :command, :settings, :arguments, :files"
    " WHERE changes() = 0";

/* A point that was killed most likely went down with its sweep. */
static const char reopen_points[] =
    "DELETE FROM points WHERE position IS NULL AND outcome = 'pending';"
    "UPDATE points SET outcome = 'pending', status = NULL, error = NULL, figures = NULL,"
    "  host = NULL, rank = NULL, started = NULL, seconds = NULL"
    " WHERE position IS NOT NULL AND (outcome = 'killed' OR :retry AND outcome <> 'done')";

static const char count_points[] =
    "WITH earlier AS (SELECT * FROM points WHERE position IS NULL AND outcome = 'done')"
    "SELECT sum(outcome NOT IN ('pending', 'done')) AS failed,"
    "  sum(outcome = 'pending' AND point IN (SELECT point FROM earlier)) AS builds,"
    "  sum(outcome = 'pending' AND point NOT IN (SELECT point FROM earlier)"
    "      AND arguments IN (SELECT arguments FROM earlier)) AS files"
    " FROM points WHERE position IS NOT NULL";

static const char record_result[] =
    "UPDATE points SET outcome = :outcome, status = :status, error = :error, figures = :figures,"
    "  host = :host, rank = :rank, started = datetime(:started, 'unixepoch'), seconds = :seconds"
    " WHERE position = :position";
// clang-format on

static json_int_t first_number(const json_t *rows, const char *column)
{
    return json_integer_value(json_object_get(json_array_get(rows, 0), column));
}

static bh_status_t not_ours(const char *path, bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT, "%s is not the database of a sweep; name another", path);
}

static bh_status_t identify(bh_sqlite_t *sqlite, bool may_create, bh_error_t *err)
{
    json_t *rows;
    BH_TRY(bh_sqlite_run(sqlite, "SELECT * FROM pragma_application_id, pragma_user_version", NULL,
                         &rows, err));
    const json_int_t id = first_number(rows, "application_id");
    const json_int_t format = first_number(rows, "user_version");
    json_decref(rows);
    /* Only now, since reading has undone any first step that was cut short. */
    struct stat file;
    if (may_create && stat(sqlite->path, &file) == 0 && file.st_size == 0)
        return bh_sqlite_run(sqlite, schema, NULL, NULL, err);
    if (id != APPLICATION_ID)
        return not_ours(sqlite->path, err);
    if (format != FORMAT)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s has format %lld, and this version of banyan knows format %d; use the "
                       "version that wrote it, or name another database",
                       sqlite->path, format, FORMAT);
    return BH_OK;
}

static bh_status_t check_kind(const char *path, bool may_be_missing, bh_error_t *err)
{
    struct stat file;
    if (stat(path, &file) == 0)
        return S_ISREG(file.st_mode) ? BH_OK : not_ours(path, err);
    return may_be_missing ? BH_OK
                          : BH_FAIL(err, BH_ERR_INPUT, "cannot read %s: %s", path, strerror(errno));
}

bh_status_t bh_sweep_database_open(bh_sweep_database_t *database, const char *path,
                                   bh_keep_waiting_t *keep_waiting, bh_error_t *err)
{
    BH_TRY(check_kind(path, false, err));
    BH_TRY(bh_sqlite_open(&database->sqlite, path, keep_waiting, err));
    return identify(&database->sqlite, false, err);
}

/* The first byte, far from those that SQLite locks. The kernel lets go when the process ends. */
static bh_status_t lock(int file, const char *path, bh_error_t *err)
{
    struct flock first_byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1};
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (fcntl(file, F_OFD_SETLK, &first_byte) == 0)
            return BH_OK;
        if (errno != EAGAIN && errno != EACCES)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "cannot lock %s: %s; put the database on a file system that has locks",
                           path, strerror(errno));
        poll(NULL, 0, LOCK_MILLISECONDS);
    }
    return BH_FAIL(err, BH_ERR_INPUT,
                   "another sweep is writing %s; wait for it, or name another database", path);
}

bh_status_t bh_sweep_database_take(bh_sweep_database_t *database, const char *path,
                                   bh_keep_waiting_t *keep_waiting, bh_error_t *err)
{
    BH_TRY(check_kind(path, true, err));
    database->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    database->is_locked = database->lock >= 0;
    if (!database->is_locked)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s: %s; name another file with --database",
                       path, strerror(errno));
    BH_TRY(lock(database->lock, path, err));
    BH_TRY(bh_sqlite_open(&database->sqlite, path, keep_waiting, err));
    return identify(&database->sqlite, true, err);
}

/* After a failure the transaction is only fit to be dropped. */
static bh_status_t change(bh_sweep_database_t *database, const char *sql, const json_t *parameters,
                          bh_error_t *err)
{
    if (!database->in_transaction)
        BH_TRY(bh_sqlite_run(&database->sqlite, "BEGIN IMMEDIATE", NULL, NULL, err));
    const bh_status_t status = bh_sqlite_run(&database->sqlite, sql, parameters, NULL, err);
    database->in_transaction = status == BH_OK;
    return status;
}

static bh_status_t place_points(bh_sweep_database_t *database, json_t *points, json_t *parameters,
                                bh_error_t *err)
{
    BH_TRY(change(database, "UPDATE points SET position = NULL", NULL, err));
    for (size_t i = 0; i < json_array_size(points); i++) {
        if (json_object_update(parameters, json_array_get(points, i)) ||
            json_object_set_new(parameters, "position", json_integer((json_int_t)i + 1)))
            return BH_OUT_OF_MEMORY(err);
        BH_TRY(change(database, place_point, parameters, err));
    }
    BH_TRY(change(database, reopen_points, parameters, err));
    return bh_sweep_database_commit(database, err);
}

bh_status_t bh_sweep_database_plan(bh_sweep_database_t *database, json_t *points,
                                   const bh_resumption_t *resumption, bh_sweep_agenda_t *out,
                                   bh_error_t *err)
{
    json_t *parameters =
        json_pack("{ss ss sb sb}", "version", BH_VERSION, "build", resumption->build, "retry",
                  resumption->retry, "any_version", resumption->any_version);
    const bh_status_t status = place_points(database, points, parameters, err);
    json_decref(parameters);
    BH_TRY(status);

    json_t *counts;
    BH_TRY(bh_sqlite_run(&database->sqlite, count_points, NULL, &counts, err));
    *out = (bh_sweep_agenda_t){.failed = (size_t)first_number(counts, "failed"),
                               .of_other_builds = (size_t)first_number(counts, "builds"),
                               .of_other_files = (size_t)first_number(counts, "files")};
    json_decref(counts);
    return bh_sqlite_run(&database->sqlite,
                         "SELECT position FROM points WHERE outcome = 'pending' ORDER BY position",
                         NULL, &out->pending, err);
}

bh_status_t bh_sweep_database_record(bh_sweep_database_t *database, const json_t *result,
                                     bh_error_t *err)
{
    return change(database, record_result, result, err);
}

bh_status_t bh_sweep_database_commit(bh_sweep_database_t *database, bh_error_t *err)
{
    if (!database->in_transaction)
        return BH_OK;
    database->in_transaction = false;
    return bh_sqlite_run(&database->sqlite, "COMMIT", NULL, NULL, err);
}

void bh_sweep_database_close(bh_sweep_database_t *database)
{
    bh_sqlite_close(&database->sqlite);
    if (database->is_locked)
        close(database->lock);
    *database = (bh_sweep_database_t){0};
}
