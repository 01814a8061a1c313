/* Outline-Points: a walker follows the sides of pixels clockwise round a region. The PE whose tile
 * it is in moves it, and hands it on over the level bus. It goes round each outline to find the
 * largest, round that again to measure it, and once more to drop the points. */
#include <bh_associative.h>
#include <bh_window.h>
#include <math.h>

enum { X, POINTS };
enum { BLANK = 1 };
enum { EAST, SOUTH, WEST, NORTH };
enum { WALKED = 256 }; /* Added to a pixel whose top side the walker has passed. */

/* A staircase of pixels' sides is up to 41% longer than the line that it stands for. So lengths and
 * points are taken on a smooth trail, which closes this share of its gap to the walker each step.
 */
static const float PULL = 0.25F;

typedef struct {
    int32_t x, y; /* Of the pixel on its right hand. */
    uint32_t heading;
    uint32_t is_home;
    int32_t area; /* In pixels. Round a hole it comes out negative. */
    float trail_x, trail_y, length;
    uint32_t dropped;
} walker_t;

typedef struct {
    const bh_operand_t *image, *points;
    bh_block_t tile;
    bh_window_t window;
    uint32_t home; /* Where the walker starts, heading east, as an index in raster order. */
    float spacing; /* 0 while no points are wanted. */
} walk_t;

BH_INLINE bh_pixel_t *pixel_at(const walk_t *walk, int32_t x, int32_t y)
{
    return bh_window_row(&walk->window, y - (int32_t)walk->tile.first_row) + x -
           (int32_t)walk->tile.first_column;
}

/* The halo repeats the image's edge, where a region must end instead. */
BH_INLINE bool is_filled(const walk_t *walk, int32_t x, int32_t y)
{
    return (uint32_t)x < walk->image->columns && (uint32_t)y < walk->image->rows &&
           *pixel_at(walk, x, y);
}

BH_INLINE bool is_here(const walk_t *walk, const walker_t *walker)
{
    return walker->y - walk->tile.first_row < walk->tile.rows &&
           walker->x - walk->tile.first_column < walk->tile.columns;
}

/* Drops the points that are due on the way. */
BH_INLINE void pull_trail(const walk_t *walk, walker_t *walker, float x, float y)
{
    const float right = PULL * (x - walker->trail_x), down = PULL * (y - walker->trail_y);
    const float step = sqrtf(right * right + down * down);
    while (walk->spacing > 0 && walker->dropped < walk->points->rows) {
        const float due = (float)walker->dropped * walk->spacing - walker->length;
        if (due >= step)
            break;
        uint32_t *point = bh_row(walk->points, walker->dropped++);
        bh_put(0, point, bh_bits_of(walker->trail_x + right * due / step));
        bh_put(0, point + 1, bh_bits_of(walker->trail_y + down * due / step));
    }
    walker->trail_x += right;
    walker->trail_y += down;
    walker->length += step;
}

/* Passes one side. Pixels that touch at a corner belong together. */
BH_INLINE void take_step(const walk_t *walk, walker_t *walker)
{
    const int32_t right = (walker->heading == EAST) - (walker->heading == WEST);
    const int32_t down = (walker->heading == SOUTH) - (walker->heading == NORTH);
    const int32_t x = walker->x, y = walker->y;
    if (walker->heading == EAST)
        *pixel_at(walk, x, y) |= WALKED;
    walker->area += down * (x + (down > 0));
    pull_trail(walk, walker, (float)x + (float)down / 2, (float)y - (float)right / 2);

    if (is_filled(walk, x + right + down, y + down - right)) {
        walker->x += right + down;
        walker->y += down - right;
        walker->heading = (walker->heading + 3) % 4;
    } else if (is_filled(walk, x + right, y + down)) {
        walker->x += right;
        walker->y += down;
    } else {
        walker->heading = (walker->heading + 1) % 4;
    }
    walker->is_home =
        walker->heading == EAST && walker->y * walk->image->columns + walker->x == walk->home;
}

BH_TOGETHER void cross_tile(const walk_t *walk, walker_t *walker)
{
    while (!walker->is_home && is_here(walk, walker))
        take_step(walk, walker);
}

/* The trail goes on from where `before` left it. Every PE gets the walker as it comes home. */
BH_TOGETHER walker_t go_round(const walk_t *walk, const walker_t *before)
{
    const uint32_t columns = walk->image->columns;
    walker_t walker = {.x = walk->home % columns,
                       .y = walk->home / columns,
                       .trail_x = before->trail_x,
                       .trail_y = before->trail_y};
    while (!walker.is_home) {
        const unsigned holder = bh_pick(is_here(walk, &walker));
        cross_tile(walk, &walker);
        uint32_t *words = (uint32_t *)&walker;
        for (uint32_t i = 0; i < sizeof walker / sizeof *words; i++)
            words[i] = bh_value_from(holder, words[i]);
    }
    return walker;
}

/* Moves *cursor, a place in this tile, to the next pixel whose top is an outline not yet walked.
 * Returns its index in the image, or UINT32_MAX. */
BH_TOGETHER uint32_t next_start(const walk_t *walk, bh_place_t *cursor)
{
    for (; cursor->row < walk->tile.rows; cursor->row++, cursor->column = 0) {
        const bh_pixel_t *row = bh_window_row(&walk->window, cursor->row);
        const uint32_t y = walk->tile.first_row + cursor->row;
        for (uint32_t x = cursor->column; x < walk->tile.columns; x++)
            if (row[x] && row[x] < WALKED && (y == 0 || !(row - walk->window.stride)[x])) {
                cursor->column = x;
                return y * walk->image->columns + walk->tile.first_column + x;
            }
    }
    return UINT32_MAX;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *image = &arguments->operands[X];
    walk_t walk = {image,
                   &arguments->operands[POINTS],
                   bh_my_block(image),
                   bh_window_load(arguments, image, 1, 1),
                   0,
                   0};
    walker_t largest = {0};
    bh_place_t cursor = {0, 0};
    while ((walk.home = bh_minimum(true, next_start(&walk, &cursor), NULL)) != UINT32_MAX) {
        const uint32_t x = walk.home % image->columns, y = walk.home / image->columns;
        const walker_t start = {.trail_x = (float)x, .trail_y = (float)y};
        const walker_t walker = go_round(&walk, &start);
        if (walker.area > largest.area)
            largest = walker;
    }
    if (!largest.area)
        return BLANK;
    walk.home = largest.y * image->columns + largest.x;
    walk.spacing = go_round(&walk, &largest).length / (float)walk.points->rows;
    go_round(&walk, &largest);
    return 0;
}
