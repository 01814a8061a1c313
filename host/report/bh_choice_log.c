#include "host/report/bh_choice_log.h"

#include "host/common/bh_names.h"
#include "host/report/bh_choice.h"

/* Later tasks keep only their reason, unless they are the first of their primitive. */
enum { TASKS_WITH_RIVALS = 256 };

static void note_choice(void *user, const bh_record_t *record, const bh_candidates_t *candidates,
                        size_t chosen)
{
    bh_choice_log_t *log = user;
    if (log->before.on_start)
        log->before.on_start(log->before.user, record, candidates, chosen);
    const bh_task_t *task = record->task;
    const char *primitive = task->signature->primitive->name;
    const bool in_full =
        log->started++ < TASKS_WITH_RIVALS || !json_object_get(log->primitives, primitive);
    json_object_set_new(log->primitives, primitive, json_null());

    const bh_choice_t choice = {.record = *record, .candidates = *candidates, .chosen = chosen};
    while (json_array_size(log->choices) <= task->id)
        if (json_array_append_new(log->choices, json_null()) != 0)
            return;
    json_array_set_new(log->choices, task->id, bh_choice_explain(&choice, in_full));
}

static json_t *describe_overrides(const bh_options_t *options)
{
    static const char *const overruling[] = {"network",      "pes",    "mode",   "streams", "grid",
                                             "distribution", "shares", "levels", NULL};
    json_t *given = json_object();
    for (const bh_option_t *option = options->items; option < options->items + options->count;
         option++)
        if (option->value && bh_names_find(overruling, option->name) >= 0)
            json_object_set_new(given, option->name, bh_json_text(option->value));
    return given;
}

void bh_choice_log_install(bh_choice_log_t *log, bh_monitor_options_t *settings,
                           const bh_options_t *options)
{
    *log = (bh_choice_log_t){.overrides = describe_overrides(options),
                             .choices = json_array(),
                             .primitives = json_object(),
                             .before = *settings};
    settings->on_start = note_choice;
    settings->user = log;
}

json_t *bh_choice_log_find(const bh_choice_log_t *log, const bh_task_t *task)
{
    json_t *choice = json_array_get(log->choices, task->id);
    return json_is_object(choice) ? json_incref(choice) : NULL;
}

void bh_choice_log_release(bh_choice_log_t *log)
{
    json_decref(log->overrides);
    json_decref(log->choices);
    json_decref(log->primitives);
}
