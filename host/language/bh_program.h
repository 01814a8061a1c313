/* Layer 1: reads a program, checks its calls against the definitions in the knowledge base, and
 * finds what can run in parallel. docs/language.md defines the language. */
#pragma once
#include "host/kb/bh_kb.h"
#include "host/language/bh_dataflow.h"

enum {
    BH_MAX_PROGRAM_BYTES = 1 << 20,
    BH_MAX_NESTING = 64,    /* Of loops and blocks in the text, and of calls of composites. */
    BH_MAX_STEPS = 2000000, /* Calls and iterations, all counted together. */
};

typedef struct bh_program bh_program_t;

/* The caller owns *out; `kb` is borrowed and must outlive it. If `text` is not NULL it is the
 * program, and `path` serves only in messages. */
BH_MUST_CHECK bh_status_t bh_program_load(bh_program_t **out, bh_kb_t *kb, const char *path,
                                          const char *text, bh_error_t *err);

/* NULL is allowed. */
void bh_program_destroy(bh_program_t *program);

/* The names that nothing writes, and those that something does. Both lists end with NULL. */
const char *const *bh_program_inputs(const bh_program_t *program);
const char *const *bh_program_outputs(const bh_program_t *program);

typedef struct {
    const char *name;
    const bh_array_t *array; /* Borrowed for as long as the dataflow is used. NULL for a number. */
    double number;
} bh_binding_t;

typedef struct {
    const bh_binding_t *inputs;
    size_t input_count;
    const char *const *outputs; /* The names whose values the caller wants. */
    size_t output_count;
} bh_bindings_t;

/* Names that the program does not have are passed over. *out lives as long as the program. */
BH_MUST_CHECK bh_status_t bh_program_expand(bh_program_t *program, const bh_bindings_t *bindings,
                                            bh_dataflow_t **out, bh_error_t *err);

/* How a call of `primitive` is written: "Image-Smooth(in X, out Y, size=3)". For a composite this
 * reads its file. */
BH_MUST_CHECK bh_status_t bh_primitive_usage(bh_hint_t *out, const bh_primitive_t *primitive,
                                             bh_error_t *err);
