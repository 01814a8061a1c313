/* Threshold: each PE compares its own elements. */
#include <bh_primitive.h>

enum { X, Y };
enum { LEVEL };

/* An integer exceeds the level exactly when it exceeds the level's floor. */
BH_INLINE bool exceeds(bh_input_t element, bh_value_t level, bool one_word)
{
    if (BH_TYPE_IS(float32))
        return element > level.real;
    return one_word ? (int32_t)element > (int32_t)level.integer : element > level.integer;
}

BH_INLINE void mark(const bh_operand_t input, const bh_operand_t output, bh_block_t block,
                    bh_value_t level, bool one_word)
{
    for (uint32_t y = 0; y < block.rows; y++) {
        const bh_input_t *from = bh_row(&input, y);
        uint8_t *to = bh_row(&output, y);
        BH_EACH(x, block.columns * input.depth, to[x] = 255 * exceeds(from[x], level, one_word));
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_block_t block = bh_my_block(&arrays[X]);
    const bh_value_t level = arguments->values[LEVEL];
    if (!BH_TYPE_IS(int64) && level.integer == (int32_t)level.integer)
        mark(arrays[X], arrays[Y], block, level, true);
    else
        mark(arrays[X], arrays[Y], block, level, false);
    return 0;
}
