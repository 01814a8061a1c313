/* Summing: each PE adds up its block, and the network adds up the PEs. */
#include <bh_sum.h>

enum { X, S };

int bh_kernel(const bh_arguments_t *arguments)
{
    return bh_reduce(arguments, &arguments->operands[S], bh_summation());
}
