/* What results depend on besides their settings: the content of files, and banyan itself. */
#pragma once
#include <jansson.h>

#include "base/bh_status.h"

/* The start of a SHA-256, in hex. */
typedef struct {
    char text[17];
} bh_short_hash_t;

bh_short_hash_t bh_short_hash(const char *text);

/* The SHA-256 of a regular file, or one of all the primitives in a folder, as a JSON string that
 * the caller owns. */
BH_MUST_CHECK bh_status_t bh_fingerprint_content(json_t **out, const char *path, bh_error_t *err);

/* Of the sizes and times of the same files: quick, and different once they have been written. */
bh_short_hash_t bh_fingerprint_times(const char *path);

/* Of the running program, its built-in primitives and the runtime of kernels. */
BH_MUST_CHECK bh_status_t bh_fingerprint_build(bh_short_hash_t *out, bh_error_t *err);
