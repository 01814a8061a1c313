/* The modes of two shapes as Align-Modes keeps them. The table of distances between the shapes'
 * points is dealt over the grid, with the first shape's points down and the second's across. A PE
 * has every mode at the points of its own rows and columns. */
#pragma once
#include <bh_matrix.h>

/* A mode whose eigenvalue is this share of the largest has half the weight of a strong one. Weak
 * modes tell neighbours apart, but magnify the points' noise. The search adds up over all points,
 * and so can trust them more than the pairing of single points can. */
#define SEARCH_DAMPING 0x1p-12F
#define RESULT_DAMPING 0x1p-8F

typedef struct {
    bh_lines_t lines;
    uint32_t count;
    /* A row for each mode, the strongest first; and a column for each of this PE's points. */
    bh_cells_t down, across;
    float *strengths; /* Each mode's eigenvalue, as a share of the largest. */
    float *weights;   /* For the search. */
} modes_t;

BH_INLINE float weight_of(float strength, float damping)
{
    return sqrtf(strength / (strength + damping));
}
