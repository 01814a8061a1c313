/* Writes part of a formula as text again. */
#pragma once
#include "host/common/bh_formula.h"

/* The text lives in `arena`, and can stand as an operand: an operation comes in brackets. NULL if
 * the host is out of memory. */
const char *bh_formula_operand_text(bh_arena_t *arena, const bh_formula_t *formula);
