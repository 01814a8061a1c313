/* Average: a sum, divided by the count of the whole array. So the results of passes add up. */
#include <bh_sum.h>

enum { X, S };
enum { COUNT };

static int store(void *scalar, uint64_t sum, const bh_arguments_t *arguments)
{
    const float total = BH_TYPE_IS(float32) ? bh_real_sum_value(sum) : bh_long_to_float(sum);
    *(float *)scalar = total / arguments->values[COUNT].real;
    return !BH_TYPE_IS(float32) && sum == BH_OVERFLOWED;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    bh_reduction_t averaging = bh_summation();
    averaging.store = store;
    return bh_reduce(arguments, &arguments->operands[S], averaging);
}
