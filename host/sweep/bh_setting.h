/* One option of a command, as a sweep file sets it. */
#pragma once
#include "host/cli/bh_options.h"
#include "host/common/bh_yaml.h"

/* In the name of a file that a point writes, this stands for the point's name. */
#define BH_POINT_MARK "%p"

typedef enum {
    BH_SETTING_FLAG,
    BH_SETTING_VALUE,
    BH_SETTING_READ,    /* A file or folder that the command reads, if there is one of that name. */
    BH_SETTING_WRITTEN, /* A file that it writes. */
} bh_setting_kind_t;

/* A key of a grid. */
typedef struct {
    const char *option; /* As the command spells it, or NULL for its programs. */
    bh_setting_kind_t kind;
    bool takes_names; /* Its values are NAME=FILE. */
    bool repeats;
} bh_setting_key_t;

typedef struct {
    bh_setting_key_t key;
    const char *name; /* In the results: "warm_up", or "input_photo". */
    const char *text; /* All its values between commas. A flag's is "true" or "false". */
    bool is_number;
    const char **words; /* For the command line. */
    size_t word_count;
    const char **paths; /* Of what it makes the command read. */
    size_t path_count;
} bh_setting_t;

/* Finds the key of `entry` among a command's options. */
BH_MUST_CHECK bh_status_t bh_setting_key_find(bh_setting_key_t *out, const bh_options_t *options,
                                              const bh_yaml_t *entry, bh_error_t *err);

/* `value` is a text or a list of texts. `name` is the NAME if the key takes one, and otherwise
 * NULL. Paths are looked for from the current folder. *out lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_setting_make(bh_setting_t *out, bh_arena_t *arena,
                                          bh_setting_key_t key, const char *name,
                                          const bh_yaml_t *value, bh_error_t *err);

/* Whether two keys are the same, given that _ may stand for -. */
bool bh_same_key(const char *key, const char *other_key);
