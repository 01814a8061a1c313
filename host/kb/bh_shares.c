#include "host/kb/bh_shares.h"

#include <math.h>

#include "firmware/include/bh_distribution.h"

enum { LARGEST_GROUP_SHARE = 32, TRAILING_SAMPLES = 12 };

/* One axis to deal. */
typedef struct {
    bh_side_t side;
    uint32_t length;
    uint32_t frames[BH_MAX_LEVELS]; /* Of each band. */
    uint32_t shares[BH_MAX_LEVELS];
} dealer_t;

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

uint32_t bh_slowest_frames(const bh_speeds_t *speeds)
{
    uint32_t slowest = 1;
    for (uint32_t level = 0; level < speeds->levels; level++)
        slowest = larger(slowest, speeds->frames[level]);
    return slowest;
}

uint32_t bh_fastest_frames(const bh_speeds_t *speeds)
{
    uint32_t fastest = bh_slowest_frames(speeds);
    for (uint32_t level = 0; level < speeds->levels; level++)
        fastest = speeds->frames[level] < fastest ? speeds->frames[level] : fastest;
    return fastest;
}

double bh_capacity(const bh_speeds_t *speeds)
{
    const double slowest = bh_slowest_frames(speeds);
    double capacity = 0;
    for (uint32_t level = 0; level < speeds->levels; level++)
        capacity += slowest / speeds->frames[level];
    return capacity * (1U << speeds->dimensions);
}

static bh_grid_t grid_of(const bh_operand_t *matrix)
{
    return bh_grid_of(bh_shape_under(matrix), matrix->grid_rows, matrix->grid_columns);
}

/* Gives each place what it can do in `time`, at one instruction an index. Returns their sum. */
static uint64_t fill(dealer_t *dealer, uint32_t time)
{
    uint64_t round = 0;
    for (uint32_t band = 0; band < dealer->side.bands; band++) {
        dealer->shares[band] = time / larger(dealer->frames[band], 1);
        round += (uint64_t)dealer->shares[band] << dealer->side.band_bits;
    }
    return round;
}

/* The least time in which one round covers the axis; what is then to spare relieves the busiest. */
static void deal_one_round(dealer_t *dealer)
{
    const uint32_t band_size = 1U << dealer->side.band_bits;
    double rate = 0;
    for (uint32_t band = 0; band < dealer->side.bands; band++)
        rate += (double)band_size / dealer->frames[band];
    uint32_t time = (uint32_t)fmin(dealer->length / rate, INT32_MAX);
    while (fill(dealer, time) < dealer->length && time < INT32_MAX)
        time++;
    for (uint64_t round = fill(dealer, time); round >= (uint64_t)dealer->length + band_size;
         round -= band_size) {
        uint32_t busiest = 0;
        for (uint32_t band = 1; band < dealer->side.bands; band++)
            if (dealer->shares[band] * dealer->frames[band] >=
                dealer->shares[busiest] * dealer->frames[busiest])
                busiest = band;
        dealer->shares[busiest]--;
    }
}

/* Long rounds match the speeds better. But as a matrix shrinks, the round that is partly done
 * leaves some PEs idle, for half its time on average; and most work is done at 2/3 of the length.
 */
static uint32_t best_group_share(dealer_t *dealer, uint32_t fastest)
{
    uint32_t best = 1;
    double least = INFINITY;
    for (uint32_t share = 1; share <= LARGEST_GROUP_SHARE; share++) {
        const double rounds = dealer->length / (double)fill(dealer, share * fastest);
        const double time = share * (rounds * 2 / 3 + 0.5);
        if (time < least) {
            least = time;
            best = share;
        }
    }
    return best;
}

static void deal_groups(dealer_t *dealer, uint32_t block)
{
    uint32_t fastest = UINT32_MAX;
    for (uint32_t band = 0; band < dealer->side.bands; band++)
        fastest = dealer->frames[band] < fastest ? dealer->frames[band] : fastest;
    fill(dealer, (block ? block : best_group_share(dealer, fastest)) * fastest);
}

/* Returns the most that a place holds. A share too large to store would fit no PE either. */
static uint32_t deal(dealer_t *dealer, bh_distribution_t distribution, uint32_t block,
                     uint16_t *shares)
{
    const uint32_t length = dealer->length;
    dealer->length = larger(length, 1); /* A round is never empty. */
    if (distribution == BH_DISTRIBUTION_BLOCK || dealer->side.places == 1)
        deal_one_round(dealer);
    else if (distribution == BH_DISTRIBUTION_GROUP_BLOCK)
        deal_groups(dealer, block);
    else
        for (uint32_t band = 0; band < dealer->side.bands; band++)
            dealer->shares[band] = distribution == BH_DISTRIBUTION_CYCLIC ? 1 : block;
    for (uint32_t band = 0; band < dealer->side.bands; band++)
        shares[band] = dealer->shares[band] < UINT16_MAX ? dealer->shares[band] : UINT16_MAX;
    uint32_t most = 0;
    for (uint32_t place = 0; place < dealer->side.places; place += 1U << dealer->side.band_bits)
        most = larger(most, bh_axis_of(&dealer->side, shares, length, place).count);
    return most;
}

/* Where levels lie both above and beside each other, no shares suit them all. Rows then go by their
 * slowest member, and columns are equal. */
void bh_shares_choose(bh_operand_t *matrix, const bh_speeds_t *speeds,
                      bh_distribution_t distribution, uint32_t block)
{
    const bh_grid_t grid = grid_of(matrix);
    dealer_t rows = {.side = grid.down, .length = matrix->rows};
    dealer_t columns = {.side = grid.across, .length = matrix->columns};
    for (uint32_t level = 0; level < speeds->levels; level++) {
        uint32_t *of_rows = &rows.frames[level / grid.across.bands];
        *of_rows = larger(*of_rows, speeds->frames[level]);
        columns.frames[level] = grid.down.bands == 1 ? speeds->frames[level] : 1;
    }
    matrix->block_rows = deal(&rows, distribution, block, matrix->shares);
    matrix->block_columns = deal(&columns, distribution, block, matrix->shares + grid.down.bands);
    matrix->pitch =
        (matrix->block_columns * matrix->depth * bh_bytes_of(matrix->element) + 3) & ~3U;
}

/* For each band, the most indices that a place holds once the first `gone` of them are left out. */
static void count_the_rest(const bh_side_t *side, const uint16_t *shares, uint32_t length,
                           double gone, uint32_t *most)
{
    const uint32_t first = (uint32_t)(gone * length);
    const uint32_t places = first ? 1U << side->band_bits : 1; /* Else the first holds most. */
    for (uint32_t band = 0; band < side->bands; band++) {
        bh_axis_t axis = bh_axis_of(side, shares, length, band << side->band_bits);
        most[band] = 0;
        for (uint32_t i = 0; i < places; i++, axis.start += axis.share)
            most[band] =
                larger(most[band], bh_axis_below(&axis, length) - bh_axis_below(&axis, first));
    }
}

static bh_busiest_t busiest_of_the_rest(const bh_operand_t *matrix, const bh_speeds_t *speeds,
                                        double gone)
{
    const bh_grid_t grid = grid_of(matrix);
    uint32_t rows[BH_MAX_LEVELS] = {0}, columns[BH_MAX_LEVELS] = {0};
    count_the_rest(&grid.down, matrix->shares, matrix->rows, gone, rows);
    count_the_rest(&grid.across, matrix->shares + grid.down.bands, matrix->columns, gone, columns);
    const double slowest = bh_slowest_frames(speeds);
    bh_busiest_t busiest = {0};
    for (uint32_t level = 0; level < speeds->levels; level++) {
        const double weight = speeds->frames[level] / slowest;
        const uint32_t down = rows[level / grid.across.bands];
        const uint32_t across = columns[level % grid.across.bands];
        busiest.rows = fmax(busiest.rows, weight * down);
        busiest.columns = fmax(busiest.columns, weight * across);
        busiest.cells = fmax(busiest.cells, weight * down * across);
    }
    return busiest;
}

bh_busiest_t bh_busiest(const bh_operand_t *array, const bh_speeds_t *speeds)
{
    if (array->layout == BH_LAYOUT_DISTRIBUTED)
        return busiest_of_the_rest(array, speeds, 0);
    return (bh_busiest_t){array->block_rows, array->block_columns,
                          (double)array->block_rows * array->block_columns};
}

double bh_busiest_trailing(const bh_operand_t *array, const bh_speeds_t *speeds)
{
    if (array->layout != BH_LAYOUT_DISTRIBUTED)
        return bh_busiest(array, speeds).cells;
    double sum = 0;
    for (uint32_t i = 0; i < TRAILING_SAMPLES; i++)
        sum += busiest_of_the_rest(array, speeds, (i + 0.5) / TRAILING_SAMPLES).cells;
    return sum / TRAILING_SAMPLES;
}
