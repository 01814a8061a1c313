/* The measured part of the knowledge base, as `banyan kb calibrate` writes it: a calibration.yaml
 * beside each primitive.yaml, and one transfers.yaml. docs/calibration.md defines both. */
#pragma once
#include "host/kb/bh_signature.h"

#define BH_CALIBRATION_FILE "calibration.yaml"
#define BH_TRANSFERS_FILE "transfers.yaml"

enum { BH_CALIBRATION_FORMAT = 1, BH_BATCH_ENTRY = BH_MAX_ALTERNATIVES };

/* Cycles, as the sum of each term times its coefficient. */
typedef struct {
    struct bh_weighted_term {
        const bh_formula_t *formula;
        double coefficients[BH_ELEMENT_TYPES];
    } * terms;
    size_t count;
} bh_term_table_t;

typedef struct {
    uint32_t elements;   /* A bit for each type that was measured; 0 if none was. */
    bh_term_table_t run; /* Coefficients are by element type. */
    double witness[BH_ELEMENT_TYPES];
} bh_calibration_entry_t;

typedef struct bh_calibration {
    struct bh_calibration *next;
    const bh_primitive_t *primitive;
    bool depends_on_data;
    bh_calibration_entry_t entries[BH_BATCH_ENTRY + 1]; /* By alternative. */
} bh_calibration_t;

/* Each term has one coefficient. */
typedef struct {
    bh_term_table_t load, unload;
} bh_transfer_tables_t;

/* Files that have been read. Start zeroed, and release the arena at the end. */
typedef struct {
    bh_arena_t arena;
    bh_calibration_t *first;
    const bh_transfer_tables_t *transfers;
} bh_calibrations_t;

/* An alternative that the file does not describe, as when there is no file, has no elements. */
BH_MUST_CHECK bh_status_t bh_calibration_find(bh_calibrations_t *cache,
                                              const bh_primitive_t *primitive,
                                              const bh_calibration_t **out, bh_error_t *err);

BH_MUST_CHECK bh_status_t bh_transfer_tables_find(bh_calibrations_t *cache,
                                                  const bh_transfer_tables_t **out,
                                                  bh_error_t *err);

/* The alternative or batch that entry `index` describes, or NULL. */
const bh_alternative_t *bh_calibrated_alternative(const bh_primitive_t *primitive, size_t index);
