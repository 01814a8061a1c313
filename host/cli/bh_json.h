/* How the commands spell JSON. */
#pragma once
#include <jansson.h>

#include "base/bh_status.h"

#define BH_JSON_STYLE (JSON_INDENT(2) | JSON_REAL_PRECISION(12))

/* Prints `value` on standard output and releases it. NULL, which Jansson's constructors return when
 * they fail, is an error. */
BH_MUST_CHECK bh_status_t bh_json_print(json_t *value, bh_error_t *err);

/* A JSON string. If `text` is not UTF-8, as a file's name need not be, its high bytes become '?'.
 */
json_t *bh_json_text(const char *text);

/* These add an item to an array, or the keys of `more` to an object, and return it. They take over
 * both references, and return NULL if either is NULL or the host is out of memory. */
json_t *bh_json_append(json_t *array, json_t *item);
json_t *bh_json_merge(json_t *object, json_t *more);
