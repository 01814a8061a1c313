/* For kernels that take any layout, and whose alternative has `shares: speed`. */
#pragma once
#include "bh_primitive.h"

/* Like bh_my_block, but the array may also be flattened and cut in order of rank, into runs whose
 * lengths follow the levels' speeds. That is a distributed matrix of one row, dealt in one round.
 */
BH_INLINE bh_block_t bh_my_share(const bh_operand_t *array)
{
    if (array->layout != BH_LAYOUT_DISTRIBUTED)
        return bh_my_block(array);
    const uint32_t bits = array->dimensions, level = bh_rank() >> bits;
    const uint16_t *shares = array->shares + 1;
    uint32_t first = (bh_rank() - (level << bits)) * shares[level];
    for (uint32_t below = 0; below < level; below++)
        first += (uint32_t)shares[below] << bits;
    const uint32_t count = bh_max(0, bh_min(shares[level], array->columns - first));
    return (bh_block_t){0, first, count > 0, count, 1};
}
