/* Arrays in users' files: read by content, written by extension. docs/files.md lists the formats,
 * conversions and limits. Every failure is BH_ERR_INPUT, and its message names the file. */
#pragma once
#include "host/files/bh_array.h"
#include "host/files/bh_output_file.h"

/* How elements other than uint8 and uint16 go into a picture. */
typedef enum {
    BH_VALUES_EXACT,  /* Unchanged, or refused with a suggestion of --scale. */
    BH_VALUES_SCALED, /* Stretched, so that the least is black and the greatest white. */
} bh_scaling_t;

/* The caller frees *out with bh_array_free. Its elements are never int64. `path` may be a pipe. */
BH_MUST_CHECK bh_status_t bh_array_file_read(bh_array_t *out, const char *path, bh_error_t *err);

/* Says before a long run what would make bh_array_file_stage fail after it: an unknown extension,
 * a format that cannot hold `type` (NULL if that is not known yet), or a path that cannot be
 * written. Touches nothing. */
BH_MUST_CHECK bh_status_t bh_array_file_check(const char *path, const bh_array_type_t *type,
                                              bh_scaling_t scaling, bh_error_t *err);

/* Adds the file to `outputs`; it appears when they are committed. After a failure, discard them. */
BH_MUST_CHECK bh_status_t bh_array_file_stage(bh_outputs_t *outputs, const char *path,
                                              const bh_array_t *array, bh_scaling_t scaling,
                                              bh_error_t *err);

/* True if the staged file, although exact, will not look as its user expects: wide values that need
 * 16 bits make a dark picture. *remark is then a note to show them. */
bool bh_array_file_remark(bh_error_t *remark, const char *path, const bh_array_t *array,
                          bh_scaling_t scaling);
