/* A row of the lists that the primitives of docs/recognition.md pass on, and its geometry. x is a
 * pixel's column and y its row; angles are degrees from the x axis towards y. */
#pragma once
#include <math.h>

#include "bh_list.h"

typedef struct {
    float x, y;
} bh_point_t;

/* What is known of a model's part. */
enum {
    BH_PART_MISSING = -1, /* The depth image shows that it is not there. */
    BH_PART_EXPECTED,     /* Only the model speaks for it. */
    BH_PART_SEEN,         /* In the intensity image. */
    BH_PART_PROBED,       /* Found in the depth image. */
};

typedef struct {
    bh_point_t centre;
    float length, width;
    float angle; /* Of its length, from 0 to 180. */
    float grey, depth;
    float model, part; /* What it is taken for; parts count from 1. Both 0 before matching. */
    float state;
} bh_rectangle_t;

enum {
    BH_RECTANGLE_WORDS = sizeof(bh_rectangle_t) / 4,
    BH_MOST_MODEL_PARTS = 32,
};

#define BH_DEGREE ((float)M_PI / 180)

static inline bh_point_t bh_point_minus(bh_point_t a, bh_point_t b)
{
    return (bh_point_t){a.x - b.x, a.y - b.y};
}

/* `from`, moved by `steps` times `step`. */
static inline bh_point_t bh_point_moved(bh_point_t from, float steps, bh_point_t step)
{
    return (bh_point_t){from.x + steps * step.x, from.y + steps * step.y};
}

static inline float bh_dot(bh_point_t a, bh_point_t b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float bh_cross(bh_point_t a, bh_point_t b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float bh_norm(bh_point_t a)
{
    return sqrtf(bh_dot(a, a));
}

/* The equal of an angle, modulo `period`, that is nearest to 0. */
static inline float bh_least_turn(float angle, float period)
{
    return angle - period * (float)bh_round(angle / period);
}

/* The equal of an angle from 0 to 180. */
static inline float bh_axis_angle(float angle)
{
    return 90 + bh_least_turn(angle - 90, 180);
}

/* The unit vector, to five places. The library's sine and cosine are many times as large. */
static inline bh_point_t bh_direction(float angle)
{
    const float half = bh_least_turn(angle, 360) * BH_DEGREE / 2;
    float cosine = 1, sine = 1;
    BH_UNROLLED (i, 5) {
        cosine = 1 - half * half * cosine * (1.0F / (float)((10 - 2 * i) * (9 - 2 * i)));
        sine = 1 - half * half * sine * (1.0F / (float)((11 - 2 * i) * (10 - 2 * i)));
    }
    sine *= half;
    return (bh_point_t){cosine * cosine - sine * sine, 2 * sine * cosine};
}

/* `origin`, moved by `offset` in a frame whose x axis lies along the unit vector `axis`. */
static inline bh_point_t bh_point_in_frame(bh_point_t origin, bh_point_t axis, bh_point_t offset)
{
    return bh_point_moved(bh_point_moved(origin, offset.x, axis), offset.y,
                          (bh_point_t){-axis.y, axis.x});
}

/* A pixel, counted from a block's first. */
typedef struct {
    uint32_t row, column;
} bh_cell_t;

/* Finds the pixel that is nearest to a point. False if the block does not have it. */
static inline bool bh_block_cell(const bh_block_t *block, bh_point_t point, bh_cell_t *cell)
{
    cell->row = (uint32_t)bh_round(point.y) - block->first_row;
    cell->column = (uint32_t)bh_round(point.x) - block->first_column;
    return cell->row < block->rows && cell->column < block->columns;
}

/* False only if no pixel of the block is within `margin` of the rectangle. */
static inline bool bh_rectangle_nears(const bh_rectangle_t *rectangle, float margin,
                                      const bh_block_t *block)
{
    const float reach = bh_norm((bh_point_t){rectangle->length, rectangle->width}) / 2 + margin + 1;
    const float rows = (float)block->rows / 2, columns = (float)block->columns / 2;
    return fabsf(rectangle->centre.x - (float)block->first_column - columns) < reach + columns &&
           fabsf(rectangle->centre.y - (float)block->first_row - rows) < reach + rows;
}
