/* Sums as partial results of a reduction. A sum of integers is an int64. A sum of floats is a pair:
 * the running sum, and the rounding errors that it has lost, so that its accuracy does not depend
 * on how many terms there are. All bits clear is zero in both. */
#pragma once
#include <math.h>

#include "bh_reduction.h"

BH_INLINE uint64_t bh_real_sum_add(uint64_t pair, float term)
{
    const float before = bh_float_of((uint32_t)pair), after = before + term;
    const float taken = after - before;
    const float lost = (before - (after - taken)) + (term - taken); /* Knuth's TwoSum. */
    return bh_bits_of(after) | (uint64_t)bh_bits_of(bh_float_of(pair >> 32) + lost) << 32;
}

BH_INLINE float bh_real_sum_value(uint64_t pair)
{
    /* Once the sum is infinite its errors are NaN, and must not hide it. */
    const float lost = bh_float_of(pair >> 32);
    return bh_float_of((uint32_t)pair) + bh_float_of(bh_select(lost == lost, pair >> 32, 0));
}

static inline uint64_t bh_real_sum_combine(uint64_t a, uint64_t b)
{
    return bh_real_sum_add(a, bh_real_sum_value(b));
}

/* A sum of integers that has once left int64 stays this, and storing it fails with status 1. */
#define BH_OVERFLOWED ((uint64_t)INT64_MIN)

/* The sum that was `before` and is now `after`, given what bh_add_long reported between the two. */
BH_INLINE uint64_t bh_integer_sum_check(uint64_t before, uint64_t after, uint32_t overflow)
{
    const uint64_t lost = -(uint64_t)(overflow >> 31 | (before == BH_OVERFLOWED));
    return (after & ~lost) | (BH_OVERFLOWED & lost);
}

static inline uint64_t bh_integer_sum_combine(uint64_t a, uint64_t b)
{
    uint32_t overflow = (uint32_t)(b == BH_OVERFLOWED) << 31;
    const uint64_t sum = bh_add_long(a, b, &overflow);
    return bh_integer_sum_check(a, sum, overflow);
}

static inline int bh_real_sum_store(void *scalar, uint64_t sum, const bh_arguments_t *arguments)
{
    (void)arguments;
    *(float *)scalar = bh_real_sum_value(sum);
    return 0;
}

static inline int bh_integer_sum_store(void *scalar, uint64_t sum, const bh_arguments_t *arguments)
{
    (void)arguments;
    *(uint64_t *)scalar = sum;
    return sum == BH_OVERFLOWED;
}

BH_INLINE uint64_t bh_sum_group(uint64_t sum, const bh_input_t *terms, int32_t width)
{
    /* C's promotion is wide enough for a group of small integers. */
#if BH_TYPE_IS(int32)
    int64_t group = terms[0];
#else
    __typeof__(+terms[0]) group = terms[0];
#endif
    BH_UNROLLED (i, width - 1)
        group += terms[i + 1];
    return BH_TYPE_IS(float32) ? bh_real_sum_add(sum, (float)group) : sum + (int64_t)group;
}

BH_TOGETHER uint64_t bh_sum_fold(uint64_t sum, const bh_arguments_t *arguments, uint32_t row,
                                 uint32_t count)
{
    const bh_input_t *terms = bh_row(&arguments->operands[0], row);
    if (BH_TYPE_IS(int64)) /* No array of a narrower type is long enough to overflow. */
        BH_EACH(i, count, sum = bh_integer_sum_combine(sum, (int64_t)terms[i]));
    else
        BH_IN_GROUPS(first, width, count, sum = bh_sum_group(sum, terms + first, width));
    return sum;
}

static inline uint64_t bh_small_sum_combine(uint64_t a, uint64_t b)
{
    return a + b;
}

/* The reduction that adds up the first operand. */
BH_INLINE bh_reduction_t bh_summation(void)
{
    if (BH_TYPE_IS(float32))
        return (bh_reduction_t){0, bh_sum_fold, bh_real_sum_combine, bh_real_sum_store};
    if (BH_TYPE_IS(int64))
        return (bh_reduction_t){0, bh_sum_fold, bh_integer_sum_combine, bh_integer_sum_store};
    return (bh_reduction_t){0, bh_sum_fold, bh_small_sum_combine, bh_integer_sum_store};
}
