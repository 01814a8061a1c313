/* The points of a sweep file, checked and ready to run. */
#pragma once
#include <jansson.h>

#include "host/common/bh_home.h"

typedef struct {
    /* In the file's order, each once. A point is an object of
     *   point      its name: a hash of its command, its options and the content of its files
     *   command    "run", "traffic" or "sched"
     *   settings   an object of numbers, texts and booleans
     *   arguments  the words after the command
     *   files      the SHA-256 of each path that it reads */
    json_t *list;
    json_t *files;    /* For each path that any point reads, its `sha256` and `times`. */
    bh_path_t folder; /* The sweep file's, where relative paths start. */
} bh_points_t;

/* The folder of a sweep file. */
BH_MUST_CHECK bh_status_t bh_sweep_folder(bh_path_t *out, const char *path, bh_error_t *err);

/* *points starts zeroed, and must be released even if this fails. Leaves the current folder for a
 * while. */
BH_MUST_CHECK bh_status_t bh_points_read(bh_points_t *points, const char *path, bh_error_t *err);

/* Fails if a file of `point` has been written since it was read. */
BH_MUST_CHECK bh_status_t bh_points_check_files(const bh_points_t *points, json_t *point,
                                                bh_error_t *err);

/* Whether some point reads the file at `path`, which starts from the current folder. */
bool bh_points_depend_on(const bh_points_t *points, const char *path);

void bh_points_release(bh_points_t *points);
