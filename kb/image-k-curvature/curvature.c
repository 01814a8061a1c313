/* Image-K-Curvature: lists the block's outline pixels, then walks k steps each way round the
 * outline from each. The walk is Moore's boundary following, and stays within a halo of k. */
#include <bh_window.h>
#include <math.h>

enum { X, Y };
enum { STEPS };

/* Directions count clockwise from the west, modulo 8. Each has a hex digit: its offset plus one. */
#define DOWN(direction) ((int32_t)(0x22210001U >> 4 * (direction)&3) - 1)
#define RIGHT(direction) ((int32_t)(0x01222100U >> 4 * (direction)&3) - 1)

typedef struct {
    int32_t down, right;
} offset_t;

/* No region goes on beyond the image, so there the halo must not repeat the edge. */
static void clear_outside(const bh_window_t *window, const bh_operand_t *image, int32_t reach)
{
    const bh_block_t block = bh_my_block(image);
    const int32_t left = bh_max(reach - block.first_column, 0);
    const int32_t inside =
        bh_min(left + image->columns - bh_max(block.first_column - reach, 0), window->stride);
    for (int32_t y = -reach; y < window->rows + reach; y++) {
        bh_pixel_t *row = bh_window_row(window, y) - reach;
        bh_clear_words(row, bh_select(block.first_row + y < image->rows, left, inside));
        bh_clear_words(row + inside, window->stride - inside);
    }
}

/* A bit for each of every `every`th direction in which the neighbour has the pixel's value. */
BH_INLINE uint32_t alike(const bh_pixel_t *pixel, int32_t stride, int32_t sense, int32_t every)
{
    uint32_t mask = 0;
    BH_UNROLLED (i, 8 / every) {
        const int32_t direction = sense * i * every & 7;
        mask |= (uint32_t)(pixel[DOWN(direction) * stride + RIGHT(direction)] == *pixel)
                << i * every;
    }
    return mask;
}

BH_INLINE uint32_t lowest_bit(uint32_t byte)
{
    const uint32_t bit = byte & -byte;
    return ((bit & 0xF0) != 0) << 2 | ((bit & 0xCC) != 0) << 1 | ((bit & 0xAA) != 0);
}

/* Walks clockwise if `sense` is 1. With -1 it counts directions the other way, as in a mirror. */
BH_INLINE offset_t walk(const bh_pixel_t *start, int32_t stride, uint32_t outside, int32_t sense,
                        int32_t steps)
{
    offset_t at = {0, 0};
    outside = sense * outside & 7;
    for (int32_t step = 0; step < steps; step++) {
        const uint32_t mask = alike(start + at.down * stride + at.right, stride, sense, 1);
        const uint32_t direction = (outside + lowest_bit((mask | mask << 8) >> outside)) & 7;
        at.down += sense * DOWN(direction) * (mask != 0);
        at.right += RIGHT(direction) * (mask != 0);
        outside = ((direction & 6) + 6) & 7; /* The last pixel passed over, from the new place. */
    }
    return at;
}

/* The angle between two vectors; 0 if either is zero. The library's atan2f is full of branches. */
BH_INLINE float angle_between(offset_t a, offset_t b)
{
    const int32_t dot = a.down * b.down + a.right * b.right;
    const float x = fabsf((float)dot), y = fabsf((float)(a.down * b.right - a.right * b.down));
    /* Halved twice, the angle is small enough for seven terms of the arc tangent's series. */
    float tangent = y / (sqrtf(x * x + y * y) + x + 0x1p-100F);
    tangent /= 1 + sqrtf(1 + tangent * tangent);
    float series = 0;
    BH_UNROLLED (i, 7)
        series = 1.0F / (float)(13 - 2 * i) - tangent * tangent * series;
    const float acute = 4 * tangent * series;
    return acute + (float)(dot < 0) * ((float)M_PI - 2 * acute);
}

/* Lists the outline's pixels as y << 16 | x, in raster order, and returns the end of the list. */
static uint32_t *list_outline(const bh_window_t window, uint32_t *list)
{
    for (int32_t y = 0; y < window.rows; y++) {
        const bh_pixel_t *row = bh_window_row(&window, y);
        BH_EACH(x, window.columns, {
            *list = y << 16 | x;
            list += (row[x] != 0) & (alike(row + x, window.stride, 1, 2) != 0x55);
        });
    }
    return list;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const int32_t steps = (int32_t)arguments->values[STEPS].integer;
    const bh_operand_t *image = &arguments->operands[X], output = arguments->operands[Y];
    const bh_window_t window = bh_window_load(arguments, image, steps, steps);
    if (!window.rows)
        return 0;
    clear_outside(&window, image, steps);

    /* The list borrows the output. No pixel's place lies before its entry, so going backwards
     * overwrites only entries that are done. */
    uint32_t *const list = bh_row(&output, 0), *entry = list_outline(window, list);
    bh_clear_words(entry, list + output.block_rows * output.block_columns - entry);
    while (entry-- != list) {
        const int32_t y = *entry >> 16, x = *entry & 0xFFFF;
        *entry = 0;
        const bh_pixel_t *pixel = bh_window_row(&window, y) + x;
        const uint32_t outside = lowest_bit(alike(pixel, window.stride, 1, 2) ^ 0x55);
        const offset_t ahead = walk(pixel, window.stride, outside, 1, steps);
        const offset_t behind = walk(pixel, window.stride, outside, -1, steps);
        ((float *)bh_row(&output, y))[x] =
            angle_between((offset_t){-behind.down, -behind.right}, ahead);
    }
    return 0;
}
