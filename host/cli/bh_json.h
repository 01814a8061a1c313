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
