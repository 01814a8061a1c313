/* Reads a whole text as one number. Both return false, and leave *out alone, if it is none. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Decimal digits only. */
bool bh_parse_count(const char *text, uint64_t *out);

/* Any finite number. */
bool bh_parse_real(const char *text, double *out);
