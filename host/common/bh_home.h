/* Where banyan keeps what it needs at run time: the knowledge base, the runtime and its headers. */
#pragma once
#include <limits.h>
#include <stdbool.h>

#include "base/bh_status.h"

typedef struct {
    char text[PATH_MAX];
} bh_path_t;

/* Formats a path, and fails rather than cut it short. */
BH_MUST_CHECK BH_PRINTF(3) bh_status_t
    bh_path_format(bh_path_t *out, bh_error_t *err, const char *format, ...);

/* The path of `relative` in $BANYAN_HOME, or else in the nearest share/banyan above the file that
 * holds this code: the program, or the shared library. */
BH_MUST_CHECK bh_status_t bh_home_path(bh_path_t *out, const char *relative, bh_error_t *err);

/* The folder of the sources that the built-in code's debug information names, or else ".". */
bh_path_t bh_home_sources(void);

/* Creates a folder and those above it, where they are missing. */
BH_MUST_CHECK bh_status_t bh_make_folders(const char *path, bh_error_t *err);

/* Whether both lead to one regular file or folder, which exists. */
bool bh_paths_meet(const char *path, const char *other_path);
