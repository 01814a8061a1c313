/* Draw-Pairs: each PE blends its tiles of the two frames, and draws the lines that cross them. */
#include <bh_primitive.h>
#include <math.h>

enum { X, Y, A, B, PAIRS, PICTURE };
enum { NO_SUCH_ROW = 1, NOT_FINITE };
enum { WHITE = 255 };

/* One axis of a line, and the tile's first and last pixel on that axis. */
typedef struct {
    float from, to;
    float first, last;
    uint32_t bytes; /* From one pixel to the next. */
} axis_t;

/* Sets one pixel for each step along the axis on which the line is longer. */
BH_TOGETHER void draw_along(uint8_t *tile, const axis_t *along, const axis_t *across)
{
    const float span = along->to - along->from;
    const float slope = span != 0 ? (across->to - across->from) / span : 0;
    const float begin = fmaxf(fminf(along->from, along->to), along->first);
    const float end = fminf(fmaxf(along->from, along->to), along->last);
    if (begin > end)
        return;
    for (int32_t step = (int32_t)begin; step <= (int32_t)end; step++) {
        const float beside = across->from + slope * ((float)step - along->from) + 0.5F;
        if (beside >= across->first && beside < across->last + 1)
            tile[(step - (int32_t)along->first) * along->bytes +
                 ((int32_t)beside - (int32_t)across->first) * across->bytes] = WHITE;
    }
}

BH_INLINE axis_t axis_of(float from, float to, uint32_t first, uint32_t pixels, uint32_t bytes)
{
    return (axis_t){floorf(from + 0.5F), floorf(to + 0.5F), (float)first,
                    (float)(first + pixels) - 1, bytes};
}

/* A quarter of the first frame and three eighths of the second, four pixels at a time. */
BH_TOGETHER void blend(const bh_operand_t *arrays, uint32_t rows)
{
    const uint32_t *first = bh_row(&arrays[X], 0), *second = bh_row(&arrays[Y], 0);
    uint32_t *to = bh_row(&arrays[PICTURE], 0);
    BH_EACH(i, rows * arrays[X].pitch / 4,
            to[i] = (first[i] >> 2 & 0x3F3F3F3F) + 3 * (second[i] >> 3 & 0x1F1F1F1F));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands, *picture = &arrays[PICTURE];
    const bh_block_t tile = bh_my_block(picture);
    blend(arrays, tile.rows);

    const int32_t *pairs = bh_row(&arrays[PAIRS], 0);
    for (uint32_t i = 0; i < arrays[A].rows; i++) {
        if (pairs[i] == -1)
            continue;
        if ((uint32_t)pairs[i] >= arrays[B].rows)
            return NO_SUCH_ROW;
        const float *from = bh_row(&arrays[A], i), *to = bh_row(&arrays[B], pairs[i]);
        if (!isfinite(to[0] - from[0]) || !isfinite(to[1] - from[1]))
            return NOT_FINITE;
        const axis_t x = axis_of(from[0], to[0], tile.first_column, tile.columns, 1);
        const axis_t y = axis_of(from[1], to[1], tile.first_row, tile.rows, picture->pitch);
        const bool is_steep = fabsf(y.to - y.from) > fabsf(x.to - x.from);
        draw_along(bh_row(picture, 0), is_steep ? &y : &x, is_steep ? &x : &y);
    }
    return 0;
}
