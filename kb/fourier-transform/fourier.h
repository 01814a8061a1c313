/* What both Fourier kernels share: their arguments, and Bluestein's method for awkward lengths.
 *
 * With chirp(j) = exp(-pi i j^2 / n), the transform of x is chirp times the convolution of
 * chirp x with the conjugate chirp. That convolution may be padded to any length from 2n - 1 on,
 * so transforms of a convenient length compute it. A forward transform between two conjugations
 * serves as the inverse one. */
#pragma once
#include <bh_fft.h>

enum { X, Y };
enum { LENGTH, SMOOTH_LENGTHS, SMOOTH, PADDED_LENGTH };

BH_INLINE bh_complex_t as_complex(bh_input_t value)
{
#if BH_TYPE_IS(complex64)
    return value;
#else
    return (bh_complex_t){(float)value, 0};
#endif
}

/* `circle` has 2n steps. The square may overflow, but what is left after whole turns does not. */
BH_INLINE bh_complex_t chirp(bh_circle_t circle, uint32_t j)
{
    const uint32_t turns = bh_round((float)j * (float)j * (circle.step_in_quarters / 4));
    return bh_root(circle, (int32_t)(j * j - turns * circle.steps));
}

/* Element j of the convolution's filter, which wraps round and carries the inverse's scale. */
BH_INLINE bh_complex_t filter_tap(bh_circle_t circle, uint32_t padded, uint32_t j)
{
    const uint32_t distance = bh_min(j, padded - j);
    const float scale = bh_float_of(
        bh_select(2 * distance < circle.steps, (int32_t)bh_bits_of(1.0F / (float)padded), 0));
    return bh_complex_scale(bh_conjugate(chirp(circle, distance)), scale);
}

/* Multiplies two spectra, and conjugates for the transform back. */
BH_INLINE void apply_filter(bh_complex_t *to, const bh_complex_t *spectrum,
                            const bh_complex_t *filter, uint32_t count)
{
    BH_EACH(k, count, to[k] = bh_conjugate(bh_complex_multiply(spectrum[k], filter[k])));
}
