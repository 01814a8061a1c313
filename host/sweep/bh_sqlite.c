#include "host/sweep/bh_sqlite.h"

#include <dlfcn.h>
#include <math.h>
#include <poll.h>
#include <sqlite3.h>
#include <stdlib.h>

#include "host/cli/bh_json.h"
#include "host/common/bh_home.h"

#define SONAME "libsqlite3.so.0"

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(bind_double) X(bind_int64) X(bind_parameter_count) X(bind_parameter_name) X(bind_text)       \
    X(busy_handler) X(close) X(column_count) X(column_double) X(column_int64) X(column_name)       \
    X(column_text) X(column_type) X(errcode) X(errmsg) X(finalize) X(open_v2) X(prepare_v2) X(step)
// clang-format on

enum { WAIT_MILLISECONDS = 20, JSON_FLAGS = JSON_COMPACT | JSON_REAL_PRECISION(15) };

/* Each member is the function of that name with sqlite3_ before it. */
#define MEMBER(name) __typeof__(&sqlite3_##name) name;
static struct {
    FUNCTIONS(MEMBER)
} sqlite;

static bh_status_t load(bh_error_t *err)
{
    void *library = dlopen(SONAME, RTLD_LAZY | RTLD_LOCAL);
    bool loaded = library != NULL;
#define LOOK_UP(name) loaded = loaded && (sqlite.name = dlsym(library, "sqlite3_" #name));
    FUNCTIONS(LOOK_UP)
    if (!loaded)
        return BH_FAIL(err, BH_ERR_INPUT, "sweeps need SQLite: %s; install libsqlite3-0",
                       dlerror());
    return BH_OK;
}

static bh_status_t explain(const bh_sqlite_t *database, bh_error_t *err)
{
    const char *advice = "";
    switch (sqlite.errcode(database->handle)) {
    case SQLITE_FULL:
    case SQLITE_IOERR: advice = "; make room on the disk, and the sweep can go on"; break;
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT: advice = "; name another database"; break;
    case SQLITE_BUSY: advice = "; close the program that holds it"; break;
    default: break;
    }
    return BH_FAIL(err, BH_ERR_INPUT, "%s: %s%s", database->path, sqlite.errmsg(database->handle),
                   advice);
}

static int wait_a_moment(void *user, int times)
{
    const bh_sqlite_t *database = user;
    poll(NULL, 0, WAIT_MILLISECONDS);
    return database->keep_waiting(database->path, times * (WAIT_MILLISECONDS * 1e-3));
}

bh_status_t bh_sqlite_open(bh_sqlite_t *database, const char *path, bh_keep_waiting_t *keep_waiting,
                           bh_error_t *err)
{
    *database = (bh_sqlite_t){.path = path, .keep_waiting = keep_waiting};
    BH_TRY(load(err));
    bh_path_t file; /* With ./ in front, no name can pass for :memory: or a URI. */
    BH_TRY(bh_path_format(&file, err, "%s%s", *path == '/' ? "" : "./", path));
    /* Even a reader may have to undo a killed writer's last step. */
    if (sqlite.open_v2(file.text, &database->handle, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return explain(database, err);
    sqlite.busy_handler(database->handle, wait_a_moment, database);
    return BH_OK;
}

static int bind(sqlite3_stmt *statement, int index, const json_t *value)
{
    if (!value || json_is_null(value))
        return SQLITE_OK;
    if (json_is_integer(value) || json_is_boolean(value))
        return sqlite.bind_int64(statement, index, json_is_true(value) + json_integer_value(value));
    if (json_is_real(value))
        return sqlite.bind_double(statement, index, json_real_value(value));
    if (json_is_string(value))
        return sqlite.bind_text(statement, index, json_string_value(value), -1, SQLITE_STATIC);
    char *text = json_dumps(value, JSON_FLAGS);
    return text ? sqlite.bind_text(statement, index, text, -1, free) : SQLITE_NOMEM;
}

static json_t *read_cell(sqlite3_stmt *statement, int column)
{
    const int type = sqlite.column_type(statement, column);
    if (type == SQLITE_INTEGER)
        return json_integer(sqlite.column_int64(statement, column));
    if (type == SQLITE_FLOAT && isfinite(sqlite.column_double(statement, column)))
        return json_real(sqlite.column_double(statement, column));
    const char *text = (const char *)sqlite.column_text(statement, column);
    return text ? bh_json_text(text) : json_null();
}

static bool add_row(json_t *rows, sqlite3_stmt *statement)
{
    json_t *row = json_object();
    int failed = 0;
    for (int i = 0; i < sqlite.column_count(statement); i++)
        failed |=
            json_object_set_new(row, sqlite.column_name(statement, i), read_cell(statement, i));
    return !(json_array_append_new(rows, row) | failed);
}

static bh_status_t execute(bh_sqlite_t *database, sqlite3_stmt *statement, const json_t *parameters,
                           json_t *rows, bh_error_t *err)
{
    for (int i = 1; i <= sqlite.bind_parameter_count(statement); i++) {
        const char *name = sqlite.bind_parameter_name(statement, i) + 1;
        if (bind(statement, i, json_object_get(parameters, name)) != SQLITE_OK)
            return BH_OUT_OF_MEMORY(err);
    }
    int code;
    while ((code = sqlite.step(statement)) == SQLITE_ROW)
        if (!add_row(rows, statement))
            return BH_OUT_OF_MEMORY(err);
    return code == SQLITE_DONE ? BH_OK : explain(database, err);
}

bh_status_t bh_sqlite_run(bh_sqlite_t *database, const char *sql, const json_t *parameters,
                          json_t **rows, bh_error_t *err)
{
    json_t *found = json_array();
    bh_status_t status = found ? BH_OK : BH_OUT_OF_MEMORY(err);
    while (status == BH_OK && *sql) {
        sqlite3_stmt *statement;
        if (sqlite.prepare_v2(database->handle, sql, -1, &statement, &sql) != SQLITE_OK)
            status = explain(database, err);
        else if (statement)
            status = execute(database, statement, parameters, found, err);
        sqlite.finalize(statement);
    }
    if (status == BH_OK && rows)
        *rows = found;
    else
        json_decref(found);
    return status;
}

void bh_sqlite_close(bh_sqlite_t *database)
{
    if (database->handle)
        sqlite.close(database->handle);
    database->handle = NULL;
}
