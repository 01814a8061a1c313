/* The grids of a sweep file. docs/sweeps.md defines the format. */
#pragma once
#include "host/sweep/bh_setting.h"

enum { BH_MAX_POINTS = 100000 };

/* One step along an axis. It has no settings where the file says ~, and several where inputs go
 * together. */
typedef struct {
    const bh_yaml_t *node;
    bh_setting_t *settings;
    size_t count;
} bh_sweep_axis_value_t;

/* A fixed setting is an axis with one value. */
typedef struct {
    bh_sweep_axis_value_t *values;
    size_t count;
    size_t stride; /* Between the points of neighbouring values. The last axis varies fastest. */
} bh_sweep_axis_t;

typedef struct {
    const bh_yaml_t *node;
    const bh_cli_command_t *command;
    bh_sweep_axis_t *axes;
    size_t axis_count, point_count;
} bh_sweep_grid_t;

typedef struct {
    bh_sweep_grid_t *items;
    size_t count;
} bh_sweep_grids_t;

/* Reads the file as a tree. */
BH_MUST_CHECK bh_status_t bh_sweep_file_read(const bh_yaml_t **out, bh_arena_t *arena,
                                             const char *path, bh_error_t *err);

/* The current folder must be the file's. *out lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_sweep_grids_make(bh_sweep_grids_t *out, bh_arena_t *arena,
                                              const bh_yaml_t *file, bh_error_t *err);

/* The value that point number `point` of a grid has on one of its axes. */
const bh_sweep_axis_value_t *bh_sweep_axis_value(const bh_sweep_axis_t *axis, size_t point);

/* The command and the words of a point called `name`, and then NULL. They live in `arena`, and the
 * result is NULL if the host is out of memory. */
char **bh_sweep_grid_words(bh_arena_t *arena, const bh_sweep_grid_t *grid, size_t point,
                           const char *name);
