/* Finds the signs of the second shape's modes. A choice is judged by its misfit: the sum, over the
 * first shape's points, of the squared distance to the nearest of the second's in the space of the
 * modes. One mode after another takes the sign that keeps the misfit least. */
#pragma once
#include "modes.h"

/* The modes after the first are close to the shape's axes, which look much alike from both ends.
 * So each choice for this many of them is followed up. */
enum { OPEN_MODES = 2 };

typedef struct {
    const modes_t *modes;
    bh_cells_t distances; /* Squared, in the modes so far. */
    float *nearest;       /* Two for each of this PE's rows. */
    float *scaled;        /* One mode, weighted, for each of this PE's columns. */
    float *signs;         /* Of the choice in hand. */
} search_t;

BH_INLINE void scale_mode(const search_t *search, uint32_t mode, float sign)
{
    const float *across = bh_cell(&search->modes->across, mode, 0);
    const float factor = sign * search->modes->weights[mode];
    float *scaled = search->scaled;
    BH_EACH(j, search->distances.columns, scaled[j] = factor * across[j]);
}

/* The misfits if the mode were added with the sign 1, and with -1. */
BH_TOGETHER void try_both_signs(const search_t *search, uint32_t mode, float misfits[2])
{
    const modes_t *modes = search->modes;
    const bh_cells_t *distances = &search->distances;
    const float *scaled = search->scaled;
    scale_mode(search, mode, 1);
    for (uint32_t i = 0; i < distances->rows; i++) {
        const float *row = bh_cell(distances, i, 0);
        const float own = modes->weights[mode] * *bh_cell(&modes->down, mode, i);
        float kept = INFINITY, flipped = INFINITY;
        BH_EACH(j, distances->columns, {
            kept = bh_lesser(kept, row[j] + (own - scaled[j]) * (own - scaled[j]));
            flipped = bh_lesser(flipped, row[j] + (own + scaled[j]) * (own + scaled[j]));
        });
        search->nearest[2 * i] = -kept; /* Lines find maxima. */
        search->nearest[2 * i + 1] = -flipped;
    }
    bh_line_maximum(&modes->lines.row, search->nearest, 2 * distances->rows);
    misfits[0] = misfits[1] = 0;
    for (uint32_t i = 0; i < distances->rows; i++) {
        misfits[0] -= search->nearest[2 * i];
        misfits[1] -= search->nearest[2 * i + 1];
    }
    bh_line_sum(&modes->lines.column, misfits, 2);
}

BH_TOGETHER void add_mode(const search_t *search, uint32_t mode, float sign)
{
    const modes_t *modes = search->modes;
    const float *scaled = search->scaled;
    scale_mode(search, mode, sign);
    for (uint32_t i = 0; i < search->distances.rows; i++) {
        float *row = bh_cell(&search->distances, i, 0);
        const float own = modes->weights[mode] * *bh_cell(&modes->down, mode, i);
        BH_EACH(j, search->distances.columns, row[j] += (own - scaled[j]) * (own - scaled[j]));
    }
}

BH_INLINE void clear_distances(const search_t *search)
{
    bh_clear_words(search->distances.first, search->distances.rows * search->distances.stride);
}

/* Each bit of `choice` flips one of the open modes. Returns the misfit, which only grows with each
 * mode, so that a choice can be given up once it has reached `bound`. */
BH_TOGETHER float follow_choice(const search_t *search, uint32_t choice, float bound)
{
    float misfit = 0;
    clear_distances(search);
    for (uint32_t mode = 0; mode < search->modes->count && misfit < bound; mode++) {
        float misfits[2];
        try_both_signs(search, mode, misfits);
        const bool is_open = mode >= 1 && mode <= OPEN_MODES;
        const bool flips = is_open ? choice >> (mode - 1) & 1 : misfits[1] < misfits[0];
        misfit = misfits[flips];
        search->signs[mode] = flips ? -1 : 1;
        add_mode(search, mode, search->signs[mode]);
    }
    return misfit;
}

/* Leaves the distances of the best choice in the search. */
BH_TOGETHER void find_signs(const search_t *search, float *best)
{
    const uint32_t count = search->modes->count;
    float least = INFINITY;
    for (uint32_t choice = 0; choice < 1 << OPEN_MODES; choice++) {
        const float misfit = follow_choice(search, choice, least);
        if (misfit < least)
            for (uint32_t mode = 0; mode < count; mode++)
                best[mode] = search->signs[mode];
        least = bh_lesser(least, misfit);
    }
    clear_distances(search);
    for (uint32_t mode = 0; mode < count; mode++)
        add_mode(search, mode, best[mode]);
}
