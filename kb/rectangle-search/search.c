/* Rectangle-Search. Two opposite sides of a rectangle are two ridges in one column of the votes,
 * and the other two are 90 columns away. The PE that holds a column finds the best pairs of ridges
 * near each expected part, and sends them to that part's PE, which joins them into rectangles. */
#include <bh_rectangle.h>

enum { VOTES, MATCHES, PLACINGS, PLACINGS_LENGTH };
enum { REACH, TRIES };
enum {
    MOST_TURN = 6, /* Degrees either way. */
    TURNS = 2 * MOST_TURN + 1,
    MOST_REACH = 32,
    MOST_STRETCH = 8,
    WINDOW = 2 * (MOST_REACH + MOST_STRETCH) + 1,
    RIVALS = 2,   /* Pairs that a column offers. */
    DISTINCT = 3, /* Placings that differ by fewer pixels and degrees count as one. */
};

/* Two parallel sides. */
typedef struct {
    float strength;
    float shift;    /* Of the line midway between them, along the column's normal. */
    float distance; /* Between them. */
} sides_t;

/* For each turn: the ends, which lie a length apart, and the flanks. */
typedef sides_t findings_t[TURNS][2][RIVALS];

static int32_t column_of(int32_t normal)
{
    return (normal % 180 + 270) % 180;
}

static bh_point_t normal_of(int32_t column)
{
    return bh_direction((float)(column - 90));
}

static int32_t first_normal(const bh_rectangle_t *part, int32_t pair)
{
    return bh_round(bh_axis_angle(part->angle)) % 180 - MOST_TURN + 90 * pair;
}

/* An edge is some four pixels thick. Its votes stand on those that other edges scatter over the
 * column, so the votes beside it are subtracted. */
static void measure_ridges(int32_t *ridges, const bh_operand_t *votes, uint32_t column,
                           uint32_t first_row, int32_t count)
{
    enum { SIDE = 4 };
    static int32_t cells[WINDOW + 2 * SIDE];
    for (int32_t i = 0; i < count + 2 * SIDE; i++) {
        const uint32_t row = first_row + i - SIDE;
        cells[i] = row < votes->rows ? ((int32_t *)bh_row(votes, row))[column] : 0;
    }
    for (const int32_t *at = cells + SIDE; count--; at++)
        *ridges++ = at[-1] + 2 * at[0] + at[1] - at[-4] - at[-3] - at[3] - at[4];
}

/* `middle` is the row of the votes where the part's centre is expected. */
static void find_sides(sides_t *best, const bh_operand_t *votes, uint32_t column, float middle,
                       float distance, int32_t reach)
{
    static int32_t low[WINDOW], high[WINDOW];
    static sides_t at_each_shift[2 * MOST_REACH + 1];
    const int32_t stretch = bh_round(fmaxf(fminf(0.05F * distance + 0.5F, MOST_STRETCH), 0));
    const int32_t first_low = bh_round(middle - distance / 2 - (float)(reach + stretch));
    const int32_t first_high = bh_round(middle + distance / 2 - (float)(reach + stretch));
    measure_ridges(low, votes, column, first_low, 2 * (reach + stretch) + 1);
    measure_ridges(high, votes, column, first_high, 2 * (reach + stretch) + 1);

    for (int32_t i = stretch; i <= stretch + 2 * reach; i++) {
        int32_t partner = i - stretch;
        for (int32_t j = partner + 1; j <= i + stretch; j++)
            partner = high[j] > high[partner] ? j : partner;
        const float from = (float)first_low + (float)i, to = (float)first_high + (float)partner;
        at_each_shift[i - stretch] =
            (sides_t){(float)(low[i] + high[partner]), (from + to) / 2 - middle, to - from};
    }
    for (int32_t rival = 0; rival < RIVALS; rival++) {
        best[rival] = (sides_t){-INFINITY, 0, distance};
        for (const sides_t *sides = at_each_shift; sides <= at_each_shift + 2 * reach; sides++)
            if (sides->strength > best[rival].strength &&
                (!rival || fabsf(sides->shift - best[0].shift) >= DISTINCT))
                best[rival] = *sides;
    }
}

/* Searches this PE's columns for one part. */
static void send_findings(const bh_operand_t *votes, const bh_block_t *block,
                          const bh_rectangle_t *part, int32_t reach, unsigned rank,
                          findings_t *findings)
{
    for (int32_t pair = 0; pair < 2; pair++) {
        const int32_t first = column_of(first_normal(part, pair));
        for (uint32_t i = 0; i < block->columns; i++) {
            const int32_t column = block->first_column + i, turn = (column - first + 180) % 180;
            if (turn >= TURNS)
                continue;
            const uint32_t origin_row = votes->rows / 2;
            sides_t best[RIVALS];
            find_sides(best, votes, i, bh_dot(part->centre, normal_of(column)) + (float)origin_row,
                       pair ? part->width : part->length, reach);
            bh_put_words(rank, (*findings)[turn][pair], best, sizeof best / 4);
        }
    }
}

static bh_rectangle_t join_sides(const bh_rectangle_t *part, int32_t turn, const sides_t *ends,
                                 const sides_t *flanks)
{
    const int32_t angle = first_normal(part, 0) + turn;
    bh_rectangle_t placing = *part;
    placing.centre = bh_point_moved(placing.centre, ends->shift, normal_of(column_of(angle)));
    placing.centre =
        bh_point_moved(placing.centre, flanks->shift, normal_of(column_of(angle + 90)));
    placing.length = ends->distance;
    placing.width = flanks->distance;
    placing.angle = bh_axis_angle((float)angle);
    return placing;
}

static bool is_new(const bh_rectangle_t *placings, const bh_rectangle_t *last)
{
    for (const bh_rectangle_t *other = placings; other < last; other++)
        if (bh_norm(bh_point_minus(other->centre, last->centre)) < DISTINCT &&
            fabsf(bh_least_turn(other->angle - last->angle, 180)) < DISTINCT)
            return false;
    return true;
}

/* Goes through the combinations from the strongest down. Returns how many it kept. */
static uint32_t choose_placings(bh_rectangle_t *placings, const bh_rectangle_t *part,
                                findings_t findings, uint32_t tries)
{
    enum { PER_TURN = RIVALS * RIVALS, COMBINATIONS = TURNS * PER_TURN };
    static float strengths[COMBINATIONS];
    for (uint32_t i = 0; i < COMBINATIONS; i++)
        strengths[i] = findings[i / PER_TURN][0][i / RIVALS % RIVALS].strength +
                       findings[i / PER_TURN][1][i % RIVALS].strength;
    uint32_t count = 0;
    while (count < tries) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < COMBINATIONS; i++)
            best = strengths[i] > strengths[best] ? i : best;
        if (strengths[best] <= 0)
            break;
        strengths[best] = 0;
        const uint32_t turn = best / PER_TURN;
        placings[count] = join_sides(part, turn, &findings[turn][0][best / RIVALS % RIVALS],
                                     &findings[turn][1][best % RIVALS]);
        count += is_new(placings, &placings[count]);
    }
    return count;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands;
    const bh_rectangle_t *parts = bh_row(&arrays[MATCHES], 0);
    const uint32_t total = arrays[MATCHES].rows, share = bh_divide_up(total, bh_size());
    findings_t *findings = (findings_t *)arguments->scratch;
    const bh_block_t block = bh_my_block(&arrays[VOTES]);
    for (uint32_t i = 0; i < total; i++)
        if (parts[i].state == BH_PART_EXPECTED)
            send_findings(&arrays[VOTES], &block, &parts[i],
                          (int32_t)arguments->values[REACH].integer, i / share,
                          &findings[i % share]);
    bh_barrier();

    bh_rectangle_t *placings = (bh_rectangle_t *)(findings + share);
    uint32_t count = 0;
    for (uint32_t i = 0; i < share && bh_rank() * share + i < total; i++) {
        const bh_rectangle_t *part = &parts[bh_rank() * share + i];
        uint32_t found = 0;
        if (part->state == BH_PART_EXPECTED)
            found = choose_placings(placings + count, part, findings[i],
                                    (uint32_t)arguments->values[TRIES].integer);
        if (!found)
            placings[count++] = *part;
        count += found;
    }
    bh_list_gather(&arrays[PLACINGS], &arrays[PLACINGS_LENGTH], placings, count,
                   BH_RECTANGLE_WORDS);
    return 0;
}
