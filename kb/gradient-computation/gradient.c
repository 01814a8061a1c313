/* Gradient-Computation: Sobel's two differences from the window, and the length of the pair. */
#include <bh_window.h>
#include <math.h>

enum { X, Y };
enum { TOO_LARGE = 1 };

#if BH_TYPE_IS(int32)
typedef int64_t slope_t;
#else
typedef bh_pixel_t slope_t;
#endif

#if BH_TYPE_IS(float32)

/* Scales by a power of two, so that the squares neither overflow nor vanish. */
BH_INLINE float length(float a, float b, uint32_t *too_large)
{
    (void)too_large;
    const uint32_t exponent = 0x7F800000;
    const float size = fabsf(a) + fabsf(b) + 0x1p-100F;
    const uint32_t scale = bh_min(bh_bits_of(size) & exponent, bh_bits_of(0x1p100F));
    const float inverse = bh_float_of(2 * bh_bits_of(1.0F) - scale);
    a *= inverse;
    b *= inverse;
    return sqrtf(a * a + b * b) * bh_float_of(scale);
}

#else

BH_INLINE float estimate(int32_t a, int32_t b)
{
    return sqrtf((float)a * (float)a + (float)b * (float)b);
}

/* Moves an estimate that is at most 1 off to the integer r with r^2 - r < a^2 + b^2 <= r^2 + r. */
BH_INLINE uint32_t settle(uint32_t root, slope_t excess)
{
    return root + (excess > (slope_t)root) - ((excess <= -(slope_t)root) & (root != 0));
}

BH_INLINE int32_t length(slope_t a, slope_t b, uint32_t *too_large)
{
    if (BH_TYPE_IS(uint8)) /* Squares this small are exact, and no root is near enough to a tie. */
        return bh_round(estimate(a, b));
    if (BH_TYPE_IS(uint16)) { /* The squares overflow, but their small difference survives. */
        const uint32_t root = bh_round(estimate(a, b));
        return settle(root, (int32_t)((uint32_t)a * a + (uint32_t)b * b - root * root));
    }
    const uint64_t square = (uint64_t)a * a + (uint64_t)b * b;
    const float first = estimate((int32_t)a, (int32_t)b);
    uint32_t root = (uint32_t)first;
    /* One step of Newton's method supplies the bits that float32 lacks. */
    root += bh_round(bh_long_to_float(square - (uint64_t)root * root) / (2 * first + 1));
    root = settle(root, square - (uint64_t)root * root);
    *too_large |= (a != (int32_t)a) | (b != (int32_t)b) | root >> 31;
    return root;
}

#endif

BH_INLINE slope_t difference(bh_pixel_t a, bh_pixel_t b)
{
    return (slope_t)a - b;
}

BH_INLINE bh_pixel_t sobel(const bh_pixel_t *above, const bh_pixel_t *here, const bh_pixel_t *below,
                           uint32_t *too_large)
{
    const slope_t falling = difference(below[1], above[-1]);
    const slope_t rising = difference(above[1], below[-1]);
    return length(falling + rising + 2 * difference(here[1], here[-1]),
                  falling - rising + 2 * difference(below[0], above[0]), too_large);
}

BH_INLINE void sobel_group(bh_pixel_t *restrict to, const bh_pixel_t *here, int32_t stride,
                           int32_t width, uint32_t *too_large)
{
    const bh_pixel_t *above = BH_ANCHOR(here - stride), *below = BH_ANCHOR(here + stride);
    BH_UNROLLED (i, width)
        to[i] = sobel(above + i, here + i, below + i, too_large);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_window_t window = bh_window_load(arguments, &arguments->operands[X], 1, 1);
    const bh_operand_t output = arguments->operands[Y];
    uint32_t too_large = 0;
    BH_IN_STRIPS(y, window.rows, x, width, window.columns,
                 sobel_group((bh_pixel_t *)bh_row(&output, y) + x, bh_window_row(&window, y) + x,
                             window.stride, width, &too_large));
    return too_large * TOO_LARGE;
}
