/* What each integer instruction means, said once. The expressions hold for one lane and for a
 * vector of lanes: whoever expands a list supplies the operands `a` and `b`, and SIGNED(x),
 * UNSIGNED(x) and HIGH(a, b) for their type. Twin of rtl/core/bh_alu.sv. */
#pragma once
#include <stdint.h>

/* A signed operand with its top bit set stands for 2^32 less, which takes the other operand off the
 * high half of the product. */
#define BH_IF_NEGATIVE(x, other) (UNSIGNED(SIGNED(x) >> 31) & (other))

#define BH_ALU_OPERATIONS(X)                                                                       \
    X(ADD, (a + b))                                                                                \
    X(SUB, (a - b))                                                                                \
    X(AND, (a & b))                                                                                \
    X(OR, (a | b))                                                                                 \
    X(XOR, (a ^ b))                                                                                \
    X(SLL, (a << (b & 31)))                                                                        \
    X(SRL, (a >> (b & 31)))                                                                        \
    X(SRA, UNSIGNED(SIGNED(a) >> SIGNED(b & 31)))                                                  \
    X(SLT, (UNSIGNED(SIGNED(a) < SIGNED(b)) & 1))                                                  \
    X(SLTU, (UNSIGNED(a < b) & 1))                                                                 \
    X(MUL, (a * b))                                                                                \
    X(MULHU, HIGH(a, b))                                                                           \
    X(MULHSU, (HIGH(a, b) - BH_IF_NEGATIVE(a, b)))                                                 \
    X(MULH, (HIGH(a, b) - BH_IF_NEGATIVE(a, b) - BH_IF_NEGATIVE(b, a)))

#define BH_BRANCH_CONDITIONS(X)                                                                    \
    X(BEQ, (a == b))                                                                               \
    X(BNE, (a != b))                                                                               \
    X(BLT, (SIGNED(a) < SIGNED(b)))                                                                \
    X(BGE, (SIGNED(a) >= SIGNED(b)))                                                               \
    X(BLTU, (a < b))                                                                               \
    X(BGEU, (a >= b))

/* For one lane only. Dividing in 64 bits lets the one overflow wrap as RISC-V wants. */
#define BH_DIVISIONS(X)                                                                            \
    X(DIV, (b ? (uint32_t)((int64_t)(int32_t)a / (int32_t)b) : UINT32_MAX))                        \
    X(DIVU, (b ? a / b : UINT32_MAX))                                                              \
    X(REM, (b ? (uint32_t)((int64_t)(int32_t)a % (int32_t)b) : a))                                 \
    X(REMU, (b ? a % b : a))

/* What a load of `bytes` bytes at `offset` makes of the word that holds them. */
#define BH_EXTEND(word, offset, bytes, is_unsigned)                                                \
    ((is_unsigned) ? (word) << (32 - 8 * (bytes)-8 * (offset)) >> (32 - 8 * (bytes))               \
                   : UNSIGNED(SIGNED((word) << (32 - 8 * (bytes)-8 * (offset))) >>                 \
                              SIGNED(32 - 8 * (bytes))))

/* `word` with the enabled bytes of `data` written into it. */
static inline uint32_t bh_merge(uint32_t word, uint32_t data, uint32_t bytes)
{
    const uint32_t mask = (bytes * 0x00204081U & 0x01010101U) * 0xFF;
    return (word & ~mask) | (data & mask);
}

/* The byte enables of a store of `bytes` bytes. */
static inline uint32_t bh_byte_enables(uint32_t address, uint32_t bytes)
{
    return ((1U << bytes) - 1) << address % 4;
}

/* Stores the low `bytes` bytes of `value` into the word that holds `address`. */
static inline void bh_store(uint32_t *word, uint32_t address, uint32_t bytes, uint32_t value)
{
    *word = bytes == 4
                ? value
                : bh_merge(*word, value << 8 * (address % 4), bh_byte_enables(address, bytes));
}
