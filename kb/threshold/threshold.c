/* Threshold: each PE compares its own elements. */
#include <bh_by_speed.h>

enum { X, Y };
enum { LEVEL };

/* An integer exceeds the level exactly when it exceeds the level's floor. */
BH_TOGETHER void mark_row(uint8_t *to, const bh_input_t *from, uint32_t count, bh_value_t level)
{
    if (BH_TYPE_IS(float32))
        BH_EACH(x, count, to[x] = 255 * (from[x] > level.real));
    else if (!BH_TYPE_IS(int64) && level.integer == (int32_t)level.integer)
        BH_EACH(x, count, to[x] = 255 * ((int32_t)from[x] > (int32_t)level.integer));
    else
        BH_EACH(x, count, to[x] = 255 * (from[x] > level.integer));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_block_t block = bh_my_share(&arrays[X]);
    for (uint32_t y = 0; y < block.rows; y++)
        mark_row(bh_row(&arrays[Y], y), bh_row(&arrays[X], y), block.columns * arrays[X].depth,
                 arguments->values[LEVEL]);
    return 0;
}
