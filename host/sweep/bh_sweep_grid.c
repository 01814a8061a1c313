#include "host/sweep/bh_sweep_grid.h"

#include <math.h>
#include <string.h>

#include "host/common/bh_names.h"
#include "host/common/bh_number.h"

enum { FORMAT = 1 };

typedef struct {
    bh_arena_t *arena;
    bh_sweep_grid_t *grid;
    bh_setting_key_t key;
    bh_error_t *err;
} reader_t;

static bh_status_t too_many_points(const bh_yaml_t *node, bh_error_t *err)
{
    return BH_YAML_FAIL(node, err, "this makes more than %d points; split the sweep",
                        BH_MAX_POINTS);
}

static bh_status_t read_bound(double *out, const bh_yaml_t *range, const char *key, bh_error_t *err)
{
    const bh_yaml_t *entry;
    BH_TRY(bh_yaml_require(&entry, range, key, BH_YAML_TEXT, err));
    if (!bh_parse_real(entry->text, out) || fabs(*out) >= 1e15)
        return BH_YAML_FAIL(entry, err, "'%s' must be a number of at most 15 digits, not '%s'", key,
                            entry->text);
    return BH_OK;
}

/* Turns {from: 1, to: 3} into [1, 2, 3]. */
static bh_status_t unroll(bh_yaml_t *list, bh_arena_t *arena, const bh_yaml_t *range,
                          bh_error_t *err)
{
    double from, to, step = 1;
    BH_TRY(bh_yaml_check_keys(range, (const char *[]){"from", "to", "step", NULL}, err));
    BH_TRY(read_bound(&from, range, "from", err));
    BH_TRY(read_bound(&to, range, "to", err));
    if (bh_yaml_find(range, "step") || from != floor(from) || to != floor(to))
        BH_TRY(read_bound(&step, range, "step", err));
    if (step <= 0 || to < from)
        return BH_YAML_FAIL(range, err, "a range must rise, and %g to %g by %g does not", from, to,
                            step);
    const double steps = floor((to - from) / step + 1e-9);
    if (steps >= BH_MAX_POINTS)
        return too_many_points(range, err);

    list->count = (size_t)steps + 1;
    list->items = BH_NEW(arena, bh_yaml_t, list->count);
    if (!list->items)
        return BH_OUT_OF_MEMORY(err);
    /* Rounded well below the step, so that 0.1 + 2 x 0.1 is 0.3. */
    const int decimals = from == floor(from) && step == floor(step) ? 0 : 9 - (int)log10(step);
    for (size_t i = 0; i < list->count; i++) {
        const char *text = bh_arena_format(arena, "%.*f", decimals, from + (double)i * step);
        if (!text)
            return BH_OUT_OF_MEMORY(err);
        list->items[i] =
            (bh_yaml_t){.key = range->key, .text = text, .path = range->path, .line = range->line};
    }
    return BH_OK;
}

static bh_status_t add_setting(const reader_t *reader, bh_sweep_axis_value_t *value,
                               const char *name, const bh_yaml_t *node)
{
    if (node->kind == BH_YAML_MAP || (name && node->kind == BH_YAML_LIST))
        return bh_yaml_check_kind(node, BH_YAML_TEXT, reader->err);
    if (bh_names_find((const char *[]){"~", "null", NULL}, node->text) >= 0)
        return BH_OK;
    bh_setting_t *setting = BH_APPEND(reader->arena, value->settings, value->count);
    if (!setting)
        return BH_OUT_OF_MEMORY(reader->err);
    return bh_setting_make(setting, reader->arena, reader->key, name, node, reader->err);
}

static bh_status_t read_value(const reader_t *reader, bh_sweep_axis_value_t *value,
                              const char *name, const bh_yaml_t *node)
{
    value->node = node;
    if (name || !reader->key.takes_names)
        return add_setting(reader, value, name, node);
    if (node->kind != BH_YAML_MAP)
        return BH_YAML_FAIL(node, reader->err,
                            "write %s as {NAME: FILE}, with the program's name "
                            "for the array",
                            node->key);
    for (size_t i = 0; i < node->count; i++)
        BH_TRY(add_setting(reader, value, node->items[i].key, &node->items[i]));
    return BH_OK;
}

static bh_status_t add_axis(const reader_t *reader, const char *name, const bh_yaml_t *node)
{
    bh_yaml_t list = *node;
    if (node->kind == BH_YAML_TEXT)
        list = (bh_yaml_t){.items = (bh_yaml_t *)node, .count = 1};
    else if (node->kind == BH_YAML_MAP)
        BH_TRY(unroll(&list, reader->arena, node, reader->err));
    if (!list.count)
        return BH_YAML_FAIL(node, reader->err, "%s has no values; give one, or remove it",
                            node->key);
    bh_sweep_grid_t *grid = reader->grid;
    grid->point_count *= list.count;
    if (grid->point_count > BH_MAX_POINTS)
        return too_many_points(node, reader->err);

    for (size_t i = 0; i < grid->axis_count; i++)
        grid->axes[i].stride *= list.count;
    bh_sweep_axis_t *axis = BH_APPEND(reader->arena, grid->axes, grid->axis_count);
    bh_sweep_axis_value_t *values = BH_NEW(reader->arena, bh_sweep_axis_value_t, list.count);
    if (!axis || !values)
        return BH_OUT_OF_MEMORY(reader->err);
    *axis = (bh_sweep_axis_t){.values = values, .count = list.count, .stride = 1};
    for (size_t i = 0; i < list.count; i++)
        BH_TRY(read_value(reader, &values[i], name, &list.items[i]));
    return BH_OK;
}

static bh_status_t read_entry(reader_t *reader, const bh_options_t *options, const bh_yaml_t *entry)
{
    BH_TRY(bh_setting_key_find(&reader->key, options, entry, reader->err));
    if (!reader->key.takes_names || entry->kind != BH_YAML_MAP)
        return add_axis(reader, NULL, entry);
    for (size_t i = 0; i < entry->count; i++)
        BH_TRY(add_axis(reader, entry->items[i].key, &entry->items[i]));
    return BH_OK;
}

static const bh_yaml_t *find_key(const bh_yaml_t *map, const char *key)
{
    for (size_t i = 0; map && i < map->count; i++)
        if (bh_same_key(map->items[i].key, key))
            return &map->items[i];
    return NULL;
}

/* Reads the settings of `map`, but those that `overruling` has too. */
static bh_status_t read_entries(reader_t *reader, const bh_options_t *options, const bh_yaml_t *map,
                                const bh_yaml_t *overruling, bool is_file)
{
    for (const bh_yaml_t *entry = map->items; entry < map->items + map->count; entry++) {
        const char *key = entry->key;
        if (find_key(map, key) != entry)
            return BH_YAML_FAIL(entry, reader->err, "'%s' is given twice; remove one", key);
        const bool is_setting = strcmp(key, "command") != 0 &&
                                !(is_file && (!strcmp(key, "format") || !strcmp(key, "grids")));
        if (is_setting && !find_key(overruling, key))
            BH_TRY(read_entry(reader, options, entry));
    }
    return BH_OK;
}

/* `own` is an item of `grids`, or NULL if the file is the one grid. */
static bh_status_t read_grid(reader_t *reader, const bh_yaml_t *file, const bh_yaml_t *own)
{
    static const char *const names[] = {"run", "traffic", "sched", NULL};
    static const bh_cli_command_t *const commands[] = {&bh_run_command, &bh_traffic_command,
                                                       &bh_sched_command};
    BH_TRY(bh_yaml_check_kind(own, BH_YAML_MAP, reader->err));
    const bh_yaml_t *node = own ? own : file;
    const bh_yaml_t *name = bh_yaml_find(bh_yaml_find(own, "command") ? own : file, "command");
    if (!name)
        return BH_YAML_FAIL(node, reader->err, "a grid needs 'command: ' with %s",
                            bh_names_list(names).text);
    int index = 0;
    BH_TRY(bh_yaml_choice(name, names, &index, reader->err));
    *reader->grid = (bh_sweep_grid_t){.node = node, .command = commands[index], .point_count = 1};

    /* Whatever its verdict on no words, the check declares the command's options. */
    bh_options_t options = {.command = commands[index]};
    commands[index]->check(&options, 1, (char *[]){(char *)names[index], NULL}, &(bh_error_t){""});
    BH_TRY(read_entries(reader, &options, file, own, true));
    return own ? read_entries(reader, &options, own, NULL, false) : BH_OK;
}

bh_status_t bh_sweep_file_read(const bh_yaml_t **out, bh_arena_t *arena, const char *path,
                               bh_error_t *err)
{
    return bh_yaml_read(out, arena, path, FORMAT, err);
}

bh_status_t bh_sweep_grids_make(bh_sweep_grids_t *out, bh_arena_t *arena, const bh_yaml_t *file,
                                bh_error_t *err)
{
    const bh_yaml_t *list = bh_yaml_find(file, "grids");
    BH_TRY(bh_yaml_check_kind(list, BH_YAML_LIST, err));
    if (list && !list->count)
        return BH_YAML_FAIL(list, err, "there are no grids; add one");
    bh_sweep_grids_t grids = {.count = list ? list->count : 1};
    grids.items = BH_NEW(arena, bh_sweep_grid_t, grids.count);
    if (!grids.items)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0, points = 0; i < grids.count; i++) {
        reader_t reader = {.arena = arena, .grid = &grids.items[i], .err = err};
        BH_TRY(read_grid(&reader, file, list ? &list->items[i] : NULL));
        points += reader.grid->point_count;
        if (points > BH_MAX_POINTS)
            return too_many_points(reader.grid->node, err);
    }
    *out = grids;
    return BH_OK;
}

const bh_sweep_axis_value_t *bh_sweep_axis_value(const bh_sweep_axis_t *axis, size_t point)
{
    return &axis->values[point / axis->stride % axis->count];
}

static char *word_for_point(bh_arena_t *arena, const bh_setting_t *setting, size_t index,
                            const char *name)
{
    char *word = bh_arena_format(arena, "%s", setting->words[index]);
    for (const char *mark;
         word && setting->key.kind == BH_SETTING_WRITTEN && (mark = strstr(word, BH_POINT_MARK));)
        word = bh_arena_format(arena, "%.*s%s%s", (int)(mark - word), word, name,
                               mark + strlen(BH_POINT_MARK));
    return word;
}

typedef struct {
    char **items;
    size_t count;
} words_t;

static bool add_word(words_t *words, bh_arena_t *arena, char *text)
{
    char **word = text ? BH_APPEND(arena, words->items, words->count) : NULL;
    return word && (*word = text);
}

static bool add_words(words_t *words, bh_arena_t *arena, const bh_sweep_axis_value_t *value,
                      const char *name)
{
    for (size_t i = 0; i < value->count; i++)
        for (size_t j = 0; j < value->settings[i].word_count; j++)
            if (!add_word(words, arena, word_for_point(arena, &value->settings[i], j, name)))
                return false;
    return true;
}

char **bh_sweep_grid_words(bh_arena_t *arena, const bh_sweep_grid_t *grid, size_t point,
                           const char *name)
{
    words_t words = {0};
    bool made = add_word(&words, arena, (char *)grid->command->name);
    for (size_t i = 0; made && i < grid->axis_count; i++)
        made = add_words(&words, arena, bh_sweep_axis_value(&grid->axes[i], point), name);
    return made && BH_APPEND(arena, words.items, words.count) ? words.items : NULL;
}
