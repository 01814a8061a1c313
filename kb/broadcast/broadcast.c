/* Broadcast: rank 0 copies X into Y, and from there the words spread to every PE. */
#include <bh_collective.h>

enum { X, Y };

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[X];
    const uint32_t count = input->rows * input->pitch / sizeof(uint32_t);
    const uint32_t *from = bh_row(input, 0);
    uint32_t *words = bh_row(&arguments->operands[Y], 0);
    if (bh_rank() == 0)
        BH_EACH(i, count, words[i] = from[i]);

    if (BH_THIS_NETWORK == BH_ON_cube)
        bh_broadcast_on_cube(words, count);
    else
        bh_broadcast_on_tree(words, count);
    return 0;
}
