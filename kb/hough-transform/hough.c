/* Hough-Transform. Non-zero pixels cluster, so they are first dealt out evenly as lists of points.
 * Each PE holds some angles' columns of the result. On the cube a PE sends its points' votes to
 * every angle; on the ring the lists travel round, and a PE counts the votes for its own angles. */
#include <bh_collective.h>

#include "sines.h"

enum { X, Y };
enum { ANGLES = 180 };

/* Points are row << 16 | column. */
typedef struct {
    uint32_t count;
    uint32_t points[];
} list_t;

static uint32_t count_points(const bh_operand_t image, bh_block_t block)
{
    uint32_t count = 0;
    for (uint32_t y = 0; y < block.rows; y++) {
        const bh_input_t *row = bh_row(&image, y);
        BH_EACH(x, block.columns, count += row[x] != 0);
    }
    return count;
}

/* Lists a row's points in `found`, which needs room for one more, and returns how many. */
BH_TOGETHER uint32_t find_points(const bh_input_t *row, uint32_t columns, uint32_t first,
                                 uint32_t *found)
{
    uint32_t *end = found;
    BH_EACH(x, columns, {
        *end = first + x;
        end += row[x] != 0;
    });
    return end - found;
}

/* Point i of the whole image goes to rank i mod P. */
BH_TOGETHER void send_points(const uint32_t *points, uint32_t count, uint32_t before, list_t *dealt)
{
    const uint32_t size = bh_size();
    uint32_t rank = before % size, *slot = dealt->points + before / size;
    for (uint32_t i = 0; i < count; i++) {
        bh_put(rank, slot, points[i]);
        const bool wraps = ++rank == size;
        rank -= wraps * size;
        slot += wraps;
    }
}

static void deal_points(const bh_operand_t *image, list_t *dealt, uint32_t *found)
{
    const bh_block_t block = bh_my_block(image);
    uint32_t total;
    uint32_t before = bh_sum_before(count_points(*image, block), &total);
    for (uint32_t y = 0; y < block.rows; y++) {
        const uint32_t first = (block.first_row + y) << 16 | block.first_column;
        const uint32_t count = find_points(bh_row(image, y), block.columns, first, found);
        send_points(found, count, before, dealt);
        before += count;
    }
    dealt->count = (total + bh_size() - 1 - bh_rank()) / bh_size();
    bh_barrier();
}

/* Casts a list's votes for one angle, into the column that `rank` holds. */
BH_TOGETHER void vote(const list_t *list, const bh_operand_t *votes, int32_t angle, unsigned rank)
{
    const int32_t degrees = angle - 90, magnitude = bh_max(degrees, -degrees);
    const float cosine = SINES[90 - magnitude];
    const float sine = bh_float_of(bh_bits_of(SINES[magnitude]) | (degrees & INT32_MIN));
    const int32_t pitch = votes->pitch;
    char *middle = (char *)bh_row(votes, votes->rows / 2) + 4 * (angle % votes->block_columns);
    BH_EACH(i, list->count, {
        const uint32_t point = list->points[i];
        const float distance = (float)(point & 0xFFFF) * cosine + (float)(point >> 16) * sine;
        uint32_t *cell = (uint32_t *)(middle + bh_round(distance) * pitch);
        if (BH_THIS_NETWORK == BH_ON_cube)
            bh_add(rank, cell, 1);
        else
            ++*cell;
    });
}

/* PEs start at different angles, so that they do not all address one receiver. */
static void vote_on_cube(const list_t *list, const bh_operand_t *votes)
{
    const uint32_t start = bh_rank() * ANGLES / bh_size();
    for (uint32_t i = 0; i < ANGLES; i++) {
        const uint32_t angle = (start + i) % ANGLES;
        vote(list, votes, angle, bh_ring_rank(bh_shape(), angle / votes->block_columns));
    }
}

static void vote_on_ring(list_t *list, list_t *spare, const bh_operand_t *votes)
{
    const bh_block_t block = bh_my_block(votes);
    const unsigned next = bh_ring_neighbour(1);
    for (uint32_t step = 0; step < bh_size(); step++) {
        bh_put_words(next, spare, list, 1 + list->count);
        for (uint32_t i = 0; i < block.columns; i++)
            vote(list, votes, block.first_column + i, bh_rank());
        bh_barrier();
        list_t *const arrived = spare;
        spare = list;
        list = arrived;
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *image = &arguments->operands[X], *votes = &arguments->operands[Y];
    list_t *list = (list_t *)arguments->scratch;
    /* A second list on the ring; the cube needs only a row's worth of it. */
    list_t *spare = (list_t *)(list->points + image->block_rows * image->block_columns);
    bh_clear_words(bh_row(votes, 0), votes->rows * votes->block_columns);
    deal_points(image, list, spare->points);
    if (BH_THIS_NETWORK == BH_ON_cube)
        vote_on_cube(list, votes);
    else
        vote_on_ring(list, spare, votes);
    return 0;
}
