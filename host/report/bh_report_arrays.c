#include "host/report/bh_report_arrays.h"

#include <math.h>
#include <stdlib.h>

#include "host/files/bh_thumbnail.h"

enum { MOST_THUMBNAILS = 8 }; /* Of the inputs, and as many of the outputs. */

static json_t *base64(const bh_content_t *content)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = malloc(content->size / 3 * 4 + 4);
    if (!text)
        return NULL;
    size_t length = 0;
    for (size_t first = 0; first < content->size; first += 3) {
        const size_t left = content->size - first;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < left ? (uint8_t)content->data[first + i] : 0);
        for (size_t i = 0; i < 4; i++)
            text[length++] = (char)(i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    json_t *string = json_stringn(text, length);
    free(text);
    return string;
}

static json_t *describe_picture(const bh_thumbnail_t *thumbnail, bool logarithmic)
{
    bh_content_t file;
    if (bh_thumbnail_png(&file, thumbnail, logarithmic, NULL) != BH_OK)
        return NULL;
    json_t *picture = json_pack("{so}", "png", base64(&file));
    free(file.data);
    return picture;
}

static json_t *describe_curve(const bh_thumbnail_t *thumbnail)
{
    json_t *means = json_array();
    for (const double *mean = thumbnail->means; mean < thumbnail->means + thumbnail->columns;
         mean++)
        means = bh_json_append(means, isfinite(*mean) ? json_real(*mean) : json_null());
    return json_pack("{so}", "means", means);
}

static json_t *describe_contents(const bh_array_t *array)
{
    bh_thumbnail_t thumbnail;
    if (bh_thumbnail_make(&thumbnail, array, NULL) != BH_OK)
        return NULL;
    json_t *likeness =
        array->type.dimensions == 1
            ? describe_curve(&thumbnail)
            : describe_picture(&thumbnail, array->type.element == BH_ELEMENT_COMPLEX64);
    free(thumbnail.means);
    const bh_value_range_t range = bh_value_range(array);
    return bh_json_merge(json_pack("{sf sf}", "least", range.least, "greatest", range.greatest),
                         likeness);
}

static json_t *describe_array(const bh_array_t *array, size_t *thumbnails)
{
    json_t *shape = json_array();
    for (uint32_t axis = 0; axis < array->type.dimensions; axis++)
        shape = bh_json_append(shape, json_integer(array->type.extent[axis]));
    json_t *item =
        json_pack("{ss so}", "type", bh_element_name(array->type.element), "shape", shape);
    if (!array->type.dimensions)
        return bh_json_merge(item, json_pack("{ss}", "value", bh_array_format(array, 0).text));
    if (!array->data || ++*thumbnails > MOST_THUMBNAILS)
        return item;
    return bh_json_merge(item, describe_contents(array));
}

static json_t *describe_inputs(const bh_report_input_t *inputs, size_t count)
{
    json_t *list = json_array();
    size_t thumbnails = 0;
    for (const bh_report_input_t *input = inputs; input < inputs + count; input++) {
        json_t *item = json_pack("{so ss}", "name", bh_json_text(input->name), "role", "input");
        if (input->program)
            item = bh_json_merge(item, json_pack("{sI}", "program", (json_int_t)*input->program));
        json_t *contents = input->array->data ? describe_array(input->array, &thumbnails)
                                              : json_pack("{s[] so}", "shape", "value",
                                                          bh_json_text(input->number));
        list = bh_json_append(list, bh_json_merge(item, contents));
    }
    return list;
}

static json_t *describe_result(const bh_result_t *result, size_t program, bh_driver_t *driver,
                               size_t *thumbnails)
{
    bh_array_t array;
    if (bh_result_read(&array, driver, result, NULL) != BH_OK)
        return NULL;
    json_t *item = json_pack("{so ss sI}", "name", bh_json_text(result->name), "role", "output",
                             "program", (json_int_t)program);
    item = bh_json_merge(item, describe_array(&array, thumbnails));
    bh_array_free(&array);
    return item;
}

json_t *bh_report_arrays(const bh_report_input_t *inputs, size_t input_count,
                         const bh_monitor_t *monitor, bh_driver_t *driver)
{
    json_t *list = describe_inputs(inputs, input_count);
    size_t thumbnails = 0;
    for (size_t program = 0; program < bh_monitor_program_count(monitor); program++) {
        const bh_program_outcome_t *outcome = bh_monitor_outcome(monitor, program);
        for (size_t i = 0; outcome->status == BH_OK && i < outcome->dataflow->result_count; i++)
            list = bh_json_append(list, describe_result(&outcome->dataflow->results[i], program,
                                                        driver, &thumbnails));
    }
    return list;
}
