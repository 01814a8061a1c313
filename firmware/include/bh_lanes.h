/* Ways to spend fewer branches. In SIMD mode each costs a vote, about three instructions' time, and
 * PEs that part at one take turns until they meet again. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* For functions that are to be compiled anew for each constant argument. */
#define BH_INLINE static inline __attribute__((always_inline))

/* For loops that PEs repeat unequally often. Deeper calls win the vote, so all the PEs that enter
 * such a function leave it together, however GCC has ordered its code. */
#define BH_TOGETHER static __attribute__((noinline, unused))

/* The most indices in one group of BH_IN_GROUPS. */
#define BH_GROUP 4

/* Covers the indices below `count`: runs the statement for `width` of them from `first`, where
 * `width` is a constant, BH_GROUP while that many are left and then 1. */
#define BH_IN_GROUPS(first, width, count, ...)                                                     \
    do {                                                                                           \
        const int32_t first##_end = (int32_t)(count);                                              \
        int32_t first = 0;                                                                         \
        for (; first < (first##_end & -BH_GROUP); first += BH_GROUP) {                             \
            enum { width = BH_GROUP };                                                             \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        for (; first < first##_end; first++) {                                                     \
            enum { width = 1 };                                                                    \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

/* Covers a block, by going down one strip of `width` columns after another. Unlike going along
 * rows, this keeps together PEs whose blocks differ in width. A block that has columns has rows. */
#define BH_IN_STRIPS(y, rows, x, width, columns, ...)                                              \
    BH_IN_GROUPS(x, width, columns, {                                                              \
        int32_t y = 0;                                                                             \
        do {                                                                                       \
            __VA_ARGS__;                                                                           \
        } while (++y != (int32_t)(rows));                                                          \
    })

/* A loop that leaves no branch behind, if `count` is a small constant. */
#define BH_UNROLLED(index, count)                                                                  \
    _Pragma("GCC unroll 8") for (int32_t index = 0; index < (count); index++)

/* Runs the statement for each index below `count`, in order, with a branch per group. */
#define BH_EACH(index, count, ...)                                                                 \
    BH_IN_GROUPS(                                                                                  \
        index##_first, index##_width, count, BH_UNROLLED (index##_offset, index##_width) {         \
            const int32_t index = index##_first + index##_offset;                                  \
            __VA_ARGS__;                                                                           \
        })

/* The pointer that lies `bytes` further on. */
#define BH_BYTES_ON(pointer, bytes) ((__typeof__(pointer))((uintptr_t)(pointer) + (bytes)))

/* A pointer whose origin GCC cannot see, so that it reaches what lies near it by constant offsets
 * instead of computing each address apart. */
#define BH_ANCHOR(pointer)                                                                         \
    __extension__({                                                                                \
        __typeof__(pointer) bh_anchor = (pointer);                                                 \
        __asm__("" : "+r"(bh_anchor));                                                             \
        bh_anchor;                                                                                 \
    })

BH_INLINE int32_t bh_select(bool condition, int32_t if_true, int32_t if_false)
{
    if (__builtin_constant_p(condition))
        return condition ? if_true : if_false;
    uint32_t factor = condition;
    __asm__("" : "+r"(factor)); /* Or GCC would see through this and branch. */
    return (int32_t)((uint32_t)if_false + factor * ((uint32_t)if_true - (uint32_t)if_false));
}

BH_INLINE int32_t bh_min(int32_t a, int32_t b)
{
    return bh_select(a < b, a, b);
}

BH_INLINE int32_t bh_max(int32_t a, int32_t b)
{
    return bh_select(a > b, a, b);
}

/* Adds two int64, and sets the top bit of *overflow if their sum is none. */
BH_INLINE uint64_t bh_add_long(uint64_t a, uint64_t b, uint32_t *overflow)
{
    const uint64_t sum = a + b;
    *overflow |= (uint32_t)(((a ^ sum) & (b ^ sum)) >> 32);
    return sum;
}

BH_INLINE uint32_t bh_bits_of(float value)
{
    const union {
        float value;
        uint32_t bits;
    } both = {.value = value};
    return both.bits;
}

BH_INLINE float bh_float_of(uint32_t bits)
{
    const union {
        float value;
        uint32_t bits;
    } both = {.bits = bits};
    return both.value;
}

/* The nearest integer, with ties away from zero. */
BH_INLINE int32_t bh_round(float value)
{
    int32_t rounded;
    __asm__("fcvt.w.s %0, %1, rmm" : "=r"(rounded) : "f"(value));
    return rounded;
}

/* Within two units in the last place. A cast would call a routine with many branches. */
BH_INLINE float bh_long_to_float(int64_t value)
{
    const int32_t low = (int32_t)value;
    return ((float)(int32_t)(value >> 32) + (float)(low < 0)) * 0x1p32F + (float)low;
}
