/* A primitive with the types, shapes and numbers of one call: all that its formulas depend on.
 * Messages do not say where the call is; the caller adds that. */
#pragma once
#include "host/kb/bh_shares.h"

typedef struct {
    const bh_primitive_t *primitive;
    /* If the call is a step of a composite of the knowledge base, the one that the user called. */
    const char *step_of;
    bh_array_type_t types[BH_MAX_OPERANDS];
    double values[BH_MAX_VALUES];
    /* What depends on a list's length, and so is at its bound until that is known: a bit for each
     * such axis of an operand, and for each such value. */
    uint8_t varying_axes[BH_MAX_OPERANDS];
    uint8_t varying_values;
} bh_signature_t;

/* The name by which the user knows the call, for messages about its data. */
static inline const char *bh_signature_name(const bh_signature_t *signature)
{
    return signature->step_of ? signature->step_of : signature->primitive->name;
}

/* Ends a message with a line that names the step, if the call is one. */
void bh_signature_note_step(const bh_signature_t *signature, bh_error_t *err);

/* Takes a signature with its inputs' types and its numbers, NaN for the options that the call does
 * not set. Checks them against the definition and fills in the rest. An int64 input that must
 * narrow becomes int32. On failure *culprit is the operand at fault, if there is one. */
BH_MUST_CHECK bh_status_t bh_signature_complete(bh_signature_t *signature, int *culprit,
                                                bh_error_t *err);

/* Works out the outputs' types again, after the inputs' shapes were changed. */
BH_MUST_CHECK bh_status_t bh_signature_derive_outputs(bh_signature_t *signature, bh_error_t *err);

/* Whether the shape of some input depends on a list's length. */
bool bh_signature_reads_lists(const bh_signature_t *signature);

bool bh_signature_equal(const bh_signature_t *a, const bh_signature_t *b);

/* What a formula may use. Names whose fields are left zero are not defined. */
typedef struct {
    const bh_signature_t *signature;
    uint32_t calls;               /* Of a batch. */
    uint32_t pes;                 /* P. */
    const bh_operand_t *operands; /* The arrays in their layouts. */
    const bh_speeds_t *speeds;    /* Of their box. Set wherever `operands` is. */
    bool equal_shares;            /* The user wants those speeds ignored in dealing. */
    uint32_t frame_cycles;        /* k and c. */
    uint32_t vote_cycles, levels; /* vote and box_levels, which are defined where k is. */
    uint32_t streams;             /* Likewise. */
    bool *varies;                 /* May be NULL. Is set if a formula depends on a list's length. */
    const bh_alternative_t *high_level; /* Its `starts` give their names to the next. */
    const double *subtask_cycles;
} bh_formula_scope_t;

/* A NULL formula leaves *out as it is. */
BH_MUST_CHECK bh_status_t bh_scope_evaluate(const bh_formula_scope_t *scope,
                                            const bh_formula_t *formula, double *out,
                                            bh_error_t *err);
