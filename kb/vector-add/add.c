/* Vector-Add: each PE adds its own elements. The code is compiled for X's type; a Y of another type
 * makes both go through Z's, a piece at a time. */
#include <bh_by_speed.h>

enum { X, Y, Z };
enum { PIECE = 32 };

static void add_reals(float *z, const float *x, const float *y, uint32_t count)
{
    BH_EACH(i, count, z[i] = x[i] + y[i]);
}

/* These return whether a sum has left int64. */

BH_TOGETHER bool add_longs(uint64_t *z, const uint64_t *x, const uint64_t *y, uint32_t count)
{
    uint32_t overflow = 0;
    BH_EACH(i, count, z[i] = bh_add_long(x[i], y[i], &overflow));
    return overflow >> 31;
}

BH_TOGETHER bool add_alike(void *z, const bh_input_t *x, const bh_input_t *y, uint32_t count)
{
#if BH_TYPE_IS(float32) || BH_TYPE_IS(complex64)
    add_reals(z, (const float *)x, (const float *)y, count * sizeof *x / sizeof(float));
#elif BH_TYPE_IS(int64)
    return add_longs(z, (const uint64_t *)x, (const uint64_t *)y, count);
#elif BH_TYPE_IS(int32)
    BH_EACH(i, count, ((int64_t *)z)[i] = (int64_t)x[i] + y[i]);
#else
    BH_EACH(i, count, ((int32_t *)z)[i] = x[i] + y[i]);
#endif
    return false;
}

BH_TOGETHER bool add_into(void *z, const void *y, bh_element_t type, uint32_t count)
{
    if (type == BH_ELEMENT_INT64)
        return add_longs(z, z, y, count);
    if (type == BH_ELEMENT_INT32)
        BH_EACH(i, count, ((int32_t *)z)[i] += ((const int32_t *)y)[i]);
    else
        add_reals(z, z, y, count * bh_bytes_of(type) / sizeof(float));
    return false;
}

BH_TOGETHER bool add_mixed(const bh_operand_t *arrays, uint32_t row, uint32_t count)
{
    const bh_element_t type = arrays[Z].element;
    char *z = bh_row(&arrays[Z], row);
    bool overflow = false;
    bh_convert_part(z, type, &arrays[X], row, 0, count);
    for (uint32_t first = 0; first < count; first += PIECE) {
        const uint32_t length = bh_min(PIECE, count - first);
        uint64_t y[PIECE];
        bh_convert_part(y, type, &arrays[Y], row, first, length);
        overflow |= add_into(z + first * bh_bytes_of(type), y, type, length);
    }
    return overflow;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_block_t block = bh_my_share(&arrays[X]);
    const uint32_t count = block.columns * arrays[X].depth;
    bool overflow = false;
    for (uint32_t row = 0; row < block.rows; row++) {
        if (arrays[X].element == arrays[Y].element)
            overflow |= add_alike(bh_row(&arrays[Z], row), bh_row(&arrays[X], row),
                                  bh_row(&arrays[Y], row), count);
        else
            overflow |= add_mixed(arrays, row, count);
    }
    return overflow;
}
