/* What a kernel on distributed matrices includes: its part of each, and collectives along the rows
 * and columns of the grid.
 *
 * A *line* is a grid row or a grid column. The collectives contain barriers, so every PE of the
 * partition makes the same calls in the same order: all grid rows work at once, or all columns.
 * Roots, counts and addresses may differ from line to line, but not within one, and a count may be
 * 0. Every member gets the same bits. A line of one PE may skip the barriers. Only the faster
 * members add and pass words on. */
#pragma once
#include "bh_distribution.h"
#include "bh_primitive.h"

bh_part_t bh_my_part(const bh_operand_t *matrix);

typedef struct {
    uint32_t places, place; /* The line's length, and this PE's place on it. */
    uint32_t helpers;       /* The faster members, who come first in `ranks`. */
    uint32_t turn;          /* This PE's place in `ranks`. */
    uint32_t *ranks, *inbox;
} bh_grid_line_t;

/* The working memory of a line whose sums and maxima have at most `longest` elements. */
#define BH_LINE_WORDS(places, longest) (5 * (places) + 3 * (longest))

/* This PE's grid row, whose places are the grid's columns. `words` is the line's working memory, at
 * the same address on every PE. */
bh_grid_line_t bh_grid_row(const bh_arguments_t *arguments, const bh_operand_t *matrix,
                           uint32_t *words);

/* This PE's grid column, whose places are the grid's rows. */
bh_grid_line_t bh_grid_column(const bh_arguments_t *arguments, const bh_operand_t *matrix,
                              uint32_t *words);

/* Copies `count` words from the member at the place `root` to `to` on every member, the root too.
 * The root reads them `from_pitch` bytes apart, so they may be a column; `from` may be `to`.
 * The root sends at once, so no member may have used `to` since the last barrier: take turns
 * between two buffers, or call bh_barrier first. */
void bh_line_broadcast(const bh_grid_line_t *line, uint32_t root, void *to, const void *from,
                       uint32_t from_pitch, uint32_t count);

/* Copies this PE's words to the same place on every member. It is no collective, and has no
 * barrier: they have arrived after the next. */
void bh_line_share(const bh_grid_line_t *line, void *words, uint32_t count);

/* Joins the members' pieces of a vector that is dealt along the line like `axis`. `mine` has this
 * PE's by local index, `pitch` bytes apart. Those from the global index `first` on reach their
 * global places in `whole` on every member. Sends at once, like bh_line_broadcast. */
void bh_line_collect(const bh_grid_line_t *line, const bh_axis_t *axis, uint32_t first, void *whole,
                     const void *mine, uint32_t pitch);

/* These replace each element by its sum, or its maximum, over the line. A maximum passes over NaNs.
 */
void bh_line_sum(const bh_grid_line_t *line, float *values, uint32_t count);
void bh_line_maximum(const bh_grid_line_t *line, float *values, uint32_t count);

typedef struct {
    float value;
    uint32_t index;
} bh_indexed_t;

/* The largest of the members' values, and of equals the one with the lowest index. Values must be
 * magnitudes: 0 or more, or a NaN without a sign, which beats all. A member that has none gives
 * {0, UINT32_MAX}. */
bh_indexed_t bh_line_largest(const bh_grid_line_t *line, bh_indexed_t mine);
