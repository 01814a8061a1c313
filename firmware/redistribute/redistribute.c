/* Moves an array from one layout to another by remote stores: each PE sends every word that it
 * holds straight to its new place. Either layout may cover only a part of the task's box. Cells are
 * whole words. */
#include "bh_distribution.h"
#include "bh_primitive.h"

enum { FROM, TO };

/* A band of 2^this places covers any side of a grid. */
enum { ONE_BAND = BH_NODE_BITS };

/* Words of a row whose destinations are worked out once for all rows. */
enum { STRIP_WORDS = 64 };

/* An array in any layout, seen as a distributed one. */
typedef struct {
    const bh_operand_t *array;
    bh_inner_box_t box;
    bh_shape_t shape;
    bh_grid_t grid;
    uint16_t shares[2]; /* Of a layout that has none of its own. */
    bh_part_t part;
    uint32_t cell_words;
} view_t;

/* What a word's column adds to its rank and its address. */
typedef struct {
    uint32_t rank, address;
} destination_t;

static void open_view(view_t *view, const bh_arguments_t *arguments, uint32_t operand)
{
    const union {
        int64_t integer;
        bh_inner_box_t box;
    } value = {arguments->values[operand].integer};
    const bh_operand_t *array = &arguments->operands[operand];
    view->array = array;
    view->box = value.box;
    view->shape = (bh_shape_t){.levels = value.box.levels, .dimensions = value.box.dimensions};
    view->cell_words = array->depth * bh_bytes_of(array->element) / 4;
}

static void find_part(view_t *view, uint32_t inner_rank)
{
    const bh_operand_t *array = view->array;
    const uint16_t *shares = array->shares;
    bh_place_t place;
    if (array->layout == BH_LAYOUT_DISTRIBUTED) {
        view->grid = bh_grid_of(view->shape, array->grid_rows, array->grid_columns);
        place = bh_grid_place(&view->grid, inner_rank);
    } else {
        view->grid.down = view->grid.across = (bh_side_t){.bands = 1, .band_bits = ONE_BAND};
        view->shares[0] = array->layout == BH_LAYOUT_CYCLIC ? 1 : array->block_rows;
        view->shares[1] = array->block_columns;
        shares = view->shares;
        place = bh_layout_place(view->shape, array, inner_rank);
    }
    bh_axis_t *rows = &view->part.rows;
    *rows = bh_axis_of(&view->grid.down, shares, array->rows, place.row);
    view->part.columns = bh_axis_of(&view->grid.across, shares + view->grid.down.bands,
                                    array->columns, place.column);
    if (array->layout == BH_LAYOUT_CYCLIC) {
        rows->round = array->grid_rows;
        rows->count = bh_axis_below(rows, array->rows);
    }
}

/* What a rank in the inner box adds to its first rank. */
static uint32_t outer_ranks(const view_t *view, uint32_t inner_rank)
{
    const uint32_t dimensions = bh_shape().dimensions;
    if (view->box.dimensions == dimensions)
        return inner_rank;
    uint32_t ranks = inner_rank >> view->box.dimensions << dimensions;
    for (uint32_t mask = view->box.free_mask; mask; mask &= mask - 1, inner_rank >>= 1)
        ranks += (inner_rank & 1) * (mask & -mask);
    return ranks;
}

/* This PE's rank in the inner box, or BH_NO_RANK. */
static uint32_t my_inner_rank(const view_t *view)
{
    const uint32_t dimensions = bh_shape().dimensions, rank = bh_rank();
    const uint32_t level = (rank >> dimensions) - (view->box.first_rank >> dimensions);
    uint32_t inner_rank = level << view->box.dimensions;
    for (uint32_t mask = view->box.free_mask, bit = 1; mask; mask &= mask - 1, bit <<= 1)
        inner_rank += rank & mask & -mask ? bit : 0;
    const bool is_member =
        level < view->box.levels && view->box.first_rank + outer_ranks(view, inner_rank) == rank;
    return is_member ? inner_rank : BH_NO_RANK;
}

static uint32_t ranks_at(const view_t *view, bh_place_t place)
{
    return outer_ranks(view, view->array->layout == BH_LAYOUT_DISTRIBUTED
                                 ? bh_grid_rank(&view->grid, place)
                                 : bh_layout_rank(view->shape, view->array, place));
}

/* Follows an axis of the target, and keeps the run in which the latest index lay. */
typedef struct {
    const view_t *to;
    bool goes_down;
    uint32_t end;         /* Of that run; 0 at first. */
    uint32_t place, bias; /* An index plus the bias is its local index there. */
    uint32_t ranks;
} finder_t;

/* The next place of a band has the same share, which saves dividing. */
static void enter_run(finder_t *finder, uint32_t index)
{
    const view_t *to = finder->to;
    const bh_axis_t *axis = finder->goes_down ? &to->part.rows : &to->part.columns;
    const uint32_t places = finder->goes_down ? to->array->grid_rows : to->array->grid_columns;
    const uint32_t band = finder->place >> axis->band_bits, next = finder->place + 1;
    if (index && index == finder->end && next < places && next >> axis->band_bits == band) {
        finder->place = next;
        finder->bias -= axis->shares[band];
        finder->end += axis->shares[band];
    } else {
        const bh_home_t home = bh_axis_home(axis, index);
        finder->place = home.place;
        finder->bias = home.local - index;
        finder->end = index + home.run;
    }
    finder->ranks = ranks_at(to, finder->goes_down ? (bh_place_t){finder->place, 0}
                                                   : (bh_place_t){0, finder->place});
}

/* Returns the local index, and sets `ranks`. Indices must not fall. */
BH_INLINE uint32_t find(finder_t *finder, uint32_t index)
{
    if (index >= finder->end)
        enter_run(finder, index);
    return index + finder->bias;
}

/* Goes through the indices that this PE holds of an axis of the source. */
typedef struct {
    uint32_t index, left; /* So many are left of its run. */
} walk_t;

BH_INLINE walk_t first_of(const bh_axis_t *axis)
{
    return (walk_t){axis->start, axis->share};
}

BH_INLINE void step(walk_t *walk, const bh_axis_t *axis)
{
    walk->index++;
    if (--walk->left == 0)
        *walk = (walk_t){walk->index + axis->round - axis->share, axis->share};
}

/* Sends `count` words of each row, from the word `first` on. */
BH_TOGETHER void send_strip(const view_t *from, const view_t *to, uint32_t first_rank,
                            const destination_t *columns, uint32_t first, uint32_t count)
{
    finder_t finder = {.to = to, .goes_down = true};
    walk_t row = first_of(&from->part.rows);
    for (uint32_t local = 0; local < from->part.rows.count; local++, step(&row, &from->part.rows)) {
        const uint32_t address = (uint32_t)bh_row(to->array, find(&finder, row.index));
        const uint32_t rank = first_rank + finder.ranks;
        const uint32_t *words = (uint32_t *)bh_row(from->array, local) + first;
        BH_EACH(
            i, count,
            bh_put(rank + columns[i].rank, (uint32_t *)(address + columns[i].address), words[i]));
    }
}

static void send_in_strips(const view_t *from, const view_t *to, uint32_t first_rank)
{
    const uint32_t cell_words = from->cell_words, words = from->part.columns.count * cell_words;
    finder_t finder = {.to = to};
    walk_t column = first_of(&from->part.columns);
    for (uint32_t first = 0, inside = 0; first < words; first += STRIP_WORDS) {
        destination_t columns[STRIP_WORDS];
        const uint32_t count = bh_min(STRIP_WORDS, words - first);
        for (destination_t *next = columns; next != columns + count; next++) {
            next->address = 4 * (find(&finder, column.index) * cell_words + inside);
            next->rank = finder.ranks;
            if (++inside == cell_words) {
                inside = 0;
                step(&column, &from->part.columns);
            }
        }
        send_strip(from, to, first_rank, columns, first, count);
    }
}

/* Sends words that follow one another in the flattened array, where the first is number `word`. */
static void send_run(const view_t *to, uint32_t first_rank, uint32_t word, const uint32_t *words,
                     uint32_t count)
{
    const uint32_t cell_words = to->cell_words, columns = to->array->columns;
    for (uint32_t run; count; count -= run, word += run, words += run) {
        const uint32_t cell = word / cell_words, row = cell / columns,
                       column = cell - row * columns;
        finder_t down = {.to = to, .goes_down = true}, across = {.to = to};
        uint32_t *address = bh_row(to->array, find(&down, row));
        address += (find(&across, column) - cell) * cell_words + word;
        run = bh_min(count, (row * columns + bh_min(across.end, columns)) * cell_words - word);
        bh_put_words(first_rank + down.ranks + across.ranks, address, words, run);
    }
}

/* For layouts that see the array as matrices of different shapes, as where one flattens it. */
static void send_reshaped(const view_t *from, const view_t *to, uint32_t first_rank)
{
    const bh_axis_t *rows = &from->part.rows, *columns = &from->part.columns;
    walk_t row = first_of(rows);
    for (uint32_t local = 0; local < rows->count; local++, step(&row, rows)) {
        uint32_t cell = row.index * from->array->columns + columns->start;
        for (uint32_t i = 0; i < columns->count; i += columns->share, cell += columns->round)
            send_run(to, first_rank, cell * from->cell_words,
                     (uint32_t *)bh_row(from->array, local) + i * from->cell_words,
                     bh_min(columns->share, columns->count - i) * from->cell_words);
    }
}

/* To the copy of the array whose first holder is `first_rank`. */
static void send_part(const view_t *from, const view_t *to, uint32_t first_rank)
{
    if (from->array->rows == to->array->rows && from->array->columns == to->array->columns)
        send_in_strips(from, to, first_rank);
    else
        send_reshaped(from, to, first_rank);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    static view_t from, to;
    open_view(&from, arguments, FROM);
    open_view(&to, arguments, TO);
    const uint32_t rank = my_inner_rank(&from);
    if (rank == BH_NO_RANK || !from.array->rows || !from.array->columns)
        return 0;
    find_part(&from, rank);
    find_part(&to, 0);
    if (!from.part.rows.count)
        return 0;
    /* The holders of a replicated array share out the copies that are to be made. */
    const uint32_t copies = to.array->layout == BH_LAYOUT_REPLICATED ? bh_shape_size(to.shape) : 1;
    const bool is_shared = from.array->layout == BH_LAYOUT_REPLICATED;
    for (uint32_t copy = is_shared ? rank : 0; copy < copies;
         copy += is_shared ? bh_shape_size(from.shape) : 1)
        send_part(&from, &to, to.box.first_rank + outer_ranks(&to, copy));
    return 0;
}
