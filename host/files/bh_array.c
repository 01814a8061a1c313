#include "host/files/bh_array.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    size_t bytes;
} ELEMENTS[BH_ELEMENT_TYPES] = {
    [BH_ELEMENT_UINT8] = {"uint8", 1},     [BH_ELEMENT_UINT16] = {"uint16", 2},
    [BH_ELEMENT_INT32] = {"int32", 4},     [BH_ELEMENT_INT64] = {"int64", 8},
    [BH_ELEMENT_FLOAT32] = {"float32", 4}, [BH_ELEMENT_COMPLEX64] = {"complex64", 8},
};

size_t bh_element_bytes(bh_element_t element)
{
    return ELEMENTS[element].bytes;
}

const char *bh_element_name(bh_element_t element)
{
    return ELEMENTS[element].name;
}

bool bh_element_named(bh_element_t *out, const char *name)
{
    for (bh_element_t element = 0; element < BH_ELEMENT_TYPES; element++)
        if (strcmp(name, ELEMENTS[element].name) == 0) {
            *out = element;
            return true;
        }
    return false;
}

static bh_phrase_t describe_extent(size_t dimensions, const uint64_t *extent)
{
    bh_phrase_t phrase = {"scalar"};
    size_t used = 0;
    for (size_t axis = 0; axis < dimensions && axis < BH_MAX_DIMENSIONS; axis++)
        used += snprintf(phrase.text + used, sizeof phrase.text - used, "%s%" PRIu64,
                         axis ? "x" : "", extent[axis]);
    return phrase;
}

bh_status_t bh_array_type_make(bh_array_type_t *out, bh_element_t element, size_t dimensions,
                               const uint64_t *extent, bh_error_t *err)
{
    if (dimensions > BH_MAX_DIMENSIONS)
        return BH_FAIL(err, BH_ERR_INPUT, "an array has at most %d dimensions, not %zu",
                       BH_MAX_DIMENSIONS, dimensions);
    bh_array_type_t type = {.element = element, .dimensions = (uint32_t)dimensions};
    double elements = 1; /* Cannot overflow, and is exact up to the limit. */
    for (size_t axis = 0; axis < dimensions; axis++) {
        elements *= (double)extent[axis];
        type.extent[axis] = (uint32_t)extent[axis];
    }
    if (elements == 0)
        return BH_FAIL(err, BH_ERR_INPUT, "an array of size %s is empty",
                       describe_extent(dimensions, extent).text);
    if (elements > BH_MAX_ELEMENTS)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "an array of size %s is past the limit of %u elements; use a part of it",
                       describe_extent(dimensions, extent).text, BH_MAX_ELEMENTS);
    *out = type;
    return BH_OK;
}

size_t bh_array_type_elements(const bh_array_type_t *type)
{
    size_t elements = 1;
    for (uint32_t axis = 0; axis < type->dimensions; axis++)
        elements *= type->extent[axis];
    return elements;
}

size_t bh_array_type_bytes(const bh_array_type_t *type)
{
    return bh_array_type_elements(type) * bh_element_bytes(type->element);
}

bh_phrase_t bh_array_type_describe(const bh_array_type_t *type)
{
    const uint64_t extent[] = {type->extent[0], type->extent[1], type->extent[2]};
    bh_phrase_t phrase = describe_extent(type->dimensions, extent);
    const size_t used = strlen(phrase.text);
    snprintf(phrase.text + used, sizeof phrase.text - used, " %s", bh_element_name(type->element));
    return phrase;
}

bh_status_t bh_array_create(bh_array_t *out, const bh_array_type_t *type, bh_error_t *err)
{
    const uint64_t extent[] = {type->extent[0], type->extent[1], type->extent[2]};
    bh_array_t array = {0};
    BH_TRY(bh_array_type_make(&array.type, type->element, type->dimensions, extent, err));
    array.data = calloc(bh_array_type_elements(type), bh_element_bytes(type->element));
    if (!array.data)
        return BH_OUT_OF_MEMORY(err);
    *out = array;
    return BH_OK;
}

void bh_array_free(bh_array_t *array)
{
    free(array->data);
    *array = (bh_array_t){0};
}

double bh_array_value(const bh_array_t *array, size_t index)
{
    switch (array->type.element) {
    case BH_ELEMENT_UINT8: return ((const uint8_t *)array->data)[index];
    case BH_ELEMENT_UINT16: return ((const uint16_t *)array->data)[index];
    case BH_ELEMENT_INT32: return ((const int32_t *)array->data)[index];
    case BH_ELEMENT_INT64: return (double)((const int64_t *)array->data)[index];
    case BH_ELEMENT_FLOAT32: return ((const float *)array->data)[index];
    case BH_ELEMENT_COMPLEX64: return ((const float *)array->data)[2 * index];
    }
    return 0;
}

static bh_phrase_t format_float(float value)
{
    bh_phrase_t phrase = {"nan"};
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG && !isnan(value); digits++) {
        snprintf(phrase.text, sizeof phrase.text, "%.*g", digits, value);
        if (strtof(phrase.text, NULL) == value)
            break;
    }
    return phrase;
}

bh_phrase_t bh_array_format(const bh_array_t *array, size_t index)
{
    const float *floats = array->data;
    bh_phrase_t phrase;
    if (array->type.element == BH_ELEMENT_FLOAT32)
        return format_float(floats[index]);
    if (array->type.element == BH_ELEMENT_COMPLEX64) {
        const bh_phrase_t imaginary = format_float(floats[2 * index + 1]);
        snprintf(phrase.text, sizeof phrase.text, "%.20s%s%.20sj",
                 format_float(floats[2 * index]).text, imaginary.text[0] == '-' ? "" : "+",
                 imaginary.text);
        return phrase;
    }
    snprintf(phrase.text, sizeof phrase.text, "%" PRId64,
             array->type.element == BH_ELEMENT_INT64 ? ((const int64_t *)array->data)[index]
                                                     : (int64_t)bh_array_value(array, index));
    return phrase;
}

bh_phrase_t bh_array_position(const bh_array_t *array, size_t index)
{
    bh_phrase_t phrase = {"["};
    size_t used = 1, stride = bh_array_type_elements(&array->type);
    for (uint32_t axis = 0; axis < array->type.dimensions; axis++) {
        stride /= array->type.extent[axis];
        used += snprintf(phrase.text + used, sizeof phrase.text - used, "%s%zu", axis ? ", " : "",
                         index / stride % array->type.extent[axis]);
    }
    phrase.text[used] = ']';
    return phrase;
}
