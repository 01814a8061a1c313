/* Makes pixels of an array whose elements are wider than a picture's.
 * The caller frees *out. */
#pragma once
#include "host/files/bh_array.h"

/* The same values, as uint8 if they all fit and else as uint16. Fails, naming the first value that
 * neither can hold. `array` is not complex. */
BH_MUST_CHECK bh_status_t bh_pixels_exact(bh_array_t *out, const bh_array_t *array,
                                          bh_error_t *err);

/* uint8, from 0 for the least finite value to 255 for the greatest. Complex values count by their
 * magnitude; NaN is 0. */
BH_MUST_CHECK bh_status_t bh_pixels_scaled(bh_array_t *out, const bh_array_t *array,
                                           bh_error_t *err);

/* The element at a row-major index; of a complex one, the magnitude. */
double bh_brightness(const bh_array_t *array, size_t index);

typedef struct {
    double least, greatest;
} bh_value_range_t;

/* Of the finite values or magnitudes; 0 to 0 if there are none. */
bh_value_range_t bh_value_range(const bh_array_t *array);
