#include "host/files/bh_pixels.h"

#include <math.h>

double bh_brightness(const bh_array_t *array, size_t index)
{
    const float *parts = array->data;
    return array->type.element == BH_ELEMENT_COMPLEX64
               ? hypot((double)parts[2 * index], (double)parts[2 * index + 1])
               : bh_array_value(array, index);
}

bh_value_range_t bh_value_range(const bh_array_t *array)
{
    bh_value_range_t range = {INFINITY, -INFINITY};
    const size_t count = bh_array_type_elements(&array->type);
    for (size_t i = 0; i < count; i++) {
        const double value = bh_brightness(array, i);
        if (isfinite(value) && value < range.least)
            range.least = value;
        if (isfinite(value) && value > range.greatest)
            range.greatest = value;
    }
    return range.least <= range.greatest ? range : (bh_value_range_t){0, 0};
}

static bh_status_t create_like(bh_array_t *out, const bh_array_t *array, bh_element_t element,
                               bh_error_t *err)
{
    bh_array_type_t type = array->type;
    type.element = element;
    return bh_array_create(out, &type, err);
}

bh_status_t bh_pixels_exact(bh_array_t *out, const bh_array_t *array, bh_error_t *err)
{
    const bh_value_range_t range = bh_value_range(array);
    const bool deep = range.greatest > UINT8_MAX;
    BH_TRY(create_like(out, array, deep ? BH_ELEMENT_UINT16 : BH_ELEMENT_UINT8, err));
    const size_t count = bh_array_type_elements(&array->type);
    for (size_t i = 0; i < count; i++) {
        const double value = bh_array_value(array, i);
        if (!(value >= 0 && value <= UINT16_MAX && value == (uint16_t)value)) {
            bh_array_free(out);
            return BH_FAIL(err, BH_ERR_INPUT,
                           "its pixels are whole numbers from 0 to 65535, which cannot hold the %s "
                           "at %s (the values run from %.7g to %.7g); add --scale to stretch "
                           "them over 0 to 255, or keep them exact in a .npy or .tif",
                           bh_array_format(array, i).text, bh_array_position(array, i).text,
                           range.least, range.greatest);
        }
        if (deep)
            ((uint16_t *)out->data)[i] = (uint16_t)value;
        else
            ((uint8_t *)out->data)[i] = (uint8_t)value;
    }
    return BH_OK;
}

bh_status_t bh_pixels_scaled(bh_array_t *out, const bh_array_t *array, bh_error_t *err)
{
    const bh_value_range_t range = bh_value_range(array);
    const double span = range.greatest > range.least ? range.greatest - range.least : 1;
    BH_TRY(create_like(out, array, BH_ELEMENT_UINT8, err));
    uint8_t *pixels = out->data;
    const size_t count = bh_array_type_elements(&array->type);
    for (size_t i = 0; i < count; i++) {
        const double level = (bh_brightness(array, i) - range.least) * UINT8_MAX / span + 0.5;
        pixels[i] = level >= UINT8_MAX ? UINT8_MAX : level > 0 ? (uint8_t)level : 0;
    }
    return BH_OK;
}
