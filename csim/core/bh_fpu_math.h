/* IEEE 754 arithmetic on binary32: operands are unpacked into numbers, one operation makes an
 * unrounded number of them, and round_number packs that. Private to bh_fpu.c.
 * Twin of rtl/core/bh_fpu_math.sv. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ROUND_NEAREST_EVEN,
    ROUND_TOWARD_ZERO,
    ROUND_DOWN,
    ROUND_UP,
    ROUND_NEAREST_AWAY,
} rounding_t;

enum {
    FLAG_INEXACT = 0x01,
    FLAG_UNDERFLOW = 0x02,
    FLAG_OVERFLOW = 0x04,
    FLAG_DIVIDE_BY_ZERO = 0x08,
    FLAG_INVALID = 0x10,
};

#define SIGN_BIT 0x80000000U
#define QUIET_BIT 0x00400000U
#define INFINITY_BITS 0x7F800000U
#define CANONICAL_NAN 0x7FC00000U

/* Ordered so that a sum or a product is, with few exceptions, of its operands' greater kind. */
typedef enum {
    KIND_FINITE,
    KIND_INFINITE,
    KIND_POLE, /* The infinity that a division by zero makes. */
    KIND_NAN,
    KIND_INVALID, /* A signalling NaN, or the likes of 0 / 0. */
} kind_t;

/* A finite number is significand x 2^exponent. The significand has at most 50 bits; an inexact one
 * is odd, and has at least 26. */
typedef struct {
    kind_t kind;
    bool negative;
    int exponent;
    uint64_t significand;
} number_t;

typedef struct {
    uint32_t flags, result;
} outcome_t;

static inline uint32_t negated_if(bool negate, uint32_t bits)
{
    return negate ? bits ^ SIGN_BIT : bits;
}

static inline bool is_zero(number_t number)
{
    return number.kind == KIND_FINITE && number.significand == 0;
}

static inline kind_t greater_kind(number_t a, number_t b)
{
    return a.kind > b.kind ? a.kind : b.kind;
}

/* Of a significand that is not zero. */
static inline int leading_zeros(uint64_t significand)
{
    return __builtin_clzll(significand) - 14;
}

/* Shifts right, and sets the lowest bit if any bit is lost. */
static inline uint64_t shift_sticky(uint64_t value, unsigned distance)
{
    const unsigned bounded = distance < 63 ? distance : 63;
    return value >> bounded | (value >> bounded << bounded != value);
}

/* The significand of the result is zero, or has its leading one at bit 23. */
static inline number_t unpack(uint32_t bits)
{
    const bool negative = bits >> 31;
    const int field = bits >> 23 & 0xFF;
    const uint64_t fraction = bits & 0x7FFFFF;
    if (field == 0xFF) {
        const kind_t kind = !fraction ? KIND_INFINITE : bits & QUIET_BIT ? KIND_NAN : KIND_INVALID;
        return (number_t){kind, negative, 0, 0};
    }
    if (field == 0) {
        const int shift = fraction ? leading_zeros(fraction << 26) : 0;
        return (number_t){KIND_FINITE, negative, -149 - shift, fraction << shift};
    }
    return (number_t){KIND_FINITE, negative, field - 150, fraction | 0x800000};
}

static inline number_t from_integer(uint32_t value, bool is_signed)
{
    const bool negative = is_signed && value >> 31;
    return (number_t){KIND_FINITE, negative, 0, negative ? -value : value};
}

/* Exact. The leading one lands at bit 47 or 48, and the lowest bit stays clear. */
static inline number_t multiply(number_t a, number_t b)
{
    number_t product = {greater_kind(a, b), a.negative != b.negative, a.exponent + b.exponent - 1,
                        a.significand * b.significand << 1};
    if (product.kind == KIND_INFINITE && (is_zero(a) || is_zero(b)))
        product.kind = KIND_INVALID;
    return product;
}

/* Adds an unpacked number to a product. Aligning loses bits only of a term that is too small to
 * cancel more than two of the other's. */
static inline number_t add(number_t product, number_t addend, rounding_t mode)
{
    uint64_t left = product.significand, right = addend.significand << 25;
    const int left_exponent = product.exponent, right_exponent = addend.exponent - 25;
    const bool opposed = product.negative != addend.negative;
    number_t sum = {.kind = greater_kind(product, addend)};

    if (right == 0 || (left != 0 && left_exponent > right_exponent)) {
        sum.exponent = left_exponent;
        right = shift_sticky(right, left_exponent - right_exponent);
    } else {
        sum.exponent = right_exponent;
        left = shift_sticky(left, right_exponent - left_exponent);
    }
    sum.significand = !opposed ? left + right : left > right ? left - right : right - left;
    sum.negative = left > right ? product.negative : addend.negative;
    if (opposed && sum.significand == 0)
        sum.negative = mode == ROUND_DOWN;

    if (sum.kind == KIND_INFINITE) {
        sum.negative = product.kind == KIND_INFINITE ? product.negative : addend.negative;
        if (opposed && product.kind == addend.kind)
            sum.kind = KIND_INVALID;
    }
    return sum;
}

static inline number_t divide(number_t a, number_t b)
{
    const uint64_t dividend = a.significand << 26;
    number_t quotient = {greater_kind(a, b), a.negative != b.negative, a.exponent - b.exponent - 26,
                         0};
    if (b.kind == KIND_INFINITE && quotient.kind == KIND_INFINITE)
        quotient.kind = a.kind == KIND_INFINITE ? KIND_INVALID : KIND_FINITE;
    else if (quotient.kind == KIND_FINITE && b.significand == 0)
        quotient.kind = is_zero(a) ? KIND_INVALID : KIND_POLE;
    else if (quotient.kind == KIND_FINITE)
        quotient.significand = dividend / b.significand | (dividend % b.significand != 0);
    return quotient;
}

/* Finds the root a bit at a time, of a significand widened so that its exponent is even. */
static inline number_t square_root(number_t a)
{
    const int widening = a.exponent % 2 ? 27 : 28;
    uint64_t rest = a.significand << widening, root = 0;
    for (uint64_t place = 1ULL << 50; place; place >>= 2) {
        const uint64_t trial = root | place;
        const uint64_t fits = -(uint64_t)(rest >= trial); /* A branch would be mispredicted. */
        rest -= trial & fits;
        root = root >> 1 | (place & fits);
    }
    const kind_t kind = a.negative && !is_zero(a) && a.kind != KIND_NAN ? KIND_INVALID : a.kind;
    return (number_t){kind, a.negative, (a.exponent - widening) / 2, root | (rest != 0)};
}

/* Drops the two lowest bits: a half, and whether anything lay below it. */
static inline uint64_t round_quarters(uint64_t quarters, bool negative, rounding_t mode)
{
    switch (mode) {
    case ROUND_NEAREST_EVEN: return (quarters + 1 + (quarters >> 2 & 1)) >> 2;
    case ROUND_TOWARD_ZERO: return quarters >> 2;
    case ROUND_DOWN: return (quarters + (negative ? 3 : 0)) >> 2;
    case ROUND_UP: return (quarters + (negative ? 0 : 3)) >> 2;
    default: return (quarters + 2) >> 2;
    }
}

/* Rounds a finite number that is not zero. */
static inline outcome_t round_finite(number_t number, rounding_t mode)
{
    const int shift = leading_zeros(number.significand);
    uint64_t quarters = shift_sticky(number.significand << shift, 24);
    /* One less than the exponent field, since the leading one adds to it. */
    int field = number.exponent + 175 - shift;
    bool tiny = false;
    if (field < 0) {
        /* Tininess is judged after rounding as if the exponent had no bound. */
        tiny = field != -1 || round_quarters(quarters, number.negative, mode) < 0x1000000;
        quarters = shift_sticky(quarters, -field);
        field = 0;
    }
    uint64_t magnitude = ((uint64_t)field << 23) + round_quarters(quarters, number.negative, mode);
    uint32_t flags = !(quarters & 3) ? 0 : tiny ? FLAG_INEXACT | FLAG_UNDERFLOW : FLAG_INEXACT;
    if (magnitude >= INFINITY_BITS) {
        /* Rounds three quarters of the way from the greatest number to infinity. */
        magnitude = INFINITY_BITS - 1 + round_quarters(3, number.negative, mode);
        flags = FLAG_INEXACT | FLAG_OVERFLOW;
    }
    return (outcome_t){flags, negated_if(number.negative, (uint32_t)magnitude)};
}

static inline outcome_t round_number(number_t number, rounding_t mode)
{
    const uint32_t sign = negated_if(number.negative, 0);
    switch (number.kind) {
    case KIND_FINITE: return is_zero(number) ? (outcome_t){0, sign} : round_finite(number, mode);
    case KIND_INFINITE: return (outcome_t){0, sign | INFINITY_BITS};
    case KIND_POLE: return (outcome_t){FLAG_DIVIDE_BY_ZERO, sign | INFINITY_BITS};
    case KIND_NAN: return (outcome_t){0, CANONICAL_NAN};
    default: return (outcome_t){FLAG_INVALID, CANONICAL_NAN};
    }
}

/* Saturates; a NaN counts as too great. */
static inline outcome_t to_integer(number_t a, bool is_signed, rounding_t mode)
{
    const bool negative = a.negative && a.kind < KIND_NAN;
    const bool too_great = a.kind != KIND_FINITE || a.exponent > 8;
    const uint64_t quarters = shift_sticky(a.significand << 10, 8 - a.exponent);
    const uint64_t magnitude = round_quarters(quarters, negative, mode);
    const uint32_t limit = is_signed ? 0x7FFFFFFFU + negative : negative ? 0 : UINT32_MAX;
    if (too_great || magnitude > limit)
        return (outcome_t){FLAG_INVALID, limit};
    return (outcome_t){quarters & 3 ? FLAG_INEXACT : 0,
                       (uint32_t)(negative ? -magnitude : magnitude)};
}
