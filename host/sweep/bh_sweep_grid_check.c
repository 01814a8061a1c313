#include "host/sweep/bh_sweep_grid_check.h"

#include <stdio.h>
#include <string.h>

/* A check may read pictures and logs, so a slip must not cost one for every point. */
enum { MOST_TRIES = 256 };

/* A prime above BH_MAX_POINTS: its multiples visit any number of points once each, far apart. */
enum { SCATTER = 618031 };

typedef struct {
    const bh_sweep_grid_t *grid;
    bool **passed; /* For each axis and value: a point that has it passed. */
} checker_t;

static bh_status_t try_point(checker_t *checker, size_t point, bh_error_t *err)
{
    const bh_sweep_grid_t *grid = checker->grid;
    bh_arena_t arena = {0};
    char **words = bh_sweep_grid_words(&arena, grid, point, "point");
    int count = 0;
    while (words && words[count])
        count++;
    bh_options_t options = {.command = grid->command};
    const bh_status_t status =
        words ? grid->command->check(&options, count, words, err) : BH_OUT_OF_MEMORY(err);
    bh_arena_release(&arena);
    BH_TRY(status);
    for (size_t i = 0; i < grid->axis_count; i++)
        checker->passed[i][bh_sweep_axis_value(&grid->axes[i], point) - grid->axes[i].values] =
            true;
    return BH_OK;
}

/* Point number `step` of a diagonal, which passes each value of each axis in the fewest steps. */
static size_t on_diagonal(const bh_sweep_grid_t *grid, size_t step)
{
    size_t point = 0;
    for (size_t i = 0; i < grid->axis_count; i++)
        point += step % grid->axes[i].count * grid->axes[i].stride;
    return point;
}

/* *err explains the first refusal, which is that of the other axes' first values. */
static bh_status_t try_value(checker_t *checker, const bh_sweep_axis_t *axis, size_t value,
                             bh_error_t *err)
{
    const size_t others = checker->grid->point_count / axis->count;
    for (size_t i = 0; i < others && i < MOST_TRIES; i++) {
        const size_t other = i * SCATTER % others;
        const size_t point =
            (other / axis->stride * axis->count + value) * axis->stride + other % axis->stride;
        if (try_point(checker, point, i ? &(bh_error_t){""} : err) == BH_OK)
            return BH_OK;
    }
    return BH_ERR_INPUT;
}

static bool is_named_in(const bh_setting_t *setting, const char *message)
{
    if (setting->key.kind == BH_SETTING_WRITTEN) {
        const size_t before_mark = (size_t)(strstr(setting->text, BH_POINT_MARK) - setting->text);
        if (memchr(setting->text, '/', before_mark) &&
            memmem(message, strlen(message), setting->text, before_mark))
            return true;
    }
    char option[64];
    snprintf(option, sizeof option, "--%s", setting->key.option ? setting->key.option : "");
    return (setting->key.option && strstr(message, option)) ||
           (setting->key.kind == BH_SETTING_READ && !setting->is_number &&
            strstr(message, setting->text));
}

/* If no point passes, only the message about the first can tell which of its values is at fault. */
static const bh_yaml_t *find_culprit(const bh_sweep_grid_t *grid, const char *message)
{
    for (size_t i = 0; i < grid->axis_count; i++) {
        const bh_sweep_axis_value_t *value = grid->axes[i].values;
        for (size_t j = 0; j < value->count; j++)
            if (is_named_in(&value->settings[j], message))
                return value->node;
    }
    return grid->node;
}

static bh_status_t refuse(const bh_yaml_t *node, bh_error_t *err)
{
    bh_yaml_locate(node, err);
    return BH_ERR_INPUT;
}

static bh_status_t check(checker_t *checker, bh_arena_t *arena, bh_error_t *err)
{
    const bh_sweep_grid_t *grid = checker->grid;
    size_t longest = 1;
    for (size_t i = 0; i < grid->axis_count; i++) {
        checker->passed[i] = BH_NEW(arena, bool, grid->axes[i].count);
        if (!checker->passed[i])
            return BH_OUT_OF_MEMORY(err);
        longest = grid->axes[i].count > longest ? grid->axes[i].count : longest;
    }
    const bh_sweep_axis_t whole = {.count = 1, .stride = 1};
    if (try_value(checker, &whole, 0, err) != BH_OK)
        return refuse(find_culprit(grid, err->message), err);
    for (size_t step = 1; step < longest; step++)
        try_point(checker, on_diagonal(grid, step), err);
    for (size_t i = 0; i < grid->axis_count; i++)
        for (size_t j = 0; j < grid->axes[i].count; j++)
            if (!checker->passed[i][j] && try_value(checker, &grid->axes[i], j, err) != BH_OK)
                return refuse(grid->axes[i].values[j].node, err);
    return BH_OK;
}

bh_status_t bh_sweep_grid_check(const bh_sweep_grid_t *grid, bh_error_t *err)
{
    bh_arena_t arena = {0};
    checker_t checker = {.grid = grid, .passed = BH_NEW(&arena, bool *, grid->axis_count)};
    const bh_status_t status =
        checker.passed ? check(&checker, &arena, err) : BH_OUT_OF_MEMORY(err);
    bh_arena_release(&arena);
    return status;
}
