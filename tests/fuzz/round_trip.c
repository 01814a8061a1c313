#include "tests/fuzz/round_trip.h"

#include <math.h>

/* A few lines of a sparse matrix may stand for millions of zeros, which take long to write. */
enum { MOST_ELEMENTS_TO_WRITE = 256 };

static bool recognised(const bh_format_t *format, bh_content_t *content)
{
    return content->size && (!format->is_text || bh_content_to_text(content, NULL) == BH_OK) &&
           format->recognises(content);
}

/* A real's imaginary part is 0. */
static double imaginary_part(const bh_array_t *array, size_t index)
{
    const bool is_complex = array->type.element == BH_ELEMENT_COMPLEX64;
    return is_complex ? ((const float *)array->data)[2 * index + 1] : 0;
}

static bool same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static void write_and_read_again(const bh_format_t *format, const bh_array_t *array)
{
    bh_content_t content = {0};
    FILE *stream = open_memstream(&content.data, &content.size);
    REQUIRE(stream && format->write(stream, array, NULL) == BH_OK);
    REQUIRE(fclose(stream) == 0);

    bh_array_t again = {0};
    REQUIRE(recognised(format, &content) && format->read(&again, &content, NULL) == BH_OK);
    REQUIRE(memcmp(&again.type, &array->type, sizeof again.type) == 0);
    for (size_t i = 0; i < bh_array_type_elements(&array->type); i++) {
        REQUIRE(same(bh_array_value(&again, i), bh_array_value(array, i)));
        REQUIRE(same(imaginary_part(&again, i), imaginary_part(array, i)));
    }
    bh_array_free(&again);
    free(content.data);
}

void round_trip(const bh_format_t *format, const uint8_t *data, size_t size)
{
    bh_content_t content = {copy_with_nul(data, size), size};
    bh_array_t array = {0};
    bh_error_t err = {""};
    const bool is_of_format = recognised(format, &content);
    if (is_of_format && format->read(&array, &content, &err) != BH_OK)
        REQUIRE(err.message[0]);
    else if (is_of_format && bh_array_type_elements(&array.type) <= MOST_ELEMENTS_TO_WRITE)
        write_and_read_again(format, &array);
    bh_array_free(&array);
    free(content.data);
}
