/* Connected-Components. Each PE finds the pieces in its block. A first merge names every region
 * after its first pixel; those pixels are counted in raster order; and a second merge carries each
 * number from there to the rest of its region. */
#include "pieces.h"
#include "seams.h"

enum { X, Y };
enum { CONNECTIVITY };

/* Added to a name that is not yet a number, so that it loses to every number. */
#define UNNUMBERED (1U << 30)

/* All of scratch but the lists whose size depends on the block. primitive.yaml allows for it. */
static_assert(sizeof(seam_t) <= 4132, "the entry must ask for more scratch");

BH_INLINE bool is_first_pixel(const labelling_t *work, uint32_t y, uint32_t x)
{
    const uint32_t pixel = y * work->stride + x;
    return (work->roots[pixel] == pixel) & (work->names[pixel] == position_of(work, y, x));
}

/* Makes earlier[y] the number of regions that start before row y of this block. Both arrays have an
 * entry for each row of a full block and one more, and `earlier` has a further one. */
static void count_earlier(const labelling_t work, uint32_t *own, uint32_t *earlier)
{
    const uint32_t rows = work.block.rows;
    uint32_t *const above = &earlier[work.image->block_rows + 1];
    bh_clear_words(earlier, work.image->block_rows + 2);
    own[0] = 0;
    for (uint32_t y = 0, count = 0; y < rows; y++) {
        BH_EACH(x, work.block.columns, count += is_first_pixel(&work, y, x));
        own[y + 1] = count;
    }
    bh_barrier();

    /* To a block on the right, this one's row y comes before its own. */
    for (uint32_t step = 0; step < work.extent.column; step++) {
        const bh_place_t to = {work.place.row, (work.place.column + step) % work.extent.column};
        const unsigned rank = rank_at(&work, to);
        const uint32_t *counts = own + (to.column > work.place.column);
        BH_EACH(y, rows, bh_add(rank, &earlier[y], counts[y]));
        bh_add(rank, &earlier[rows], own[rows]);
    }
    bh_barrier();

    /* Now earlier[rows] counts this whole row of the mesh, which comes before all that are below.
     */
    for (uint32_t row = work.place.row + 1; row < work.extent.row; row++)
        bh_add(rank_at(&work, (bh_place_t){row, work.place.column}), above, earlier[rows]);
    bh_barrier();
    for (uint32_t y = 0; y < rows; y++)
        earlier[y] += *above;
}

static void number_first_pixels(const labelling_t work, const uint32_t *earlier)
{
    for (uint32_t y = 0; y < work.block.rows; y++) {
        uint32_t number = earlier[y], *names = work.names + y * work.stride;
        BH_EACH(x, work.block.columns, {
            const bool is_first = is_first_pixel(&work, y, x);
            number += is_first;
            names[x] = bh_select(is_first, number, names[x] + (names[x] != 0) * UNNUMBERED);
        });
    }
}

static void name_pixels(const labelling_t work)
{
    for (uint32_t first = 0; first < work.block.rows * work.stride; first += work.stride)
        BH_EACH(x, work.block.columns, work.names[first + x] = work.names[work.roots[first + x]]);
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *image = &arguments->operands[X];
    seam_t *seam = (seam_t *)arguments->scratch;
    uint32_t *own = (uint32_t *)(seam + 1), *earlier = own + image->block_rows + 1;
    uint16_t *roots = (uint16_t *)(earlier + image->block_rows + 2);
    labelling_t work = {
        .image = image,
        .block = bh_my_block(image),
        .place = bh_layout_place(bh_shape(), image, bh_rank()),
        .extent = {bh_divide_up(image->rows, image->block_rows),
                   bh_divide_up(image->columns, image->block_columns)},
        .diagonal = arguments->values[CONNECTIVITY].integer == 8,
        .stride = image->block_columns,
        .roots = roots,
        .names = bh_row(&arguments->operands[Y], 0),
        .outer = roots + image->block_rows * image->block_columns,
    };
    if (!work.block.rows)
        return 0;

    find_pieces(&work);
    merge_all(&work, seam);
    count_earlier(work, own, earlier);
    number_first_pixels(work, earlier);
    merge_all(&work, seam);
    name_pixels(work);
    return 0;
}
