/* Associative computing: find PEs by what they hold, and combine their values on the level buses.
 *
 * Every PE of the partition makes the same calls in the same order, and all get the same answer.
 * Inside a region (bh_streams.h) the same holds for each arm apart. PEs that have ended take no
 * part. A PE *responds* by passing true. Like a barrier, a call waits for every store under way. */
#pragma once
#include <stddef.h>

#include "bh_kernel.h"
#include "bh_lanes.h"

/* One reduction. `operation` is a constant bh_operation_t. */
#define BH_MEET(operation, value)                                                                  \
    __extension__({                                                                                \
        register uint32_t bh_operand __asm__("a0") = (value);                                      \
        __asm__ volatile(".insn i CUSTOM_0, %1, x0, x0, %2"                                        \
                         : "+r"(bh_operand)                                                        \
                         : "i"(BH_FUNCT3_MEET), "i"(operation)                                     \
                         : "memory");                                                              \
        bh_operand;                                                                                \
    })

BH_INLINE uint32_t bh_global_or(uint32_t value)
{
    return BH_MEET(BH_OPERATION_OR, value);
}

BH_INLINE uint32_t bh_global_and(uint32_t value)
{
    return BH_MEET(BH_OPERATION_AND, value);
}

/* Modulo 2^32. */
BH_INLINE uint32_t bh_global_sum(uint32_t value)
{
    return BH_MEET(BH_OPERATION_SUM, value);
}

/* The value of the PE with that rank; 0 if there is none. */
BH_INLINE uint32_t bh_value_from(unsigned rank, uint32_t value)
{
    return bh_global_or((uint32_t)bh_select(bh_rank() == rank, (int32_t)value, 0));
}

BH_INLINE bool bh_any(bool responds)
{
    return bh_global_or(responds);
}

BH_INLINE unsigned bh_count(bool responds)
{
    return bh_global_sum(responds);
}

/* The responder of lowest rank, or BH_NO_RANK. */
BH_INLINE unsigned bh_pick(bool responds)
{
    return BH_MEET(BH_OPERATION_PICK, responds);
}

/* Steps through the responders in order of rank:
 *
 *     for (bh_search_t search = bh_search(age > 40); bh_next_responder(&search);)
 *         total += bh_value_from(search.rank, salary); */
typedef struct {
    bool pending;  /* This PE has responded, and its turn is still to come. */
    unsigned rank; /* The responder in hand. */
} bh_search_t;

BH_INLINE bh_search_t bh_search(bool responds)
{
    return (bh_search_t){responds, BH_NO_RANK};
}

BH_INLINE bool bh_next_responder(bh_search_t *search)
{
    search->rank = bh_pick(search->pending);
    search->pending &= search->rank != bh_rank();
    return search->rank != BH_NO_RANK;
}

/* The least or greatest value among the responders, for floats and for integers of up to 32 bits.
 * Unless `holder` is NULL, a second reduction sets it to the lowest rank that has this value.
 * Without responders that is BH_NO_RANK, and the value is the far end of the type: infinity for the
 * minimum of floats. A NaN does not respond, and -0 is less than +0. */
#define bh_minimum(responds, value, holder) BH_EXTREME_OF(value)(false, responds, value, holder)
#define bh_maximum(responds, value, holder) BH_EXTREME_OF(value)(true, responds, value, holder)

/* Other types, such as double and int64_t, do not compile. */
/* clang-format off */
#define BH_EXTREME_OF(value)                                                                       \
    _Generic(+(value), float: bh_extreme_float, int: bh_extreme_signed, long: bh_extreme_signed,   \
             unsigned: bh_extreme_unsigned, unsigned long: bh_extreme_unsigned)
/* clang-format on */

BH_INLINE uint32_t bh_extreme_unsigned(bool greatest, bool responds, uint32_t key, unsigned *holder)
{
    const uint32_t offer = (uint32_t)bh_select(responds, (int32_t)key, greatest ? 0 : -1);
    const uint32_t best =
        greatest ? BH_MEET(BH_OPERATION_MAXIMUM, offer) : BH_MEET(BH_OPERATION_MINIMUM, offer);
    if (holder)
        *holder = bh_pick(responds & (key == best));
    return best;
}

/* The buses compare without sign, so the other types become keys that have the same order. */
#define BH_SIGN_BIT 0x80000000U

BH_INLINE int32_t bh_extreme_signed(bool greatest, bool responds, int32_t value, unsigned *holder)
{
    const uint32_t key = (uint32_t)value ^ BH_SIGN_BIT;
    return (int32_t)(bh_extreme_unsigned(greatest, responds, key, holder) ^ BH_SIGN_BIT);
}

/* Its own inverse. */
BH_INLINE int32_t bh_flip_if_negative(int32_t bits)
{
    return bits ^ (int32_t)((uint32_t)(bits >> 31) >> 1);
}

BH_INLINE float bh_extreme_float(bool greatest, bool responds, float value, unsigned *holder)
{
    const int32_t key = bh_flip_if_negative((int32_t)bh_bits_of(value));
    const int32_t best =
        bh_extreme_signed(greatest, responds & !__builtin_isnan(value), key, holder);
    const float found = bh_float_of((uint32_t)bh_flip_if_negative(best));
    /* The far ends of the keys are NaNs. */
    return !__builtin_isnan(found) ? found : greatest ? -__builtin_inff() : __builtin_inff();
}
