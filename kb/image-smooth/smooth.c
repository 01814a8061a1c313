/* Image-Smooth: a window's sum is taken along one axis and then along the other. */
#include <bh_window.h>

enum { X, Y };
enum { SIZE };

#if BH_TYPE_IS(float32)
typedef float sum_t;
#elif BH_TYPE_IS(int32)
typedef int64_t sum_t;
#else
typedef uint32_t sum_t;
#endif

/* The area is odd, so no mean of integers is a tie. */
BH_INLINE bh_input_t mean(sum_t sum, uint32_t area)
{
#if BH_TYPE_IS(float32)
    return sum * (1.0F / (float)area);
#elif BH_TYPE_IS(int32)
    /* Long division in two steps of 16 bits, on pixels that are shifted to be positive. */
    const uint64_t shifted = (uint64_t)sum + ((uint64_t)area << 31) + area / 2;
    const uint32_t high = (uint32_t)(shifted >> 16), quotient = high / area;
    const uint32_t rest = (high - quotient * area) << 16 | (uint16_t)shifted;
    return (int32_t)((quotient << 16) + rest / area - (1U << 31));
#else
    /* Dividing takes eight frames. This reciprocal is exact for sums of nine below 2^29. */
    if (__builtin_constant_p(area) && area == 9)
        return (bh_input_t)((uint64_t)(sum + 4) * (UINT32_MAX / 9 + 1) >> 32);
    return (bh_input_t)((sum + area / 2) / area);
#endif
}

BH_INLINE void sum_down(sum_t *restrict sums, const bh_pixel_t *top, int32_t stride, int32_t size,
                        int32_t width)
{
    sum_t group[BH_GROUP];
    BH_UNROLLED (i, width)
        group[i] = top[i];
    for (int32_t y = 1; y < size; y++)
        BH_UNROLLED (i, width)
            group[i] += top[y * stride + i];
    BH_UNROLLED (i, width)
        sums[i] = group[i];
}

BH_INLINE void sum_along(bh_input_t *restrict means, const sum_t *sums, int32_t size, int32_t width)
{
    sum_t group[BH_GROUP];
    BH_UNROLLED (i, width)
        group[i] = sums[i];
    for (int32_t x = 1; x < size; x += 2)
        BH_UNROLLED (i, width)
            group[i] += sums[x + i] + sums[x + i + 1];
    BH_UNROLLED (i, width)
        means[i] = mean(group[i], size * size);
}

BH_TOGETHER void sum_row_down(sum_t *sums, const bh_pixel_t *top, int32_t stride, int32_t size,
                              int32_t count)
{
    BH_IN_GROUPS(x, width, count, sum_down(sums + x, top + x, stride, size, width));
}

BH_TOGETHER void sum_row_along(bh_input_t *means, const sum_t *sums, int32_t size, int32_t count)
{
    BH_IN_GROUPS(x, width, count, sum_along(means + x, sums + x, size, width));
}

BH_INLINE void smooth(const bh_window_t window, const bh_operand_t output, int32_t size)
{
    sum_t *sums = (sum_t *)(((uint32_t)window.end + 7) & ~7U);
    for (int32_t y = 0; y < window.rows; y++) {
        sum_row_down(sums, bh_window_row(&window, y - size / 2) - size / 2, window.stride, size,
                     window.columns + size - 1);
        sum_row_along(bh_row(&output, y), sums, size, window.columns);
    }
}

BH_INLINE sum_t sum_of_three(const bh_pixel_t *middle)
{
    return (sum_t)middle[-1] + middle[0] + middle[1];
}

/* The usual size goes down a strip of columns, and keeps the last rows' sums in registers. */
BH_INLINE void smooth_strip_by_3(const bh_window_t window, const bh_operand_t output, int32_t x,
                                 int32_t width)
{
    const bh_pixel_t *row = bh_window_row(&window, 0) + x;
    const bh_pixel_t *const end = bh_window_row(&window, window.rows) + x;
    bh_input_t *means = (bh_input_t *)bh_row(&output, 0) + x;
    sum_t last[BH_GROUP], last_two[BH_GROUP];
    BH_UNROLLED (i, width) {
        last[i] = sum_of_three(row + i);
        last_two[i] = last[i] + sum_of_three(row - window.stride + i);
    }
    do {
        row += window.stride;
        sum_t next[BH_GROUP];
        BH_UNROLLED (i, width)
            next[i] = sum_of_three(row + i);
        BH_UNROLLED (i, width) {
            means[i] = mean(last_two[i] + next[i], 9);
            last_two[i] = last[i] + next[i];
            last[i] = next[i];
        }
        means = BH_BYTES_ON(means, output.pitch);
    } while (row != end);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const int32_t size = (int32_t)arguments->values[SIZE].integer;
    const bh_window_t window =
        bh_window_load(arguments, &arguments->operands[X], size / 2, size / 2);
    const bh_operand_t output = arguments->operands[Y];
    if (size == 3)
        BH_IN_GROUPS(x, width, window.columns, smooth_strip_by_3(window, output, x, width));
    else
        smooth(window, output, size);
    return 0;
}
