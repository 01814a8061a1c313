/* The frame of a kernel that reduces arrays to a scalar, in any layout, on the tree, the cube or
 * the mesh, and as a batch. The kernel says how to fold a row and how to join two results. */
#pragma once
#include "bh_by_speed.h"
#include "bh_collective.h"

/* Partial results travel as 64 bits, whatever they hold. */
typedef struct {
    uint64_t identity;
    /* Takes the first `count` elements of a row of this PE's blocks into `partial`. */
    uint64_t (*fold)(uint64_t partial, const bh_arguments_t *arguments, uint32_t row,
                     uint32_t count);
    bh_combine_t *combine;
    /* Returns the kernel's exit status. */
    int (*store)(void *scalar, uint64_t result, const bh_arguments_t *arguments);
} bh_reduction_t;

/* The first operand is an input, and all inputs share its layout. */
BH_INLINE int bh_reduce(const bh_arguments_t *arguments, const bh_operand_t *result,
                        bh_reduction_t how)
{
    const bh_block_t block = bh_my_share(&arguments->operands[0]);
    const uint32_t count = block.columns * arguments->operands[0].depth;
    const bool is_batch = result->layout == BH_LAYOUT_ROWS;
    uint64_t partial = how.identity;
    int status = 0;
    for (uint32_t row = 0; row < block.rows; row++) {
        partial = how.fold(partial, arguments, row, count);
        if (is_batch) {
            status |= how.store(bh_row(result, row), partial, arguments);
            partial = how.identity;
        }
    }
    if (is_batch)
        return status;

    if (BH_THIS_NETWORK == BH_ON_cube)
        partial = bh_reduce_on_cube(partial, how.combine);
    else if (BH_THIS_NETWORK == BH_ON_mesh)
        partial = bh_reduce_on_mesh(partial, how.combine);
    else
        partial = bh_reduce_on_tree(partial, how.combine);
    /* Only rank 0 is sure to have the result. */
    return how.store(bh_row(result, 0), partial, arguments) * (bh_rank() == 0);
}
