/* Writes all over the PE's free memory, so that the host has to provide every page of it. */
#include "workload.h"

typedef struct {
    uint32_t stride; /* In words. */
    uint32_t value;
} input_t;

void work(const void *input, void *output)
{
    const input_t *in = input;
    const uint32_t *stack = (uint32_t *)__builtin_frame_address(0) - 16;
    for (uint32_t *word = output; word < stack; word += in->stride)
        *word = in->value;
}
