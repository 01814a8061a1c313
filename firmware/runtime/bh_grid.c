/* Collectives along the lines of a grid. A vector goes in pieces to the line's helpers, and from
 * each of them to every member. So a slow member sends each word once at most, and two barriers
 * serve a line of any length. */
#include "bh_grid.h"

#include "bh_associative.h"

/* Words that are sent to one member after another while they and their addresses fill registers. */
enum { BURST = 8 };

bh_part_t bh_my_part(const bh_operand_t *matrix)
{
    return bh_part_of(bh_shape(), matrix, bh_rank());
}

/* A bit for each of the fastest third of the bands, and for any that is as fast as one of them.
 * `frames` is that of the first band, and the others' lie `step` apart. */
static uint32_t helping_bands(const uint8_t *frames, uint32_t step, uint32_t bands, uint32_t *count)
{
    uint32_t mask = 0;
    for (uint32_t band = 0; band < bands; band++) {
        uint32_t faster = 0;
        for (uint32_t other = 0; other < bands; other++)
            faster += frames[other * step] < frames[band * step];
        mask |= (uint32_t)(3 * faster < bands) << band;
        *count += 3 * faster < bands;
    }
    return mask;
}

static bh_grid_line_t make_line(const bh_arguments_t *arguments, const bh_side_t *side,
                                uint32_t place, uint32_t *words)
{
    const uint32_t dimensions = bh_shape().dimensions, bits = side->band_bits;
    const uint32_t first_rank = bh_rank() - bh_side_ranks(side, place);
    uint32_t count = 0;
    const uint32_t helping = helping_bands(&arguments->frames[first_rank >> dimensions],
                                           side->band_ranks >> dimensions, side->bands, &count);
    bh_grid_line_t line = {side->places, place, count << bits, 0, words, words + side->places};
    uint32_t next[2] = {line.helpers, 0}; /* For a member that does not help, and one that does. */
    for (uint32_t band = 0; band < side->bands; band++) {
        const uint32_t turn = next[helping >> band & 1],
                       rank = first_rank + band * side->band_ranks;
        next[helping >> band & 1] += 1U << bits;
        if (band == place >> bits)
            line.turn = turn + place - (band << bits);
        for (uint32_t i = 0; i < 1U << bits; i++)
            words[turn + i] = rank + i * side->place_ranks;
    }
    return line;
}

bh_grid_line_t bh_grid_row(const bh_arguments_t *arguments, const bh_operand_t *matrix,
                           uint32_t *words)
{
    const bh_grid_t grid = bh_grid_of(bh_shape(), matrix->grid_rows, matrix->grid_columns);
    return make_line(arguments, &grid.across, bh_grid_place(&grid, bh_rank()).column, words);
}

bh_grid_line_t bh_grid_column(const bh_arguments_t *arguments, const bh_operand_t *matrix,
                              uint32_t *words)
{
    const bh_grid_t grid = bh_grid_of(bh_shape(), matrix->grid_rows, matrix->grid_columns);
    return make_line(arguments, &grid.down, bh_grid_place(&grid, bh_rank()).row, words);
}

/* `width` and `self_too` are constants. */
BH_INLINE void put_to_all(const bh_grid_line_t *line, uint32_t *const *where,
                          const uint32_t *values, int32_t width, bool self_too)
{
    const uint32_t *rank = line->ranks, *const end = rank + line->places;
    do {
        const uint32_t member = *rank;
        if (self_too || member != bh_rank())
            BH_UNROLLED (i, width)
                bh_put(member, where[i], values[i]);
    } while (++rank != end);
}

BH_INLINE uint32_t *spread_groups(const bh_grid_line_t *line, uint32_t *words, const uint32_t *end,
                                  int32_t width)
{
    for (; end - words >= width; words += width) {
        uint32_t *where[BURST], values[BURST];
        BH_UNROLLED (i, width) {
            where[i] = BH_ANCHOR(words + i);
            values[i] = words[i];
        }
        put_to_all(line, where, values, width, false);
    }
    return words;
}

__attribute__((noinline)) void bh_line_share(const bh_grid_line_t *line, void *words,
                                             uint32_t count)
{
    if (line->places == 1)
        return;
    const uint32_t *end = (uint32_t *)words + count;
    uint32_t *rest = spread_groups(line, words, end, BURST);
    rest = spread_groups(line, rest, end, BH_GROUP);
    spread_groups(line, rest, end, 1);
}

/* A helper's words, in whole groups. The last helpers may get fewer, or none. */
BH_INLINE int32_t piece_of(const bh_grid_line_t *line, uint32_t count)
{
    return (int32_t)bh_divide_up(count, BH_GROUP * line->helpers) * BH_GROUP;
}

/* Returns where the next word would come from. */
BH_TOGETHER const uint32_t *copy(uint32_t *to, const uint32_t *from, uint32_t pitch, int32_t count)
{
    BH_EACH(i, count, to[i] = *from; from = BH_BYTES_ON(from, pitch));
    return from;
}

/* Sends each helper its piece. The first goes to `to`, and each next one `step` words further. */
BH_INLINE void deal(const bh_grid_line_t *line, int32_t piece, uint32_t *to, int32_t step,
                    const uint32_t *from, uint32_t pitch, int32_t count)
{
    for (const uint32_t *rank = line->ranks; count > 0; rank++, count -= piece, to += step) {
        const uint32_t helper = *rank;
        const int32_t words = count < piece ? count : piece;
        if (helper == bh_rank())
            from = copy(to, from, pitch, words);
        else
            BH_EACH(i, words, {
                bh_put(helper, to + i, *from);
                from = BH_BYTES_ON(from, pitch);
            });
    }
}

void bh_line_broadcast(const bh_grid_line_t *line, uint32_t root, void *to, const void *from,
                       uint32_t from_pitch, uint32_t count)
{
    uint32_t *words = to;
    if (line->places == 1) {
        copy(words, from, from_pitch, (int32_t)count);
        return;
    }
    const int32_t piece = piece_of(line, count), first = (int32_t)line->turn * piece;
    if (line->place == root)
        deal(line, piece, words, piece, from, from_pitch, (int32_t)count);
    bh_barrier();
    if (first < (int32_t)count)
        bh_line_share(line, words + first, bh_min(piece, (int32_t)count - first));
    bh_barrier();
}

void bh_line_collect(const bh_grid_line_t *line, const bh_axis_t *axis, uint32_t first, void *whole,
                     const void *mine, uint32_t pitch)
{
    const uint32_t local = bh_axis_below(axis, first), share = axis->share;
    if (local < axis->count) {
        const uint32_t *from = BH_BYTES_ON((const uint32_t *)mine, local * pitch);
        uint32_t *to = (uint32_t *)whole + bh_axis_global(axis, local),
                 left = share - local % share;
        const uint32_t gap = axis->round - share;
        BH_IN_GROUPS(done, width, axis->count - local, {
            uint32_t *where[width], values[width];
            BH_UNROLLED (i, width) {
                where[i] = to++;
                values[i] = *from;
                from = BH_BYTES_ON(from, pitch);
                if (--left == 0) {
                    to += gap;
                    left = share;
                }
            }
            put_to_all(line, where, values, width, true);
        });
    }
    bh_barrier(); /* Even alone, since a PE's stores to itself go through its router. */
}

BH_INLINE float join(float a, float b, bool adds)
{
    if (adds)
        return a + b;
    __asm__("fmax.s %0, %0, %1" : "+f"(a) : "f"(b));
    return a;
}

/* Joins the members' pieces in the inbox, a group at a time. Those of the last group that lie
 * beyond `count` are stale, and are dropped. */
BH_INLINE void join_pieces(const bh_grid_line_t *line, int32_t piece, float *to, int32_t count,
                           bool adds)
{
    const float *inbox = (const float *)line->inbox, *end = inbox + (line->places - 1) * piece;
    for (; count > 0; count -= BH_GROUP, to += BH_GROUP, inbox += BH_GROUP, end += BH_GROUP) {
        float joined[BH_GROUP];
        const float *from = inbox;
        BH_UNROLLED (i, BH_GROUP)
            joined[i] = from[i];
        do {
            from += piece;
            BH_UNROLLED (i, BH_GROUP)
                joined[i] = join(joined[i], from[i], adds);
        } while (from != end);
        BH_UNROLLED (i, BH_GROUP)
            if (i < count)
                to[i] = joined[i];
    }
}

BH_INLINE void combine(const bh_grid_line_t *line, float *values, int32_t count, bool adds)
{
    if (line->places == 1)
        return;
    const int32_t piece = piece_of(line, count), first = (int32_t)line->turn * piece;
    deal(line, piece, line->inbox + first, 0, (uint32_t *)values, sizeof *values, count);
    bh_barrier();
    if (first < count) {
        const int32_t own = bh_min(piece, count - first);
        join_pieces(line, piece, values + first, own, adds);
        bh_line_share(line, values + first, own);
    }
    bh_barrier();
}

void bh_line_sum(const bh_grid_line_t *line, float *values, uint32_t count)
{
    combine(line, values, (int32_t)count, true);
}

void bh_line_maximum(const bh_grid_line_t *line, float *values, uint32_t count)
{
    combine(line, values, (int32_t)count, false);
}

/* Magnitudes are in the same order as their bits. The inbox has a value and an index per member. */
static void announce_largest(const bh_grid_line_t *line, uint32_t *winner)
{
    const uint32_t *best = line->inbox, *end = best + 2 * line->places;
    for (const uint32_t *other = best + 2; other != end; other += 2)
        if (other[0] > best[0] || (other[0] == best[0] && other[1] < best[1]))
            best = other;
    uint32_t *const where[] = {winner, winner + 1};
    const uint32_t values[] = {best[0], best[1]};
    put_to_all(line, where, values, 2, true);
}

bh_indexed_t bh_line_largest(const bh_grid_line_t *line, bh_indexed_t mine)
{
    static uint32_t winner[2]; /* Not in the inbox, which the next call fills at once. */
    const uint32_t bits = bh_bits_of(mine.value);
    if (line->places == 1)
        return mine;
    if (line->places == bh_size()) { /* Then the level buses can do it. */
        const uint32_t largest = BH_MEET(BH_OPERATION_MAXIMUM, bits);
        const uint32_t index = (uint32_t)bh_select(bits == largest, (int32_t)mine.index, -1);
        return (bh_indexed_t){bh_float_of(largest), BH_MEET(BH_OPERATION_MINIMUM, index)};
    }
    bh_put(line->ranks[0], line->inbox + 2 * line->turn, bits);
    bh_put(line->ranks[0], line->inbox + 2 * line->turn + 1, mine.index);
    bh_barrier();
    if (line->turn == 0)
        announce_largest(line, winner);
    bh_barrier();
    return (bh_indexed_t){bh_float_of(winner[0]), winner[1]};
}
