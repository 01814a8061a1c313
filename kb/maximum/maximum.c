/* Maximum: each PE finds its greatest element, and the network the greatest of those. */
#include <bh_extreme.h>

enum { X, S };
enum { GREATEST = true };

BH_TOGETHER uint64_t fold(uint64_t partial, const bh_arguments_t *arguments, uint32_t row,
                          uint32_t count)
{
    return bh_extreme_fold(GREATEST, partial, bh_row(&arguments->operands[X], row), count);
}

static uint64_t combine(uint64_t a, uint64_t b)
{
    return bh_partial_of(bh_extreme_of(GREATEST, bh_element_in(a), bh_element_in(b)));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_reduction_t how = {bh_extreme_identity(GREATEST), fold, combine, bh_extreme_store};
    return bh_reduce(arguments, &arguments->operands[S], how);
}
