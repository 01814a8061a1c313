/* Vectors that belong to a square distributed matrix, worked on once and only by fast PEs.
 *
 * Each index has a *keeper*, which holds a record for it. The PEs that have the row or the column
 * of that index put their contributions into the record. After a barrier the keeper works on it,
 * and tells them the result. So a slow PE spends one put on a word, and none waits for another. */
#pragma once
#include "bh_grid.h"

/* A word in some PE. */
typedef struct {
    uint32_t rank;
    uint32_t *word;
} bh_remote_t;

/* The start of a record. */
typedef struct {
    uint32_t index;
    bh_remote_t row, column; /* Where the first PE of that grid row, or column, is to be told. */
} bh_kept_t;

/* An array with an element for each of a PE's rows or columns, at one address on all PEs. */
typedef struct {
    void *first;
    uint32_t pitch;
} bh_edge_t;

typedef struct {
    bh_grid_t grid;
    bh_part_t part;
    uint32_t *down_ranks, *across_ranks; /* What each place on that side adds to a rank. */
    uint16_t shares[BH_MAX_LEVELS];
    bh_axis_t axis; /* Its places are ranks. Its share is 0 on a PE that is too slow to keep. */
    void *records;  /* In rising order. */
    uint32_t record_bytes;
} bh_keepers_t;

/* Sets up this PE's records, with zeros after their starts. `keepers` must not move afterwards.
 * `memory` is at one address on all PEs, and has a word for each row and column of the grid, and
 * this many records:
 *
 *     3 * ceil(N / max(3 * P / 11, 3 * capacity / speed_ratio - P))
 *
 * A barrier must come before the first put into a record. */
void bh_keepers_open(bh_keepers_t *keepers, const bh_arguments_t *arguments,
                     const bh_operand_t *matrix, void *memory, uint32_t record_bytes,
                     bh_edge_t rows, bh_edge_t columns);

BH_INLINE void *bh_keepers_record(const bh_keepers_t *keepers, uint32_t local)
{
    return BH_BYTES_ON(keepers->records, local * keepers->record_bytes);
}

/* The word that lies `offset` bytes into the record of an index. */
bh_remote_t bh_keepers_find(const bh_keepers_t *keepers, uint32_t index, uint32_t offset);

/* Goes through this PE's records, up to the one at `end`. */
#define BH_EACH_KEPT(type, record, keepers, end)                                                   \
    for (uint32_t record##_bytes = (keepers)->record_bytes, record##_once = 1; record##_once--;)   \
        for (type *record = (keepers)->records; record != (end);                                   \
             record = BH_BYTES_ON(record, record##_bytes))

/* Room for `count` contributions to a sum. Those that nobody makes stay 0. */
BH_INLINE uint32_t bh_keepers_parts(uint32_t count)
{
    return (count + 1) & ~1U;
}

/* The sum of a record's contributions; `parts` is from bh_keepers_parts. */
BH_INLINE float bh_keepers_sum(const float *part, uint32_t parts)
{
    const float *const end = part + parts;
    float sum = part[0] + part[1];
    for (part += 2; end - part >= BH_GROUP; part += BH_GROUP)
        BH_UNROLLED (i, BH_GROUP)
            sum += part[i];
    return part == end ? sum : sum + part[0] + part[1];
}

/* The most PEs that are told in one go, and the most words. */
#define BH_TOLD_TOGETHER 8
#define BH_TOLD_WORDS 3

typedef struct {
    const bh_remote_t *audience, *end; /* In the first record, and in the one after the last. */
    uint32_t record_bytes;
    uint32_t news; /* Bytes from the audience to the words. */
} bh_telling_t;

BH_INLINE void bh_tell_some(bh_telling_t telling, const uint32_t *ranks, int32_t count,
                            int32_t words)
{
    uint32_t held[BH_TOLD_TOGETHER];
    BH_UNROLLED (i, count)
        held[i] = ranks[i];
    const bh_remote_t *audience = telling.audience;
    do {
        const bh_remote_t first = *audience;
        uint32_t news[BH_TOLD_WORDS];
        BH_UNROLLED (word, words)
            news[word] = BH_BYTES_ON((const uint32_t *)audience, telling.news)[word];
        BH_UNROLLED (i, count)
            BH_UNROLLED (word, words)
                bh_put(first.rank + held[i], first.word + word, news[word]);
    } while ((audience = BH_BYTES_ON(audience, telling.record_bytes)) != telling.end);
}

#define BH_TELL_SOME(count)                                                                        \
    case count: bh_tell_some(telling, ranks, count, words); break

/* For each record before `end`, of which there is at least one, copies the `words` words from
 * `offset` on to every PE that has its row, or else its column. `words` is a constant.
 */
BH_INLINE void bh_keepers_tell(const bh_keepers_t *keepers, const bh_kept_t *end, bool row,
                               uint32_t offset, int32_t words)
{
    const bh_kept_t *first = keepers->records;
    const bh_remote_t *audience = row ? &first->row : &first->column;
    const bh_telling_t telling = {audience, row ? &end->row : &end->column, keepers->record_bytes,
                                  offset - ((uintptr_t)audience - (uintptr_t)first)};
    const uint32_t *ranks = row ? keepers->across_ranks : keepers->down_ranks;
    int32_t left = (int32_t)(row ? keepers->grid.across.places : keepers->grid.down.places);
    for (; left > 0; left -= BH_TOLD_TOGETHER, ranks += BH_TOLD_TOGETHER) {
        switch (left) {
            /* clang-format off */
            BH_TELL_SOME(1); BH_TELL_SOME(2); BH_TELL_SOME(3); BH_TELL_SOME(4);
            BH_TELL_SOME(5); BH_TELL_SOME(6); BH_TELL_SOME(7);
            /* clang-format on */
        default: bh_tell_some(telling, ranks, BH_TOLD_TOGETHER, words);
        }
    }
}
