#include "host/monitor/bh_redistribution.h"

#include <math.h>

#include "firmware/include/bh_distribution.h"
#include "host/monitor/bh_fetch.h"

/* Frames that the kernel takes, fitted to its runs. redistribution_test.cpp checks them. */
enum {
    START_FRAMES = 720,
    WORD_FRAMES = 7,
    ROW_FRAMES = 41,    /* For each strip. */
    COLUMN_FRAMES = 19, /* For each word of a row. */
    STEP_FRAMES = 58,   /* To the target's next run. */
    JUMP_FRAMES = 97,   /* To any other run, or to the next band. */
    RESHAPED_WORD_FRAMES = 4,
    RESHAPED_RUN_FRAMES = 310,
    STRIP_WORDS = 64,
};

static uint32_t cell_bytes(const bh_operand_t *array)
{
    return array->depth * bh_bytes_of(array->element);
}

/* How an axis is dealt: the mean run of indices, the places, and the places in a band. */
typedef struct {
    double run, places, band;
} grain_t;

static grain_t grain_of(const bh_operand_t *array, bool of_rows)
{
    const double places = of_rows ? array->grid_rows : array->grid_columns;
    if (array->layout == BH_LAYOUT_DISTRIBUTED) {
        const bh_part_t part = bh_part_of(bh_shape_under(array), array, 0);
        const bh_axis_t *axis = of_rows ? &part.rows : &part.columns;
        return (grain_t){fmax(1, axis->round / places), places, 1U << axis->band_bits};
    }
    const double block = of_rows ? array->block_rows : array->block_columns;
    return (grain_t){of_rows && array->layout == BH_LAYOUT_CYCLIC ? 1 : fmax(1, block), places,
                     places};
}

typedef struct {
    grain_t rows, columns;
} grains_t;

static grains_t grains_of(const bh_operand_t *array)
{
    return (grains_t){grain_of(array, true), grain_of(array, false)};
}

typedef struct {
    grains_t from, to;
    double cell_words;
    double run_words; /* Of the target, if it sees the array as another matrix. Otherwise 0. */
} move_t;

/* The frames in which a PE finds where `count` of its indices go. */
static double finding_frames(double count, grain_t from, grain_t to)
{
    const double runs = fmax(1, count / from.run), steps = (count - runs) / to.run;
    const double jumps = 1 + (runs - 1) * fmin(1, from.run * from.places / to.run);
    return (jumps + steps / to.band) * JUMP_FRAMES + steps * STEP_FRAMES;
}

/* The frames in which a PE sends one copy of so many rows and columns. */
static double sending_frames(const move_t *move, double rows, double columns)
{
    const double words = columns * move->cell_words;
    if (move->run_words) {
        const double runs = fmax(1, columns / move->from.columns.run);
        return rows * (words * RESHAPED_WORD_FRAMES +
                       (runs + (words - runs) / move->run_words) * RESHAPED_RUN_FRAMES);
    }
    const double strip = rows * ROW_FRAMES + finding_frames(rows, move->from.rows, move->to.rows);
    return rows * words * WORD_FRAMES + ceil(words / STRIP_WORDS) * strip + words * COLUMN_FRAMES +
           finding_frames(columns, move->from.columns, move->to.columns);
}

/* The cycles of the sender that takes longest. The first on each level holds the most there. */
static double sending_cycles(const bh_machine_t *machine, const bh_placed_t *from,
                             const bh_operand_t *to, double copies)
{
    const bh_operand_t *array = &from->operand;
    const bool only_first = array->grid_rows * array->grid_columns == 1 && copies <= 1;
    move_t move = {grains_of(array), grains_of(to), cell_bytes(array) / 4.0, 0};
    if (array->rows != to->rows || array->columns != to->columns)
        move.run_words = move.to.columns.run * cell_bytes(to) / 4;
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
        const double frames = is_idle ? 0 : copies * sending_frames(&move, rows, columns);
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
    const bool grows = bh_box_encloses(to->box, from->box);
    if ((!grows && !bh_box_encloses(from->box, to->box)) || cell_bytes(&from->operand) % 4 ||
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
