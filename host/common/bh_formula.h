/* Arithmetic on names, as both programs and the knowledge base write it. */
#pragma once
#include "host/common/bh_arena.h"
#include "host/common/bh_source.h"

typedef enum {
    BH_FORMULA_NUMBER,
    BH_FORMULA_NAME,     /* Its operands are indexes: X[i, j]. */
    BH_FORMULA_FUNCTION, /* Its operands are arguments: rows(X). */
    BH_FORMULA_NOT,
    BH_FORMULA_NEGATE,
    BH_FORMULA_OR,
    BH_FORMULA_AND,
    BH_FORMULA_EQUAL,
    BH_FORMULA_UNEQUAL,
    BH_FORMULA_AT_MOST,
    BH_FORMULA_AT_LEAST,
    BH_FORMULA_LESS,
    BH_FORMULA_GREATER,
    BH_FORMULA_ADD,
    BH_FORMULA_SUBTRACT,
    BH_FORMULA_MULTIPLY,
    BH_FORMULA_DIVIDE,
    BH_FORMULA_REMAINDER,
    BH_FORMULA_POWER,
} bh_formula_kind_t;

typedef struct bh_formula {
    bh_formula_kind_t kind;
    bh_position_t position; /* Of its first character. */
    double number;
    const char *name;
    struct bh_formula *operands;
    size_t operand_count;
    unsigned height;           /* Of the tree; limited, so that recursion over it is safe. */
    struct bh_symbol *meaning; /* What a name in a program stands for, once that is resolved. */
} bh_formula_t;

/* Parses a formula at the cursor, and leaves the cursor after it. */
BH_MUST_CHECK bh_status_t bh_formula_parse(bh_formula_t *out, bh_position_t *cursor,
                                           bh_arena_t *arena, bh_error_t *err);

/* Gives the value of a name, or of a function other than those that every formula has. */
typedef bh_status_t bh_lookup_t(const void *scope, const bh_formula_t *node, double *out,
                                bh_error_t *err);

/* Fails unless the value is finite. */
BH_MUST_CHECK bh_status_t bh_formula_evaluate(const bh_formula_t *formula, bh_lookup_t *lookup,
                                              const void *scope, double *out, bh_error_t *err);

/* For a lookup's use: the index of the function `node` among `names`, which end with NULL. Fails
 * unless it is one of them and its one argument is a name. */
BH_MUST_CHECK bh_status_t bh_formula_array_function(const bh_formula_t *node,
                                                    const char *const *names, int *index,
                                                    bh_error_t *err);
