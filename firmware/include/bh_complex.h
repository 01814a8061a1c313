/* Complex arithmetic and roots of unity, all without a branch. */
#pragma once
#include "bh_primitive.h"

BH_INLINE bh_complex_t bh_complex_add(bh_complex_t a, bh_complex_t b)
{
    return (bh_complex_t){a.real + b.real, a.imaginary + b.imaginary};
}

BH_INLINE bh_complex_t bh_complex_subtract(bh_complex_t a, bh_complex_t b)
{
    return (bh_complex_t){a.real - b.real, a.imaginary - b.imaginary};
}

BH_INLINE bh_complex_t bh_complex_multiply(bh_complex_t a, bh_complex_t b)
{
    return (bh_complex_t){a.real * b.real - a.imaginary * b.imaginary,
                          a.real * b.imaginary + a.imaginary * b.real};
}

BH_INLINE bh_complex_t bh_complex_scale(bh_complex_t a, float factor)
{
    return (bh_complex_t){a.real * factor, a.imaginary * factor};
}

BH_INLINE bh_complex_t bh_conjugate(bh_complex_t a)
{
    return (bh_complex_t){a.real, -a.imaginary};
}

/* The unit circle, cut into equal steps. */
typedef struct {
    uint32_t steps;
    float step_in_quarters;
} bh_circle_t;

BH_INLINE bh_circle_t bh_circle(uint32_t steps)
{
    return (bh_circle_t){steps, 4.0F / (float)steps};
}

/* exp(-2 pi i step / steps), for a step within some thousands of turns of zero. Whole quarter turns
 * come off in integers, exactly, so that short Taylor series are enough for the rest. */
BH_INLINE bh_complex_t bh_root(bh_circle_t circle, int32_t step)
{
    static const float cosines[] = {1, 0, -1, 0, 1};
    const uint32_t quarters = (uint32_t)bh_round((float)step * circle.step_in_quarters);
    const int32_t rest = (int32_t)(quarters * circle.steps - 4 * (uint32_t)step);
    const float x = (float)rest * (circle.step_in_quarters * 0.392699082F), xx = x * x; /* pi/8 */
    const bh_complex_t small_turn = {
        1 + xx * (-1.0F / 2 + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320)))),
        x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880)))),
    };
    const float *quarter_turns = &cosines[quarters % 4];
    return bh_complex_multiply(small_turn, (bh_complex_t){quarter_turns[0], quarter_turns[1]});
}
