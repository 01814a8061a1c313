/* A dense, row-major array of 0 to 3 dimensions in host memory: what files hold, and what
 * primitives take and give. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/bh_status.h"
#include "bh_spec.h"

#define BH_MAX_DIMENSIONS 3
#define BH_MAX_ELEMENTS (1U << 28) /* A picture of 16,384 x 16,384. */
#define BH_ELEMENT_TYPES (BH_ELEMENT_COMPLEX64 + 1)

/* All that there is to an array but its values. */
typedef struct {
    bh_element_t element;
    uint32_t dimensions;                /* 0 for a scalar, 1 for a vector, 2 for a matrix. */
    uint32_t extent[BH_MAX_DIMENSIONS]; /* Outermost first, so rows before columns. Unused: 0. */
} bh_array_type_t;

typedef struct {
    bh_array_type_t type;
    void *data; /* Owned. NULL in an empty list, which only a run can make. */
    /* Of a vector that was a table's only row or column, and so may be meant as a matrix: that
     * table's rows. Otherwise 0. */
    uint32_t table_rows;
} bh_array_t;

/* A short text, returned by value so that it can stand among printf's arguments. */
typedef struct {
    char text[64];
} bh_phrase_t;

size_t bh_element_bytes(bh_element_t element);

/* As NumPy spells it: "uint8". */
const char *bh_element_name(bh_element_t element);

/* False if no type has that name. */
bool bh_element_named(bh_element_t *out, const char *name);

static inline bool bh_element_is_pixel(bh_element_t element)
{
    return element == BH_ELEMENT_UINT8 || element == BH_ELEMENT_UINT16;
}

static inline bool bh_element_is_integer(bh_element_t element)
{
    return element != BH_ELEMENT_FLOAT32 && element != BH_ELEMENT_COMPLEX64;
}

/* Makes an array type from sizes that nobody has checked. Fails if there are too many dimensions,
 * no elements or more than BH_MAX_ELEMENTS. */
BH_MUST_CHECK bh_status_t bh_array_type_make(bh_array_type_t *out, bh_element_t element,
                                             size_t dimensions, const uint64_t *extent,
                                             bh_error_t *err);

size_t bh_array_type_elements(const bh_array_type_t *type);
size_t bh_array_type_bytes(const bh_array_type_t *type);

/* "512x512 uint8", "100 float32" or "scalar int64". */
bh_phrase_t bh_array_type_describe(const bh_array_type_t *type);

/* Allocates an array of zeros. Fails as bh_array_type_make does, before it allocates. */
BH_MUST_CHECK bh_status_t bh_array_create(bh_array_t *out, const bh_array_type_t *type,
                                          bh_error_t *err);

/* Frees the data and zeroes *array. A zeroed array is allowed. */
void bh_array_free(bh_array_t *array);

/* The element at a row-major index; of a complex one, the real part. */
double bh_array_value(const bh_array_t *array, size_t index);

/* That element in the fewest digits that read back the same: "12", "0.1", "1.5-2j". */
bh_phrase_t bh_array_format(const bh_array_t *array, size_t index);

/* Where that element is, counting from 0 as NumPy does: "[3, 17]". */
bh_phrase_t bh_array_position(const bh_array_t *array, size_t index);
