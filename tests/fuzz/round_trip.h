/* The body of the targets for array files. */
#pragma once
#include "host/files/formats/bh_format.h"
#include "tests/fuzz/fuzzer.h"

/* Reads the input as `format`. A refusal must be explained, and an array that is accepted must be
 * the same once written and read again. */
void round_trip(const bh_format_t *format, const uint8_t *data, size_t size);
