#include "host/cli/bh_expect.h"

#include <complex.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/common/bh_number.h"
#include "host/files/bh_array_file.h"

bh_status_t bh_expect_read(bh_array_t *out, const char *text, bh_error_t *err)
{
    double real;
    if (!bh_parse_real(text, &real) || access(text, F_OK) == 0)
        return bh_array_file_read(out, text, err);
    char *end;
    errno = 0;
    const int64_t whole = strtoll(text, &end, 10);
    const bool is_whole = !*end && !errno;
    const bh_array_type_t scalar = {.element = is_whole ? BH_ELEMENT_INT64 : BH_ELEMENT_FLOAT32};
    BH_TRY(bh_array_create(out, &scalar, err));
    if (is_whole)
        *(int64_t *)out->data = whole;
    else
        *(float *)out->data = (float)real;
    return BH_OK;
}

static bool have_one_shape(const bh_array_type_t *a, const bh_array_type_t *b)
{
    for (uint32_t i = 0, j = 0;; i++, j++) {
        while (i < a->dimensions && a->extent[i] == 1)
            i++;
        while (j < b->dimensions && b->extent[j] == 1)
            j++;
        if (i == a->dimensions || j == b->dimensions)
            return i == a->dimensions && j == b->dimensions;
        if (a->extent[i] != b->extent[j])
            return false;
    }
}

/* A long double holds every int64. */
static long double complex value_at(const bh_array_t *array, size_t index)
{
    if (array->type.element == BH_ELEMENT_INT64)
        return ((const int64_t *)array->data)[index];
    if (array->type.element == BH_ELEMENT_COMPLEX64)
        return ((const float complex *)array->data)[index];
    return bh_array_value(array, index);
}

static bool are_alike(long double a, long double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool agree(const bh_array_t *result, const bh_array_t *expected, size_t index,
                  double tolerance)
{
    const long double complex got = value_at(result, index);
    long double complex wanted = value_at(expected, index);
    /* A large float32 is printed like a whole number, in the fewest digits. */
    if (!bh_element_is_integer(result->type.element))
        wanted = (float complex)wanted;
    if (are_alike(creall(got), creall(wanted)) && are_alike(cimagl(got), cimagl(wanted)))
        return true;
    return isfinite(cabsl(wanted)) && cabsl(got - wanted) <= tolerance * fmaxl(1, cabsl(wanted));
}

bh_status_t bh_expect_match(const bh_array_t *result, const bh_array_t *expected, double tolerance,
                            bh_error_t *err)
{
    if (!have_one_shape(&result->type, &expected->type))
        return BH_FAIL(err, BH_ERR_PROGRAM, "the result is %s, but %s is expected",
                       bh_array_type_describe(&result->type).text,
                       bh_array_type_describe(&expected->type).text);
    const size_t count = bh_array_type_elements(&result->type);
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < count; i++)
        if (!agree(result, expected, i, tolerance) && wrong++ == 0)
            first = i;
    if (!wrong)
        return BH_OK;
    bh_error_set(err, "is %s, but %s is expected%s", bh_array_format(result, first).text,
                 bh_array_format(expected, first).text,
                 tolerance || bh_element_is_integer(result->type.element)
                     ? ""
                     : "; --tolerance allows for rounding");
    if (count == 1)
        bh_error_prefix(err, "the result ");
    else
        bh_error_prefix(err, "%zu of %zu elements differ; the first, at %s, ", wrong, count,
                        bh_array_position(result, first).text);
    return BH_ERR_PROGRAM;
}
