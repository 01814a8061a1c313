/* Draw-Rectangles: each PE copies its tile, and whitens the pixels that lie on an outline. */
#include <bh_rectangle.h>

enum { X, RECTANGLES, Y };
enum { WHITE = 255, PERIOD = 8 /* Of the dashes, in pixels. */ };

static const float HALF_THICKNESS = 1;

static uint32_t dash_of(const bh_rectangle_t *rectangle)
{
    if (rectangle->state == BH_PART_SEEN)
        return PERIOD;
    return rectangle->state == BH_PART_PROBED ? 5 : 2;
}

static void draw(const bh_operand_t *image, const bh_block_t *block,
                 const bh_rectangle_t *rectangle)
{
    const bh_point_t axis = bh_direction(rectangle->angle), centre = rectangle->centre;
    const float half_length = rectangle->length / 2, half_width = rectangle->width / 2;
    const uint32_t dash = dash_of(rectangle);
    for (uint32_t y = 0; y < block->rows; y++) {
        uint8_t *pixels = bh_row(image, y);
        for (uint32_t x = 0; x < block->columns; x++) {
            const bh_point_t point = {(float)(block->first_column + x),
                                      (float)(block->first_row + y)};
            const bh_point_t offset = bh_point_minus(point, centre);
            const float along = bh_dot(axis, offset), across = bh_cross(axis, offset);
            const float past_end = fabsf(along) - half_length;
            const float past_flank = fabsf(across) - half_width;
            /* No pixel that is nearer than this can be on the outline. */
            const float clearance = fabsf(fmaxf(past_end, past_flank)) - HALF_THICKNESS;
            if (!(clearance < 0))
                x += (uint32_t)fminf(clearance, (float)block->columns);
            else if ((uint32_t)bh_round(past_end > past_flank ? across : along) % PERIOD < dash)
                pixels[x] = WHITE;
        }
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_block_t block = bh_my_block(&arrays[X]);
    const uint32_t *from = bh_row(&arrays[X], 0);
    uint32_t *to = bh_row(&arrays[Y], 0);
    BH_EACH(i, block.rows * arrays[X].pitch / 4, to[i] = from[i]);

    const bh_rectangle_t *rectangles = bh_row(&arrays[RECTANGLES], 0);
    for (uint32_t i = 0; i < arrays[RECTANGLES].rows; i++)
        if (bh_rectangle_nears(&rectangles[i], 2 * HALF_THICKNESS, &block))
            draw(&arrays[Y], &block, &rectangles[i]);
    return 0;
}
