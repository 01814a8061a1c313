/* How much longer a job runs when it is folded onto 1/f of the PEs that it asked for. */
#pragma once
#include "host/common/bh_formula.h"

/* Computation grows with f, and a mesh's communication with its square root. */
#define BH_DEFAULT_STRETCH "0.8 * f + 0.2 * sqrt(f)"

typedef bh_formula_t bh_stretch_t;

/* Reads a formula in f. `text` is borrowed, and the rest lives in `arena`. */
BH_MUST_CHECK bh_status_t bh_stretch_parse(bh_stretch_t *out, bh_arena_t *arena, const char *text,
                                           bh_error_t *err);

/* 1 unless `fold` is above 1. Fails where the formula is below 1. */
BH_MUST_CHECK bh_status_t bh_stretch_at(const bh_stretch_t *stretch, double fold, double *out,
                                        bh_error_t *err);
