/* What Layer 1 hands to Layer 2: a program with its loops unrolled and its composites opened, as
 * calls of the table's primitives on data whose types are known. Each datum is written once. */
#pragma once
#include "host/kb/bh_signature.h"

/* An array or a scalar. */
typedef struct bh_datum {
    const char *name;
    bh_array_type_t type;
    /* A bit for each axis whose length depends on the data. `type` has the bound there, until Layer
     * 2 learns the length, which may be 0. Such an array has no parts, and is part of none. */
    uint8_t varying_axes;
    struct bh_datum *whole;  /* The array of which it is a row or an element, or NULL. */
    size_t offset;           /* Its first byte in that array. */
    struct bh_datum **parts; /* If it was written piece by piece, one for each first index. */
    const bh_array_t *input; /* Its values, if the user gave them. */
    bool is_literal;         /* A number that lies in no array. */
    bool is_known;           /* It is one number, and that is known before the run. */
    double number;
    uint32_t depth;         /* The longest chain of calls that ends in it. */
    struct bh_store *store; /* Where Layer 2 keeps it. */
} bh_datum_t;

/* Calls of equal depth do not depend on each other. */
typedef struct {
    const bh_signature_t *signature;
    bh_datum_t **operands;
    bh_datum_t **scalars;   /* For each value, the datum if the machine computes it. May be NULL. */
    bh_position_t position; /* In the user's program. */
    uint32_t statement;     /* Equal for the calls that one statement makes. */
    uint32_t depth;
} bh_call_t;

typedef struct {
    const char *name;
    bh_datum_t *datum;
    bool wanted;  /* The caller asked for it. */
    bool printed; /* It is a scalar that nothing reads. */
} bh_result_t;

typedef struct {
    const char *path;
    bh_call_t *calls;
    size_t call_count;
    bh_result_t *results; /* Those that are wanted or printed, in the program's order. */
    size_t result_count;
    const char **unused; /* Arrays that are computed, but neither read nor wanted. */
    size_t unused_count;
} bh_dataflow_t;
