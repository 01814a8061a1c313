/* Sorting within one PE. Elements become unsigned keys of the same size and order, and those are
 * sorted digit by digit, so that no branch depends on the data. */
#pragma once
#include <bh_primitive.h>

enum { X, Y };

#if BH_TYPE_IS(uint8) || BH_TYPE_IS(uint16)
typedef bh_input_t sort_key_t;
#elif BH_TYPE_IS(int64)
typedef uint64_t sort_key_t;
#else
typedef uint32_t sort_key_t;
#endif

#define KEY_BITS (8 * sizeof(sort_key_t))
#define SIGN_BIT ((sort_key_t)1 << (KEY_BITS - 1))
#define GREATEST_KEY ((sort_key_t)-1)
#define MAX_DIGIT_BITS 8

/* Negative NaNs would come first. Subtracting their number wraps them round to the end, where NumPy
 * puts every NaN. */
#define NEGATIVE_NANS 0x7FFFFFU

BH_INLINE sort_key_t key_of(bh_input_t value)
{
#if BH_TYPE_IS(float32)
    const uint32_t bits = bh_bits_of(value);
    return (bits ^ (-(bits >> 31) | SIGN_BIT)) - NEGATIVE_NANS;
#elif BH_TYPE_IS(int32) || BH_TYPE_IS(int64)
    return (sort_key_t)value ^ SIGN_BIT;
#else
    return value;
#endif
}

BH_INLINE bh_input_t value_of(sort_key_t key)
{
#if BH_TYPE_IS(float32)
    const uint32_t bits = key + NEGATIVE_NANS;
    return bh_float_of(bits ^ (((bits >> 31) - 1) | SIGN_BIT));
#else
    return (bh_input_t)key_of((bh_input_t)key);
#endif
}

/* Keys, and as much room again for the next stage's result. */
typedef struct {
    sort_key_t *keys, *spare;
    uint32_t count;
} run_t;

BH_INLINE void take_spare(run_t *run)
{
    sort_key_t *old = run->keys;
    run->keys = run->spare;
    run->spare = old;
}

BH_INLINE void sort_by_digit(const run_t run, uint32_t *places, uint32_t shift, uint32_t mask)
{
    bh_clear_words(places, mask + 1);
    BH_EACH(i, run.count, places[run.keys[i] >> shift & mask]++);
    uint32_t total = 0;
    BH_EACH(digit, mask + 1, {
        const uint32_t count = places[digit];
        places[digit] = total;
        total += count;
    });
    BH_EACH(i, run.count, {
        const sort_key_t key = run.keys[i];
        run.spare[places[key >> shift & mask]++] = key;
    });
}

/* Fills the run with the keys of `count` values and, beyond them, the greatest key, and sorts it.
 * `places` has a word for each digit. */
static void sort_into_run(run_t *run, const bh_input_t *values, uint32_t count, uint32_t *places)
{
    sort_key_t *keys = run->keys;
    BH_EACH(i, run->count, keys[i] = GREATEST_KEY);
    BH_EACH(i, count, keys[i] = key_of(values[i]));
    /* A short run would spend its time on the table of a wide digit. */
    const uint32_t digit_bits = run->count < 96 ? MAX_DIGIT_BITS / 2 : MAX_DIGIT_BITS;
    for (uint32_t shift = 0; shift < KEY_BITS; shift += digit_bits) {
        sort_by_digit(*run, places, shift, (1U << digit_bits) - 1);
        take_spare(run);
    }
}

/* `values` may be the run's own memory. */
BH_INLINE void write_values(bh_input_t *values, const run_t run)
{
    BH_EACH(i, run.count, values[i] = value_of(run.keys[i]));
}
