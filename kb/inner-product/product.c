/* Inner-Product: a sum whose terms are products. The code is compiled for X's type; a Y of another
 * type makes both go through a wider one, a piece at a time. */
#include <bh_sum.h>

enum { X, Y, S };
enum { PIECE = 32 };

BH_INLINE uint64_t add_reals(uint64_t sum, const float *x, const float *y, int32_t width)
{
    float group = x[0] * y[0];
    BH_UNROLLED (i, width - 1)
        group += x[i + 1] * y[i + 1];
    return bh_real_sum_add(sum, group);
}

BH_TOGETHER uint64_t fold_reals(uint64_t sum, const float *x, const float *y, uint32_t count)
{
    BH_IN_GROUPS(first, width, count, sum = add_reals(sum, x + first, y + first, width));
    return sum;
}

BH_INLINE uint64_t add_product(uint64_t sum, int64_t x, int64_t y, uint32_t *overflow)
{
    int64_t product;
    *overflow |= (uint32_t)__builtin_mul_overflow(x, y, &product) << 31;
    return bh_add_long(sum, product, overflow);
}

BH_TOGETHER uint64_t fold_longs(uint64_t before, const int64_t *x, const int64_t *y, uint32_t count)
{
    uint64_t sum = before;
    uint32_t overflow = 0;
    for (uint32_t i = 0; i < count; i++)
        sum = add_product(sum, x[i], y[i], &overflow);
    return bh_integer_sum_check(before, sum, overflow);
}

static uint64_t fold_alike(uint64_t sum, const bh_arguments_t *arguments, uint32_t row,
                           uint32_t count)
{
    const bh_input_t *x = bh_row(&arguments->operands[X], row);
    const bh_input_t *y = bh_row(&arguments->operands[Y], row);
    if (BH_TYPE_IS(float32))
        return fold_reals(sum, (const float *)x, (const float *)y, count);
    if (BH_TYPE_IS(int64))
        return fold_longs(sum, (const int64_t *)x, (const int64_t *)y, count);

    /* A product of these fits, and only a sum of those of int32 can overflow. */
    const uint64_t before = sum;
    uint32_t overflow = 0;
    BH_EACH(i, count, sum = bh_add_long(sum, (int64_t)x[i] * (int64_t)y[i], &overflow));
    return BH_TYPE_IS(int32) ? bh_integer_sum_check(before, sum, overflow) : sum;
}

BH_TOGETHER uint64_t fold(uint64_t sum, const bh_arguments_t *arguments, uint32_t row,
                          uint32_t count)
{
    const bh_operand_t *arrays = arguments->operands;
    if (arrays[X].element == arrays[Y].element)
        return fold_alike(sum, arguments, row, count);

    for (uint32_t first = 0; first < count; first += PIECE) {
        const uint32_t length = bh_min(PIECE, count - first);
        uint64_t x[PIECE], y[PIECE];
        bh_convert_part(x, arrays[S].element, &arrays[X], row, first, length);
        bh_convert_part(y, arrays[S].element, &arrays[Y], row, first, length);
        if (arrays[S].element == BH_ELEMENT_FLOAT32)
            sum = fold_reals(sum, (const float *)x, (const float *)y, length);
        else
            sum = fold_longs(sum, (const int64_t *)x, (const int64_t *)y, length);
    }
    return sum;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *result = &arguments->operands[S];
    bh_reduction_t how = {0, fold, bh_integer_sum_combine, bh_integer_sum_store};
    if (result->element == BH_ELEMENT_FLOAT32)
        how = (bh_reduction_t){0, fold, bh_real_sum_combine, bh_real_sum_store};
    return bh_reduce(arguments, result, how);
}
