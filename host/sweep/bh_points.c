#include "host/sweep/bh_points.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/common/bh_machine_file.h"
#include "host/sweep/bh_fingerprint.h"
#include "host/sweep/bh_sweep_grid_check.h"

typedef struct {
    bh_points_t *points;
    json_t *names; /* Of the points so far, as keys. */
    bh_arena_t arena;
    bh_error_t *err;
} maker_t;

static bh_status_t add_file(const maker_t *maker, const char *path)
{
    if (json_object_get(maker->points->files, path))
        return BH_OK;
    const bh_short_hash_t times = bh_fingerprint_times(path);
    json_t *sum;
    BH_TRY(bh_fingerprint_content(&sum, path, maker->err));
    if (json_object_set_new(maker->points->files, path,
                            json_pack("{so ss}", "sha256", sum, "times", times.text)))
        return BH_OUT_OF_MEMORY(maker->err);
    return BH_OK;
}

/* A machine file may name another. If it is faulty, the command's check will say so. */
static bh_status_t add_path_tables(maker_t *maker, bh_setting_t *setting)
{
    bh_machine_t machine;
    if (strcmp(setting->name, "machine") != 0 || !setting->path_count ||
        bh_machine_parse(&machine, setting->text, &(bh_error_t){""}) != BH_OK ||
        machine.routing != BH_ROUTING_FILE)
        return BH_OK;
    const char **path = BH_APPEND(&maker->arena, setting->paths, setting->path_count);
    if (!path || !(*path = bh_arena_format(&maker->arena, "%s", machine.routing_file)))
        return BH_OUT_OF_MEMORY(maker->err);
    return add_file(maker, *path);
}

static bh_status_t add_files(maker_t *maker, const bh_sweep_axis_value_t *value)
{
    for (size_t i = 0; i < value->count; i++) {
        for (size_t j = 0; j < value->settings[i].path_count; j++)
            BH_TRY(add_file(maker, value->settings[i].paths[j]));
        BH_TRY(add_path_tables(maker, &value->settings[i]));
    }
    return BH_OK;
}

static json_t *value_of(const bh_setting_t *setting)
{
    if (setting->key.kind == BH_SETTING_FLAG)
        return json_boolean(setting->word_count);
    return setting->is_number ? json_loads(setting->text, JSON_DECODE_ANY, NULL)
                              : json_string(setting->text);
}

/* `identity` gets what the point's name is made from. Like Jansson, these return 0 on success. */
static int add_setting(const maker_t *maker, json_t *point, json_t *identity,
                       const bh_setting_t *setting)
{
    int failed =
        json_object_set_new(json_object_get(point, "settings"), setting->name, value_of(setting));
    if (setting->word_count)
        failed |= json_object_set_new(identity, setting->name, json_string(setting->text));
    for (size_t i = 0; i < setting->path_count; i++) {
        const json_t *file = json_object_get(maker->points->files, setting->paths[i]);
        failed |= json_object_set(json_object_get(point, "files"), setting->paths[i],
                                  json_object_get(file, "sha256"));
    }
    return failed;
}

static int name_point(const maker_t *maker, json_t *point, const bh_sweep_grid_t *grid,
                      size_t index)
{
    json_t *identity = json_pack("{ss sO}", "command", grid->command->name, "files",
                                 json_object_get(point, "files"));
    int failed = 0;
    for (size_t i = 0; i < grid->axis_count; i++) {
        const bh_sweep_axis_value_t *value = bh_sweep_axis_value(&grid->axes[i], index);
        for (size_t j = 0; j < value->count; j++)
            failed |= add_setting(maker, point, identity, &value->settings[j]);
    }
    char *text = json_dumps(identity, JSON_SORT_KEYS);
    failed = failed || !text ||
             json_object_set_new(point, "point", json_string(bh_short_hash(text).text));
    free(text);
    json_decref(identity);
    return failed;
}

static int list_point(maker_t *maker, json_t *point, const bh_sweep_grid_t *grid, size_t index)
{
    const char *name = json_string_value(json_object_get(point, "point"));
    if (json_object_get(maker->names, name))
        return 0;
    bh_arena_t arena = {0};
    char **words = bh_sweep_grid_words(&arena, grid, index, name);
    int failed = !words;
    for (size_t i = 1; words && words[i]; i++)
        failed |= json_array_append_new(json_object_get(point, "arguments"), json_string(words[i]));
    bh_arena_release(&arena);
    return failed || json_object_set_new(maker->names, name, json_true()) ||
           json_array_append(maker->points->list, point);
}

static bh_status_t add_grid(maker_t *maker, const bh_sweep_grid_t *grid)
{
    for (const bh_sweep_axis_t *axis = grid->axes; axis < grid->axes + grid->axis_count; axis++)
        for (size_t i = 0; i < axis->count; i++)
            if (add_files(maker, &axis->values[i]) != BH_OK) {
                bh_yaml_locate(axis->values[i].node, maker->err);
                return BH_ERR_INPUT;
            }
    BH_TRY(bh_sweep_grid_check(grid, maker->err));
    for (size_t i = 0; i < grid->point_count; i++) {
        json_t *point = json_pack("{ss s{} s[] s{}}", "command", grid->command->name, "settings",
                                  "arguments", "files");
        const bool failed = name_point(maker, point, grid, i) || list_point(maker, point, grid, i);
        json_decref(point);
        if (failed)
            return BH_OUT_OF_MEMORY(maker->err);
    }
    return BH_OK;
}

static bh_status_t add_grids(maker_t *maker, const bh_yaml_t *file)
{
    bh_sweep_grids_t grids;
    BH_TRY(bh_sweep_grids_make(&grids, &maker->arena, file, maker->err));
    for (size_t i = 0; i < grids.count; i++)
        BH_TRY(add_grid(maker, &grids.items[i]));
    return BH_OK;
}

/* The commands' checks, like the points later, work in the file's folder. */
static bh_status_t read_in_folder(maker_t *maker, const char *path)
{
    const bh_yaml_t *file;
    const char *folder = maker->points->folder.text;
    BH_TRY(bh_sweep_file_read(&file, &maker->arena, path, maker->err));
    const int here = open(".", O_PATH | O_CLOEXEC);
    bh_status_t status = BH_OK;
    const bool entered = here >= 0 && chdir(folder) == 0;
    if (entered)
        status = add_grids(maker, file);
    if (!entered || fchdir(here) != 0)
        status = BH_FAIL(maker->err, BH_ERR_INPUT, "cannot go to %.1000s and back: %s", folder,
                         strerror(errno));
    if (here >= 0)
        close(here);
    return status;
}

bh_status_t bh_sweep_folder(bh_path_t *out, const char *path, bh_error_t *err)
{
    const int length = (int)(basename(path) - path);
    return bh_path_format(out, err, "%.*s%s", length, path, length ? "" : "./");
}

bh_status_t bh_points_read(bh_points_t *points, const char *path, bh_error_t *err)
{
    BH_TRY(bh_sweep_folder(&points->folder, path, err));
    points->list = json_array();
    points->files = json_object();
    maker_t maker = {.points = points, .names = json_object(), .err = err};
    const bh_status_t status = read_in_folder(&maker, path);
    json_decref(maker.names);
    bh_arena_release(&maker.arena);
    return status;
}

static bh_status_t from_here(bh_path_t *out, const bh_points_t *points, const char *path,
                             bh_error_t *err)
{
    return bh_path_format(out, err, "%s%s", *path == '/' ? "" : points->folder.text, path);
}

bh_status_t bh_points_check_files(const bh_points_t *points, json_t *point, bh_error_t *err)
{
    const char *name;
    json_t *sum;
    json_object_foreach(json_object_get(point, "files"), name, sum)
    {
        bh_path_t path;
        BH_TRY(from_here(&path, points, name, err));
        const json_t *times = json_object_get(json_object_get(points->files, name), "times");
        if (strcmp(json_string_value(times), bh_fingerprint_times(path.text).text) != 0)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "%s changed during the sweep; start it again, and the points that read "
                           "it will run anew",
                           name);
    }
    return BH_OK;
}

bool bh_points_depend_on(const bh_points_t *points, const char *path)
{
    const char *name;
    json_t *file;
    json_object_foreach(points->files, name, file)
    {
        bh_path_t input;
        if (from_here(&input, points, name, NULL) == BH_OK && bh_is_same_file(input.text, path))
            return true;
    }
    return false;
}

void bh_points_release(bh_points_t *points)
{
    json_decref(points->list);
    json_decref(points->files);
}
