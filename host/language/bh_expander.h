/* Turns statements into calls, in an order in which every type is known when it is needed.
 * Private to this folder. */
#pragma once
#include "host/language/bh_syntax.h"

/* What a name, or a row or element of it, has been given so far. */
typedef struct bh_piece {
    bh_datum_t *datum; /* NULL until it is written whole, or put together from its pieces. */
    struct bh_piece *pieces;
    uint32_t count, capacity;
    bh_position_t written_at; /* The latest write to it or into it. */
} bh_piece_t;

typedef struct {
    bh_piece_t piece;
    size_t writers; /* Statements that may write it and are not yet expanded. */
} bh_variable_t;

/* The variables of one call of a definition, or of one iteration of a loop in it. */
typedef struct bh_frame {
    const struct bh_frame *outer;
    const bh_statement_t *loop; /* NULL for a definition. */
    bh_variable_t variables[];
} bh_frame_t;

typedef struct {
    bh_statement_t *statement;
    bh_frame_t *frame;
} bh_instance_t;

typedef struct {
    bh_program_t *program;
    bh_dataflow_t *dataflow;
    size_t steps, skipped_pieces;
    unsigned nesting;
    const bh_statement_t *origin; /* The latest call in the user's own file. */
    bh_frame_t *origin_frame;     /* If that calls a composite, the composite's variables. */
    bool located_at_origin;       /* The message points at the user's call already. */
    bh_error_t *err;
} bh_expander_t;

typedef struct {
    const bh_formula_t *name;
    uint32_t items[BH_MAX_DIMENSIONS]; /* From 1. */
    size_t count;
} bh_indexes_t;

/* bh_expand.c */
BH_MUST_CHECK bh_status_t bh_expand_body(bh_expander_t *expander, bh_statements_t body,
                                         bh_frame_t *frame);
BH_MUST_CHECK bh_status_t bh_count_steps(bh_expander_t *expander, double steps,
                                         bh_position_t position);

/* bh_expand_call.c */
BH_MUST_CHECK bh_status_t bh_expand_call(bh_expander_t *expander, bh_instance_t call);

/* bh_cycle.c: explains why none of these can go on. */
void bh_explain_cycle(bh_expander_t *expander, const bh_instance_t *waiting, size_t count);

/* bh_frame.c */
BH_MUST_CHECK bh_status_t bh_frame_create(bh_expander_t *expander, bh_frame_t **out,
                                          size_t slot_count);

/* A table of one row or column is a vector, except where a matrix is wanted. */
bh_array_type_t bh_type_as_matrix(const bh_datum_t *datum);

/* NULL if it belongs to a loop inside the frame. */
bh_variable_t *bh_frame_variable(const bh_frame_t *frame, const bh_symbol_t *symbol);

/* A name that the statement reads and that may still be written, or NULL if there is none. */
const bh_formula_t *bh_awaited_name(bh_expander_t *expander, bh_instance_t instance);

BH_MUST_CHECK bh_status_t bh_literal(bh_expander_t *expander, double number, bh_datum_t **out);
BH_MUST_CHECK bh_status_t bh_frame_read(bh_expander_t *expander, const bh_frame_t *frame,
                                        const bh_formula_t *formula, bh_datum_t **out);
BH_MUST_CHECK bh_status_t bh_frame_integer(bh_expander_t *expander, const bh_frame_t *frame,
                                           const bh_formula_t *formula, const char *what,
                                           double *out);
BH_MUST_CHECK bh_status_t bh_frame_write(bh_expander_t *expander, const bh_frame_t *frame,
                                         const bh_formula_t *name, bh_datum_t *datum);

/* bh_piece.c */
bool bh_piece_is_written(const bh_piece_t *piece, const bh_indexes_t *indexes);
BH_MUST_CHECK bh_status_t bh_piece_read(bh_expander_t *expander, bh_piece_t *piece,
                                        const bh_indexes_t *indexes, bh_datum_t **out);
BH_MUST_CHECK bh_status_t bh_piece_write(bh_expander_t *expander, bh_piece_t *piece,
                                         const bh_indexes_t *indexes, bh_datum_t *datum);

/* Reads the whole of a definition's variable. */
BH_MUST_CHECK bh_status_t bh_read_symbol(bh_expander_t *expander, bh_frame_t *frame,
                                         const bh_symbol_t *symbol, bh_datum_t **out);
