/* --expect: holds a result to the values in a file, or to a number. */
#pragma once
#include "host/files/bh_array.h"

/* Reads `text` as -i does: a file, or a number if it names none. The caller frees *out. */
BH_MUST_CHECK bh_status_t bh_expect_read(bh_array_t *out, const char *text, bh_error_t *err);

/* BH_ERR_PROGRAM, with the first difference, unless both have the same values. Their element types
 * may differ, and so may axes of length 1. An element may be off by `tolerance` times the larger of
 * 1 and the expected magnitude. */
BH_MUST_CHECK bh_status_t bh_expect_match(const bh_array_t *result, const bh_array_t *expected,
                                          double tolerance, bh_error_t *err);
