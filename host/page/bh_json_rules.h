/* Checks that JSON from a user's file has the members and types that its reader relies on. */
#pragma once
#include <jansson.h>

#include "base/bh_status.h"

typedef enum {
    BH_JSON_COUNT, /* A whole number, not negative. */
    BH_JSON_NUMBER,
    BH_JSON_TEXT,
    BH_JSON_OBJECT,
    BH_JSON_LIST,
} bh_json_kind_t;

/* A path is made of steps: ".key" leads to a member that must be there, "?key" to one that may be
 * absent or null, and "*" to each item of a list. So ".tasks*?box.levels". */
typedef struct {
    const char *path;
    bh_json_kind_t kind;
} bh_json_rule_t;

/* `rules` ends with a NULL path. The message names the first value at fault: "tasks[2].start". */
BH_MUST_CHECK bh_status_t bh_json_check(const json_t *value, const bh_json_rule_t *rules,
                                        bh_error_t *err);
