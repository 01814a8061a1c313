#include "bh_keepers.h"

/* What the fastest PEs keep of each round. One with under a third of their speed keeps nothing. */
enum { FASTEST_SHARE = 3 };

_Static_assert(BH_MAX_LEVELS <= 11, "the bound on records counts on a level's part of a box");

static void deal_indices(bh_keepers_t *keepers, const bh_arguments_t *arguments)
{
    const uint32_t bits = bh_shape().dimensions, levels = bh_size() >> bits;
    if (levels == 0)
        __builtin_unreachable();
    uint32_t fastest = UINT32_MAX;
    for (uint32_t level = 0; level < levels; level++)
        fastest = arguments->frames[level] < fastest ? arguments->frames[level] : fastest;
    bool alike = true;
    for (uint32_t level = 0; level < levels; level++) {
        const uint32_t frames = arguments->equal_shares ? fastest : arguments->frames[level];
        keepers->shares[level] = (uint16_t)(FASTEST_SHARE * fastest / frames);
        alike &= keepers->shares[level] % FASTEST_SHARE == 0;
    }
    for (uint32_t level = 0; alike && level < levels; level++)
        keepers->shares[level] /= FASTEST_SHARE; /* Short rounds balance a few indices better. */
    const bh_side_t ranks = {.places = bh_size(), .bands = levels, .band_bits = bits};
    keepers->axis = bh_axis_of(&ranks, keepers->shares, keepers->part.rows.length, bh_rank());
}

/* Returns the word after the list. */
static uint32_t *list_ranks(uint32_t *ranks, const bh_side_t *side)
{
    for (uint32_t place = 0; place < side->places; place++)
        *ranks++ = bh_side_ranks(side, place);
    return ranks;
}

static __attribute__((noinline)) bh_remote_t audience(const bh_axis_t *axis, uint32_t index,
                                                      const uint32_t *ranks, bh_edge_t edge)
{
    const bh_home_t home = bh_axis_home(axis, index);
    return (bh_remote_t){ranks[home.place], BH_BYTES_ON(edge.first, home.local * edge.pitch)};
}

void bh_keepers_open(bh_keepers_t *keepers, const bh_arguments_t *arguments,
                     const bh_operand_t *matrix, void *memory, uint32_t record_bytes,
                     bh_edge_t rows, bh_edge_t columns)
{
    keepers->grid = bh_grid_of(bh_shape(), matrix->grid_rows, matrix->grid_columns);
    keepers->part = bh_my_part(matrix);
    keepers->down_ranks = memory;
    keepers->across_ranks = list_ranks(keepers->down_ranks, &keepers->grid.down);
    keepers->records = list_ranks(keepers->across_ranks, &keepers->grid.across);
    keepers->record_bytes = record_bytes;
    deal_indices(keepers, arguments);

    bh_clear_words(keepers->records, keepers->axis.count * record_bytes / 4);
    for (uint32_t local = 0; local < keepers->axis.count; local++) {
        bh_kept_t *kept = bh_keepers_record(keepers, local);
        kept->index = bh_axis_global(&keepers->axis, local);
        kept->row = audience(&keepers->part.rows, kept->index, keepers->down_ranks, rows);
        kept->column =
            audience(&keepers->part.columns, kept->index, keepers->across_ranks, columns);
    }
}

bh_remote_t bh_keepers_find(const bh_keepers_t *keepers, uint32_t index, uint32_t offset)
{
    const bh_home_t home = bh_axis_home(&keepers->axis, index);
    return (bh_remote_t){home.place, BH_BYTES_ON(bh_keepers_record(keepers, home.local), offset)};
}
