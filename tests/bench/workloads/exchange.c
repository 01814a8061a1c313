/* Uses every PE and the network: each PE adds its value to the sums of a few far-away PEs. */
#include <bh_kernel.h>

#include "workload.h"

enum { PARTNERS = 4 };

typedef struct {
    uint32_t value;
    uint32_t partners[PARTNERS];
} input_t;

void work(const void *input, void *output)
{
    const input_t *in = input;
    for (int i = 0; i < PARTNERS; i++)
        bh_add(in->partners[i], output, in->value);
    bh_barrier();
}
