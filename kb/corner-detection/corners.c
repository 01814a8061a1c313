/* Corner-Detection. The PEs first tell each other how many corners each row of each tile has. From
 * that, each knows where its own belong in raster order, whatever the partition. */
#include <bh_list.h>

enum { K, L, X, CORNERS, CORNERS_LENGTH };
enum { LEVEL };
enum { CORNER_WORDS = 5 };

/* Corners in one row of the image. */
typedef struct {
    uint32_t all, to_the_left, own;
} tally_t;

static uint32_t above, total; /* Corners in the tiles above this PE's, and in the image. */

static void count_rows(const bh_operand_t *image, float level, tally_t *tallies)
{
    const bh_block_t block = bh_my_block(image);
    const bh_place_t here = bh_layout_place(bh_shape(), image, bh_rank());
    for (uint32_t y = 0; y < block.rows; y++) {
        const float *row = bh_row(image, y);
        uint32_t count = 0;
        BH_EACH(x, block.columns, count += row[x] > level);
        tallies[y].own = count;
        for (uint32_t column = 0; count && column < image->grid_columns; column++) {
            const unsigned rank = bh_layout_rank(bh_shape(), image, (bh_place_t){here.row, column});
            bh_add(rank, &tallies[y].all, count);
            bh_add(rank, &tallies[y].to_the_left, count * (column > here.column));
        }
    }
}

static void count_bands(const bh_operand_t *image, const tally_t *tallies)
{
    const bh_place_t here = bh_layout_place(bh_shape(), image, bh_rank());
    uint32_t count = 0;
    BH_EACH(y, image->block_rows, count += tallies[y].all);
    for (uint32_t row = 0; row < image->grid_rows; row++) {
        const unsigned rank = bh_layout_rank(bh_shape(), image, (bh_place_t){row, here.column});
        bh_add(rank, &total, count);
        bh_add(rank, &above, count * (row > here.row));
    }
}

/* Sends the corners of row y of the block to the list, from `index` on. */
static void list_row(const bh_arguments_t *arguments, const bh_block_t *block, uint32_t y,
                     uint32_t index)
{
    const bh_operand_t *arrays = arguments->operands, *list = &arrays[CORNERS];
    const float *curvature = bh_row(&arrays[K], y), level = arguments->values[LEVEL].real;
    for (uint32_t x = 0; x < block->columns; x++) {
        if (!(curvature[x] > level))
            continue;
        const uint32_t corner[CORNER_WORDS] = {
            block->first_column + x, block->first_row + y, bh_round(1000 * curvature[x]),
            ((uint32_t *)bh_row(&arrays[L], y))[x], ((uint8_t *)bh_row(&arrays[X], y))[x]};
        uint32_t *to = bh_row(list, index % list->block_rows);
        BH_UNROLLED (i, CORNER_WORDS)
            bh_put(index / list->block_rows, to + i, corner[i]);
        index++;
    }
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands, *image = &arrays[K];
    tally_t *tallies = (tally_t *)arguments->scratch;
    bh_clear_words(tallies, image->block_rows * sizeof *tallies / 4);
    bh_barrier();
    count_rows(image, arguments->values[LEVEL].real, tallies);
    bh_barrier();
    count_bands(image, tallies);
    bh_barrier();
    bh_list_set_length(&arrays[CORNERS_LENGTH], total);
    if (total > arrays[CORNERS].rows)
        return 0;

    const bh_block_t block = bh_my_block(image);
    for (uint32_t y = 0, before = above; y < block.rows; before += tallies[y++].all)
        if (tallies[y].own)
            list_row(arguments, &block, y, before + tallies[y].to_the_left);
    bh_barrier();
    return 0;
}
