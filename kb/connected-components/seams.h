/* Gives all the pieces of a region the least of their names.
 *
 * Groups of PEs merge in pairs, so there are log P stages however a region winds. The PEs along the
 * seam of a pair send their border pixels to its first PE. That finds which names meet, and the
 * renamings spread through the pair by doubling. A long seam is taken a stretch at a time. */
#pragma once
#include "labelling.h"

enum {
    STRETCH = 64,
    SEAM_PIXELS = STRETCH + 1, /* One more, for the diagonals that lead into the next stretch. */
    TABLE_SIZE = 4 * STRETCH,  /* A power of two, and about twice the names on a stretch. */
};

typedef struct {
    uint32_t value, name;
} border_t;

typedef struct {
    uint32_t from, to;
} renaming_t;

typedef struct {
    border_t sides[2][SEAM_PIXELS];
    struct {
        uint32_t count;
        renaming_t entries[2 * SEAM_PIXELS];
    } list;
    renaming_t table[TABLE_SIZE]; /* The same, hashed by `from`. Empty between stretches. */
} seam_t;

/* The pair of groups that this PE is in. Its seam runs along a row if `stacked`. */
typedef struct {
    bh_place_t first, size;
    bool stacked;
} pair_t;

static renaming_t *slot_of(seam_t *seam, uint32_t name)
{
    uint32_t slot = name * 0x9E3779B1U / (UINT32_MAX / TABLE_SIZE + 1);
    while ((seam->table[slot].from != 0) & (seam->table[slot].from != name))
        slot = (slot + 1) % TABLE_SIZE;
    return &seam->table[slot];
}

static uint32_t final_name(seam_t *seam, uint32_t name)
{
    for (const renaming_t *slot; (slot = slot_of(seam, name))->from;)
        name = slot->to;
    return name;
}

static void join(seam_t *seam, border_t *a, border_t *b)
{
    const uint32_t one = final_name(seam, a->name), other = final_name(seam, b->name);
    if (one != other) {
        const renaming_t renaming = {bh_max(one, other), bh_min(one, other)};
        *slot_of(seam, renaming.from) = seam->list.entries[seam->list.count++] = renaming;
    }
}

/* The pixel at `i` on one side touches the pixel at `j` on the other. They need joining unless the
 * two before them have been. */
BH_INLINE void consider(seam_t *seam, uint32_t i, uint32_t j)
{
    border_t *a = &seam->sides[0][i], *b = &seam->sides[1][j];
    const bool repeated = (i > 0) & (j > 0) & (a[-1].name == a->name) & (b[-1].name == b->name);
    if ((a->name != 0) & (a->value == b->value) & !repeated)
        join(seam, a, b);
}

static void list_renamings(seam_t *seam, uint32_t length, bool diagonal)
{
    for (uint32_t i = 0; i < length; i++)
        consider(seam, i, i);
    for (uint32_t i = 1; diagonal && i < length; i++) {
        consider(seam, i - 1, i);
        consider(seam, i, i - 1);
    }
}

/* Sends what this PE has of the stretch that begins `start` pixels along the seam. */
static void send_border(const labelling_t *work, seam_t *seam, pair_t pair, int32_t start)
{
    const bh_place_t at = {work->place.row - pair.first.row,
                           work->place.column - pair.first.column};
    const uint32_t side =
        pair.stacked ? at.row + 1 - pair.size.row / 2 : at.column + 1 - pair.size.column / 2;
    const int32_t offset =
        pair.stacked ? at.column * work->image->block_columns : at.row * work->image->block_rows;
    const int32_t held = pair.stacked ? work->block.columns : work->block.rows;
    const int32_t end = bh_select(side < 2, bh_min(held, start + SEAM_PIXELS - offset), 0);
    const uint32_t line = !side * ((pair.stacked ? work->block.rows : work->block.columns) - 1);
    const unsigned leader = rank_at(work, pair.first);
    for (int32_t i = bh_max(start - offset, 0); i < end; i++) {
        const uint32_t y = bh_select(pair.stacked, line, i), x = bh_select(pair.stacked, i, line);
        const bh_input_t value = ((const bh_input_t *)bh_row(work->image, y))[x];
        /* A NaN equals nothing, so it travels as background. */
        const uint32_t known = -(uint32_t)(value == value);
        border_t *to = &seam->sides[side][offset + i - start];
        bh_put(leader, &to->value,
               (BH_TYPE_IS(float32) ? bh_bits_of(value) : (uint32_t)value) & known);
        bh_put(leader, &to->name, work->names[work->roots[y * work->stride + x]] & known);
    }
    bh_barrier();
}

/* How much of a stretch lies in the image; none where the pair has no second half. */
static int32_t stretch_length(const labelling_t *work, pair_t pair, int32_t start)
{
    const bh_operand_t *image = work->image;
    const int32_t rows =
        bh_min(image->rows - pair.first.row * image->block_rows, pair.size.row * image->block_rows);
    const int32_t columns = bh_min(image->columns - pair.first.column * image->block_columns,
                                   pair.size.column * image->block_columns);
    const bool is_whole = pair.stacked
                              ? pair.first.row + pair.size.row / 2 < work->extent.row
                              : pair.first.column + pair.size.column / 2 < work->extent.column;
    return is_whole * bh_max(0, bh_min((pair.stacked ? columns : rows) - start, SEAM_PIXELS));
}

/* The PEs of the pair, in raster order, double the holders of the list at each step. */
static void spread_list(const labelling_t *work, seam_t *seam, pair_t pair)
{
    const uint32_t bits = bh_log2(pair.size.column);
    const uint32_t own =
        (work->place.row - pair.first.row) << bits | (work->place.column - pair.first.column);
    for (uint32_t holders = 1; holders < pair.size.row << bits; holders *= 2) {
        const bh_place_t to = {pair.first.row + ((own + holders) >> bits),
                               pair.first.column + ((own + holders) & (pair.size.column - 1))};
        const bool sending =
            (own < holders) & (to.row < work->extent.row) & (to.column < work->extent.column);
        if (sending) /* The others may not read a list that is arriving. */
            bh_put_words(rank_at(work, to), &seam->list, &seam->list, 1 + 2 * seam->list.count);
        bh_barrier();
    }
}

static void rename_pieces(const labelling_t *work, seam_t *seam)
{
    renaming_t *const entries = seam->list.entries;
    const uint32_t count = seam->list.count;
    for (uint32_t i = 0; i < count; i++)
        *slot_of(seam, entries[i].from) = entries[i];
    for (uint32_t i = 0; i < work->outer_count * (count > 0); i++)
        work->names[work->outer[i]] = final_name(seam, work->names[work->outer[i]]);
    /* In reverse, so that no search is cut short by an emptied slot. */
    for (uint32_t i = count; i-- > 0;)
        slot_of(seam, entries[i].from)->from = 0;
}

static void merge_pair(const labelling_t *work, seam_t *seam, pair_t pair)
{
    const bh_operand_t *image = work->image;
    const bool is_leader =
        (work->place.row == pair.first.row) & (work->place.column == pair.first.column);
    const int32_t longest = pair.stacked
                                ? bh_min(pair.size.column * image->block_columns, image->columns)
                                : bh_min(pair.size.row * image->block_rows, image->rows);
    for (int32_t start = 0; start < longest; start += STRETCH) {
        seam->list.count = 0;
        send_border(work, seam, pair, start);
        list_renamings(seam, is_leader * stretch_length(work, pair, start), work->diagonal);
        spread_list(work, seam, pair);
        rename_pieces(work, seam);
    }
}

static void merge_all(const labelling_t *work, seam_t *seam)
{
    bh_clear_words(seam->table, sizeof seam->table / 4);
    pair_t pair = {.size = {1, 1}};
    while (pair.size.row < work->extent.row || pair.size.column < work->extent.column) {
        /* Of the two ways to grow, take the one with the shorter seam. */
        const bool is_tall =
            pair.size.row * work->image->block_rows > pair.size.column * work->image->block_columns;
        pair.stacked = pair.size.row < work->extent.row &&
                       (!is_tall || pair.size.column >= work->extent.column);
        *(pair.stacked ? &pair.size.row : &pair.size.column) *= 2;
        pair.first =
            (bh_place_t){work->place.row & -pair.size.row, work->place.column & -pair.size.column};
        merge_pair(work, seam, pair);
    }
}
