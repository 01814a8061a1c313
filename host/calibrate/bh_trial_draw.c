/* Makes up a trial's machine, box and arguments. */
#include <string.h>

#include "host/calibrate/bh_calibrate.h"
#include "host/common/bh_random.h"
#include "host/monitor/bh_local_memory.h"

enum {
    DRAWS = 4000,
    DRAWS_PER_BOX = 200,
    LONGEST_AXIS = 2048,
    LONGEST_VECTOR = 1 << 20,
    LARGEST_SMALL_NUMBER = 9,
    SLOWEST_FRAMES = 10,
    /* What one trial may cost to simulate. A broadcast costs about as much as this many lanes. */
    MOST_LANE_STEPS = 24 * 1000 * 1000,
    MOST_HEAVY_LANE_STEPS = 4 * MOST_LANE_STEPS,
    HEAVY_BYTES = 8192, /* On one PE. */
    LANES_PER_BROADCAST = 32,
    MOST_WORDS = 100 * 1000,
    BATCH_SEED = 3, /* Stored witnesses depend on it. */
};

/* h, k, s and slots. They cover each depth of level bus that a machine of moderate size has. */
static const uint32_t MACHINES[][8][4] = {
    [BH_SERIES_FIT] = {{4, 5, 2, 4},
                       {4, 5, 2, 4},
                       {4, 4, 2, 4},
                       {6, 6, 2, 4},
                       {2, 9, 2, 4},
                       {3, 3, 4, 2},
                       {2, 7, 2, 8},
                       {3, 4, 2, 1}},
    [BH_SERIES_CHECK] = {{3, 3, 2, 4},
                         {3, 2, 4, 4},
                         {5, 4, 2, 4},
                         {4, 7, 2, 4},
                         {4, 8, 2, 4},
                         {1, 10, 2, 4},
                         {4, 6, 2, 3},
                         {3, 5, 2, 6}},
};

typedef struct {
    const bh_trial_name_t *name;
    bh_trial_t *trial;
    bh_planner_t planner;
    bh_box_shape_t shape;
    uint64_t random;
} draw_t;

static uint32_t below(draw_t *draw, size_t limit)
{
    return (uint32_t)(bh_random_uniform(&draw->random) * (double)limit);
}

static bool one_in(draw_t *draw, uint32_t odds)
{
    return below(draw, odds) == 0;
}

/* Uniform in its logarithm. */
static uint32_t up_to(draw_t *draw, uint32_t least, uint32_t most)
{
    return (uint32_t)(least * pow((most + 1.0) / least, bh_random_uniform(&draw->random)));
}

static uint32_t draw_length(draw_t *draw, uint32_t most, bool round)
{
    const uint32_t length = up_to(draw, 4, most);
    return round ? 1U << (31 - __builtin_clz(length)) : length;
}

static bool is_distributed(const draw_t *draw)
{
    return bh_alternative_is_distributed(
        bh_calibrated_alternative(draw->name->primitive, draw->name->entry));
}

/* Matrix algorithms have terms that show only when the PEs hold much, so every other trial must
 * fill them. The witnesses are spared, since --check repeats them. */
static bool must_be_heavy(const draw_t *draw)
{
    const bh_trial_name_t *name = draw->name;
    return is_distributed(draw) && name->series == BH_SERIES_FIT &&
           name->number >= BH_WITNESS_TRIALS && name->number % 2;
}

/* Only shares follow speed, so other alternatives gain nothing from trials on unequal levels. */
static void draw_speeds(draw_t *draw, bh_machine_t *machine)
{
    if (is_distributed(draw) && !one_in(draw, 3))
        for (uint32_t level = 0; level < machine->h; level++)
            machine->levels[level].frames = up_to(draw, 1, SLOWEST_FRAMES);
}

static void draw_box(draw_t *draw)
{
    const uint32_t *sizes = MACHINES[draw->name->series][below(draw, BH_COUNT_OF(MACHINES[0]))];
    bh_machine_t machine = bh_machine_of(sizes[0], sizes[1], sizes[2]);
    machine.slots = sizes[3];
    draw_speeds(draw, &machine);
    draw->trial->machine = draw->planner.machine = machine;
    draw->shape.levels = 1 + below(draw, machine.h);
    /* The larger of two, since most tasks run in large boxes. */
    const uint32_t choices = bh_machine_dimensions(&machine) + 1;
    const uint32_t one = below(draw, choices), other = below(draw, choices);
    draw->shape.dimensions = one > other ? one : other;
    if (must_be_heavy(draw)) /* Only a small box can be filled and still be quick. */
        draw->shape.dimensions = one % 3;
    if (bh_calibrated_alternative(draw->name->primitive, draw->name->entry)->mode == BH_MODE_SERIAL)
        draw->shape = BH_SERIAL_SHAPE;
}

/* The length that the definition fixes, or that an axis of this name has been given, or 0. */
static uint32_t known_length(const bh_signature_t *signature, const bh_formula_t *wanted)
{
    if (!wanted->name)
        return (uint32_t)wanted->number;
    for (size_t i = 0; i < signature->primitive->operand_count; i++) {
        const bh_parameter_t *input = signature->primitive->operands[i];
        for (size_t axis = 0; input->kind == BH_PARAMETER_INPUT && axis < input->axis_count; axis++)
            if (signature->types[i].extent[axis] && input->axes[axis]->name &&
                strcmp(input->axes[axis]->name, wanted->name) == 0)
                return signature->types[i].extent[axis];
    }
    return 0;
}

/* An array beside the main one is often a small table, such as a filter's weights. */
static void draw_shape(draw_t *draw, size_t operand)
{
    bh_signature_t *signature = &draw->trial->signature;
    const bh_parameter_t *input = signature->primitive->operands[operand];
    bh_array_type_t *type = &signature->types[operand];
    if (!input->any_shape && input->same_shape_as != BH_NO_OPERAND) {
        *type = signature->types[input->same_shape_as];
        return;
    }
    const bool round = one_in(draw, 3), square = one_in(draw, 3);
    const bool small = operand != signature->primitive->specialised && one_in(draw, 2);
    type->dimensions = input->any_shape ? 2U - one_in(draw, 3) : input->axis_count;
    for (size_t axis = 0; axis < type->dimensions; axis++) {
        uint32_t length = input->any_shape ? 0 : known_length(signature, input->axes[axis]);
        if (!length && square && axis > 0)
            length = type->extent[0];
        if (!length && small)
            length = 1 + below(draw, LARGEST_SMALL_NUMBER);
        if (!length)
            length =
                draw_length(draw, type->dimensions == 1 ? LONGEST_VECTOR : LONGEST_AXIS, round);
        type->extent[axis] = length;
    }
}

static bh_element_t draw_element(draw_t *draw, size_t operand)
{
    const bh_primitive_t *primitive = draw->name->primitive;
    const uint32_t allowed = primitive->operands[operand]->elements;
    uint32_t element = draw->name->element;
    if (operand != primitive->specialised && (!(allowed >> element & 1) || one_in(draw, 2)))
        do
            element = below(draw, BH_ELEMENT_TYPES);
        while (!(allowed >> element & 1));
    return (bh_element_t)element;
}

/* Draws the inputs and numbers, and lets the definition judge them. */
static bool draw_signature(draw_t *draw)
{
    const bh_primitive_t *primitive = draw->name->primitive;
    bh_signature_t *signature = &draw->trial->signature;
    *signature = (bh_signature_t){.primitive = primitive};
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (!bh_primitive_writes(primitive, i)) {
            draw_shape(draw, i);
            signature->types[i].element = draw_element(draw, i);
        }
    for (size_t i = 0; i < primitive->value_count; i++) {
        const bool derived =
            i >= primitive->first_let || (i >= primitive->first_option && one_in(draw, 3));
        signature->values[i] = derived ? NAN : 1.0 + below(draw, LARGEST_SMALL_NUMBER);
    }
    int culprit;
    return bh_signature_complete(signature, &culprit, NULL) == BH_OK;
}

/* An input that may lie in any layout is often where an earlier task left it. */
static bh_status_t lay_out(draw_t *draw, bh_error_t *err)
{
    bh_trial_t *trial = draw->trial;
    const bh_operand_t left = {.layout = one_in(draw, 2) ? BH_LAYOUT_TILES : BH_LAYOUT_ROWS};
    const bh_operand_t *resident[BH_MAX_OPERANDS];
    for (size_t i = 0; i < BH_MAX_OPERANDS; i++)
        resident[i] = &left;
    const bh_task_t task = bh_trial_task(trial);
    bh_fit_request_t request = {.alternative = trial->calls ? 0 : draw->name->entry,
                                .shape = draw->shape};
    if (is_distributed(draw)) {
        bh_dealing_t dealings[BH_MAX_DEALINGS];
        request.dealing.equal_shares = one_in(draw, 8);
        const size_t count = bh_dealings_list(dealings, &draw->planner, &task, &request);
        request.dealing = count ? dealings[below(draw, count)] : request.dealing;
    }
    return bh_fit_make(&trial->fit, &draw->planner, &task, &request,
                       one_in(draw, 2) ? resident : NULL, err);
}

static void choose_transfers(draw_t *draw)
{
    bh_trial_t *trial = draw->trial;
    const bh_primitive_t *primitive = draw->name->primitive;
    trial->loads = trial->unloads = 0;
    for (size_t i = 0; i < primitive->operand_count; i++)
        *(bh_primitive_writes(primitive, i) ? &trial->unloads : &trial->loads) |= 1U << i;
    if (one_in(draw, 2))
        trial->unloads = 0;
    const bh_task_t task = bh_trial_task(trial);
    trial->work = bh_work_of(&task, &trial->fit, trial->loads, trial->unloads, false);
}

/* By the first distributed array. */
static bool is_heavy(const bh_fit_t *fit)
{
    const bh_operand_t *matrix = fit->operands;
    while (matrix->layout != BH_LAYOUT_DISTRIBUTED)
        matrix++;
    return bh_operand_bytes(matrix) >= HEAVY_BYTES;
}

/* Refuses what would take long to simulate, and a box far larger than the monitor would choose. */
static bh_status_t judge(draw_t *draw, bool *good, bh_error_t *err)
{
    bh_trial_t *trial = draw->trial;
    const bh_task_t task = bh_trial_task(trial);
    const bh_formula_scope_t scope = bh_cost_scope(&trial->machine, &task, &trial->fit);
    double best_pes = 0;
    BH_TRY(bh_scope_evaluate(&scope, trial->fit.alternative->pes, &best_pes, err));
    BH_TRY(bh_scope_evaluate(&scope, trial->fit.alternative->time, &trial->guess, err));
    const double frames =
        trial->guess / trial->machine.slots / bh_slowest_frames(&trial->fit.speeds);
    const double steps = frames * (bh_capacity(&trial->fit.speeds) + LANES_PER_BROADCAST);
    const bool is_right_size = must_be_heavy(draw)
                                   ? is_heavy(&trial->fit) && steps <= MOST_HEAVY_LANE_STEPS
                                   : steps <= MOST_LANE_STEPS;
    *good = is_right_size && scope.pes <= 2 * fmax(best_pes, 1) &&
            trial->work.load.words + trial->work.unload.words <= MOST_WORDS;
    return BH_OK;
}

static bh_status_t draw_once(draw_t *draw, bool *good, bh_error_t *err)
{
    bh_trial_t *trial = draw->trial;
    if (!draw_signature(draw))
        return BH_OK;
    if (draw->name->entry == BH_BATCH_ENTRY)
        trial->calls = up_to(draw, 2, 8 * bh_box_shape_size(draw->shape));
    BH_TRY(lay_out(draw, err));
    if (trial->fit.verdict != BH_FIT_FITS ||
        !bh_local_memory_assign(&trial->fit, draw->name->primitive, trial->machine.pe_bytes, NULL,
                                0))
        return BH_OK;
    choose_transfers(draw);
    return judge(draw, good, err);
}

bh_status_t bh_trial_draw(bh_trial_t *out, bool *found, bh_kb_t *kb, const bh_trial_name_t *name,
                          uint32_t attempt, bh_error_t *err)
{
    draw_t draw = {.name = name, .trial = out, .planner.kb = kb};
    const uint64_t entry = name->entry == BH_BATCH_ENTRY ? BATCH_SEED : name->entry;
    const uint64_t parts[] = {entry, name->element, name->series, name->number, attempt};
    for (size_t i = 0; i < BH_COUNT_OF(parts); i++)
        draw.random = bh_mix_bits(draw.random + parts[i] + 1);
    *out = (bh_trial_t){.seed = ~draw.random};
    *found = false;
    for (size_t i = 0; i < DRAWS && !*found; i++) {
        if (i % DRAWS_PER_BOX == 0)
            draw_box(&draw);
        BH_TRY(draw_once(&draw, found, err));
    }
    return BH_OK;
}
