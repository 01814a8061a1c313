/* Matrix Market files. */
#include "tests/fuzz/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    round_trip(&bh_matrix_market_format, data, size);
    return 0;
}
