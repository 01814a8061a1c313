/* Matrix-Multiply on the cube, for a small product with a long inner axis. Each PE multiplies its
 * part of that axis, and an exchange across each dimension adds the parts up. */
#include "product.h"

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *left = &arguments->operands[A], *right = &arguments->operands[B];
    const uint32_t cells = left->rows * right->columns;
    float *inbox = (float *)arguments->scratch;
    const matrix_t a = block_as_floats(left, inbox + cells);
    const matrix_t b = block_as_floats(right, from_cell(a, left->rows, 0).first);
    const matrix_t c = cleared_result(&arguments->operands[C]);
    add_product(c, a, b, left->rows, right->columns, bh_my_block(right).rows);

    for (unsigned bit = 1; bit < bh_size(); bit <<= 1) {
        bh_put_words(bh_rank() ^ bit, inbox, c.first, cells);
        bh_barrier();
        BH_EACH(i, cells, c.first[i] += inbox[i]);
        bh_barrier();
    }
    return verdict_on(c, left->rows, right->columns);
}
