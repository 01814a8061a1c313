/* Where the bytes for an output path really go. Private to this folder. */
#pragma once
#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

#include "base/bh_status.h"

typedef struct {
    char path[PATH_MAX]; /* Absolute, and free of symbolic links. */
    bool exists;
    mode_t mode;    /* The permissions, if it exists. */
    bool is_stream; /* A device, pipe or open descriptor: to be written into, not replaced. */
    int descriptor; /* The one of this process that the path names, or -1. */
} bh_output_place_t;

/* Fails if nothing could be written there. */
BH_MUST_CHECK bh_status_t bh_output_place_find(bh_output_place_t *out, const char *path,
                                               bh_error_t *err);

/* A new hidden name in the folder of `path`, since rename cannot leave a file system. */
void bh_name_beside(char name[PATH_MAX], const char *path);
