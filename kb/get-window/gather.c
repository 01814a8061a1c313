/* Get-Window: copies each pixel's neighbourhood out of the halo-padded block. */
#include <bh_window.h>

enum { X, Y };
enum { SIZE };

/* Copies a row of pixels into the same place of their windows. */
BH_TOGETHER void gather(bh_input_t *to, int32_t area, const bh_pixel_t *from, int32_t count)
{
    BH_EACH(x, count, to[x * area] = (bh_input_t)from[x]);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const int32_t size = (int32_t)arguments->values[SIZE].integer, reach = size / 2;
    const bh_window_t window = bh_window_load(arguments, &arguments->operands[X], reach, reach);
    for (int32_t y = 0; y < window.rows; y++) {
        bh_input_t *to = bh_row(&arguments->operands[Y], y);
        for (int32_t down = -reach; down <= reach; down++)
            for (int32_t right = -reach; right <= reach; right++)
                gather(to++, size * size, bh_window_row(&window, y + down) + right, window.columns);
    }
    return 0;
}
