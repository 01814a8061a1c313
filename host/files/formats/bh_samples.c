#include "host/files/formats/bh_samples.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are copied to and from RISC-V");

bool bh_sample_element(bh_element_t *out, bh_sample_type_t type)
{
    const size_t bytes = type.bytes;
    switch (type.kind) {
    case BH_SAMPLE_UNSIGNED:
        *out = bytes == 1 ? BH_ELEMENT_UINT8 : bytes == 2 ? BH_ELEMENT_UINT16 : BH_ELEMENT_INT32;
        return bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
    case BH_SAMPLE_SIGNED:
        *out = BH_ELEMENT_INT32;
        return bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
    case BH_SAMPLE_FLOAT: *out = BH_ELEMENT_FLOAT32; return bytes == 2 || bytes == 4 || bytes == 8;
    case BH_SAMPLE_COMPLEX: *out = BH_ELEMENT_COMPLEX64; return bytes == 8 || bytes == 16;
    }
    return false;
}

static inline uint64_t load_bits(const uint8_t *from, size_t bytes, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes; i++)
        bits = bits << 8 | from[big_endian ? i : bytes - 1 - i];
    return bits;
}

static double half_to_double(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double magnitude = fraction ? NAN : INFINITY;
    if (exponent == 0)
        magnitude = ldexp(fraction, -24);
    else if (exponent < 31)
        magnitude = ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

bh_status_t bh_narrow_to_float32(float *out, double value, bh_error_t *err)
{
    if (isinf((float)value) && !isinf(value))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%g is too large for float32, in which the machine computes; scale the "
                       "data down",
                       value);
    *out = (float)value;
    return BH_OK;
}

static bh_status_t store_float(float *to, const uint8_t *from, size_t bytes, bool big_endian,
                               bh_error_t *err)
{
    const union {
        uint64_t bits;
        float narrow;
        double wide;
    } sample = {load_bits(from, bytes, big_endian)};
    if (bytes == 8)
        return bh_narrow_to_float32(to, sample.wide, err);
    *to = bytes == 4 ? sample.narrow : (float)half_to_double(sample.bits);
    return BH_OK;
}

static bh_status_t store_int32(int32_t *to, const uint8_t *from, bh_sample_type_t type,
                               bh_error_t *err)
{
    const uint64_t bits = load_bits(from, type.bytes, type.big_endian);
    const bool negative =
        type.kind == BH_SAMPLE_SIGNED && from[type.big_endian ? 0 : type.bytes - 1] >> 7;
    const uint64_t all_ones = type.bytes < 8 ? (UINT64_C(1) << 8 * type.bytes) - 1 : UINT64_MAX;
    const uint64_t magnitude = negative ? -bits & all_ones : bits;
    if (magnitude > (uint64_t)INT32_MAX + negative)
        return BH_FAIL(err, BH_ERR_INPUT, "%s%" PRIu64 BH_PAST_INT32, negative ? "-" : "",
                       magnitude);
    *to = (int32_t)(negative ? -(int64_t)magnitude : (int64_t)magnitude);
    return BH_OK;
}

static inline bh_status_t store_one(bh_array_t *array, size_t index, const uint8_t *from,
                                    bh_sample_type_t type, bh_error_t *err)
{
    float *floats = array->data;
    const size_t part = type.bytes / 2;
    switch (array->type.element) {
    case BH_ELEMENT_UINT8: ((uint8_t *)array->data)[index] = *from; return BH_OK;
    case BH_ELEMENT_UINT16:
        ((uint16_t *)array->data)[index] = (uint16_t)load_bits(from, 2, type.big_endian);
        return BH_OK;
    case BH_ELEMENT_FLOAT32:
        return store_float(&floats[index], from, type.bytes, type.big_endian, err);
    case BH_ELEMENT_COMPLEX64:
        BH_TRY(store_float(&floats[2 * index], from, part, type.big_endian, err));
        return store_float(&floats[2 * index + 1], from + part, part, type.big_endian, err);
    default: return store_int32((int32_t *)array->data + index, from, type, err);
    }
}

static bool can_copy(const bh_array_t *array, bh_element_run_t run, bh_samples_t samples)
{
    const bh_sample_type_t type = samples.type;
    return run.stride == 1 && samples.stride == type.bytes &&
           type.bytes == bh_element_bytes(array->type.element) &&
           (type.bytes == 1 || !type.big_endian) &&
           (type.kind != BH_SAMPLE_UNSIGNED || type.bytes <= 2);
}

bh_status_t bh_samples_store(bh_array_t *array, bh_element_run_t run, bh_samples_t samples,
                             bh_error_t *err)
{
    if (can_copy(array, run, samples)) {
        memcpy((uint8_t *)array->data + run.first * samples.stride, samples.first,
               run.count * samples.stride);
        return BH_OK;
    }
    for (size_t i = 0; i < run.count; i++) {
        const size_t index = run.first + i * run.stride;
        if (store_one(array, index, samples.first + i * samples.stride, samples.type, err)) {
            bh_error_prefix(err, "at %s, ", bh_array_position(array, index).text);
            return BH_ERR_INPUT;
        }
    }
    return BH_OK;
}

void bh_samples_store_grey(bh_array_t *array, bh_element_run_t run, bh_samples_t red,
                           size_t channel_bytes)
{
    const bool big_endian = red.type.big_endian;
    for (size_t i = 0; i < run.count; i++) {
        const uint8_t *r = red.first + i * red.stride, *g = r + channel_bytes,
                      *b = g + channel_bytes;
        const size_t index = run.first + i * run.stride;
        if (red.type.bytes == 1)
            ((uint8_t *)array->data)[index] = (uint8_t)bh_grey_of(*r, *g, *b);
        else
            ((uint16_t *)array->data)[index] =
                (uint16_t)bh_grey_of(load_bits(r, 2, big_endian), load_bits(g, 2, big_endian),
                                     load_bits(b, 2, big_endian));
    }
}
