/* Sort: each PE sorts its block, and then the PEs run a sorting network in which a comparison
 * merges two blocks and gives each partner one half. Short blocks are padded with the greatest key,
 * which ends up beyond the last element. */
#include "keys.h"

typedef struct {
    run_t run;
    sort_key_t *inbox;
    uint32_t words; /* In a block. */
} sorter_t;

/* GCC would compare 64 bits with branches. */
BH_INLINE bool is_less(uint64_t a, uint64_t b)
{
    const uint32_t a_high = a >> 32, b_high = b >> 32;
    return (a_high < b_high) | ((a_high == b_high) & ((uint32_t)a < (uint32_t)b));
}

/* Merges from the low ends or from the high ends, with the same instructions, until the spare is
 * full. Neither block can run out before that. */
static void keep_half(const run_t run, const sort_key_t *theirs, bool upper)
{
    const int32_t step = 1 - 2 * upper, start = (int32_t)(run.count - 1) * upper;
    const sort_key_t flip = -(sort_key_t)upper, *mine = run.keys + start;
    sort_key_t *kept = run.spare + start;
    theirs += start;
    BH_EACH(i, run.count, {
        const sort_key_t a = *mine ^ flip, b = *theirs ^ flip;
        const int32_t take_theirs = bh_select(is_less(b, a), -1, 0);
        *kept = *mine ^ ((a ^ b) & (sort_key_t)take_theirs);
        kept += step;
        theirs += step & take_theirs;
        mine += step & ~take_theirs;
        (void)i;
    });
}

/* One comparison of the network. A PE whose partner is BH_NO_RANK sits it out. */
static void compare_blocks(sorter_t *self, unsigned partner, bool upper)
{
    if (partner != BH_NO_RANK)
        bh_put_words(partner, self->inbox, self->run.keys, self->words);
    bh_barrier();
    if (partner != BH_NO_RANK) {
        keep_half(self->run, self->inbox, upper);
        take_spare(&self->run);
    }
    bh_barrier();
}

/* Batcher's bitonic sort: merges subcubes of twice the size, which were sorted in opposite ways. */
static void sort_on_cube(sorter_t *self)
{
    const unsigned rank = bh_rank();
    for (unsigned size = 2; size <= bh_size(); size <<= 1)
        for (unsigned bit = size >> 1; bit; bit >>= 1)
            compare_blocks(self, rank ^ bit, !(rank & bit) != !(rank & size));
}

/* Odd-even transposition sort, along a line on which this PE lies between `before` and `after`. */
static void sort_line(sorter_t *self, uint32_t length, uint32_t position, unsigned before,
                      unsigned after, bool descending)
{
    for (uint32_t step = 0; step < length; step++) {
        const bool second = (position ^ step) & 1;
        compare_blocks(self, bh_select(second, before, after), second != descending);
    }
}

static void sort_columns(sorter_t *self, uint32_t bits, bh_place_t here)
{
    sort_line(self, bh_size() >> bits, here.row, bh_mesh_neighbour(bits, -1, 0),
              bh_mesh_neighbour(bits, 1, 0), false);
}

static void sort_rows(sorter_t *self, uint32_t bits, bh_place_t here, bool descending)
{
    sort_line(self, 1U << bits, here.column, bh_mesh_neighbour(bits, 0, -1),
              bh_mesh_neighbour(bits, 0, 1), descending);
}

/* Shearsort: sorting the rows in alternate directions, and then the columns, halves the number of
 * rows that are out of order. At the end each block moves to the rank of its place in the order. */
static void sort_on_mesh(sorter_t *self)
{
    const uint32_t bits = bh_square_mesh(bh_shape());
    const bh_place_t here = bh_mesh_place(bh_shape(), bits, bh_rank());
    for (uint32_t rows = 1; rows < bh_size() >> bits; rows *= 2) {
        sort_rows(self, bits, here, here.row & 1);
        sort_columns(self, bits, here);
    }
    sort_rows(self, bits, here, false);
    bh_put_words(here.row << bits | here.column, self->inbox, self->run.keys, self->words);
    bh_barrier();
    self->run.keys = self->inbox;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[X], *output = &arguments->operands[Y];
    const uint32_t words = output->pitch / 4;
    uint32_t *places = (uint32_t *)arguments->scratch, *spare = places + (1 << MAX_DIGIT_BITS);
    sorter_t self = {{bh_row(output, 0), (sort_key_t *)spare, output->block_columns},
                     (sort_key_t *)(spare + words),
                     words};
    sort_into_run(&self.run, bh_row(input, 0), bh_my_block(input).columns, places);

    if (BH_THIS_NETWORK == BH_ON_cube)
        sort_on_cube(&self);
    else if (BH_THIS_NETWORK == BH_ON_mesh)
        sort_on_mesh(&self);
    else /* The ring is the mesh of one column. */
        sort_columns(&self, 0, bh_mesh_place(bh_shape(), 0, bh_rank()));
    write_values(bh_row(output, 0), self.run);
    return 0;
}
