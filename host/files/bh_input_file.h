/* A user's file, read whole into memory, as bytes or as text. A path may also name a pipe.
 * Every failure is BH_ERR_INPUT. */
#pragma once
#include <stddef.h>

#include "base/bh_status.h"

typedef struct {
    char *data; /* Followed by a NUL that `size` does not count. The caller frees it with free. */
    size_t size;
} bh_content_t;

/* Refuses a file of more than `max_bytes`. The message names the file. */
BH_MUST_CHECK bh_status_t bh_input_file_read(bh_content_t *out, const char *path, size_t max_bytes,
                                             bh_error_t *err);

/* The same, followed by bh_content_to_text. */
BH_MUST_CHECK bh_status_t bh_text_file_read(bh_content_t *out, const char *path, size_t max_bytes,
                                            bh_error_t *err);

/* Undoes what editors and spreadsheets do: drops a byte-order mark, turns UTF-16 that has one into
 * UTF-8, and ends lines with \n alone. Refuses content with a NUL, which is not text. Other bytes
 * pass unchanged, so comments may be in any encoding. */
BH_MUST_CHECK bh_status_t bh_content_to_text(bh_content_t *content, bh_error_t *err);
