/* The operations on binary32 values that never round: comparing, choosing and classifying.
 * Private to bh_fpu.c. Twin of rtl/core/bh_fpu_order.sv. */
#pragma once
#include "csim/core/bh_fpu_math.h"

static inline bool is_nan(uint32_t bits)
{
    return (bits & ~SIGN_BIT) > INFINITY_BITS;
}

static inline bool is_signalling(uint32_t bits)
{
    return is_nan(bits) && !(bits & QUIET_BIT);
}

/* As unsigned integers, keys are in the order of their values, with -0 before +0. */
static inline uint32_t key(uint32_t bits)
{
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

/* Whether a < b, a == b or either holds. Only a test of equality alone allows quiet NaNs. */
static inline outcome_t compare(uint32_t a, uint32_t b, bool if_less, bool if_equal)
{
    if (is_nan(a) || is_nan(b))
        return (outcome_t){if_less || is_signalling(a) || is_signalling(b) ? FLAG_INVALID : 0, 0};
    const bool equal = a == b || ((a | b) & ~SIGN_BIT) == 0;
    return (outcome_t){0, equal ? if_equal : if_less && key(a) < key(b)};
}

/* The minimum or the maximum. A NaN loses to any number. */
static inline outcome_t choose(uint32_t a, uint32_t b, bool maximum)
{
    const uint32_t flags = is_signalling(a) || is_signalling(b) ? FLAG_INVALID : 0;
    if (is_nan(a))
        return (outcome_t){flags, is_nan(b) ? CANONICAL_NAN : b};
    return (outcome_t){flags, is_nan(b) || (key(a) < key(b)) != maximum ? a : b};
}

/* One of ten bits: eight from -infinity up to +infinity, then signalling and quiet NaNs. */
static inline outcome_t classify(uint32_t a)
{
    if (is_nan(a))
        return (outcome_t){0, is_signalling(a) ? 0x100 : 0x200};
    const uint32_t magnitude = a & ~SIGN_BIT;
    /* Zero, subnormal, normal or infinite. */
    const int size = (magnitude != 0) + (magnitude >= 0x800000) + (magnitude == INFINITY_BITS);
    return (outcome_t){0, a & SIGN_BIT ? 0x8U >> size : 0x10U << size};
}
