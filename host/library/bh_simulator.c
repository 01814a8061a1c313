/* A simulator keeps its settings as the texts that it was given, and each run applies them anew. */
#include "host/library/bh_simulator.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/common/bh_machine_file.h"
#include "host/library/bh_caller.h"
#include "host/paths/bh_paths.h"

typedef struct {
    const char *name; /* The option's own, which is static. */
    char *value;      /* Owned. */
} setting_t;

struct bh_simulator {
    bh_machine_t machine;
    bh_callbacks_t callbacks;
    setting_t settings[BH_MAX_OPTIONS + BH_MAX_REPEATS];
    size_t count;
};

const char *bh_version(void)
{
    return BH_VERSION;
}

/* Tables and primitives are read again later, when the process may be in another folder. */
static bh_status_t make_absolute(char *out, size_t size, const char *path, bh_error_t *err)
{
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return BH_FAIL(err, BH_ERR_INPUT, "cannot read %.1000s: %s", path, strerror(errno));
    if (snprintf(out, size, "%s", absolute) >= (int)size)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "the path %.1000s has over %zu bytes; move it nearer the root", absolute,
                       size - 1);
    return BH_OK;
}

static bh_status_t create(bh_simulator_t **out, const char *text, bh_error_t *err)
{
    bh_machine_t machine;
    BH_TRY(bh_machine_parse(&machine, text ? text : BH_DEFAULT_MACHINE, err));
    BH_TRY(bh_paths_settle(&machine, err));
    BH_TRY(bh_machine_check(&machine, err));
    if (machine.routing == BH_ROUTING_FILE)
        BH_TRY(make_absolute(machine.routing_file, sizeof machine.routing_file,
                             machine.routing_file, err));
    bh_simulator_t *simulator = calloc(1, sizeof *simulator);
    if (!simulator)
        return BH_OUT_OF_MEMORY(err);
    simulator->machine = machine;
    *out = simulator;
    return BH_OK;
}

bh_status_t bh_simulator_create(bh_simulator_t **out, const char *machine, bh_error_t *err)
{
    BH_REQUIRE(out, err);
    bh_caller_t caller;
    bh_caller_enter(&caller);
    return bh_caller_leave(&caller, create(out, machine, err));
}

void bh_simulator_destroy(bh_simulator_t *simulator)
{
    for (size_t i = 0; simulator && i < simulator->count; i++)
        free(simulator->settings[i].value);
    free(simulator);
}

static bh_status_t apply(bh_option_t *option, const char *value, bh_error_t *err)
{
    if (!bh_option_is_flag(option))
        return bh_option_set(option, value, err);
    if (strcmp(value, "true") == 0)
        return bh_option_set(option, NULL, err);
    if (strcmp(value, "false") == 0)
        return BH_OK;
    return BH_FAIL(err, BH_ERR_INPUT, "--%s takes true or false, not '%s'", option->name, value);
}

bh_status_t bh_settings_copy(bh_settings_t **out, bh_arena_t *arena,
                             const bh_simulator_t *simulator, bh_error_t *err)
{
    bh_settings_t *settings = BH_NEW(arena, bh_settings_t, 1);
    if (!settings)
        return BH_OUT_OF_MEMORY(err);
    settings->monitor.machine = settings->driver.engine.machine = simulator->machine;
    settings->callbacks = simulator->callbacks;
    bh_declare_monitor_options(&settings->options, &settings->monitor, &settings->kb_folders);
    bh_declare_task_limit(&settings->options, &settings->monitor);
    bh_declare_driver_options(&settings->options, &settings->driver);
    for (size_t i = 0; i < simulator->count; i++) {
        const setting_t *setting = &simulator->settings[i];
        const char *value = bh_arena_copy(arena, setting->value, strlen(setting->value));
        if (!value)
            return BH_OUT_OF_MEMORY(err);
        BH_TRY(apply(bh_option_find(&settings->options, setting->name), value, err));
    }
    *out = settings;
    return BH_OK;
}

static bh_status_t explain_unknown(const bh_options_t *options, const char *name, bh_error_t *err)
{
    const char *names[BH_MAX_OPTIONS + 1] = {NULL};
    for (size_t i = 0; i < options->count; i++)
        names[i] = options->items[i].name;
    return BH_FAIL(err, BH_ERR_INPUT, "there is no setting '%.100s'; use %s", name,
                   bh_names_list(names).text);
}

/* Tries the value on a copy, so that a bad one is refused where it is given. */
static bh_status_t try_value(bh_settings_t *trial, bh_option_t *option, const char *value,
                             bh_error_t *err)
{
    BH_TRY(apply(option, value, err));
    if (trial->driver.engine.kind == BH_ENGINE_SYSTEMC)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "SystemC starts only once in a process, so the library has no such engine; "
                       "use rtl, or the SystemC module");
    if (option->target != &trial->kb_folders)
        return BH_OK;
    bh_kb_t *kb;
    BH_TRY(bh_kb_open(&kb, trial->kb_folders.items, trial->kb_folders.count, err));
    bh_kb_close(kb);
    return BH_OK;
}

static void forget(bh_simulator_t *simulator, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < simulator->count; i++) {
        if (strcmp(simulator->settings[i].name, name) == 0)
            free(simulator->settings[i].value);
        else
            simulator->settings[kept++] = simulator->settings[i];
    }
    simulator->count = kept;
}

static bh_status_t set(bh_simulator_t *simulator, bh_arena_t *arena, const char *name,
                       const char *value, bh_error_t *err)
{
    bh_settings_t *trial;
    BH_TRY(bh_settings_copy(&trial, arena, simulator, err));
    bh_option_t *option = bh_option_find(&trial->options, name);
    if (!option)
        return explain_unknown(&trial->options, name, err);
    if (!value) {
        forget(simulator, name);
        return BH_OK;
    }
    BH_TRY(try_value(trial, option, value, err));
    char folder[PATH_MAX];
    if (option->target == &trial->kb_folders) {
        BH_TRY(make_absolute(folder, sizeof folder, value, err));
        value = folder;
    }
    char *copy = strdup(value);
    if (!copy)
        return BH_OUT_OF_MEMORY(err);
    if (!bh_option_is_repeatable(option))
        forget(simulator, name);
    simulator->settings[simulator->count++] = (setting_t){option->name, copy};
    return BH_OK;
}

bh_status_t bh_simulator_set(bh_simulator_t *simulator, const char *name, const char *value,
                             bh_error_t *err)
{
    BH_REQUIRE(simulator, err);
    BH_REQUIRE(name, err);
    bh_caller_t caller;
    bh_caller_enter(&caller);
    bh_arena_t arena = {0};
    const bh_status_t status = set(simulator, &arena, name, value, err);
    bh_arena_release(&arena);
    return bh_caller_leave(&caller, status);
}

void bh_simulator_on_line(bh_simulator_t *simulator, bh_line_callback_t *callback, void *user)
{
    if (!simulator)
        return;
    simulator->callbacks.on_line = callback;
    simulator->callbacks.line_user = user;
}

void bh_simulator_on_note(bh_simulator_t *simulator, bh_note_callback_t *callback, void *user)
{
    if (!simulator)
        return;
    simulator->callbacks.on_note = callback;
    simulator->callbacks.note_user = user;
}

void bh_simulator_on_progress(bh_simulator_t *simulator, bh_progress_callback_t *callback,
                              void *user)
{
    if (!simulator)
        return;
    simulator->callbacks.on_progress = callback;
    simulator->callbacks.progress_user = user;
}
