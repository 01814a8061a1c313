#include "host/library/bh_values.h"

#include <string.h>

#include "base/bh_bits.h"
#include "host/common/bh_names.h"
#include "host/common/bh_number.h"
#include "host/files/formats/bh_samples.h"

static bh_status_t read_sample_type(bh_sample_type_t *out, bh_element_t *element, const char *name,
                                    bh_error_t *err)
{
    static const char *const names[] = {"uint8",   "uint16",    "uint32",     "uint64",  "int8",
                                        "int16",   "int32",     "int64",      "float16", "float32",
                                        "float64", "complex64", "complex128", NULL};
    const int index = name ? bh_names_find(names, name) : -1;
    uint64_t bits;
    if (index >= 0 && bh_parse_count(strpbrk(names[index], "123456789"), &bits)) {
        *out = (bh_sample_type_t){.kind = (bh_sample_kind_t)names[index][0], .bytes = bits / 8};
        if (bh_sample_element(element, *out))
            return BH_OK;
    }
    return BH_FAIL(err, BH_ERR_INPUT, "there is no element type '%.100s'; use %s", name ? name : "",
                   bh_names_list(names).text);
}

bh_status_t bh_array_of_values(bh_array_t *out, const bh_values_t *values, bh_error_t *err)
{
    bh_sample_type_t sample;
    bh_element_t element;
    BH_TRY(read_sample_type(&sample, &element, values->element, err));
    uint64_t extent[BH_COUNT_OF(values->shape)] = {0};
    for (size_t axis = 0; axis < values->dimensions && axis < BH_COUNT_OF(extent); axis++)
        extent[axis] = values->shape[axis];
    bh_array_type_t type;
    BH_TRY(bh_array_type_make(&type, element, values->dimensions, extent, err));
    const size_t count = bh_array_type_elements(&type), bytes = values->data ? values->bytes : 0;
    if (bytes != count * sample.bytes)
        return BH_FAIL(err, BH_ERR_INPUT, "%zu elements of %s take %zu bytes, but %zu are given",
                       count, values->element, count * sample.bytes, bytes);

    bh_array_t array;
    BH_TRY(bh_array_create(&array, &type, err));
    const bh_status_t status =
        bh_samples_store(&array, (bh_element_run_t){0, 1, count},
                         (bh_samples_t){sample, values->data, sample.bytes}, err);
    if (status == BH_OK)
        *out = array;
    else
        bh_array_free(&array);
    return status;
}

bh_values_t bh_values_of_array(const bh_array_t *array)
{
    bh_values_t values = {.element = bh_element_name(array->type.element),
                          .dimensions = array->type.dimensions,
                          .data = array->data,
                          .bytes = bh_array_type_bytes(&array->type)};
    for (size_t axis = 0; axis < values.dimensions; axis++)
        values.shape[axis] = array->type.extent[axis];
    return values;
}
