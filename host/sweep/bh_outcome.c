#include "host/sweep/bh_outcome.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "base/bh_bits.h"
#include "host/cli/bh_json.h"
#include "host/common/bh_names.h"

#define ERROR_PREFIX "banyan: error: "

enum { MOST_RESULTS = 256, NAME_BYTES = 256, SIGNAL_STATUS = 128 };

/* Copies the members that are single values. */
static void add_scalars(json_t *figures, json_t *object, const char *prefix)
{
    static const char *const not_figures[] = {"format", "version", NULL};
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%s%s", prefix, key);
        if (!json_is_array(value) && !json_is_object(value) && bh_names_find(not_figures, key) < 0)
            json_object_set(figures, name, value);
    }
}

/* "mesh+ring": the values that any task has for `key`. */
static json_t *list_choices(const json_t *tasks, const char *key)
{
    char list[NAME_BYTES] = "";
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const char *choice = json_string_value(json_object_get(json_array_get(tasks, i), key));
        const size_t used = strlen(list);
        if (choice && !strstr(list, choice))
            snprintf(list + used, sizeof list - used, "%s%s", used ? "+" : "", choice);
    }
    return json_string(list);
}

static void add_tasks(json_t *figures, const json_t *tasks)
{
    static const char *const sums[] = {"load_cycles", "run_cycles", "unload_cycles",
                                       "predicted_cycles"};
    json_object_set_new(figures, "tasks", json_integer((json_int_t)json_array_size(tasks)));
    for (size_t i = 0; i < BH_COUNT_OF(sums); i++) {
        json_int_t sum = 0;
        for (size_t j = 0; j < json_array_size(tasks); j++)
            sum += json_integer_value(json_object_get(json_array_get(tasks, j), sums[i]));
        json_object_set_new(figures, sums[i], json_integer(sum));
    }
    json_object_set_new(figures, "networks", list_choices(tasks, "network"));
    json_object_set_new(figures, "modes", list_choices(tasks, "mode"));
}

/* The lines "total = 1234". A value that JSON has no number for, such as nan, stays text. */
static void add_printed_results(json_t *figures, const char *output)
{
    const size_t most = json_object_size(figures) + MOST_RESULTS;
    for (const char *end; (end = strchr(output, '\n')) && json_object_size(figures) < most;
         output = end + 1) {
        char line[NAME_BYTES], name[2 * NAME_BYTES];
        snprintf(line, sizeof line, "%.*s", (int)(end - output), output);
        char *value = strstr(line, " = ");
        if (!value)
            continue;
        snprintf(name, sizeof name, "result_%.*s", (int)(value - line), line);
        value += strlen(" = ");
        json_t *number = json_loads(value, JSON_DECODE_ANY, NULL);
        json_object_set_new(figures, name,
                            json_is_number(number) ? json_incref(number) : bh_json_text(value));
        json_decref(number);
    }
}

/* NULL if there are none. */
static json_t *figures_of(const bh_remains_t *remains)
{
    json_t *whole = json_loads(remains->report ? remains->report : remains->output, 0, NULL);
    json_t *figures = json_is_object(whole) ? json_object() : NULL;
    add_scalars(figures, whole, "");
    add_scalars(figures, json_object_get(whole, "machine"), "machine_");
    if (figures && remains->report) {
        add_tasks(figures, json_object_get(whole, "tasks"));
        add_printed_results(figures, remains->output);
    }
    json_decref(whole);
    return figures;
}

/* From the first error on, but for the line that replays it: the row has the arguments. */
static void explain_failure(bh_error_t *why, const char *errors)
{
    const char *start = strstr(errors, ERROR_PREFIX);
    start = start ? start + strlen(ERROR_PREFIX) : errors;
    const char *end = strstr(start, "\n  replay:");
    if (!end)
        end = start + strlen(start);
    while (end > start && end[-1] == '\n')
        end--;
    bh_error_set(why, "%.*s", (int)(end - start), start);
}

static json_t *describe(const char *outcome, int status, const bh_error_t *why, json_t *figures)
{
    return json_pack("{ss si so? so?}", "outcome", outcome, "status", status, "error",
                     why ? bh_json_text(why->message) : NULL, "figures", figures);
}

json_t *bh_outcome_of(const bh_remains_t *remains)
{
    bh_error_t why;
    explain_failure(&why, remains->errors);
    if (WIFSIGNALED(remains->wait_status) && remains->time_limit > 0) {
        bh_error_set(&why, "it ran for longer than the sweep's --timeout of %g s",
                     remains->time_limit);
        return describe("timeout", BH_ERR_LIMIT, &why, NULL);
    }
    if (WIFSIGNALED(remains->wait_status)) {
        const int number = WTERMSIG(remains->wait_status);
        bh_error_prefix(&why, "it was ended by signal %d (%s)%s", number, strsignal(number),
                        why.message[0] ? "\n" : "");
        return describe(number == SIGKILL ? "killed" : "crashed", SIGNAL_STATUS + number, &why,
                        NULL);
    }
    json_t *figures = figures_of(remains);
    if (WEXITSTATUS(remains->wait_status) != 0)
        return describe("failed", WEXITSTATUS(remains->wait_status), &why, figures);
    if (figures)
        return describe("done", BH_OK, NULL, figures);
    bh_error_set(&why, "it ended without figures that the sweep can read");
    return describe("failed", BH_ERR_INPUT, &why, NULL);
}
