/* Numbers as text files spell them: 12, -.5, 1.5e-3, 1.5D-03, nan, 1,234.5, 1.234,5, 1 234,5 and
 * (1+2j). Needs the C locale. */
#pragma once
#include "host/files/formats/bh_text_span.h"

typedef struct {
    double real, imaginary;
    bh_element_t element; /* int32, float32 or complex64, by the spelling alone. */
    bool grouped;         /* It has marks between its thousands. */
} bh_numeral_t;

/* False unless all of `text` is one number. `decimal_mark` is '.' or ','; the other one, a space or
 * an apostrophe may stand between groups of three digits. */
bool bh_numeral_parse(bh_numeral_t *out, bh_text_span_t text, char decimal_mark);

/* Sets an int32, float32 or complex64 element. Fails if the number is too large for it. */
BH_MUST_CHECK bh_status_t bh_numeral_store(bh_array_t *array, size_t index, bh_numeral_t numeral,
                                           bh_error_t *err);
