/* One lane's sums and products on the host's floating point. When a core rounds to nearest and has
 * already raised "inexact", IEEE 754 fixes an ordinary result and no flag can change. Each function
 * declines, with nothing changed, unless its result is ordinary. */
#pragma once
#include <float.h>
#include <string.h>

#include "csim/core/bh_core.h"

#ifdef __SSE2_MATH__
#include <xmmintrin.h>
#endif

typedef enum { BH_QUICK_NONE, BH_QUICK_SUM, BH_QUICK_PRODUCT, BH_QUICK_FUSED } bh_quick_operation_t;

/* The program around us may have changed how the host rounds, or made it flush to zero. */
static inline bool bh_host_floats_are_standard(void)
{
#ifdef __SSE2_MATH__
    enum { MXCSR_FLAGS = 0x3F, MXCSR_DEFAULT = 0x1F80 };
    return (_mm_getcsr() & ~(unsigned)MXCSR_FLAGS) == MXCSR_DEFAULT;
#else
    const volatile float least = FLT_TRUE_MIN, quarter_unit = FLT_EPSILON / 4;
    return FLT_EVAL_METHOD == 0 && 1 + quarter_unit == 1 && 1 + 3 * quarter_unit > 1 &&
           least + least != 0;
#endif
}

/* Which function below can do an F instruction. */
static inline bh_quick_operation_t bh_quick_operation(uint32_t word)
{
    enum { OP_FP = 0x53, NEAREST = 0, DYNAMIC = 7, ADD = 0x00, SUBTRACT = 0x04, MULTIPLY = 0x08 };
    const uint32_t rounding = word >> 12 & 7, funct7 = word >> 25;
    if ((rounding != NEAREST && rounding != DYNAMIC) || !bh_host_floats_are_standard())
        return BH_QUICK_NONE;
    if ((word & 0x7F) != OP_FP)
        return funct7 % 4 == 0 ? BH_QUICK_FUSED : BH_QUICK_NONE;
    if (funct7 == ADD || funct7 == SUBTRACT)
        return BH_QUICK_SUM;
    return funct7 == MULTIPLY ? BH_QUICK_PRODUCT : BH_QUICK_NONE;
}

static inline bool bh_quick_float_applies(uint32_t fcsr)
{
    enum { INEXACT = 1 };
    return (fcsr & (INEXACT | 7U << BH_FRM_SHIFT)) == INEXACT;
}

/* Negated if bit `bit` of the instruction is set. */
static inline float bh_float_of(uint32_t bits, uint32_t word, unsigned bit)
{
    float value;
    bits ^= word >> bit << 31;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `nearly` is the exact result, or the double nearest to it. Rounding twice goes wrong only from
 * halfway between two floats, and a sum that gets there is left to the FPU. */
static inline bool bh_quick_round(double nearly, uint32_t *result)
{
    enum { DOUBLE_BIAS = 1023, LEAST_EXPONENT = -125, EXPONENTS = 252, EXTRA_BITS = 29 };
    uint64_t bits;
    memcpy(&bits, &nearly, sizeof bits);
    const bool in_range = (bits << 1 >> 53) - (DOUBLE_BIAS + LEAST_EXPONENT) < EXPONENTS;
    const bool halfway = bits % (1U << EXTRA_BITS) == 1U << (EXTRA_BITS - 1);
    if (__builtin_expect(in_range ? halfway : bits << 1 != 0, 0))
        return false;
    const float rounded = (float)nearly;
    memcpy(result, &rounded, sizeof *result);
    return true;
}

/* A tiny sum is exact, so only overflows and NaNs are not ordinary. */
static inline bool bh_quick_sum(uint32_t word, uint32_t a, uint32_t b, uint32_t *result)
{
    enum { SUBTRACTS = 27, INFINITE = 0x7F800000 };
    const float sum = bh_float_of(a, 0, 0) + bh_float_of(b, word, SUBTRACTS);
    uint32_t bits;
    memcpy(&bits, &sum, sizeof bits);
    if (__builtin_expect((bits & INFINITE) == INFINITE, 0))
        return false;
    *result = bits;
    return true;
}

/* A double holds the product of two floats exactly. */
static inline bool bh_quick_product(uint32_t a, uint32_t b, uint32_t *result)
{
    return bh_quick_round((double)bh_float_of(a, 0, 0) * bh_float_of(b, 0, 0), result);
}

static inline bool bh_quick_fused(uint32_t word, uint32_t a, uint32_t b, uint32_t c,
                                  uint32_t *result)
{
    enum { NEGATES_PRODUCT = 3, NEGATES_ADDEND = 2 };
    const double product = (double)bh_float_of(a, word, NEGATES_PRODUCT) * bh_float_of(b, 0, 0);
    return bh_quick_round(product + bh_float_of(c, word, NEGATES_ADDEND), result);
}
