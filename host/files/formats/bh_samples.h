/* Turns the numbers that binary files store into the elements of an array. */
#pragma once
#include "host/files/bh_array.h"

/* The values are NumPy's letters. */
typedef enum {
    BH_SAMPLE_UNSIGNED = 'u',
    BH_SAMPLE_SIGNED = 'i',
    BH_SAMPLE_FLOAT = 'f',
    BH_SAMPLE_COMPLEX = 'c',
} bh_sample_kind_t;

typedef struct {
    bh_sample_kind_t kind;
    size_t bytes;
    bool big_endian;
} bh_sample_type_t;

/* Samples in a file's memory, at any alignment. */
typedef struct {
    bh_sample_type_t type;
    const uint8_t *first;
    size_t stride; /* In bytes. */
} bh_samples_t;

/* Elements of an array, evenly spaced. */
typedef struct {
    size_t first, stride, count;
} bh_element_run_t;

/* The element that such samples become. False if they cannot be read. */
bool bh_sample_element(bh_element_t *out, bh_sample_type_t type);

/* Ends a message that starts with the number. */
#define BH_PAST_INT32                                                                              \
    " does not fit int32, in which the machine computes; save the data as floating point"

/* Fails if a finite value would become infinite. */
BH_MUST_CHECK bh_status_t bh_narrow_to_float32(float *out, double value, bh_error_t *err);

/* Fails at the first sample that is too large for the array's element. */
BH_MUST_CHECK bh_status_t bh_samples_store(bh_array_t *array, bh_element_run_t run,
                                           bh_samples_t samples, bh_error_t *err);

/* Stores the grey of each colour. `red` is unsigned and as wide as the array's uint8 or uint16;
 * green lies `channel_bytes` after it, and blue as far again. */
void bh_samples_store_grey(bh_array_t *array, bh_element_run_t run, bh_samples_t red,
                           size_t channel_bytes);

/* ITU-R 601's weights in 16-bit fixed point, where they add up to exactly one. */
static inline uint32_t bh_grey_of(uint32_t red, uint32_t green, uint32_t blue)
{
    return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
}
