#include "bh_fft.h"

#define MAX_RADIX 8
#define ROOT_GROUP 8
#define TWO_PI 6.283185307179586

/* Butterflies: transforms of a few values, which stay in registers. */

BH_INLINE bh_complex_t times_minus_i(bh_complex_t a)
{
    return (bh_complex_t){a.imaginary, -a.real};
}

BH_INLINE void butterfly_2(bh_complex_t *a, bh_complex_t *b)
{
    const bh_complex_t sum = bh_complex_add(*a, *b);
    *b = bh_complex_subtract(*a, *b);
    *a = sum;
}

BH_INLINE void butterfly_4(bh_complex_t *v)
{
    butterfly_2(&v[0], &v[2]);
    butterfly_2(&v[1], &v[3]);
    const bh_complex_t odd = times_minus_i(v[3]), even = v[2];
    v[2] = v[1];
    v[1] = even;
    v[3] = odd;
    butterfly_2(&v[0], &v[2]);
    butterfly_2(&v[1], &v[3]);
}

BH_INLINE void butterfly_8(bh_complex_t *v)
{
    bh_complex_t even[] = {v[0], v[2], v[4], v[6]}, odd[] = {v[1], v[3], v[5], v[7]};
    butterfly_4(even);
    butterfly_4(odd);
    const float root_half = 0.707106781F;
    odd[1] = bh_complex_scale(bh_complex_add(times_minus_i(odd[1]), odd[1]), root_half);
    odd[2] = times_minus_i(odd[2]);
    odd[3] = bh_complex_scale(bh_complex_subtract(times_minus_i(odd[3]), odd[3]), root_half);
    BH_UNROLLED (k, 4) {
        v[k] = bh_complex_add(even[k], odd[k]);
        v[k + 4] = bh_complex_subtract(even[k], odd[k]);
    }
}

/* Values that mirror each other share their cosines and sines, which the compiler works out. */
BH_INLINE void butterfly_odd(bh_complex_t *v, int32_t radix)
{
    bh_complex_t paired[MAX_RADIX] = {v[0]};
    BH_UNROLLED (j, radix / 2) {
        paired[j + 1] = bh_complex_add(v[j + 1], v[radix - 1 - j]);
        paired[radix - 1 - j] = times_minus_i(bh_complex_subtract(v[j + 1], v[radix - 1 - j]));
        v[0] = bh_complex_add(v[0], paired[j + 1]);
    }
    BH_UNROLLED (k, radix / 2) {
        bh_complex_t even = paired[0], odd = {-0.0F, -0.0F};
        BH_UNROLLED (j, radix / 2) {
            const double angle = TWO_PI * (j + 1) * (k + 1) / radix;
            const float cosine = (float)__builtin_cos(angle), sine = (float)__builtin_sin(angle);
            even = bh_complex_add(even, bh_complex_scale(paired[j + 1], cosine));
            odd = bh_complex_add(odd, bh_complex_scale(paired[radix - 1 - j], sine));
        }
        v[k + 1] = bh_complex_add(even, odd);
        v[radix - 1 - k] = bh_complex_subtract(even, odd);
    }
}

BH_INLINE void butterfly(bh_complex_t *v, int32_t radix)
{
    if (radix == 2)
        butterfly_2(&v[0], &v[1]);
    else if (radix == 4)
        butterfly_4(v);
    else if (radix == 8)
        butterfly_8(v);
    else
        butterfly_odd(v, radix);
}

/* Makes transforms of length `radix`, and stores them in the order that the later passes need. */
BH_INLINE void first_pass(const bh_fft_t *plan, bh_complex_t *to, const bh_complex_t *from,
                          int32_t radix)
{
    const uint32_t count = plan->length / radix;
    const uint16_t *starts = plan->starts;
    for (uint32_t i = 0; i < count; i++) {
        bh_complex_t v[MAX_RADIX], *results = to + starts[i];
        BH_UNROLLED (j, radix)
            v[j] = from[i + j * count];
        butterfly(v, radix);
        BH_UNROLLED (j, radix)
            results[j] = v[j];
    }
}

/* Joins each `radix` neighbouring transforms of length `span` into one. */
BH_INLINE void later_pass(const bh_fft_t *plan, bh_complex_t *data, uint32_t span, int32_t radix)
{
    const uint32_t groups = plan->length / (span * radix);
    const bh_complex_t *roots = plan->roots, *end = data + plan->length;
    for (uint32_t k = 0; k < span; k++) {
        bh_complex_t twiddles[MAX_RADIX], v[MAX_RADIX], *group = data + k;
        BH_UNROLLED (j, radix)
            twiddles[j] = roots[j * k * groups];
        do {
            BH_UNROLLED (j, radix)
                v[j] = j ? bh_complex_multiply(group[j * span], twiddles[j]) : group[0];
            butterfly(v, radix);
            BH_UNROLLED (j, radix)
                group[j * span] = v[j];
            group += span * radix;
        } while (group < end);
    }
}

void bh_fft_run(const bh_fft_t *plan, bh_complex_t *to, const bh_complex_t *from)
{
    uint32_t span = plan->radices[0];
    switch (span) {
    case 1: first_pass(plan, to, from, 1); break;
    case 2: first_pass(plan, to, from, 2); break;
    case 4: first_pass(plan, to, from, 4); break;
    default: first_pass(plan, to, from, 8); break;
    }
    for (uint32_t pass = 1; pass < plan->passes; span *= plan->radices[pass++]) {
        switch (plan->radices[pass]) {
        case 3: later_pass(plan, to, span, 3); break;
        case 4: later_pass(plan, to, span, 4); break;
        case 5: later_pass(plan, to, span, 5); break;
        default: later_pass(plan, to, span, 7); break;
        }
    }
}

bool bh_fft_is_smooth(uint32_t length)
{
    length /= length & -length;
    for (uint32_t prime = 3; prime <= 7; prime += 2)
        while (length % prime == 0)
            length /= prime;
    return length == 1;
}

/* The first pass takes as many twos as leave the others in pairs. */
static void choose_radices(bh_fft_t *plan)
{
    static const uint8_t later_radices[] = {7, 5, 3, 4};
    const uint32_t twos = bh_log2(plan->length & -plan->length);
    plan->radices[0] = (uint8_t)(1U << (twos < 2 ? twos : 2 + twos % 2));
    plan->passes = 1;
    uint32_t rest = plan->length / plan->radices[0];
    for (uint32_t i = 0; i < sizeof later_radices; i++)
        for (; rest % later_radices[i] == 0; rest /= later_radices[i])
            plan->radices[plan->passes++] = later_radices[i];
}

/* One root of each group comes from its series, and the others from that by a single product. */
static bh_complex_t *list_roots(bh_complex_t *roots, uint32_t length, uint32_t count)
{
    const bh_circle_t circle = bh_circle(length);
    for (int32_t j = 0; j < ROOT_GROUP; j++)
        roots[j] = bh_root(circle, j);
    bh_complex_t turns[ROOT_GROUP];
    BH_UNROLLED (j, ROOT_GROUP)
        turns[j] = roots[j];
    uint32_t first = ROOT_GROUP;
    for (; first < count; first += ROOT_GROUP) {
        const bh_complex_t root = bh_root(circle, (int32_t)first);
        BH_UNROLLED (j, ROOT_GROUP)
            roots[first + j] = j ? bh_complex_multiply(root, turns[j]) : root;
    }
    return roots + first;
}

/* A start is its butterfly's number with the digits reversed, a digit for each later pass. */
static uint16_t *list_starts(const bh_fft_t *plan)
{
    uint16_t *starts = plan->starts;
    uint32_t count = 1, span = plan->length;
    starts[0] = 0;
    for (uint32_t pass = plan->passes - 1; pass; count *= plan->radices[pass--]) {
        span /= plan->radices[pass];
        BH_EACH(i, count * (plan->radices[pass] - 1), starts[count + i] = starts[i] + span);
    }
    return starts + count;
}

void *bh_fft_plan(bh_fft_t *plan, uint32_t length, void *memory)
{
    plan->length = length;
    choose_radices(plan);
    /* A pass of radix r goes only (r - 1) / r of the way round the circle. */
    const uint32_t unused = plan->passes > 1 ? length / bh_max(plan->radices[1], 4) : length;
    plan->roots = memory;
    plan->starts = (uint16_t *)list_roots(plan->roots, length, length - unused);
    return (void *)(((uintptr_t)list_starts(plan) + 3) & ~(uintptr_t)3);
}
