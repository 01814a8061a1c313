/* Stands in for libFuzzer in the ordinary build: gives a target each file that is named. */
#include "host/files/bh_input_file.h"
#include "tests/fuzz/fuzzer.h"

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        puts(argv[i]);
        fflush(stdout);
        bh_content_t seed;
        REQUIRE(bh_input_file_read(&seed, argv[i], 1 << 20, NULL) == BH_OK);
        LLVMFuzzerTestOneInput((const uint8_t *)seed.data, seed.size);
        free(seed.data);
    }
    return 0;
}
