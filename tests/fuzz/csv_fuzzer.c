/* CSV, with all its delimiters, encodings and ways to spell a number. */
#include "tests/fuzz/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    round_trip(&bh_csv_format, data, size);
    return 0;
}
