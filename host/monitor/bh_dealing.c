#include "host/monitor/bh_dealing.h"

#include <math.h>
#include <string.h>

#include "base/bh_bits.h"
#include "firmware/include/bh_distribution.h"

/* Of block-cyclic: a group of an unrolled loop, and several. */
static const uint32_t USUAL_BLOCKS[] = {4, 16};

typedef struct {
    bh_dealing_t *items;
    size_t count;
} list_t;

static void add_distribution(list_t *list, bh_dealing_t dealing)
{
    if (dealing.distribution != BH_DISTRIBUTION_BLOCK_CYCLIC || dealing.block) {
        list->items[list->count++] = dealing;
        return;
    }
    for (size_t i = 0; i < BH_COUNT_OF(USUAL_BLOCKS); i++) {
        dealing.block = USUAL_BLOCKS[i];
        list->items[list->count++] = dealing;
    }
}

static void add_grid(list_t *list, const bh_alternative_t *alternative, bh_dealing_t wanted,
                     uint32_t rows, uint32_t columns)
{
    if ((wanted.grid_rows && wanted.grid_rows != rows) ||
        (wanted.grid_columns && wanted.grid_columns != columns))
        return;
    for (size_t i = 0; i < alternative->distribution_count; i++) {
        const bh_distribution_t distribution = alternative->distributions[i];
        if (!wanted.distribution || wanted.distribution == distribution)
            add_distribution(list, (bh_dealing_t){rows, columns, distribution, wanted.block,
                                                  wanted.equal_shares});
    }
}

size_t bh_dealings_complete(bh_dealing_t out[BH_MAX_DEALINGS], const bh_alternative_t *alternative,
                            uint32_t pes, bh_dealing_t wanted)
{
    list_t list = {out, 0};
    for (uint32_t side = (uint32_t)sqrt(pes); side; side--) {
        if (pes % side)
            continue;
        add_grid(&list, alternative, wanted, side, pes / side);
        if (side * side != pes)
            add_grid(&list, alternative, wanted, pes / side, side);
    }
    return list.count;
}

bh_speeds_t bh_speeds_of(const bh_machine_t *machine, uint32_t first_level, bh_box_shape_t shape,
                         bh_mode_t mode)
{
    bh_speeds_t speeds = {.levels = shape.levels, .dimensions = shape.dimensions};
    for (uint32_t level = 0; level < shape.levels; level++)
        speeds.frames[level] =
            bh_runs_on_a_cp(mode) ? 1 : bh_machine_level_frames(machine, first_level + level);
    if (mode == BH_MODE_SIMD)
        memset(speeds.frames, (int)bh_slowest_frames(&speeds), shape.levels);
    return speeds;
}

bh_operand_t bh_dealing_operand(const bh_dealing_t *dealing, const bh_speeds_t *speeds,
                                const bh_array_type_t *type)
{
    bh_operand_t matrix = {.element = type->element,
                           .layout = BH_LAYOUT_DISTRIBUTED,
                           .axes = type->dimensions,
                           .rows = type->dimensions > 0 ? type->extent[0] : 1,
                           .columns = type->dimensions > 1 ? type->extent[1] : 1,
                           .depth = type->dimensions > 2 ? type->extent[2] : 1,
                           .grid_rows = dealing->grid_rows,
                           .grid_columns = dealing->grid_columns,
                           .dimensions = speeds->dimensions};
    bh_speeds_t assumed = *speeds;
    if (dealing->equal_shares)
        memset(assumed.frames, 1, sizeof assumed.frames);
    bh_shares_choose(&matrix, &assumed, dealing->distribution, dealing->block);
    return matrix;
}

bool bh_dealing_is_loadable(const bh_operand_t *matrix)
{
    return matrix->depth * bh_bytes_of(matrix->element) % 4 == 0 ||
           matrix->columns <= bh_part_of(bh_shape_under(matrix), matrix, 0).columns.round;
}
