/* The lists of bh_alu.h, expanded for one lane. */
#pragma once
#include "csim/core/bh_isa.h"

#define SIGNED(x) ((int32_t)(x))
#define UNSIGNED(x) ((uint32_t)(x))
#define HIGH(a, b) ((uint32_t)((uint64_t)(a) * (b) >> 32))

/* The result of arithmetic, or 1 if a branch is taken. */
static inline __attribute__((always_inline)) uint32_t bh_compute(bh_op_t op, uint32_t a, uint32_t b)
{
    switch (op) {
#define X(name, meaning)                                                                           \
    case BH_OP_##name: return (meaning);
        BH_ALU_OPERATIONS(X)
        BH_DIVISIONS(X)
        BH_BRANCH_CONDITIONS(X)
#undef X
    default: return 0;
    }
}

static inline uint32_t bh_extend(const bh_instruction_t *load, uint32_t address, uint32_t word)
{
    return BH_EXTEND(word, address % 4, bh_access_bytes(load), load->funct3 & 4);
}

#undef SIGNED
#undef UNSIGNED
#undef HIGH

/* Expands a list of bh_alu.h into case labels. */
#define BH_CASE(name, meaning) case BH_OP_##name:
