/* Fills a trial's inputs and runs it, by the same path as the monitor's tasks. */
#include <math.h>

#include "host/calibrate/bh_trial.h"
#include "host/monitor/bh_launch.h"

enum {
    PATCH_ROWS = 11,
    PATCH_COLUMNS = 17,
    ATTEMPTS = 8,
    /* A trial hangs once it takes this many times the guess, and this many cycles more. */
    HANG_FACTOR = 1000,
    HANG_CYCLES = 20 * 1000 * 1000,
};

/* What the launcher needs to know of one operand. */
typedef struct {
    bh_array_t array;
    bh_datum_t datum;
    bh_store_t store;
    bh_span_t span;
} home_t;

/* From 0 to 255. A square matrix is symmetric, since some primitives take no other. */
static uint8_t value_at(uint64_t seed, bh_data_kind_t data, const bh_array_type_t *type,
                        size_t index)
{
    const size_t columns = type->dimensions ? type->extent[type->dimensions - 1] : 1;
    size_t row = index / columns, column = index % columns;
    const bool is_square = type->dimensions == 2 && type->extent[0] == columns;
    if (is_square && row > column) {
        column = row;
        row = index % columns;
    }
    const uint8_t noise = (uint8_t)bh_mix_bits(seed + (row << 32) + column);
    if (data == BH_DATA_DOMINANT && is_square)
        return row == column ? UINT8_MAX : noise % 4;
    if (data == BH_DATA_NOISE || data == BH_DATA_DOMINANT)
        return noise;
    if (data == BH_DATA_OUTLINES && row % PATCH_ROWS && column % PATCH_COLUMNS)
        return 0;
    const uint64_t patch = bh_mix_bits(seed + (row / PATCH_ROWS << 32) + column / PATCH_COLUMNS);
    return patch >> 32 & 1 ? (uint8_t)patch : 0;
}

static void fill(bh_array_t *array, uint64_t seed, bh_data_kind_t data)
{
    const size_t count = bh_array_type_elements(&array->type);
    for (size_t i = 0; i < count; i++) {
        const uint8_t value = value_at(seed, data, &array->type, i);
        switch (array->type.element) {
        case BH_ELEMENT_UINT8: ((uint8_t *)array->data)[i] = value; break;
        case BH_ELEMENT_UINT16: ((uint16_t *)array->data)[i] = value; break;
        case BH_ELEMENT_INT32: ((int32_t *)array->data)[i] = value; break;
        case BH_ELEMENT_INT64: ((int64_t *)array->data)[i] = value; break;
        case BH_ELEMENT_FLOAT32: ((float *)array->data)[i] = value; break;
        default: ((float *)array->data)[2 * i] = value;
        }
    }
}

static bh_status_t make_home(home_t *home, const bh_trial_t *trial, size_t operand,
                             bh_data_kind_t data, bh_error_t *err)
{
    const bh_task_t task = bh_trial_task(trial);
    const bh_array_type_t type = bh_task_operand_type(&task, operand);
    home->datum = (bh_datum_t){.name = "", .type = type};
    home->store.datum = &home->datum;
    home->span = (bh_span_t){&home->store, 0, bh_array_type_bytes(&type)};
    if (!(trial->loads >> operand & 1))
        return BH_OK;
    BH_TRY(bh_array_create(&home->array, &type, err));
    fill(&home->array, bh_mix_bits(trial->seed + operand), data);
    home->datum.input = &home->array;
    return BH_OK;
}

static bh_status_t launch(const bh_trial_t *trial, bh_launcher_t *launcher, home_t *homes,
                          bh_data_kind_t data, bh_error_t *err)
{
    bh_task_operand_t operands[BH_MAX_OPERANDS];
    for (size_t i = 0; i < trial->signature.primitive->operand_count; i++) {
        BH_TRY(make_home(&homes[i], trial, i, data, err));
        operands[i] = (bh_task_operand_t){.spans = &homes[i].span, .span_count = 1, .strides = 1};
    }
    bh_task_t task = bh_trial_task(trial);
    task.operands = operands;
    const bh_box_shape_t shape = trial->fit.shape;
    const bh_plan_t plan = {.fit = trial->fit, .loads = trial->loads, .unloads = trial->unloads};
    bh_launch_t place = {.box = {0, shape.levels, 0, (1U << shape.dimensions) - 1},
                         .spare_slots = (1U << trial->fit.streams) - 2};
    return bh_launch_task(launcher, &place, &task, &plan, err);
}

static bh_status_t await(bh_trial_t *trial, bh_driver_t *driver, bh_error_t *err)
{
    const uint64_t limit = (uint64_t)(HANG_FACTOR * fmax(trial->guess, 0)) + HANG_CYCLES;
    bh_driver_event_t event;
    BH_TRY(bh_driver_wait(driver, limit, &event, err));
    if (!event.completed)
        return BH_FAIL(err, BH_ERR_LIMIT,
                       "it seems to hang: it has not ended after %.0f cycles, where 'time' in "
                       "primitive.yaml gives %.0f",
                       (double)limit, trial->guess);
    BH_TRY(bh_driver_explain(driver, &event, err));
    const bh_completion_t *end = &event.completion;
    trial->measured = (bh_cost_t){.load = (double)(end->loaded - end->started),
                                  .run = (double)(end->ran - end->loaded),
                                  .unload = (double)(end->ended - end->ran)};
    return BH_OK;
}

bh_status_t bh_trial_run(bh_trial_t *trial, bh_data_kind_t data, bh_error_t *err)
{
    const bh_driver_options_t options = {.engine.machine = trial->machine};
    bh_launcher_t launcher = {0};
    BH_TRY(bh_driver_create(&launcher.driver, &options, err));
    home_t homes[BH_MAX_OPERANDS] = {0};
    bh_status_t status = launch(trial, &launcher, homes, data, err);
    if (status == BH_OK)
        status = await(trial, launcher.driver, err);
    for (size_t i = 0; i < BH_MAX_OPERANDS; i++)
        bh_array_free(&homes[i].array);
    bh_arena_release(&launcher.arena);
    bh_driver_destroy(launcher.driver);
    if (status != BH_OK)
        bh_error_prefix(
            err,
            "%s on a %s of %u PEs of BH(%u,%u,%u), given %s: ", trial->signature.primitive->name,
            bh_network_names[trial->fit.alternative->network], bh_box_shape_size(trial->fit.shape),
            trial->machine.h, trial->machine.k, trial->machine.s,
            bh_array_type_describe(&trial->signature.types[trial->signature.primitive->specialised])
                .text);
    return status;
}

bh_status_t bh_trial_measure(bh_trial_t *out, bool *found, bh_kb_t *kb, const bh_trial_name_t *name,
                             bh_error_t *err)
{
    static const bh_data_kind_t kinds[BH_NO_TRIALS + 1] = {
        [BH_TRIALS_ON_OUTLINES] = BH_DATA_OUTLINES,
        [BH_TRIALS_ON_DOMINANT] = BH_DATA_DOMINANT,
        [BH_TRIALS_ON_NOISE] = BH_DATA_NOISE};
    const bh_data_kind_t usual = kinds[name->primitive->trial_data];
    bh_status_t status = BH_ERR_PROGRAM;
    for (uint32_t attempt = 0; attempt < ATTEMPTS && status == BH_ERR_PROGRAM; attempt++) {
        BH_TRY(bh_trial_draw(out, found, kb, name, attempt, err));
        if (!*found)
            return BH_OK;
        status = bh_trial_run(out, usual, err);
        if (status == BH_ERR_PROGRAM)
            status = bh_trial_run(out, BH_DATA_NOISE, err);
    }
    return status;
}
