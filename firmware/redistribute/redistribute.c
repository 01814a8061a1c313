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

/* A row's destination plus a column's is the cell's. */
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

static destination_t row_destination(const view_t *to, uint32_t first_rank, uint32_t row)
{
    const bh_home_t home = bh_axis_home(&to->part.rows, row);
    return (destination_t){first_rank + ranks_at(to, (bh_place_t){home.place, 0}),
                           (uint32_t)bh_row(to->array, home.local)};
}

/* Of a word of a row. *run is how many words from it on lie side by side there. */
static destination_t word_destination(const view_t *to, uint32_t word, uint32_t *run)
{
    const uint32_t column = word / to->cell_words, inside = word - column * to->cell_words;
    const bh_home_t home = bh_axis_home(&to->part.columns, column);
    *run = bh_min(home.run, to->array->columns - column) * to->cell_words - inside;
    return (destination_t){ranks_at(to, (bh_place_t){0, home.place}),
                           4 * (home.local * to->cell_words + inside)};
}

/* Where a word of a local row lies in the matrix's row, and how many lie side by side in both. */
static uint32_t global_word(const view_t *from, uint32_t word, uint32_t *run)
{
    const bh_axis_t *columns = &from->part.columns;
    const uint32_t share = columns->share * from->cell_words, rounds = word / share;
    const uint32_t inside = word - rounds * share;
    *run = bh_min(share - inside, columns->count * from->cell_words - word);
    return (rounds * columns->round + columns->start) * from->cell_words + inside;
}

static void send_strip(const view_t *from, const view_t *to, uint32_t first_rank, uint32_t first,
                       uint32_t count)
{
    destination_t columns[STRIP_WORDS];
    for (uint32_t i = 0; i < count;) {
        uint32_t run_here, run_there;
        destination_t next =
            word_destination(to, global_word(from, first + i, &run_here), &run_there);
        for (const uint32_t end = bh_min(i + bh_min(run_here, run_there), count); i < end; i++) {
            columns[i] = next;
            next.address += 4;
        }
    }
    for (uint32_t local = 0; local < from->part.rows.count; local++) {
        const destination_t row =
            row_destination(to, first_rank, bh_axis_global(&from->part.rows, local));
        const uint32_t *words = (uint32_t *)bh_row(from->array, local) + first;
        BH_EACH(i, count,
                bh_put(row.rank + columns[i].rank, (uint32_t *)(row.address + columns[i].address),
                       words[i]));
    }
}

/* For layouts that see the array as matrices of different shapes, as where one flattens it. */
static void send_reshaped_row(const view_t *from, const view_t *to, uint32_t first_rank,
                              uint32_t local)
{
    const uint32_t *words = bh_row(from->array, local);
    const uint32_t before =
        bh_axis_global(&from->part.rows, local) * from->array->columns * from->cell_words;
    const uint32_t row_words = to->array->columns * to->cell_words;
    for (uint32_t i = 0, run; i < from->part.columns.count * from->cell_words; i += run) {
        uint32_t run_there;
        const uint32_t word = before + global_word(from, i, &run);
        const destination_t row = row_destination(to, first_rank, word / row_words);
        const destination_t column = word_destination(to, word % row_words, &run_there);
        run = bh_min(run, run_there);
        bh_put_words(row.rank + column.rank, (void *)(row.address + column.address), words + i,
                     run);
    }
}

/* To the copy of the array whose first holder is `first_rank`. */
static void send_part(const view_t *from, const view_t *to, uint32_t first_rank)
{
    const uint32_t words = from->part.columns.count * from->cell_words;
    if (from->array->rows == to->array->rows)
        for (uint32_t first = 0; first < words; first += STRIP_WORDS)
            send_strip(from, to, first_rank, first, bh_min(STRIP_WORDS, words - first));
    else
        for (uint32_t local = 0; local < from->part.rows.count; local++)
            send_reshaped_row(from, to, first_rank, local);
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
