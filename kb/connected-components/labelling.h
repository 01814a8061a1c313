/* What the stages of Connected-Components share.
 *
 * A piece is a region as far as it lies within one block, and its root is its first pixel. Pixels
 * are numbered within the block, `stride` to a row. */
#pragma once
#include <bh_primitive.h>

typedef struct {
    const bh_operand_t *image;
    bh_block_t block;
    bh_place_t place;  /* This PE's, in the image's grid. */
    bh_place_t extent; /* The part of the grid that holds pixels. */
    bool diagonal;     /* Whether pixels that meet at a corner are joined. */
    uint32_t stride;
    uint16_t *roots; /* Each pixel's root. */
    uint32_t *names; /* At each root, its region's name so far; 0 for the background. */
    uint16_t *outer; /* The roots of the pieces that reach the block's border. */
    uint32_t outer_count;
} labelling_t;

BH_INLINE unsigned rank_at(const labelling_t *work, bh_place_t place)
{
    return bh_mesh_rank(bh_shape(), bh_log2(work->image->grid_columns), place);
}

/* A pixel's first name: its position in the whole image, from 1. */
BH_INLINE uint32_t position_of(const labelling_t *work, uint32_t y, uint32_t x)
{
    return (work->block.first_row + y) * work->image->columns + work->block.first_column + x + 1;
}
