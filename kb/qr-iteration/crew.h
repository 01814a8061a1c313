/* Who does what in the iteration.
 *
 * One of the fastest PEs, the *master*, makes the rotations. It hands them to one other PE, from
 * which they spread down a tree whose inner nodes are the next fastest. Every PE applies them to a
 * band of whole rows, and the bands are cut so that all take about equally long for a rotation. */
#pragma once
#include <bh_associative.h>
#include <bh_collective.h>

#include "rotate.h"

#define FAN_OUT 8

/* Instructions for each rotation: to make it; and to pass its two words on, besides the puts. */
#define MAKING 56
#define FORWARDING 6

/* The master's scratch holds the tridiagonal matrix in place of this many rows. */
#define MASTER_ROWS 2

typedef struct {
    unsigned master;
    uint32_t depth; /* In the tree; 0 on the master. */
    uint32_t children, child_ranks[FAN_OUT];
    uint32_t first_row, rows; /* This PE's band. */
} crew_t;

/* Seats are the ranks in order of speed. */
static void take_seat(crew_t *crew, const uint8_t *frames)
{
    const uint32_t bits = bh_shape().dimensions, mask = (1U << bits) - 1,
                   levels = bh_size() >> bits;
    uint8_t by_speed[BH_MAX_LEVELS] = {0};
    uint32_t seat = 0;
    for (uint32_t level = 0; level < levels; level++) {
        uint32_t ahead = 0;
        for (uint32_t other = 0; other < levels; other++)
            ahead += frames[other] < frames[level] + (other < level);
        by_speed[ahead] = (uint8_t)level;
        if (level == bh_rank() >> bits)
            seat = ahead << bits | (bh_rank() & mask);
    }
    crew->master = (unsigned)by_speed[0] << bits;

    crew->depth = seat > 0;
    for (uint32_t above = seat; above > 1; above = (above - 2) / FAN_OUT + 1)
        crew->depth++;
    const uint32_t first = seat ? (seat - 1) * FAN_OUT + 2 : 1, most = seat ? FAN_OUT : 1;
    crew->children = 0;
    for (uint32_t child = first; child < first + most && child < bh_size(); child++)
        crew->child_ranks[crew->children++] =
            (uint32_t)by_speed[child >> bits] << bits | (child & mask);
}

/* How many rows this PE can rotate in that many of its instructions. */
static uint32_t rows_within(const crew_t *crew, uint32_t instructions, uint32_t room)
{
    const uint32_t duties = ROTATE_OVERHEAD + (crew->depth ? 0 : MAKING) +
                            (crew->children ? FORWARDING + 2 * crew->children : 0);
    const uint32_t rows = instructions > duties ? (instructions - duties) / ROTATE_PER_ROW : 0;
    return rows < room ? rows : room;
}

/* Finds the shortest time for a rotation in which the PEs can cover all the rows between them.
 * `room` is the rows that fit a PE's scratch, and `frames` this PE's pace. */
static void cut_bands(crew_t *crew, uint32_t order, uint32_t room, uint32_t frames)
{
    const uint32_t longest =
        ROTATE_OVERHEAD + MAKING + FORWARDING + 2 * FAN_OUT + ROTATE_PER_ROW * room;
    room -= crew->depth ? 0 : MASTER_ROWS;
    uint32_t too_short = 0, enough = BH_MEET(BH_OPERATION_MAXIMUM, longest * frames);
    while (enough - too_short > 1) {
        const uint32_t time = (too_short + enough) / 2;
        if (bh_global_sum(rows_within(crew, time / frames, room)) >= order)
            enough = time;
        else
            too_short = time;
    }
    uint32_t total;
    const uint32_t offered = rows_within(crew, enough / frames, room);
    crew->first_row = bh_sum_before(offered, &total);
    const uint32_t left = crew->first_row < order ? order - crew->first_row : 0;
    crew->rows = offered < left ? offered : left;
}

BH_INLINE void put_to_each(const uint32_t *ranks, int32_t children, uint32_t *word,
                           const uint32_t *end)
{
    uint32_t held[FAN_OUT];
    BH_UNROLLED (child, children)
        held[child] = ranks[child];
    do {
        const uint32_t value = *word;
        BH_UNROLLED (child, children)
            bh_put(held[child], word, value);
    } while (++word != end);
}

#define TO_CHILDREN(count)                                                                         \
    case count: put_to_each(crew->child_ranks, count, first, end); break

/* Copies one word or more to the same place in the children. */
BH_TOGETHER void forward(const crew_t *crew, void *first, const void *end)
{
    switch (crew->children) {
        /* clang-format off */
        TO_CHILDREN(1); TO_CHILDREN(2); TO_CHILDREN(3); TO_CHILDREN(4);
        TO_CHILDREN(5); TO_CHILDREN(6); TO_CHILDREN(7); TO_CHILDREN(8);
        /* clang-format on */
    default: break;
    }
}

/* Copies the master's words to every PE. */
static void spread(const crew_t *crew, void *first, const void *end)
{
    for (uint32_t depth = 0; bh_any(depth <= crew->depth); depth++)
        if (depth == crew->depth)
            forward(crew, first, end);
}
