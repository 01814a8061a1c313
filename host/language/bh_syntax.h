/* A program as it was written, and the steps that make it ready to expand: parse the text, find
 * what each call calls, then find what each name means. Private to this folder. */
#pragma once
#include "host/language/bh_program.h"

typedef struct bh_statement bh_statement_t;
typedef struct bh_definition bh_definition_t;

typedef enum {
    BH_SYMBOL_LOCAL,
    BH_SYMBOL_IN,
    BH_SYMBOL_OUT,
    BH_SYMBOL_OPTION,
    BH_SYMBOL_COUNTER,
} bh_symbol_kind_t;

typedef struct bh_symbol {
    const char *name;
    bh_position_t position; /* Of its first mention. */
    bh_symbol_kind_t kind;
    bool read, written;
    const bh_formula_t *preset; /* An option's default. */
    /* The loop that has it afresh in each iteration, or NULL; and its place in that loop's frames,
     * or else in the definition's. */
    bh_statement_t *owner;
    size_t slot;
} bh_symbol_t;

typedef struct {
    const char *option; /* NULL unless it is given as `option=value`. */
    bh_position_t position;
    bh_formula_t value;
    bool is_output;
    size_t index; /* Of the callee's parameter; for an option of the table, of the value. */
} bh_argument_t;

typedef struct {
    bh_statement_t *items;
    size_t count;
} bh_statements_t;

struct bh_statement {
    bh_position_t position;
    bh_statement_t *outer; /* The loop around it, or NULL. */
    bool is_loop;

    /* A call of a primitive of the table, or else of a composite. */
    const char *callee;
    bh_argument_t *arguments;
    size_t argument_count;
    const bh_primitive_t *primitive;
    const bh_definition_t *composite;
    uint32_t number;
    const bh_signature_t *last_signature; /* Calls in a loop mostly share one. */

    /* A loop. */
    bh_symbol_t counter;
    bh_formula_t first, last;
    bh_statements_t body;
    size_t slot_count;
};

/* A composite primitive, or a program's own statements. */
struct bh_definition {
    const char *name; /* NULL for a program. */
    bh_position_t position;
    bh_symbol_t **symbols; /* The parameters, then the other names in the order of the text. */
    size_t symbol_count, parameter_count;
    bh_statements_t body;
    size_t slot_count;
};

typedef struct bh_file {
    bh_source_t source;
    bh_definition_t main;
    bh_definition_t *definitions;
    size_t definition_count;
    struct bh_file *next;
} bh_file_t;

struct bh_program {
    bh_arena_t arena;
    bh_kb_t *kb;
    bh_file_t *file;
    bh_file_t *libraries; /* The files of the composites that it uses from the knowledge base. */
    uint32_t statement_count;
    const char **inputs, **outputs;
};

/* Reads `path` if `text` is NULL. */
BH_MUST_CHECK bh_status_t bh_parse_file(bh_file_t **out, bh_arena_t *arena, const char *path,
                                        const char *text, bh_error_t *err);

/* NULL if the file does not define that name. */
const bh_definition_t *bh_file_find(const bh_file_t *file, const char *name);

/* Resolves the calls and the names of each definition, and of the libraries that they need. */
BH_MUST_CHECK bh_status_t bh_resolve_file(bh_program_t *program, bh_file_t *file, bh_error_t *err);

BH_MUST_CHECK bh_status_t bh_resolve_names(bh_definition_t *definition, bh_arena_t *arena,
                                           bh_error_t *err);

/* "; did you mean ...?" among the names that the definition writes or is given. */
bh_hint_t bh_definition_hint(const bh_definition_t *definition, const char *name);
