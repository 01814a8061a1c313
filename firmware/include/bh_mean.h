/* A pyramid's cell, from its four children. Integers round to nearest, and nothing overflows. */
#pragma once
#include "bh_window.h"

BH_INLINE bh_pixel_t bh_mean_of_four(bh_pixel_t a, bh_pixel_t b, bh_pixel_t c, bh_pixel_t d)
{
#if BH_TYPE_IS(float32)
    return 0.25F * a + 0.25F * b + 0.25F * c + 0.25F * d;
#elif BH_TYPE_IS(int32)
    return (int32_t)(((int64_t)a + b + c + d + 2) >> 2);
#else
    return (a + b + c + d + 2) >> 2;
#endif
}
