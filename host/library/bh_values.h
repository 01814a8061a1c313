/* Between the caller's arrays and the host's. */
#pragma once
#include "host/files/bh_array.h"

/* Copies the values, and narrows them as those of a .npy file. The caller frees *out. */
BH_MUST_CHECK bh_status_t bh_array_of_values(bh_array_t *out, const bh_values_t *values,
                                             bh_error_t *err);

/* The data is borrowed from `array`. */
bh_values_t bh_values_of_array(const bh_array_t *array);
