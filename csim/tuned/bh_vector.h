/* Eight lanes as one value, and the rows of a crew as arrays of such values. The only code that
 * differs between the AVX2 and the portable vector unit is here. */
#pragma once
#include "csim/tuned/bh_crew.h"

#define BH_INLINE static inline __attribute__((always_inline))

typedef uint32_t bh_vector_t __attribute__((vector_size(4 * BH_VECTOR_LANES), may_alias));
typedef int32_t bh_signed_vector_t __attribute__((vector_size(4 * BH_VECTOR_LANES)));

BH_INLINE bh_vector_t bh_splat(uint32_t value)
{
    return (bh_vector_t){0} + value;
}

#ifdef __AVX2__
#include <immintrin.h>

#define BH_VECTOR_UNIT bh_vector_unit_avx2
#define BH_UNROLLS true

/* A bit for each lane of a mask. */
BH_INLINE uint32_t bh_mask_bits(bh_vector_t mask)
{
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

BH_INLINE bh_vector_t bh_choose(bh_vector_t mask, bh_vector_t if_set, bh_vector_t if_clear)
{
    return (bh_vector_t)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)mask);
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
#define BH_UNROLLS false /* Unrolled, emulated vectors take long to compile and gain little. */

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

/* Runs a statement with `v` at each vector that has an active lane. */
#define BH_FOR_EACH_VECTOR(v, crew) BH_FOR_EACH_BIT (v, (crew)->active_vectors)

BH_INLINE const bh_vector_t *bh_active_masks(const bh_crew_t *crew)
{
    return (const bh_vector_t *)crew->active_mask;
}

BH_INLINE bool bh_is_full(const bh_crew_t *crew)
{
    return crew->active_count == BH_GROUP_LANES;
}

/* Sets the active lanes of the row `out` to `value`, an expression in the vector's index `v`.
 * `full` is bh_is_full(crew), which the hot callers know when they are compiled. */
#define BH_SET_ACTIVE(crew, full, out, v, value)                                                   \
    do {                                                                                           \
        if (full) {                                                                                \
            _Pragma("GCC unroll 16") for (size_t v = 0; (v) < BH_GROUP_VECTORS; (v)++)(out)[v] =   \
                (value);                                                                           \
        } else {                                                                                   \
            BH_FOR_EACH_VECTOR (v, crew)                                                           \
                (out)[v] = bh_choose(bh_active_masks(crew)[v], (value), (out)[v]);                 \
        }                                                                                          \
    } while (0)

static inline void bh_write_back(bh_crew_t *crew, uint32_t number)
{
    bh_vector_t *row = (bh_vector_t *)crew->cores->registers[number];
    const bh_vector_t value = bh_splat(crew->values[number]);
    BH_SET_ACTIVE(crew, bh_is_full(crew), row, v, value);
    crew->unwritten &= ~(UINT64_C(1) << number);
}

/* A register to read. */
BH_INLINE const bh_vector_t *bh_source(bh_crew_t *crew, uint32_t number)
{
    if (crew->unwritten >> number & 1)
        bh_write_back(crew, number);
    return (const bh_vector_t *)crew->rows[number];
}

/* A register whose active lanes will all be written. Ask for the sources first. */
BH_INLINE bh_vector_t *bh_destination(bh_crew_t *crew, uint32_t number)
{
    if (number == 0)
        return (bh_vector_t *)crew->discarded;
    bh_crew_forget(crew, number);
    return (bh_vector_t *)crew->cores->registers[number];
}
