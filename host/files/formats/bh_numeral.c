#include "host/files/formats/bh_numeral.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/bh_bits.h"
#include "host/files/formats/bh_samples.h"

enum { MAX_LENGTH = 400 }; /* Any double fits, even written without an exponent. */

/* Copies a number into the spelling that strtod knows, which is never longer. */
typedef struct {
    bh_text_span_t rest;
    char decimal_mark;
    char *plain_end;
    bool whole, grouped;
} scanner_t;

static bool take_one_of(scanner_t *scanner, char first, char second)
{
    bh_text_span_t *rest = &scanner->rest;
    const bool found =
        !bh_span_is_empty(*rest) && (*rest->start == first || *rest->start == second);
    rest->start += found;
    return found;
}

static size_t copy_digits(scanner_t *scanner)
{
    size_t count = 0;
    for (; !bh_span_is_empty(scanner->rest) && isdigit((unsigned char)*scanner->rest.start);
         count++)
        *scanner->plain_end++ = *scanner->rest.start++;
    return count;
}

static bool copy_sign(scanner_t *scanner)
{
    const bool minus = take_one_of(scanner, '-', '-') || bh_span_take(&scanner->rest, "\u2212");
    if (minus)
        *scanner->plain_end++ = '-';
    return minus || take_one_of(scanner, '+', '+');
}

static bool take_group_mark(scanner_t *scanner)
{
    static const char *const MARKS[] = {" ", "'", "\u00A0", "\u2009", "\u2019", "\u202F"};
    if (bh_span_is_empty(scanner->rest) || *scanner->rest.start == scanner->decimal_mark)
        return false;
    for (size_t i = 0; i < BH_COUNT_OF(MARKS); i++)
        if (bh_span_take(&scanner->rest, MARKS[i]))
            return true;
    return take_one_of(scanner, '.', ',');
}

static bool copy_mantissa(scanner_t *scanner)
{
    const char *first = scanner->plain_end;
    const size_t digits = copy_digits(scanner);
    while (digits >= 1 && digits <= 3 && *first != '0' && take_group_mark(scanner)) {
        scanner->grouped = true;
        if (copy_digits(scanner) != 3)
            return false;
    }
    if (!take_one_of(scanner, scanner->decimal_mark, scanner->decimal_mark))
        return digits > 0;
    scanner->whole = false;
    *scanner->plain_end++ = '.';
    /* "1." is a number, but "1," is a number and a separator. */
    return copy_digits(scanner) > 0 || (digits > 0 && scanner->decimal_mark == '.');
}

/* Fortran writes D for a double's exponent. */
static bool copy_exponent(scanner_t *scanner)
{
    if (!take_one_of(scanner, 'e', 'E') && !take_one_of(scanner, 'd', 'D'))
        return true;
    scanner->whole = false;
    *scanner->plain_end++ = 'e';
    copy_sign(scanner);
    return copy_digits(scanner) > 0 && !scanner->grouped;
}

static bool take_non_finite(scanner_t *scanner, double *out)
{
    if (bh_span_take(&scanner->rest, "nan"))
        *out = NAN;
    else if (bh_span_take(&scanner->rest, "infinity") || bh_span_take(&scanner->rest, "inf"))
        *out = INFINITY;
    else
        return false;
    scanner->whole = false;
    return true;
}

static double value_of(const char *plain, ptrdiff_t length, bool whole)
{
    if (whole && length <= DBL_DIG)
        return (double)strtoll(plain, NULL, 10); /* Much quicker than strtod. */
    const double value = strtod(plain, NULL);
    /* An overflow must not pass for an infinity that the file asked for. */
    return isinf(value) ? copysign(DBL_MAX, value) : value;
}

static bool take_real(scanner_t *scanner, double *out, bool needs_sign)
{
    char plain[MAX_LENGTH + 1];
    plain[0] = '\0';
    scanner->plain_end = plain;
    bool found = copy_sign(scanner) || !needs_sign;
    if (found && take_non_finite(scanner, out)) {
        *out = plain[0] == '-' ? -*out : *out;
    } else {
        found = found && copy_mantissa(scanner) && copy_exponent(scanner);
        *scanner->plain_end = '\0';
        *out = value_of(plain, scanner->plain_end - plain, scanner->whole);
    }
    scanner->plain_end = NULL;
    return found;
}

bool bh_numeral_parse(bh_numeral_t *out, bh_text_span_t text, char decimal_mark)
{
    if (text.end - text.start > MAX_LENGTH)
        return false;
    scanner_t scanner = {.rest = text, .decimal_mark = decimal_mark, .whole = true};
    const bool bracketed = take_one_of(&scanner, '(', '(');
    bh_numeral_t numeral = {.element = BH_ELEMENT_COMPLEX64};
    if (!take_real(&scanner, &numeral.real, false))
        return false;
    if (bh_span_is_empty(scanner.rest)) {
        numeral.element = scanner.whole ? BH_ELEMENT_INT32 : BH_ELEMENT_FLOAT32;
    } else if (take_one_of(&scanner, 'j', 'i')) {
        numeral.imaginary = numeral.real;
        numeral.real = 0;
    } else if (!take_real(&scanner, &numeral.imaginary, true) || !take_one_of(&scanner, 'j', 'i')) {
        return false;
    }
    if ((bracketed && !take_one_of(&scanner, ')', ')')) || !bh_span_is_empty(scanner.rest))
        return false;
    numeral.grouped = scanner.grouped;
    *out = numeral;
    return true;
}

bh_status_t bh_numeral_store(bh_array_t *array, size_t index, bh_numeral_t numeral, bh_error_t *err)
{
    float *floats = array->data;
    switch (array->type.element) {
    case BH_ELEMENT_FLOAT32: return bh_narrow_to_float32(&floats[index], numeral.real, err);
    case BH_ELEMENT_COMPLEX64:
        BH_TRY(bh_narrow_to_float32(&floats[2 * index], numeral.real, err));
        return bh_narrow_to_float32(&floats[2 * index + 1], numeral.imaginary, err);
    default:
        if (numeral.real < INT32_MIN || numeral.real > INT32_MAX)
            return BH_FAIL(err, BH_ERR_INPUT, "%.15g" BH_PAST_INT32, numeral.real);
        ((int32_t *)array->data)[index] = (int32_t)numeral.real;
        return BH_OK;
    }
}
