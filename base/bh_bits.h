/* Bit tricks that the geometry and the twin share. */
#pragma once
#include <stdint.h>

#define BH_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Runs a statement with `bit` at each set bit of `mask`, lowest first. */
#define BH_FOR_EACH_BIT(bit, mask)                                                                 \
    for (uint64_t bit##_left = (mask), bit = 0;                                                    \
         bit##_left && ((bit) = (uint64_t)__builtin_ctzll(bit##_left), 1);                         \
         bit##_left &= bit##_left - 1)

/* The bits of `value` that `mask` selects, moved together. */
static inline uint32_t bh_pack_bits(uint32_t value, uint32_t mask)
{
    uint32_t packed = 0;
    unsigned position = 0;
    BH_FOR_EACH_BIT (bit, mask)
        packed |= (value >> bit & 1) << position++;
    return packed;
}

/* The low bits of `value`, moved apart to the places that `mask` selects. */
static inline uint32_t bh_spread_bits(uint32_t value, uint32_t mask)
{
    if ((mask & (mask + 1)) == 0)
        return value & mask;
    uint32_t spread = 0;
    BH_FOR_EACH_BIT (bit, mask) {
        spread |= (value & 1) << bit;
        value >>= 1;
    }
    return spread;
}

/* Scrambles 64 bits one to one; the constants are SplitMix64's. */
static inline uint64_t bh_mix_bits(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}
