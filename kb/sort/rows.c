/* Sort, for a batch of calls: each PE sorts whole arrays, so none communicates. */
#include "keys.h"

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[X], *output = &arguments->operands[Y];
    const uint32_t rows = bh_my_block(input).rows;
    uint32_t *places = (uint32_t *)arguments->scratch;
    for (uint32_t row = 0; row < rows; row++) {
        run_t run = {bh_row(output, row), (sort_key_t *)(places + (1 << MAX_DIGIT_BITS)),
                     input->columns};
        sort_into_run(&run, bh_row(input, row), input->columns, places);
        write_values(bh_row(output, row), run);
    }
    return 0;
}
