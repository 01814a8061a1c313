/* Convolution: a group of neighbouring pixels at a time, so that they share each weight's load. */
#define BH_PIXEL float
#include <bh_window.h>

enum { X, K, Y };

/* `corner` is the last pixel of the first window, because a convolution turns its kernel round. */
BH_INLINE void convolve_group(float *restrict to, const float *corner, int32_t stride,
                              const float *weights, int32_t rows, int32_t columns, int32_t width)
{
    float sums[BH_GROUP] = {0};
#pragma GCC unroll 3
    for (int32_t y = 0; y < rows; y++, corner = BH_ANCHOR(corner - stride), weights += columns) {
        BH_UNROLLED (i, width)
            sums[i] += weights[0] * corner[i];
        for (int32_t x = 1; x < columns; x += 2)
            BH_UNROLLED (i, width) {
                sums[i] += weights[x] * corner[i - x];
                sums[i] += weights[x + 1] * corner[i - x - 1];
            }
    }
    BH_UNROLLED (i, width)
        to[i] = sums[i];
}

BH_INLINE void convolve(const bh_window_t window, const bh_operand_t output, const float *weights,
                        int32_t rows, int32_t columns)
{
    BH_IN_STRIPS(y, window.rows, x, width, window.columns,
                 convolve_group((float *)bh_row(&output, y) + x,
                                bh_window_row(&window, y + rows / 2) + x + columns / 2,
                                window.stride, weights, rows, columns, width));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *kernel = &arguments->operands[K];
    const int32_t rows = kernel->rows, columns = kernel->columns;
    const bh_window_t window =
        bh_window_load(arguments, &arguments->operands[X], rows / 2, columns / 2);

    const float *weights = bh_row(kernel, 0);
    if (kernel->element != BH_ELEMENT_FLOAT32) {
        for (int32_t y = 0; y < rows; y++)
            bh_convert((float *)window.end + y * columns, BH_ELEMENT_FLOAT32, bh_row(kernel, y),
                       kernel->element, columns);
        weights = window.end;
    }

    if (rows == 3 && columns == 3) /* The usual size gets code of its own, with no inner loops. */
        convolve(window, arguments->operands[Y], weights, 3, 3);
    else
        convolve(window, arguments->operands[Y], weights, rows, columns);
    return 0;
}
