#include "bh_collective.h"

/* Steps use the inboxes in turn, so that one barrier a step keeps a fast sender from overwriting
 * what a slow receiver has yet to read. */
static uint64_t inboxes[2];
static uint32_t turn;

/* One step: returns what this PE was sent, or something stale if it was sent nothing. */
BH_INLINE uint64_t step(bool sending, unsigned rank, uint64_t value)
{
    uint64_t *inbox = &inboxes[turn ^= 1];
    if (sending) {
        bh_put(rank, (uint32_t *)inbox, (uint32_t)value);
        bh_put(rank, (uint32_t *)inbox + 1, (uint32_t)(value >> 32));
    }
    bh_barrier();
    return *inbox;
}

/* In the reductions, a PE that has sent its value is never heard again. So it does no harm by
 * combining something stale, which saves a branch. */

uint64_t bh_reduce_on_tree(uint64_t value, bh_combine_t *combine)
{
    const unsigned rank = bh_rank(), level_size = 1U << bh_shape().dimensions;
    const unsigned address = rank & (level_size - 1);
    for (unsigned bit = level_size >> 1; bit; bit >>= 1)
        value = combine(value, step(address - bit < bit, rank ^ bit, value));
    for (unsigned sender = bh_size() - level_size; sender; sender -= level_size) {
        const uint64_t received = step(rank == sender, rank - level_size, value);
        if (rank == sender - level_size)
            value = combine(value, received);
    }
    return value;
}

uint64_t bh_reduce_on_cube(uint64_t value, bh_combine_t *combine)
{
    for (unsigned bit = 1; bit < bh_size(); bit <<= 1)
        value = combine(value, step(true, bh_rank() ^ bit, value));
    return value;
}

/* Folds a line of `length` PEs into its first; `previous` is this PE's neighbour that way. */
static uint64_t fold_line(uint64_t value, bh_combine_t *combine, uint32_t length, uint32_t position,
                          unsigned previous)
{
    for (uint32_t sender = length - 1; sender; sender--) {
        const uint64_t received = step(position == sender, previous, value);
        if (position == sender - 1)
            value = combine(value, received);
    }
    return value;
}

uint64_t bh_reduce_on_mesh(uint64_t value, bh_combine_t *combine)
{
    const uint32_t bits = bh_square_mesh(bh_shape());
    const bh_place_t here = bh_mesh_place(bh_shape(), bits, bh_rank());
    value = fold_line(value, combine, 1U << bits, here.column, bh_torus_neighbour(bits, 0, -1));
    return fold_line(value, combine, bh_size() >> bits, here.column ? BH_NO_RANK : here.row,
                     bh_torus_neighbour(bits, -1, 0));
}

uint32_t bh_sum_before(uint32_t value, uint32_t *total)
{
    const unsigned rank = bh_rank(), size = bh_size();
    uint32_t sum = value;
    for (unsigned distance = 1; distance < size; distance <<= 1) {
        const uint32_t received = step(rank + distance < size, rank + distance, sum);
        sum += bh_select(rank >= distance, received, 0);
    }
    static uint32_t shared;
    if (rank == size - 1)
        bh_put(0, &shared, sum);
    bh_barrier();
    bh_broadcast_on_tree(&shared, 1);
    *total = shared;
    bh_barrier();
    return sum - value;
}

void bh_broadcast_on_tree(uint32_t *words, uint32_t count)
{
    const unsigned rank = bh_rank(), level_size = 1U << bh_shape().dimensions;
    for (unsigned receiver = level_size; receiver < bh_size(); receiver += level_size) {
        if (rank == receiver - level_size)
            bh_put_words(receiver, words, words, count);
        bh_barrier();
    }
    for (unsigned bit = 1; bit < level_size; bit <<= 1) {
        if ((rank & (level_size - 1)) < bit)
            bh_put_words(rank | bit, words, words, count);
        bh_barrier();
    }
}

/* Sends the shares of the `ranks` PEs that start at `first`. */
static void put_shares(unsigned to, uint32_t *words, uint32_t count, unsigned first, unsigned ranks)
{
    const uint32_t begin = first * count / bh_size(), end = (first + ranks) * count / bh_size();
    bh_put_words(to, words + begin, words + begin, end - begin);
}

void bh_broadcast_on_cube(uint32_t *words, uint32_t count)
{
    const unsigned rank = bh_rank();
    for (unsigned bit = bh_size() >> 1; bit; bit >>= 1) {
        if ((rank & (2 * bit - 1)) == 0)
            put_shares(rank | bit, words, count, rank | bit, bit);
        bh_barrier();
    }
    for (unsigned bit = 1; bit < bh_size(); bit <<= 1) {
        put_shares(rank ^ bit, words, count, rank & -bit, bit);
        bh_barrier();
    }
}
