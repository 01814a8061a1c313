/* Get-Window: copies each pixel's neighbourhood out of the halo-padded block. */
#include <bh_window.h>

enum { X, Y };
enum { SIZE };

int bh_kernel(const bh_arguments_t *arguments)
{
    const int32_t size = (int32_t)arguments->values[SIZE].integer, area = size * size;
    const bh_window_t window =
        bh_window_load(arguments, &arguments->operands[X], size / 2, size / 2);
    const bh_operand_t output = arguments->operands[Y];

    /* The innermost loop runs along a row of the block, which is longer than one of a window. */
    for (int32_t y = 0; y < window.rows; y++) {
        bh_input_t *to = bh_row(&output, y);
        for (int32_t down = 0; down < size; down++) {
            const bh_pixel_t *from = bh_window_row(&window, y + down - size / 2) - size / 2;
            for (int32_t right = 0; right < size; right++, from++, to++)
                BH_EACH(x, window.columns, to[x * area] = (bh_input_t)from[x]);
        }
    }
    return 0;
}
