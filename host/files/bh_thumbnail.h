/* A small likeness of an array of any size, for a report. */
#pragma once
#include "host/files/bh_input_file.h"
#include "host/files/bh_pixels.h"

enum { BH_THUMBNAIL_SIDE = 256 };

/* Each cell is the mean of a rectangle of elements; complex ones count by their magnitude. A vector
 * is one row, and the last two axes of three are taken as one. */
typedef struct {
    uint32_t rows, columns; /* At most BH_THUMBNAIL_SIDE each. */
    double *means;          /* The caller frees it with free. */
} bh_thumbnail_t;

/* `array` has at least one axis and one element. */
BH_MUST_CHECK bh_status_t bh_thumbnail_make(bh_thumbnail_t *out, const bh_array_t *array,
                                            bh_error_t *err);

/* A PNG file, from black for the least cell to white for the greatest. `logarithmic` is for
 * magnitudes, and lets more of a spectrum be seen than its peak. */
BH_MUST_CHECK bh_status_t bh_thumbnail_png(bh_content_t *out, const bh_thumbnail_t *thumbnail,
                                           bool logarithmic, bh_error_t *err);
