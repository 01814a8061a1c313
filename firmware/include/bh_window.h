/* A PE's block of an image, copied into scratch with a word per pixel and a halo of the pixels
 * around it, so that a local operation needs no test for borders. Beyond the image, its edge pixels
 * repeat. The image is in the layout `tiles` or `rows`.
 *
 * A window takes 4 x (block rows + 2 x reach down) x (block columns + 2 x reach across) bytes. */
#pragma once
#include "bh_primitive.h"

typedef struct {
    uint32_t *origin;      /* The block's first pixel. The halo has negative and excess indices. */
    int32_t stride;        /* Words from one row to the next. */
    int32_t rows, columns; /* Of this PE's block; both 0 if it is empty. */
    int32_t reach_down, reach_across; /* The halo's thickness. It may exceed a block's. */
    bh_place_t place;                 /* This PE's, in the image's grid. */
    uint32_t column_bits;             /* log2 of that grid's width. */
    void *end;                        /* The first byte of scratch that the window leaves free. */
} bh_window_t;

/* Lays a window out at `scratch`, without filling it. */
bh_window_t bh_window_at(uint32_t scratch, const bh_operand_t *image, int32_t reach_down,
                         int32_t reach_across);

/* These fill the halo, once every PE has filled its block. Every PE must call them. */

/* Along the rows and then along the columns, so that corners arrive by way of a neighbour. */
void bh_halo_on_mesh(const bh_window_t *window, const bh_operand_t *image);
/* To all eight neighbours at once, with one barrier; as on the mesh if those are not enough. */
void bh_halo_on_cube(const bh_window_t *window, const bh_operand_t *image);

#ifdef BH_TYPE
/* A pixel in a window. A kernel may choose another type of one word before it includes this. */
#if defined(BH_PIXEL)
typedef BH_PIXEL bh_pixel_t;
#elif BH_TYPE_IS(float32)
typedef float bh_pixel_t;
#else
typedef int32_t bh_pixel_t;
#endif

BH_INLINE bh_pixel_t *bh_window_row(const bh_window_t *window, int32_t row)
{
    return (bh_pixel_t *)window->origin + row * window->stride;
}

BH_INLINE void bh_window_fill_strip(bh_pixel_t *to, int32_t stride, const bh_input_t *from,
                                    uint32_t pitch, int32_t rows, int32_t width)
{
    const bh_pixel_t *const end = to + rows * stride;
    do {
        BH_UNROLLED (i, width)
            to[i] = (bh_pixel_t)from[i];
        from = BH_BYTES_ON(from, pitch);
        to += stride;
    } while (to != end);
}

/* Copies this PE's block into the window. */
BH_TOGETHER void bh_window_fill(const bh_window_t *window, const bh_operand_t *image)
{
    bh_pixel_t *const to = bh_window_row(window, 0);
    const bh_input_t *const from = bh_row(image, 0);
    const int32_t stride = window->stride, pitch = image->pitch, rows = window->rows;
    BH_IN_GROUPS(x, width, window->columns,
                 bh_window_fill_strip(to + x, stride, from + x, pitch, rows, width));
}

/* Makes the window of `image` at the start of scratch, over the kernel's network. */
BH_INLINE bh_window_t bh_window_load(const bh_arguments_t *arguments, const bh_operand_t *image,
                                     int32_t reach_down, int32_t reach_across)
{
    const bh_window_t window = bh_window_at(arguments->scratch, image, reach_down, reach_across);
    const bh_window_t own = window; /* A copy whose address nobody has stays in registers. */
    bh_window_fill(&window, image);
    if (BH_THIS_NETWORK == BH_ON_cube)
        bh_halo_on_cube(&window, image);
    else
        bh_halo_on_mesh(&window, image);
    return own;
}
#endif
