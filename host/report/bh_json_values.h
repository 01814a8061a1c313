/* Builds JSON values, and spells them as banyan does. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

#define BH_JSON_STYLE (JSON_INDENT(2) | JSON_REAL_PRECISION(12))

/* A JSON string. If `text` is not UTF-8, as a file's name need not be, its high bytes become '?'.
 */
json_t *bh_json_text(const char *text);

/* These add an item to an array, or the keys of `more` to an object, and return it. They take over
 * both references, and return NULL if either is NULL or the host is out of memory. */
json_t *bh_json_append(json_t *array, json_t *item);
json_t *bh_json_merge(json_t *object, json_t *more);

/* The nearest integer. */
json_t *bh_json_whole(double number);

/* The caller frees the text. NULL if `value` is NULL, or the host is out of memory. */
char *bh_json_dump(const json_t *value);
