/* The greatest or least element as a reduction. As in NumPy, a NaN wins over every number. */
#pragma once
#include <math.h>

#include "bh_reduction.h"

/* A partial result is an element's bits, sign-extended. */
BH_INLINE uint64_t bh_partial_of(bh_input_t element)
{
    return BH_TYPE_IS(float32) ? (int32_t)bh_bits_of(element) : (int64_t)element;
}

BH_INLINE bh_input_t bh_element_in(uint64_t partial)
{
#if BH_TYPE_IS(float32)
    return bh_float_of((uint32_t)partial);
#else
    return (bh_input_t)partial;
#endif
}

BH_INLINE bh_input_t bh_extreme_of(bool greatest, bh_input_t a, bh_input_t b)
{
#if BH_TYPE_IS(float32)
    /* The instructions ignore a NaN, and all bits set is one. */
    float chosen;
    if (greatest)
        __asm__("fmax.s %0, %1, %2" : "=f"(chosen) : "f"(a), "f"(b));
    else
        __asm__("fmin.s %0, %1, %2" : "=f"(chosen) : "f"(a), "f"(b));
    return bh_float_of(bh_bits_of(chosen) | (((a == a) & (b == b)) - 1));
#elif BH_TYPE_IS(int64)
    const int32_t a_high = a >> 32, b_high = b >> 32;
    const bool above = (a_high > b_high) | ((a_high == b_high) & ((uint32_t)a > (uint32_t)b));
    return (uint64_t)bh_select(above == greatest, a_high, b_high) << 32 |
           (uint32_t)bh_select(above == greatest, a, b);
#else
    return (bh_input_t)(greatest ? bh_max(a, b) : bh_min(a, b));
#endif
}

BH_INLINE uint64_t bh_extreme_fold(bool greatest, uint64_t partial, const bh_input_t *elements,
                                   uint32_t count)
{
    bh_input_t extreme = bh_element_in(partial);
    BH_EACH(i, count, extreme = bh_extreme_of(greatest, extreme, elements[i]));
    return bh_partial_of(extreme);
}

/* The element that loses to every other. */
BH_INLINE uint64_t bh_extreme_identity(bool greatest)
{
    if (BH_TYPE_IS(float32))
        return bh_bits_of(greatest ? -INFINITY : INFINITY);
    if (BH_TYPE_IS(int64))
        return greatest ? INT64_MIN : INT64_MAX;
    if (BH_TYPE_IS(int32))
        return greatest ? INT32_MIN : INT32_MAX;
    return greatest ? 0 : UINT64_MAX;
}

static inline int bh_extreme_store(void *scalar, uint64_t partial, const bh_arguments_t *arguments)
{
    (void)arguments;
    *(bh_input_t *)scalar = bh_element_in(partial);
    return 0;
}
