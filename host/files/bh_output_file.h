/* Files that appear whole or not at all. Each is staged in its folder, without a name where the
 * file system allows that, and a commit moves them all in:
 *
 *     bh_outputs_t outputs = {0};
 *     status = bh_outputs_open(&outputs, path, &stream, err);    ... write, open more ...
 *     if (status == BH_OK)
 *         status = bh_outputs_commit(&outputs, err);
 *     bh_outputs_discard(&outputs);
 *
 * A symbolic link is followed, and a file that is replaced keeps its permissions. A device, a pipe
 * or an open descriptor such as /dev/stdout is never replaced: the commit writes into it.
 * Every failure is BH_ERR_INPUT, and its message names the file. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

#include "base/bh_status.h"

typedef struct {
    struct bh_staged_file *first;
} bh_outputs_t;

/* Fails if `path` could not be written now, so that a long run need not start. Touches nothing. */
BH_MUST_CHECK bh_status_t bh_output_file_check(const char *path, bh_error_t *err);

/* Whether two outputs would replace one and the same file, however they are spelled. */
bool bh_output_files_collide(const char *path, const char *other_path);

/* Whether an output would replace a file of another kind: one that has content, and does not open
 * with `start`. */
bool bh_output_replaces_other_kind(const char *path, const char *start);

/* Stages an empty file. *stream can seek, and belongs to `outputs`: do not close it. Writes to it
 * need no checks, since the commit reports any that failed. */
BH_MUST_CHECK bh_status_t bh_outputs_open(bh_outputs_t *outputs, const char *path, FILE **stream,
                                          bh_error_t *err);

/* Stages a file that another program is to write, under the name *name. That is `path` itself for a
 * device or a pipe, which cannot wait for the commit. */
BH_MUST_CHECK bh_status_t bh_outputs_delegate(bh_outputs_t *outputs, const char *path,
                                              const char **name, bh_error_t *err);

/* Puts every staged file in its place or, on failure, none. Leaves `outputs` empty. */
BH_MUST_CHECK bh_status_t bh_outputs_commit(bh_outputs_t *outputs, bh_error_t *err);

/* Removes whatever is staged, and leaves `outputs` empty. */
void bh_outputs_discard(bh_outputs_t *outputs);

/* Appends all of `from`, from its start. Gives 0 or an errno. */
int bh_copy_stream(FILE *from, FILE *to);
