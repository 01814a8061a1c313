/* Runs a call that is too large for the machine as one task per band of rows. A call that
 * spends its time on moving data may be cut up too. */
#include <math.h>

#include "firmware/include/bh_layout.h"
#include "host/monitor/bh_graph_builder.h"
#include "host/monitor/bh_level_times.h"
#include "host/monitor/bh_misfit.h"

/* Spreading must save this many frames, which outweighs dispatching the passes and combining them.
 */
enum { LEAST_SAVING = 8192 };

typedef struct {
    bh_builder_t *builder;
    const bh_call_t *call;
    const bh_primitive_t *primitive;
    bh_signature_t whole; /* The call's, flattened where the primitive allows. */
    uint32_t rows;        /* Of the inputs that are split; 0 if they cannot be. */
    uint32_t halo, shrink;
    bh_datum_t *partials[BH_MAX_OPERANDS]; /* For a scalar output, the passes' results. */
    bh_box_shape_t shape;                  /* Of each pass, if they are to run side by side. */
} splitter_t;

static bool is_split_input(const bh_primitive_t *primitive, size_t operand)
{
    return primitive->operands[operand]->split && !bh_primitive_writes(primitive, operand);
}

static bool can_flatten(const bh_primitive_t *primitive)
{
    bool can = !primitive->passes.halo && !primitive->passes.shrink;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const bh_parameter_t *parameter = primitive->operands[i];
        if (!parameter->split)
            continue;
        can &= parameter->any_shape || parameter->same_shape_as != BH_NO_OPERAND;
        for (size_t j = 0; j < primitive->alternative_count; j++) {
            const bh_layout_rule_t *rule = &primitive->alternatives[j].layouts[i];
            can &= rule->any || rule->same_as != BH_NO_OPERAND;
        }
    }
    return can;
}

static bh_status_t read_length(const splitter_t *splitter, const bh_formula_t *formula,
                               uint32_t least, uint32_t *out)
{
    const bh_formula_scope_t scope = {.signature = splitter->call->signature};
    double length = least;
    BH_TRY(bh_scope_evaluate(&scope, formula, &length, splitter->builder->err));
    const uint32_t rounded = (uint32_t)fmin(fmax(ceil(length), 0), BH_MAX_ELEMENTS);
    *out = rounded > least ? rounded : least;
    return BH_OK;
}

static bh_status_t prepare(splitter_t *splitter)
{
    const bh_primitive_t *primitive = splitter->primitive;
    BH_TRY(read_length(splitter, primitive->passes.halo, 0, &splitter->halo));
    BH_TRY(read_length(splitter, primitive->passes.shrink, 1, &splitter->shrink));
    splitter->halo = bh_divide_up(splitter->halo, splitter->shrink) * splitter->shrink;

    const bool flatten = can_flatten(primitive);
    bool alike = true;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        bh_array_type_t *type = &splitter->whole.types[i];
        if (flatten && primitive->operands[i]->split)
            *type = (bh_array_type_t){type->element, 1, {(uint32_t)bh_array_type_elements(type)}};
        if (!is_split_input(primitive, i))
            continue;
        alike &= type->dimensions && (!splitter->rows || splitter->rows == type->extent[0]);
        splitter->rows = type->extent[0];
    }
    if (!alike || bh_signature_reads_lists(splitter->call->signature))
        splitter->rows = 0;
    return BH_OK;
}

/* A task on a band of so many rows, halo included. */
static bh_status_t find_fit(const splitter_t *splitter, uint32_t rows, bh_signature_t *band,
                            bh_task_t *task, bh_fit_t *fit)
{
    *band = splitter->whole;
    for (size_t i = 0; i < splitter->primitive->operand_count; i++)
        if (is_split_input(splitter->primitive, i))
            band->types[i].extent[0] = rows < splitter->rows ? rows : splitter->rows;
    BH_TRY(bh_signature_derive_outputs(band, splitter->builder->err));
    *task = bh_task_of_call(splitter->call);
    task->signature = band;
    task->shape = splitter->shape;
    task->has_halo = splitter->halo > 0;
    return bh_fit_find(fit, splitter->builder->planner, task, splitter->builder->err);
}

static bh_status_t explain_misfit(const splitter_t *splitter, const bh_task_t *task)
{
    const bh_builder_t *builder = splitter->builder;
    return bh_explain_misfit(builder->planner, builder->dataflow, task, splitter->call->signature,
                             builder->err);
}

/* A pass that produces so many steps of `shrink` rows, with its halo on both sides. */
static uint32_t rows_read(const splitter_t *splitter, uint32_t steps)
{
    return steps * splitter->shrink + 2 * splitter->halo;
}

/* The most steps that a pass can produce. Fails if even the fewest do not fit. */
static bh_status_t find_capacity(const splitter_t *splitter, uint32_t steps, uint32_t *capacity)
{
    /* Combining must leave fewer numbers than it had, or it would never end. */
    *capacity = splitter->primitive->passes.combine ? 2 : 1;
    bh_signature_t band;
    bh_task_t task;
    bh_fit_t fit;
    BH_TRY(find_fit(splitter, rows_read(splitter, *capacity), &band, &task, &fit));
    if (fit.verdict != BH_FIT_FITS)
        return explain_misfit(splitter, &task);
    for (uint32_t too_many = steps + 1; *capacity + 1 < too_many;) {
        const uint32_t trial = (*capacity + too_many) / 2;
        BH_TRY(find_fit(splitter, rows_read(splitter, trial), &band, &task, &fit));
        *(fit.verdict == BH_FIT_FITS ? capacity : &too_many) = trial;
    }
    return BH_OK;
}

typedef struct {
    uint32_t first, end;
} rows_t;

static void cut(bh_span_t *span, uint32_t total_rows, rows_t rows)
{
    const size_t row_bytes = span->bytes / total_rows;
    span->offset += rows.first * row_bytes;
    span->bytes = (rows.end - rows.first) * row_bytes;
}

static bh_status_t cut_output(const splitter_t *splitter, bh_task_t *task, size_t index, rows_t own,
                              rows_t read)
{
    const uint32_t shrink = splitter->shrink;
    const bh_array_type_t *whole = &splitter->whole.types[index];
    const bh_array_type_t *band = &task->signature->types[index];
    if (whole->extent[0] != bh_divide_up(splitter->rows, shrink) ||
        band->extent[0] != bh_divide_up(read.end - read.first, shrink) ||
        band->extent[1] != whole->extent[1] || band->extent[2] != whole->extent[2])
        return BH_FAIL(splitter->builder->err, BH_ERR_INPUT,
                       "%s/primitive.yaml: the rows of %s do not follow the input's, so it cannot "
                       "be split; correct 'passes'",
                       splitter->primitive->folder, splitter->primitive->operands[index]->name);
    bh_task_operand_t *operand = &task->operands[index];
    cut(operand->spans, whole->extent[0],
        (rows_t){own.first / shrink, bh_divide_up(own.end, shrink)});
    operand->dropped_rows = (own.first - read.first) / shrink;
    return BH_OK;
}

static bh_status_t add_pass(const splitter_t *splitter, rows_t own, uint32_t pass, uint32_t count)
{
    bh_builder_t *builder = splitter->builder;
    const uint32_t halo = splitter->halo;
    const rows_t read = {own.first > halo ? own.first - halo : 0,
                         own.end + halo < splitter->rows ? own.end + halo : splitter->rows};
    bh_signature_t *band = BH_NEW(builder->arena, bh_signature_t, 1);
    if (!band)
        return BH_OUT_OF_MEMORY(builder->err);
    bh_task_t task;
    bh_fit_t fit;
    BH_TRY(find_fit(splitter, read.end - read.first, band, &task, &fit));
    if (fit.verdict != BH_FIT_FITS)
        return explain_misfit(splitter, &task);
    task.pass = pass + 1;
    task.pass_count = count;

    BH_TRY(bh_bind_operands(builder, &task, splitter->call));
    for (size_t i = 0; i < splitter->primitive->operand_count; i++) {
        bh_span_t *span = task.operands[i].spans;
        if (splitter->partials[i]) {
            BH_TRY(bh_locate(builder, splitter->partials[i], span));
            cut(span, count, (rows_t){pass, pass + 1});
        } else if (is_split_input(splitter->primitive, i)) {
            cut(span, splitter->rows, read);
        } else if (splitter->primitive->operands[i]->split) {
            BH_TRY(cut_output(splitter, &task, i, own, read));
        }
    }
    return bh_add_task(builder, &task, &fit);
}

static bh_status_t make_partials(splitter_t *splitter, uint32_t count)
{
    for (size_t i = 0; i < splitter->primitive->operand_count; i++) {
        if (!bh_primitive_writes(splitter->primitive, i) || splitter->primitive->operands[i]->split)
            continue;
        const bh_datum_t *result = splitter->call->operands[i];
        splitter->partials[i] = BH_NEW(splitter->builder->arena, bh_datum_t, 1);
        if (!splitter->partials[i])
            return BH_OUT_OF_MEMORY(splitter->builder->err);
        *splitter->partials[i] =
            (bh_datum_t){.name = result->name, .type = {result->type.element, 1, {count}}};
    }
    return BH_OK;
}

static bool reduces_to(bh_signature_t *signature, const bh_datum_t *partials)
{
    const bh_primitive_t *primitive = signature->primitive;
    if (!primitive || primitive->operand_count != 2 || primitive->first_option ||
        bh_primitive_writes(primitive, 0))
        return false;
    signature->types[0] = partials->type;
    for (size_t i = 0; i < BH_MAX_VALUES; i++)
        signature->values[i] = NAN;
    int culprit;
    return bh_signature_complete(signature, &culprit, NULL) == BH_OK &&
           !signature->types[1].dimensions && signature->types[1].element == partials->type.element;
}

static bh_status_t add_combination(const splitter_t *splitter, size_t operand)
{
    bh_builder_t *builder = splitter->builder;
    const char *name = splitter->primitive->passes.combine;
    bh_signature_t *signature = BH_NEW(builder->arena, bh_signature_t, 1);
    if (!signature)
        return BH_OUT_OF_MEMORY(builder->err);
    BH_TRY(bh_kb_find(builder->planner->kb, name, &signature->primitive, builder->err));
    bh_datum_t *operands[] = {splitter->partials[operand], splitter->call->operands[operand]};
    if (!reduces_to(signature, operands[0]))
        return BH_FAIL(builder->err, BH_ERR_INPUT,
                       "%s/primitive.yaml: 'combine' must name a primitive that reduces a vector "
                       "of %s to one such number, and '%s' is none",
                       splitter->primitive->folder, bh_element_name(operands[0]->type.element),
                       name);
    const bh_call_t call = {
        .signature = signature, .operands = operands, .position = splitter->call->position};
    return bh_add_call(builder, &call);
}

/* As few passes as can be, of at most `capacity` steps each. */
static bh_status_t add_bands(splitter_t *splitter, uint32_t capacity)
{
    const uint32_t steps = bh_divide_up(splitter->rows, splitter->shrink);
    const uint32_t count = 1 + (steps - 1) / capacity;
    const uint32_t band = bh_divide_up(steps, count) * splitter->shrink;
    BH_TRY(make_partials(splitter, count));
    for (uint32_t pass = 0; pass < count; pass++) {
        const rows_t own = {pass * band, pass + 1 < count ? (pass + 1) * band : splitter->rows};
        BH_TRY(add_pass(splitter, own, pass, count));
    }
    for (size_t i = 0; i < splitter->primitive->operand_count; i++)
        if (splitter->partials[i])
            BH_TRY(add_combination(splitter, i));
    return BH_OK;
}

static bh_status_t time_of_band(const splitter_t *splitter, uint32_t steps, bh_level_times_t *times)
{
    bh_signature_t band;
    bh_task_t task;
    bh_fit_t fit;
    BH_TRY(find_fit(splitter, rows_read(splitter, steps), &band, &task, &fit));
    return bh_level_times_find(times, splitter->builder->planner, &task, splitter->builder->err);
}

/* The fewest passes need the largest box, with its slowest level. Where levels differ, more passes
 * in a faster box may end sooner. */
static bh_status_t weigh_smaller_bands(const splitter_t *splitter, uint32_t steps,
                                       uint32_t *capacity)
{
    const uint32_t fewest = *capacity / (2 * splitter->builder->planner->machine.h);
    double least = INFINITY;
    for (uint32_t trial = *capacity; trial > 1 && trial >= fewest; trial -= 1 + trial / 5) {
        const uint32_t count = bh_divide_up(steps, trial);
        bh_level_times_t times;
        BH_TRY(time_of_band(splitter, bh_divide_up(steps, count), &times));
        if (count * *times.rising < least) {
            least = count * *times.rising;
            *capacity = trial;
        }
    }
    return BH_OK;
}

bh_status_t bh_add_passes(bh_builder_t *builder, const bh_call_t *call)
{
    const bh_primitive_t *primitive = call->signature->primitive;
    splitter_t splitter = {
        .builder = builder, .call = call, .primitive = primitive, .whole = *call->signature};
    BH_TRY(prepare(&splitter));
    if (splitter.rows < 2) {
        const bh_task_t task = bh_task_of_call(call);
        return explain_misfit(&splitter, &task);
    }
    const uint32_t steps = bh_divide_up(splitter.rows, splitter.shrink);
    uint32_t capacity;
    BH_TRY(find_capacity(&splitter, steps, &capacity));
    if (!bh_levels_are_alike(builder->planner))
        BH_TRY(weigh_smaller_bands(&splitter, steps, &capacity));
    return add_bands(&splitter, capacity);
}

/* Finds the passes, one for each slot of each level used, that end soonest. Where levels differ,
 * the slowest may be better left out. */
static bh_status_t find_spread(splitter_t *splitter, uint32_t *capacity, double *least)
{
    const bh_planner_t *planner = splitter->builder->planner;
    const bh_machine_t *machine = &planner->machine;
    const uint32_t dimensions = bh_machine_dimensions(machine);
    const uint32_t slot_bits = (uint32_t)fmin(floor(log2(machine->slots)), dimensions);
    const bool levels_are_equal = bh_levels_are_alike(planner);
    splitter->shape = (bh_box_shape_t){1, dimensions - slot_bits};
    for (uint32_t used = levels_are_equal ? machine->h : 1; used <= machine->h; used++) {
        const uint32_t steps =
            bh_divide_up(bh_divide_up(splitter->rows, splitter->shrink), used << slot_bits);
        bh_level_times_t times;
        BH_TRY(time_of_band(splitter, steps, &times));
        const double time = times.rising[levels_are_equal ? 0 : used - 1];
        if (time < *least) {
            *least = time;
            *capacity = steps;
        }
    }
    return BH_OK;
}

bh_status_t bh_try_spreading(bh_builder_t *builder, const bh_call_t *call, bool *spread)
{
    const bh_primitive_t *primitive = call->signature->primitive;
    splitter_t splitter = {
        .builder = builder, .call = call, .primitive = primitive, .whole = *call->signature};
    BH_TRY(prepare(&splitter));
    /* The call that combines the passes is not the program's own, and is not cut again. */
    if (splitter.rows < 2 || call != builder->dataflow->calls)
        return BH_OK;
    bh_level_times_t whole;
    BH_TRY(time_of_band(&splitter, bh_divide_up(splitter.rows, splitter.shrink), &whole));
    uint32_t capacity = 1;
    double side_by_side = INFINITY;
    BH_TRY(find_spread(&splitter, &capacity, &side_by_side));
    *spread = isfinite(*whole.rising) &&
              *whole.rising - side_by_side > LEAST_SAVING * builder->planner->machine.slots;
    return *spread ? add_bands(&splitter, capacity) : BH_OK;
}
