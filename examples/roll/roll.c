/* Has two bugs on purpose; docs/debugging-a-kernel.md finds them. */
#include <bh_primitive.h>

__attribute__((noinline)) static void copy_row(uint32_t *to, const uint32_t *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        to[i] = from[i];
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *x = &arguments->operands[0], *y = &arguments->operands[1];
    const uint32_t rows = x->block_rows, next = (bh_rank() + 1) % bh_size();
    bh_clear_words(bh_row(y, 0), y->columns);
    bh_put_words(next, bh_row(y, 0), bh_row(x, rows - 1), x->columns);
    for (uint32_t row = 1; row < rows; row++)
        copy_row(bh_row(y, row - 1), bh_row(x, row - 1), x->columns);
    return 0;
}
