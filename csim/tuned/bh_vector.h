/* Eight lanes as one value, and the rows of a crew as arrays of such values. The only code that
 * differs between the AVX2 and the portable vector unit is here. */
#pragma once
#include "csim/core/bh_scalar.h"
#include "csim/tuned/bh_crew.h"

#define BH_INLINE static inline __attribute__((always_inline))

typedef uint32_t bh_vector_t __attribute__((vector_size(4 * BH_VECTOR_LANES), may_alias));
typedef int32_t bh_signed_vector_t __attribute__((vector_size(4 * BH_VECTOR_LANES)));

/* For the expressions of bh_alu.h. */
#define SIGNED(x) ((bh_signed_vector_t)(x))
#define UNSIGNED(x) ((bh_vector_t)(x))
#define HIGH(a, b) bh_multiply_high(a, b)

BH_INLINE bh_vector_t bh_splat(uint32_t value)
{
    return (bh_vector_t){0} + value;
}

#ifdef __AVX2__
#include <immintrin.h>

#define BH_VECTOR_UNIT bh_vector_unit_avx2
#define BH_UNROLL _Pragma("GCC unroll 4")

/* A bit for each lane of a mask. */
BH_INLINE uint32_t bh_mask_bits(bh_vector_t mask)
{
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

BH_INLINE bh_vector_t bh_choose(bh_vector_t mask, bh_vector_t if_set, bh_vector_t if_clear)
{
    return (bh_vector_t)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)mask);
}

BH_INLINE bh_vector_t bh_gather(const uint32_t *words, bh_vector_t indices)
{
    return (bh_vector_t)_mm256_i32gather_epi32((const int *)words, (__m256i)indices, 4);
}

BH_INLINE bh_vector_t bh_multiply_high(bh_vector_t a, bh_vector_t b)
{
    const __m256i even = _mm256_mul_epu32((__m256i)a, (__m256i)b);
    const __m256i odd =
        _mm256_mul_epu32(_mm256_srli_epi64((__m256i)a, 32), _mm256_srli_epi64((__m256i)b, 32));
    return (bh_vector_t)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
}

/* Executes an F instruction, or declines with nothing changed. */
bool bh_vector_float(bh_crew_t *crew, const bh_instruction_t *instruction);

#else
#define BH_VECTOR_UNIT bh_vector_unit_portable
#define BH_UNROLL /* Unrolled, emulated vectors take long to compile and gain little. */

BH_INLINE uint32_t bh_mask_bits(bh_vector_t mask)
{
    uint32_t bits = 0;
    for (unsigned lane = 0; lane < BH_VECTOR_LANES; lane++)
        bits |= mask[lane] >> 31 << lane;
    return bits;
}

BH_INLINE bh_vector_t bh_choose(bh_vector_t mask, bh_vector_t if_set, bh_vector_t if_clear)
{
    return (if_set & mask) | (if_clear & ~mask);
}

BH_INLINE bh_vector_t bh_gather(const uint32_t *words, bh_vector_t indices)
{
    for (unsigned lane = 0; lane < BH_VECTOR_LANES; lane++)
        indices[lane] = words[indices[lane]];
    return indices;
}

BH_INLINE bh_vector_t bh_multiply_high(bh_vector_t a, bh_vector_t b)
{
    for (unsigned lane = 0; lane < BH_VECTOR_LANES; lane++)
        a[lane] = (uint32_t)((uint64_t)a[lane] * b[lane] >> 32);
    return a;
}

/* Without a fused multiply-add there is no cheap test for exactness, so the FPU does it all. */
BH_INLINE bool bh_vector_float(bh_crew_t *crew, const bh_instruction_t *instruction)
{
    (void)crew;
    (void)instruction;
    return false;
}
#endif

enum { BH_QUARTER_VECTORS = BH_GROUP_VECTORS / 4 };

/* Runs a statement with `first` at the first vector of each quarter, and with `v` at each vector of
 * such a quarter. */
#define BH_FOR_EACH_QUARTER(first)                                                                 \
    BH_UNROLL for (size_t first = 0; (first) < BH_GROUP_VECTORS; (first) += BH_QUARTER_VECTORS)
#define BH_FOR_EACH_IN_QUARTER(v, first)                                                           \
    BH_UNROLL for (size_t v = (first); (v) < (first) + BH_QUARTER_VECTORS; (v)++)

/* Runs a statement with `v` at each vector of each quarter that has an active lane. Skipping less
 * than a quarter would cost more in mispredicted branches than it saves. */
#define BH_FOR_EACH_VECTOR(v, crew)                                                                \
    for (uint32_t v##_quarters = (crew)->active_quarters, v##_once = 1; v##_once; v##_once = 0)    \
        BH_FOR_EACH_QUARTER (v##_first)                                                            \
            for (bool v##_active = v##_quarters >> v##_first / BH_QUARTER_VECTORS & 1; v##_active; \
                 v##_active = false)                                                               \
                BH_FOR_EACH_IN_QUARTER (v, v##_first)

BH_INLINE const bh_vector_t *bh_active_masks(const bh_crew_t *crew)
{
    return (const bh_vector_t *)crew->active_mask;
}

BH_INLINE bool bh_is_full(const bh_crew_t *crew)
{
    return crew->active_count == BH_GROUP_LANES;
}

/* Sets the active lanes of the row `out` to `value`, an expression in the vector's index `v`, and
 * keeps the others. */
#define BH_SET_ACTIVE(crew, out, v, value)                                                         \
    do {                                                                                           \
        if (bh_is_full(crew))                                                                      \
            BH_FOR_EACH_VECTOR (v, crew)                                                           \
                (out)[v] = (value);                                                                \
        else                                                                                       \
            BH_FOR_EACH_VECTOR (v, crew)                                                           \
                (out)[v] = bh_choose(bh_active_masks(crew)[v], (value), (out)[v]);                 \
    } while (0)

/* A row for a register's new value, which may be the row of a source. Ask for the sources first. */
BH_INLINE bh_vector_t *bh_destination(bh_crew_t *crew, uint32_t number)
{
    uint32_t spare = crew->spare_of[number];
    if (__builtin_expect(crew->spare_users[spare] == 1, 1)) {
        crew->shared &= ~(UINT64_C(1) << number);
    } else if (number != 0) {
        bh_crew_forget(crew, number);
        spare = (uint32_t)__builtin_ctzll(crew->free_spares);
        crew->free_spares &= crew->free_spares - 1;
        crew->spare_of[number] = (uint8_t)spare;
        crew->spare_users[spare] = 1;
        crew->rows[number] = crew->spares[spare];
        crew->stale |= UINT64_C(1) << number;
    }
    return (bh_vector_t *)crew->spares[spare];
}

static inline void bh_give_row(bh_crew_t *crew, uint32_t number)
{
    const bh_vector_t value = bh_splat(crew->values[number]);
    bh_vector_t *out = bh_destination(crew, number);
    BH_FOR_EACH_VECTOR (v, crew)
        out[v] = value;
    crew->shared |= UINT64_C(1) << number;
}

/* A register to read, if it is not shared. */
BH_INLINE const bh_vector_t *bh_row(const bh_crew_t *crew, uint32_t number)
{
    return (const bh_vector_t *)crew->rows[number];
}

/* Any register to read. */
BH_INLINE const bh_vector_t *bh_source(bh_crew_t *crew, uint32_t number)
{
    if (__builtin_expect(crew->rowless >> number & 1, 0))
        bh_give_row(crew, number);
    return bh_row(crew, number);
}

/* Copies a register by sharing its row. Declines if that is the cores' own, which a flush would
 * overwrite. */
BH_INLINE bool bh_move(bh_crew_t *crew, uint32_t to, uint32_t from)
{
    if (bh_crew_is_shared(crew, from)) {
        bh_crew_write_shared(crew, to, crew->values[from]);
        return true;
    }
    if (!(crew->stale >> from & 1) || to == from || to == 0)
        return false;
    const uint8_t spare = crew->spare_of[from];
    bh_crew_forget(crew, to);
    crew->spare_of[to] = spare;
    crew->spare_users[spare] += spare != 0;
    crew->rows[to] = crew->rows[from];
    crew->borrowed |= (uint64_t)(spare == 0) << to;
    crew->stale |= UINT64_C(1) << to;
    return true;
}
