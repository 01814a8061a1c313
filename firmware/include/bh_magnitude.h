/* How large floats are: finding the largest, and scaling so that squares stay in range.
 *
 * A *magnitude* is a float's bits without the sign. Magnitudes compare as whole numbers, with the
 * infinities and NaNs above all others, so one maximum finds both the scale and any bad value. */
#pragma once
#include "bh_associative.h"

#define BH_FRACTION_BITS 23
#define BH_EXPONENT_BIAS 127

BH_INLINE uint32_t bh_magnitude(float value)
{
    return bh_bits_of(value) & ~BH_SIGN_BIT;
}

BH_INLINE bool bh_is_finite(uint32_t magnitude)
{
    return magnitude < bh_bits_of(__builtin_inff());
}

/* The largest of `so_far` and the magnitudes of `count` floats. */
BH_TOGETHER uint32_t bh_largest_magnitude(uint32_t so_far, const float *values, uint32_t count)
{
    uint32_t doubled = so_far << 1; /* One shift drops the sign. */
    BH_EACH(i, count, {
        const uint32_t next = ((const uint32_t *)values)[i] << 1;
        doubled = next > doubled ? next : doubled;
    });
    return doubled >> 1;
}

/* The largest of the partition's magnitudes. A reduction. */
BH_INLINE uint32_t bh_global_magnitude(uint32_t mine)
{
    return BH_MEET(BH_OPERATION_MAXIMUM, mine);
}

/* A power of two and its inverse. Multiplying by either is exact, short of underflow. */
typedef struct {
    float in, out;
} bh_scale_t;

/* The scale that takes a finite magnitude to between 2^exponent and twice that, or as near as a
 * float allows. `exponent` is from 1 to 126. */
BH_INLINE bh_scale_t bh_scale_to(int32_t exponent, uint32_t magnitude)
{
    const int32_t wanted = exponent + BH_EXPONENT_BIAS - (int32_t)(magnitude >> BH_FRACTION_BITS);
    const int32_t shift = wanted < BH_EXPONENT_BIAS ? wanted : BH_EXPONENT_BIAS - 1;
    return (bh_scale_t){bh_float_of((uint32_t)(BH_EXPONENT_BIAS + shift) << BH_FRACTION_BITS),
                        bh_float_of((uint32_t)(BH_EXPONENT_BIAS - shift) << BH_FRACTION_BITS)};
}
