/* The F extension in AVX2. The host's round-to-nearest gives RISC-V's result whenever operands and
 * result are ordinary, and then the only flag that can rise is "inexact". Each operation marks the
 * other lanes as rare, and those go to the exact scalar FPU. */
#include "csim/core/bh_fpu.h"
#include "csim/tuned/bh_quick_float.h"
#include "csim/tuned/bh_vector.h"

typedef __m256 floats_t;

enum { NEAREST = 0, TOWARD_ZERO = 1, DYNAMIC = 7, INEXACT = 1 };
static const uint32_t sign = 0x80000000U, infinity = 0x7F800000U;

/* clang-format off */
#define OPERATIONS(X)                                                                              \
    X(ADD) X(SUB) X(MUL) X(DIV) X(SQRT) X(MADD) X(MSUB) X(NMSUB) X(NMADD)                          \
    X(SIGN) X(SIGN_NOT) X(SIGN_XOR) X(MIN) X(MAX) X(LESS_EQUAL) X(LESS) X(EQUAL) X(MOVE)           \
    X(FROM_INT) X(FROM_UNSIGNED) X(TO_INT) X(TRUNCATE) X(TRUNCATE_UNSIGNED) X(FLOOR) X(CEILING)    \
    X(ROUND_AWAY)
/* clang-format on */
#define X(name) name,
typedef enum { OTHER, OPERATIONS(X) } operation_t;
#undef X

typedef struct {
    bh_vector_t result;
    bh_vector_t rare, inexact; /* Masks. */
    bh_vector_t excused;       /* Rare by the quick test, but a zero that is known to be right. */
} outcome_t;

BH_INLINE bh_vector_t differ(floats_t a, floats_t b)
{
    return (bh_vector_t)(a != b);
}

BH_INLINE bh_vector_t is_zero(floats_t a)
{
    return (bh_vector_t)(a == 0);
}

BH_INLINE bh_vector_t at_least(floats_t a, uint32_t magnitude)
{
    return (bh_vector_t)((bh_signed_vector_t)((bh_vector_t)a & ~sign) >= (int32_t)magnitude);
}

/* Not finite, or below 2^-100, where the rounding error of a product may itself underflow. */
BH_INLINE bh_vector_t is_extreme(floats_t a)
{
    const uint32_t least = (127 - 100) << 23;
    /* One comparison: drop the sign, and shift the ordinary range to the bottom of the integers. */
    return (bh_vector_t)((bh_signed_vector_t)(((bh_vector_t)a << 1) + (sign - 2 * least)) >
                         (int32_t)(sign + 2 * (infinity - least) - 1));
}

BH_INLINE outcome_t add(floats_t a, floats_t b)
{
    const floats_t sum = a + b;
    return (outcome_t){
        (bh_vector_t)sum, at_least(sum, infinity), differ(sum - a, b) | differ(sum - b, a), {0}};
}

BH_INLINE outcome_t multiply(floats_t a, floats_t b)
{
    const floats_t product = a * b;
    const bh_vector_t plain_zero = is_zero(product) & (is_zero(a) | is_zero(b));
    return (outcome_t){(bh_vector_t)product, is_extreme(product),
                       ~is_zero(_mm256_fmsub_ps(a, b, product)), plain_zero};
}

/* Also the square root, which is its operand divided by itself. */
BH_INLINE outcome_t quotient(floats_t result, floats_t a, floats_t b)
{
    const bh_vector_t plain_zero = is_zero(result) & is_zero(a) & ~at_least(b, infinity);
    return (outcome_t){(bh_vector_t)result, is_extreme(result) | is_extreme(a),
                       ~is_zero(_mm256_fmsub_ps(result, b, a)), plain_zero};
}

/* A double holds the product exactly, which leaves a sum to test as in add(). */
BH_INLINE __m256 fused_half_is_inexact(__m128 a, __m128 b, __m128 c, __m128 result)
{
    const __m256d product = _mm256_cvtps_pd(a) * _mm256_cvtps_pd(b), addend = _mm256_cvtps_pd(c);
    const __m256d sum = _mm256_cvtps_pd(result);
    return (__m256)((sum - product != addend) | (sum - addend != product));
}

BH_INLINE outcome_t fuse(floats_t a, floats_t b, floats_t c)
{
    const floats_t result = _mm256_fmadd_ps(a, b, c);
    const bh_vector_t plain_zero = is_zero(result) & (is_zero(a) | is_zero(b) | ~is_extreme(c));
#define HALF(i)                                                                                    \
    fused_half_is_inexact(_mm256_extractf128_ps(a, i), _mm256_extractf128_ps(b, i),                \
                          _mm256_extractf128_ps(c, i), _mm256_extractf128_ps(result, i))
    const __m256d interleaved = (__m256d)_mm256_shuffle_ps(HALF(0), HALF(1), 0x88);
#undef HALF
    return (outcome_t){(bh_vector_t)result, is_extreme(result),
                       (bh_vector_t)_mm256_permute4x64_pd(interleaved, 0xD8), plain_zero};
}

BH_INLINE outcome_t exact(bh_vector_t result)
{
    return (outcome_t){.result = result};
}

BH_INLINE outcome_t ordered(bh_vector_t result, floats_t a, floats_t b)
{
    return (outcome_t){.result = result, .rare = (bh_vector_t)_mm256_cmp_ps(a, b, _CMP_UNORD_Q)};
}

BH_INLINE outcome_t from_integer(bh_vector_t integer, bh_vector_t rare)
{
    const floats_t result = _mm256_cvtepi32_ps((__m256i)integer);
    return (outcome_t){(bh_vector_t)result,
                       rare,
                       (bh_vector_t)((bh_vector_t)_mm256_cvttps_epi32(result) != integer),
                       {0}};
}

BH_INLINE outcome_t to_integer(__m256i result, floats_t a, bh_vector_t rare)
{
    return (outcome_t){(bh_vector_t)result,
                       rare | at_least(a, (127 + 31) << 23),
                       differ(_mm256_cvtepi32_ps(result), a),
                       {0}};
}

/* To nearest with ties away from zero. Twice the fraction is exact, and truncates to -1, 0 or 1. */
BH_INLINE __m256i round_away(floats_t a)
{
    const floats_t whole = _mm256_round_ps(a, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
    return _mm256_add_epi32(_mm256_cvttps_epi32(whole), _mm256_cvttps_epi32((a - whole) * 2));
}

BH_INLINE outcome_t compute(operation_t operation, bh_vector_t x, bh_vector_t y, bh_vector_t z)
{
    const floats_t a = (floats_t)x, b = (floats_t)y, c = (floats_t)z;
    const bh_vector_t none = {0}, negative = (bh_vector_t)((bh_signed_vector_t)x < 0);
    /* Of two equal numbers only zeros can differ, and -0 counts as the lesser. */
    const bh_vector_t equal = ~differ(a, b);
    switch (operation) {
    case ADD: return add(a, b);
    case SUB: return add(a, -b);
    case MUL: return multiply(a, b);
    case DIV: return quotient(a / b, a, b);
    case SQRT: return quotient(_mm256_sqrt_ps(a), a, _mm256_sqrt_ps(a));
    case MADD: return fuse(a, b, c);
    case MSUB: return fuse(a, b, -c);
    case NMSUB: return fuse(-a, b, c);
    case NMADD: return fuse(-a, b, -c);
    case SIGN: return exact((x & ~sign) | (y & sign));
    case SIGN_NOT: return exact((x & ~sign) | (~y & sign));
    case SIGN_XOR: return exact(x ^ (y & sign));
    case MIN: return ordered(bh_choose(equal, x | y, (bh_vector_t)_mm256_min_ps(a, b)), a, b);
    case MAX: return ordered(bh_choose(equal, x & y, (bh_vector_t)_mm256_max_ps(a, b)), a, b);
    case LESS_EQUAL: return ordered((bh_vector_t)(a <= b) & 1, a, b);
    case LESS: return ordered((bh_vector_t)(a < b) & 1, a, b);
    case EQUAL: return ordered(equal & 1, a, b);
    case FROM_INT: return from_integer(x, none);
    case FROM_UNSIGNED: return from_integer(x, negative);
    case TO_INT: return to_integer(_mm256_cvtps_epi32(a), a, none);
    case TRUNCATE: return to_integer(_mm256_cvttps_epi32(a), a, none);
    case TRUNCATE_UNSIGNED: return to_integer(_mm256_cvttps_epi32(a), a, negative);
    case FLOOR: return to_integer(_mm256_cvttps_epi32(_mm256_floor_ps(a)), a, none);
    case CEILING: return to_integer(_mm256_cvttps_epi32(_mm256_ceil_ps(a)), a, none);
    case ROUND_AWAY: return to_integer(round_away(a), a, none);
    default: return exact(x);
    }
}

typedef struct {
    const bh_vector_t *a, *b, *c;
    bh_vector_t *out;
} rows_t;

static __attribute__((noinline)) bh_vector_t mend_rare_lanes(bh_core_group_t *cores, uint32_t word,
                                                             const rows_t *rows, size_t v,
                                                             uint32_t rare, bh_vector_t result)
{
    BH_FOR_EACH_BIT (i, rare) {
        const size_t lane = v * BH_VECTOR_LANES + i;
        const uint32_t a = rows->a[v][i];
        const bh_fpu_result_t fpu = bh_fpu_execute(word, cores->fcsr[lane] >> BH_FRM_SHIFT, a,
                                                   rows->b[v][i], rows->c[v][i], a);
        result[i] = fpu.result;
        cores->fcsr[lane] |= fpu.flags;
    }
    return result;
}

BH_INLINE outcome_t compute_vector(bh_crew_t *crew, const bh_instruction_t *instruction,
                                   operation_t operation, rows_t rows, size_t v, bh_vector_t active)
{
    outcome_t outcome = compute(operation, rows.a[v], rows.b[v], rows.c[v]);
    if (__builtin_expect(bh_mask_bits(outcome.rare & active), 0)) {
        const uint32_t rare = bh_mask_bits(outcome.rare & active & ~outcome.excused);
        if (rare)
            outcome.result = mend_rare_lanes(crew->cores, instruction->word,
                                             &(rows_t){rows.a, rows.b, rows.c, rows.out}, v, rare,
                                             outcome.result);
    }
    return outcome;
}

/* Looks for rare lanes in all its vectors at once. Inactive lanes can raise a false alarm. */
BH_INLINE void apply_to_quarter(bh_crew_t *crew, const bh_instruction_t *instruction,
                                operation_t operation, rows_t rows, size_t first)
{
    bh_vector_t results[BH_QUARTER_VECTORS], rare = {0};
    BH_FOR_EACH_IN_QUARTER (v, first) {
        const outcome_t outcome = compute(operation, rows.a[v], rows.b[v], rows.c[v]);
        results[v - first] = outcome.result;
        rare |= outcome.rare;
    }
    if (__builtin_expect(bh_mask_bits(rare), 0))
        for (size_t v = first; v < first + BH_QUARTER_VECTORS; v++)
            rows.out[v] =
                compute_vector(crew, instruction, operation, rows, v, bh_active_masks(crew)[v])
                    .result;
    else
        BH_FOR_EACH_IN_QUARTER (v, first)
            rows.out[v] = results[v - first];
}

/* "Inexact" is sticky: once every lane has it, nobody needs to test for it. */
BH_INLINE void apply(bh_crew_t *crew, const bh_instruction_t *instruction, operation_t operation)
{
    const bool fused = operation >= MADD && operation <= NMADD;
    const bool copies =
        operation == MOVE || (operation == SIGN && instruction->rs1 == instruction->rs2);
    if (copies && bh_move(crew, instruction->rd, instruction->rs1))
        return;
    rows_t rows = {.a = bh_source(crew, instruction->rs1), .b = bh_source(crew, instruction->rs2)};
    rows.c = fused ? bh_source(crew, instruction->rs3) : rows.a;
    rows.out = bh_destination(crew, instruction->rd);
    if (crew->all_inexact) {
        const uint32_t quarters = crew->active_quarters;
        for (size_t first = 0; first < BH_GROUP_VECTORS; first += BH_QUARTER_VECTORS)
            if (quarters >> first / BH_QUARTER_VECTORS & 1)
                apply_to_quarter(crew, instruction, operation, rows, first);
        return;
    }
    bh_vector_t *fcsr = (bh_vector_t *)crew->cores->fcsr;
    bool all_inexact = true;
    for (size_t v = 0; v < BH_GROUP_VECTORS; v++) {
        const bh_vector_t active = bh_active_masks(crew)[v];
        if (!bh_mask_bits(active))
            continue;
        const outcome_t outcome = compute_vector(crew, instruction, operation, rows, v, active);
        rows.out[v] = outcome.result;
        if (bh_mask_bits((~fcsr[v] & active) << 31)) {
            fcsr[v] |= outcome.inexact & ~outcome.rare & active & INEXACT;
            all_inexact = false;
        }
    }
    crew->all_inexact = all_inexact;
}

static void read_fcsr(bh_crew_t *crew)
{
    const bh_vector_t *fcsr = (const bh_vector_t *)crew->cores->fcsr;
    bh_vector_t set = {0}, clear = {0};
    BH_FOR_EACH_VECTOR (v, crew) {
        set |= fcsr[v] & bh_active_masks(crew)[v];
        clear |= ~fcsr[v] & bh_active_masks(crew)[v];
    }
    crew->all_round_to_nearest = !bh_mask_bits((bh_vector_t)(set >> BH_FRM_SHIFT != NEAREST));
    crew->all_inexact = !bh_mask_bits(clear << 31);
    crew->float_known = true;
}

/* OTHER for what is illegal, rare, or rounds in another way. */
static operation_t operation_of(uint32_t word, bool all_round_to_nearest)
{
    enum { OP_FP = 0x53 };
    static const operation_t signs[8] = {SIGN, SIGN_NOT, SIGN_XOR}, extremes[8] = {MIN, MAX};
    static const operation_t orders[8] = {LESS_EQUAL, LESS, EQUAL};
    static const operation_t roundings[8] = {[2] = FLOOR, CEILING, ROUND_AWAY};
    const uint32_t funct3 = word >> 12 & 7, rs2 = word >> 20 & 31, funct7 = word >> 25;
    const bool nearest = funct3 == NEAREST || (funct3 == DYNAMIC && all_round_to_nearest);

    if ((word & 0x7F) != OP_FP)
        return nearest && funct7 % 4 == 0 ? MADD + (word >> 2 & 3) : OTHER;
    switch (funct7) {
    case 0x00:
    case 0x04:
    case 0x08:
    case 0x0C: return nearest ? ADD + funct7 / 4 : OTHER;
    case 0x2C: return nearest && rs2 == 0 ? SQRT : OTHER;
    case 0x10: return signs[funct3];
    case 0x14: return extremes[funct3];
    case 0x50: return orders[funct3];
    case 0x60:
        if (funct3 == TOWARD_ZERO && rs2 < 2)
            return TRUNCATE + rs2;
        return rs2 != 0 ? OTHER : nearest ? TO_INT : roundings[funct3];
    case 0x68: return nearest && rs2 < 2 ? FROM_INT + rs2 : OTHER;
    case 0x70:
    case 0x78: return funct3 == 0 && rs2 == 0 ? MOVE : OTHER;
    default: return OTHER;
    }
}

bool bh_vector_float(bh_crew_t *crew, const bh_instruction_t *instruction)
{
    if (!crew->float_known) {
        if (!bh_host_floats_are_standard())
            return false;
        read_fcsr(crew);
    }
    switch (operation_of(instruction->word, crew->all_round_to_nearest)) {
#define X(name)                                                                                    \
    case name: apply(crew, instruction, name); return true;
        OPERATIONS(X)
#undef X
    default: return false;
    }
}
