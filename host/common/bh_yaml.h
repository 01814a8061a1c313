/* A YAML file as a tree, with checks whose messages name the file and line. */
#pragma once
#include <stdint.h>

#include "host/common/bh_arena.h"

typedef enum { BH_YAML_TEXT, BH_YAML_LIST, BH_YAML_MAP } bh_yaml_kind_t;

typedef struct bh_yaml {
    bh_yaml_kind_t kind;
    const char *key;       /* In a map, this entry's key; in a list, the list's. */
    const char *text;      /* "" in a list or map. */
    struct bh_yaml *items; /* Of a list or map. */
    size_t count;
    const char *path;
    unsigned line;
} bh_yaml_t;

/* Reads a file that must be a map with the entry `format: FORMAT`. The tree lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_yaml_read(const bh_yaml_t **out, bh_arena_t *arena, const char *path,
                                       unsigned format, bh_error_t *err);

/* The entry of `map` under `key`. NULL if there is none, or if `map` is NULL. */
const bh_yaml_t *bh_yaml_find(const bh_yaml_t *map, const char *key);

/* Fails unless `map` has an entry of that kind under `key`. */
BH_MUST_CHECK bh_status_t bh_yaml_require(const bh_yaml_t **out, const bh_yaml_t *map,
                                          const char *key, bh_yaml_kind_t kind, bh_error_t *err);

/* The rest accept a NULL node, and then leave *out as it is. `keys` and `names` end with NULL. */
BH_MUST_CHECK bh_status_t bh_yaml_check_kind(const bh_yaml_t *node, bh_yaml_kind_t kind,
                                             bh_error_t *err);
BH_MUST_CHECK bh_status_t bh_yaml_check_keys(const bh_yaml_t *map, const char *const *keys,
                                             bh_error_t *err);
BH_MUST_CHECK bh_status_t bh_yaml_text(const bh_yaml_t *node, const char **out, bh_error_t *err);
BH_MUST_CHECK bh_status_t bh_yaml_count(const bh_yaml_t *node, uint32_t *out, bh_error_t *err);
BH_MUST_CHECK bh_status_t bh_yaml_choice(const bh_yaml_t *node, const char *const *names, int *out,
                                         bh_error_t *err);

/* Puts the node's file and line before the message. */
void bh_yaml_locate(const bh_yaml_t *node, bh_error_t *err);

#define BH_YAML_FAIL(node, err, ...)                                                               \
    (bh_error_set((err), __VA_ARGS__), bh_yaml_locate((node), (err)), BH_ERR_INPUT)
