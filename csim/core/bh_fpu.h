/* Decodes and computes the F extension's instructions, except its loads and stores. Uses integers
 * only, so the host's floating point has no say. Twin of rtl/core/bh_fpu.sv. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* All zero for a word that is no such instruction, or whose rounding mode is reserved. */
typedef struct {
    bool legal;
    bool to_integer; /* The result goes to x[rd], not f[rd]. */
    uint32_t result;
    uint32_t flags; /* To be ORed into fflags. */
} bh_fpu_result_t;

/* Whether the word executes, as long as frm is not reserved. */
bool bh_fpu_is_legal(uint32_t instruction);

/* a, b and c are f[rs1], f[rs2] and f[rs3]; x is x[rs1]. */
bh_fpu_result_t bh_fpu_execute(uint32_t instruction, uint32_t frm, uint32_t a, uint32_t b,
                               uint32_t c, uint32_t x);
