/* What the readers of the parts of a primitive.yaml share. Private to this folder. */
#pragma once
#include "host/common/bh_yaml.h"
#include "host/kb/bh_primitive.h"

typedef struct {
    bh_primitive_t *primitive;
    bh_arena_t *arena;
    bh_error_t *err;
} bh_reader_t;

/* A NULL node leaves *out as it is. */
BH_MUST_CHECK bh_status_t bh_read_formula(const bh_reader_t *reader, const bh_yaml_t *node,
                                          const bh_formula_t **out);

/* These fail if `map` lacks the key. */
BH_MUST_CHECK bh_status_t bh_require_formula(const bh_reader_t *reader, const bh_yaml_t *map,
                                             const char *key, const bh_formula_t **out);
BH_MUST_CHECK bh_status_t bh_require_text(const bh_reader_t *reader, const bh_yaml_t *map,
                                          const char *key, const char **out);
BH_MUST_CHECK bh_status_t bh_require_choice(const bh_reader_t *reader, const bh_yaml_t *map,
                                            const char *key, const char *const *names, int *out);

/* The operand that `node` names. */
BH_MUST_CHECK bh_status_t bh_read_operand(const bh_reader_t *reader, const bh_yaml_t *node,
                                          int *out);

/* Calls `read` on each item of `node`, which must be of that kind or NULL. */
BH_MUST_CHECK bh_status_t bh_read_each(const bh_reader_t *reader, const bh_yaml_t *node,
                                       bh_yaml_kind_t kind,
                                       bh_status_t (*read)(const bh_reader_t *, const bh_yaml_t *));

/* What a call must give and what it gets; then the ways to compute that. */
BH_MUST_CHECK bh_status_t bh_read_definition(const bh_reader_t *reader, const bh_yaml_t *root);
BH_MUST_CHECK bh_status_t bh_read_table(const bh_reader_t *reader, const bh_yaml_t *root);

/* The key `starts` of `node`, a high-level alternative. */
BH_MUST_CHECK bh_status_t bh_read_starts(const bh_reader_t *reader, const bh_yaml_t *node,
                                         bh_alternative_t *alternative);
