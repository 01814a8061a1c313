#include "host/monitor/bh_redistribution.h"

#include <math.h>

#include "firmware/include/bh_distribution.h"

/* Frames that the kernel takes, as measured: to start, for a word, to find where a row goes, and to
 * find where a run of columns goes. tests/host/monitor/redistribution_test.cpp checks them. */
static const double START_FRAMES = 700, WORD_FRAMES = 7, ROW_FRAMES = 110, RUN_FRAMES = 130;
enum { STRIP_WORDS = 64 };

static bool holds(bh_box_t outer, bh_box_t inner)
{
    return inner.first_level >= outer.first_level &&
           inner.first_level + inner.levels <= outer.first_level + outer.levels &&
           !((inner.free_mask | (inner.base ^ outer.base)) & ~outer.free_mask);
}

static uint32_t cell_bytes(const bh_operand_t *array)
{
    return array->depth * bh_bytes_of(array->element);
}

/* The words that lie side by side both in a PE and in the matrix, on average. */
static double run_words(const bh_operand_t *array)
{
    double cells = array->block_columns;
    if (array->layout == BH_LAYOUT_DISTRIBUTED)
        cells = fmin(cells, (double)bh_part_of(bh_shape_under(array), array, 0).columns.round /
                                array->grid_columns);
    return fmax(1, cells * cell_bytes(array) / 4);
}

/* The frames in which a PE sends one copy of so many rows and columns. */
static double sending_frames(const bh_operand_t *from, const bh_operand_t *to, double rows,
                             double columns)
{
    const double words = columns * cell_bytes(from) / 4;
    const double runs = fmin(words, words / run_words(from) + (words - 1) / run_words(to));
    if (from->rows != to->rows)
        return rows * (words * WORD_FRAMES / 2 + runs * (ROW_FRAMES + RUN_FRAMES));
    return rows * (words * WORD_FRAMES + ceil(words / STRIP_WORDS) * ROW_FRAMES) +
           runs * RUN_FRAMES + words * WORD_FRAMES / 2;
}

/* The cycles of the sender that takes longest. The first on each level holds the most there. */
static double sending_cycles(const bh_machine_t *machine, const bh_placed_t *from,
                             const bh_operand_t *to, double copies)
{
    const bh_operand_t *array = &from->operand;
    const bool only_first = array->grid_rows * array->grid_columns == 1 && copies <= 1;
    double most = 0;
    for (uint32_t level = 0; level < from->box.levels; level++) {
        double rows = array->block_rows, columns = array->block_columns;
        if (array->layout == BH_LAYOUT_DISTRIBUTED) {
            const bh_part_t part =
                bh_part_of(bh_shape_under(array), array, level << array->dimensions);
            rows = part.rows.count;
            columns = part.columns.count;
        }
        const bool is_idle = !rows || !columns || (level && only_first);
        const double frames = is_idle ? 0 : copies * sending_frames(array, to, rows, columns);
        most = fmax(most, (START_FRAMES + frames) *
                              bh_machine_level_frames(machine, from->box.first_level + level));
    }
    return most * machine->slots;
}

/* A PE takes in a word in each cycle at best. */
static double predict_run(const bh_machine_t *machine, const bh_placed_t *from,
                          const bh_placed_t *to)
{
    double copies = to->operand.layout == BH_LAYOUT_REPLICATED ? bh_box_size(to->box) : 1;
    if (from->operand.layout == BH_LAYOUT_REPLICATED && copies > 1)
        copies = ceil(copies / bh_box_size(from->box));
    return fmax(sending_cycles(machine, from, &to->operand, copies),
                (double)bh_operand_bytes(&to->operand) / 4);
}

bh_status_t bh_redistribution_plan(bh_redistribution_t *out, const bh_planner_t *planner,
                                   const bh_placed_t *from, const bh_placed_t *to, bh_error_t *err)
{
    *out = (bh_redistribution_t){0};
    const bool grows = holds(to->box, from->box);
    if ((!grows && !holds(from->box, to->box)) || cell_bytes(&from->operand) % 4 ||
        cell_bytes(&to->operand) % 4)
        return BH_OK;
    *out = (bh_redistribution_t){
        .possible = true, .box = grows ? to->box : from->box, .mode = BH_MODE_MIMD};
    BH_TRY(bh_kb_redistribution_code(planner->kb, &out->code, err));
    out->work.code_words =
        (out->code->header.image_bytes + bh_argument_bytes(BH_REDISTRIBUTION_OPERANDS)) / 4.0;
    BH_TRY(bh_cost_of_transfers(&out->cost, planner, &out->work, err));
    out->cost.run = predict_run(&planner->machine, from, to);
    out->cost.calibrated = true;
    return BH_OK;
}

static bh_value_t describe_within(bh_box_t outer, bh_box_t inner)
{
    const bh_inner_box_t box = {.first_rank = (inner.first_level - outer.first_level)
                                                  << bh_box_dimensions(outer) |
                                              bh_pack_bits(inner.base, outer.free_mask),
                                .free_mask = bh_pack_bits(inner.free_mask, outer.free_mask),
                                .levels = inner.levels,
                                .dimensions = bh_box_dimensions(inner)};
    return (bh_value_t){.integer = (int64_t)bh_inner_box_bits(box)};
}

bh_arguments_t bh_redistribution_arguments(const bh_redistribution_t *redistribution,
                                           const bh_placed_t *from, const bh_placed_t *to)
{
    return (bh_arguments_t){.values = {describe_within(redistribution->box, from->box),
                                       describe_within(redistribution->box, to->box)},
                            .operands = {from->operand, to->operand}};
}
