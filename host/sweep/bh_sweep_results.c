#include "host/sweep/bh_sweep_results.h"

#include <stdlib.h>
#include <string.h>

#include "host/common/bh_number.h"
#include "host/sweep/bh_sweep_database.h"

enum { FORMAT = 1, PATIENCE_SECONDS = 30 };

static bool keep_waiting(const char *path, double seconds)
{
    (void)path;
    return seconds < PATIENCE_SECONDS;
}

/* Replaces a column's JSON text by its object. */
static bool unpack(json_t *point, const char *column)
{
    const char *text = json_string_value(json_object_get(point, column));
    json_t *object = text ? json_loads(text, 0, NULL) : json_object();
    const bool is_object = json_is_object(object);
    return json_object_set_new(point, column, object) == 0 && is_object;
}

/* Adds the keys of every point's `part` to `names`, in the order in which they first appear. */
static int gather_names(json_t *names, const json_t *points, const char *part)
{
    int failed = 0;
    for (size_t i = 0; i < json_array_size(points); i++)
        failed |=
            json_object_update_missing(names, json_object_get(json_array_get(points, i), part));
    return failed;
}

static json_t *member(const json_t *point, const char *part, const char *name)
{
    return json_object_get(json_object_get(point, part), name);
}

static json_t *find_axes(const json_t *points)
{
    json_t *settings = json_object(), *axes = json_array(), *first;
    int failed = gather_names(settings, points, "settings");
    const char *name;
    json_object_foreach(settings, name, first)
    {
        size_t same = 0;
        while (json_equal(first, member(json_array_get(points, same), "settings", name)))
            same++;
        if (same < json_array_size(points))
            failed |= json_array_append_new(axes, json_string(name));
    }
    json_decref(settings);
    if (failed)
        json_decref(axes);
    return failed ? NULL : axes;
}

static bh_status_t summarise(json_t **out, json_t *points, const char *path, bh_error_t *err)
{
    const json_int_t planned = (json_int_t)json_array_size(points);
    json_int_t done = 0, pending = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        json_t *point = json_array_get(points, i);
        const char *outcome = json_string_value(json_object_get(point, "outcome"));
        if (!outcome || !unpack(point, "settings") || !unpack(point, "figures"))
            return BH_FAIL(err, BH_ERR_INPUT,
                           "%s: the row at position %zu is damaged; delete it, and run the sweep "
                           "again",
                           path, i + 1);
        done += strcmp(outcome, "done") == 0;
        pending += strcmp(outcome, "pending") == 0;
    }
    *out = json_pack("{si sI sI sI sI so sO}", "format", FORMAT, "planned", planned, "done", done,
                     "failed", planned - done - pending, "pending", pending, "axes",
                     find_axes(points), "points", points);
    return *out ? BH_OK : BH_OUT_OF_MEMORY(err);
}

bh_status_t bh_sweep_results_read(json_t **out, const char *path, bh_error_t *err)
{
    bh_sweep_database_t database = {0};
    json_t *points = NULL;
    bh_status_t status = bh_sweep_database_open(&database, path, keep_waiting, err);
    if (status == BH_OK)
        status = bh_sqlite_run(&database.sqlite,
                               "SELECT point, command, version, outcome, status, error, settings,"
                               " figures FROM points WHERE position IS NOT NULL ORDER BY position",
                               NULL, &points, err);
    bh_sweep_database_close(&database);
    if (status == BH_OK)
        status = summarise(out, points, path, err);
    json_decref(points);
    return status;
}

/* An apostrophe keeps a spreadsheet from taking text for a formula, or a name for a number. */
static void write_text(FILE *stream, const char *text, bool is_name)
{
    const char first = text[strspn(text, " \n")];
    double number;
    const bool guarded =
        (first && strchr("=+-@\t\r", first)) || (is_name && bh_parse_real(text, &number));
    const char *quote = guarded || strpbrk(text, ",;\"\t\r\n ") ? "\"" : "";
    fprintf(stream, "%s%s", quote, guarded ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputs(quote, stream);
}

/* A setting and a figure of one name, such as traffic's rate, share a column. */
static void write_cell(FILE *stream, const json_t *point, const char *name)
{
    const json_t *setting = member(point, "settings", name), *value = json_object_get(point, name);
    if (!value)
        value = setting ? setting : member(point, "figures", name);
    if (json_is_string(value))
        write_text(stream, json_string_value(value), value == setting);
    else if (json_is_number(value) || json_is_boolean(value))
        json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

/* The header, if `point` is NULL. */
static void write_row(FILE *stream, json_t *columns, const json_t *point)
{
    const char *name, *separator = "";
    json_t *unused;
    json_object_foreach(columns, name, unused)
    {
        fputs(separator, stream);
        if (point)
            write_cell(stream, point, name);
        else
            write_text(stream, name, false);
        separator = ",";
    }
    fputc('\n', stream);
}

bh_status_t bh_sweep_results_write_csv(FILE *stream, json_t *results, bh_error_t *err)
{
    const json_t *points = json_object_get(results, "points");
    json_t *columns = json_pack("{sn sn}", "point", "command");
    const bool failed =
        gather_names(columns, points, "settings") ||
        json_object_update_new(columns, json_pack("{sn sn}", "outcome", "status")) ||
        gather_names(columns, points, "figures") ||
        json_object_update_new(columns, json_pack("{sn sn}", "version", "error"));
    if (!failed)
        write_row(stream, columns, NULL);
    for (size_t i = 0; !failed && i < json_array_size(points); i++)
        write_row(stream, columns, json_array_get(points, i));
    json_decref(columns);
    return failed ? BH_OUT_OF_MEMORY(err) : BH_OK;
}
