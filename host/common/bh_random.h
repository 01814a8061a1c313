/* Seeded random numbers, the same on every host. The state is any 64 bits. */
#pragma once
#include <math.h>

#include "base/bh_bits.h"

/* Uniform on the open interval from 0 to 1. */
static inline double bh_random_uniform(uint64_t *state)
{
    *state += 0x9E3779B97F4A7C15U;
    return ((double)(bh_mix_bits(*state) >> 12) + 0.5) * 0x1p-52;
}

/* A whole number below `bound`. */
static inline uint32_t bh_random_below(uint64_t *state, uint32_t bound)
{
    *state += 0x9E3779B97F4A7C15U;
    return (uint32_t)((bh_mix_bits(*state) >> 32) * bound >> 32);
}

/* Standard normal, by the Box-Muller method. */
static inline double bh_random_normal(uint64_t *state)
{
    const double radius = sqrt(-2 * log(bh_random_uniform(state)));
    return radius * cos(2 * M_PI * bh_random_uniform(state));
}
