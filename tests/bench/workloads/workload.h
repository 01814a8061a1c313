/* What a PE of the benchmark does with its own window of the photo. Each workload is one file that
 * defines `work`; tests/bench/workloads.py makes its input and judges its output. */
#pragma once
#include <stdint.h>

enum { SIDE = 32, PIXELS = SIDE * SIDE };

/* Where the input and the output lie in a PE's memory. The output starts as zeros. */
enum { INPUT_OFFSET = 0x1000, OUTPUT_OFFSET = 0x2400 };

/* The argument block, which is the same on every PE. */
typedef struct {
    uint32_t repeats, input_bytes, output_bytes, unused;
} job_t;

void work(const void *input, void *output);
