/* Uses every PE and the network: each PE adds its number to the sums of four scattered PEs. */
#include <bh_kernel.h>

#include "workload.h"

void work(const void *input, void *output)
{
    (void)input;
    for (unsigned i = 1; i <= 4; i++)
        bh_add((bh_rank() * 40503 + 7919 * i) % 65521 % bh_size(), output, bh_rank() + 1);
    bh_barrier();
}
