/* SQLite, spoken to in JSON. The library is loaded on first use, so that no other command waits for
 * it. Every failure is BH_ERR_INPUT, and its message names the file. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

#include "base/bh_status.h"

/* Called every so often while another program holds the database. False gives up. */
typedef bool bh_keep_waiting_t(const char *path, double seconds);

typedef struct {
    struct sqlite3 *handle;
    const char *path;
    bh_keep_waiting_t *keep_waiting;
} bh_sqlite_t;

/* The file must exist. `path` is borrowed, and *database must stay where it is. Close it even if
 * this fails. */
BH_MUST_CHECK bh_status_t bh_sqlite_open(bh_sqlite_t *database, const char *path,
                                         bh_keep_waiting_t *keep_waiting, bh_error_t *err);

/* Runs one or more statements. A parameter :name is bound to that member of `parameters`: as JSON
 * text if it is an array or object, and as NULL if it is missing. Unless `rows` is NULL, *rows is a
 * new array with an object for each row. */
BH_MUST_CHECK bh_status_t bh_sqlite_run(bh_sqlite_t *database, const char *sql,
                                        const json_t *parameters, json_t **rows, bh_error_t *err);

/* Drops a transaction that is open. A zeroed database is allowed. */
void bh_sqlite_close(bh_sqlite_t *database);
