/* NumPy's .npy files. */
#include "tests/fuzz/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    round_trip(&bh_npy_format, data, size);
    return 0;
}
