/* Paths in the host's file system. */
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

/* Creates a folder and those above it, where they are missing. */
BH_MUST_CHECK bh_status_t bh_make_folders(const char *path, bh_error_t *err);

/* Whether both lead to one regular file or folder, which exists. */
bool bh_is_same_file(const char *path, const char *other_path);
