#include "host/monitor/bh_subtask_fit.h"

#include <math.h>
#include <string.h>

#include "host/monitor/bh_cost.h"
#include "host/monitor/bh_fit_search.h"

typedef struct {
    const bh_subtask_entry_t *entry;
    bh_formula_scope_t scope; /* Of the high-level task. */
    bh_signature_t *signature;
    bh_error_t *err;
} binder_t;

static bh_status_t evaluate_whole(const binder_t *binder, const bh_formula_t *formula, double least,
                                  double most, const char *what, double *out)
{
    BH_TRY(bh_scope_evaluate(&binder->scope, formula, out, binder->err));
    if (*out < least || *out > most || *out != floor(*out))
        return BH_FAIL_AT(formula->position, binder->err, "%g is no %s", *out, what);
    return BH_OK;
}

static bh_status_t bind_array(const binder_t *binder, const bh_subtask_argument_t *argument,
                              bh_array_type_t *type)
{
    double element = 0;
    BH_TRY(evaluate_whole(binder, argument->element, 0, BH_ELEMENT_TYPES - 1, "element type",
                          &element));
    uint64_t extent[BH_MAX_DIMENSIONS];
    for (size_t axis = 0; axis < argument->axis_count; axis++) {
        double length = 0;
        BH_TRY(evaluate_whole(binder, argument->axes[axis], 1, BH_MAX_ELEMENTS, "length", &length));
        extent[axis] = (uint64_t)length;
    }
    const bh_status_t status =
        bh_array_type_make(type, (bh_element_t)element, argument->axis_count, extent, binder->err);
    if (status != BH_OK)
        bh_yaml_locate(argument->node, binder->err);
    return status;
}

static bh_status_t bind(const binder_t *binder, const bh_subtask_argument_t *argument)
{
    bh_signature_t *signature = binder->signature;
    const bh_primitive_t *primitive = signature->primitive;
    const char *name = argument->node->key;
    const int operand = bh_primitive_operand(primitive, name);
    if (argument->element && operand != BH_NO_OPERAND && !bh_primitive_writes(primitive, operand))
        return bind_array(binder, argument, &signature->types[operand]);
    for (size_t i = 0; argument->number && i < primitive->first_let; i++)
        if (!primitive->values[i].is_real && strcmp(primitive->values[i].name, name) == 0)
            return evaluate_whole(binder, argument->number, -INFINITY, INFINITY, "whole number",
                                  &signature->values[i]);
    return BH_YAML_FAIL(
        argument->node, binder->err,
        "%s has no %s '%s'; give its input arrays a type and a shape, and its whole "
        "numbers a formula",
        primitive->name, argument->element ? "input array" : "whole number", name);
}

static bh_status_t check_all_are_given(const binder_t *binder)
{
    const bh_primitive_t *primitive = binder->signature->primitive;
    const bh_yaml_t *given = bh_yaml_find(binder->entry->node, "arguments");
    for (size_t i = 0; i < primitive->parameter_count; i++) {
        const bh_parameter_t *parameter = &primitive->parameters[i];
        if ((parameter->kind == BH_PARAMETER_INPUT || parameter->kind == BH_PARAMETER_INTEGER) &&
            !bh_yaml_find(given, parameter->name))
            return BH_YAML_FAIL(given, binder->err, "%s needs the argument '%s'", primitive->name,
                                parameter->name);
    }
    return BH_OK;
}

static bh_status_t find_primitive(const binder_t *binder, bh_kb_t *kb)
{
    const bh_subtask_entry_t *entry = binder->entry;
    const bh_yaml_t *node = bh_yaml_find(entry->node, "primitive");
    const bh_primitive_t *primitive;
    BH_TRY(bh_kb_find(kb, entry->primitive, &primitive, binder->err));
    if (!primitive) {
        bh_nearest_t nearest = {.wanted = entry->primitive};
        bh_kb_offer_names(kb, &nearest);
        return BH_YAML_FAIL(node, binder->err, "there is no primitive '%s'%s", entry->primitive,
                            bh_nearest_hint(&nearest).text);
    }
    bool is_basic = !primitive->composite;
    for (size_t i = 0; i < primitive->alternative_count; i++)
        is_basic &= primitive->alternatives[i].mode != BH_MODE_HIGH_LEVEL;
    if (!is_basic)
        return BH_YAML_FAIL(node, binder->err,
                            "%s is composite or high-level, so no level CP can run it; start its "
                            "parts instead",
                            primitive->name);
    binder->signature->primitive = primitive;
    return BH_OK;
}

static bh_status_t make_signature(const binder_t *binder, bh_kb_t *kb)
{
    bh_signature_t *signature = binder->signature;
    BH_TRY(find_primitive(binder, kb));
    for (size_t i = 0; i < BH_MAX_VALUES; i++)
        signature->values[i] = NAN;
    for (size_t i = 0; i < binder->entry->argument_count; i++)
        BH_TRY(bind(binder, &binder->entry->arguments[i]));
    BH_TRY(check_all_are_given(binder));

    const bh_signature_t given = *signature;
    int culprit;
    bh_status_t status = bh_signature_complete(signature, &culprit, binder->err);
    for (size_t i = 0; status == BH_OK && i < signature->primitive->operand_count; i++)
        if (!bh_primitive_writes(signature->primitive, i) &&
            signature->types[i].element != given.types[i].element)
            status = BH_FAIL(binder->err, BH_ERR_INPUT, "%s does not take int64; give it int32",
                             signature->primitive->name);
    if (status != BH_OK)
        bh_yaml_locate(binder->entry->node, binder->err);
    return status;
}

/* The upper CP may start a sub-task on any levels of the box, so it must suit the worst. */
static void level_down(bh_machine_t *machine, const bh_fit_t *box)
{
    const uint32_t frames = bh_machine_slowest_frames(machine, box->first_level, box->shape.levels);
    for (uint32_t level = 0; level < machine->h; level++)
        machine->levels[level] = (bh_level_t){frames, box->pe_bytes};
}

/* The user's choice of network and mode holds for sub-tasks too. */
static bh_status_t choose(bh_subtask_fit_t *out, const bh_planner_t *whole, const bh_fit_t *box,
                          bh_box_shape_t shape, bh_error_t *err)
{
    bh_planner_t planner = *whole;
    level_down(&planner.machine, box);
    planner.overrides.pes = planner.overrides.levels = 0;
    planner.overrides.dealing = (bh_dealing_t){0};
    planner.overrides.most_streams = 1; /* The box has one slot. */
    planner.sites[0] = (bh_site_t){.shape = BH_SERIAL_SHAPE};
    planner.sites[1] = (bh_site_t){.shape = shape};
    planner.site_count = 2;
    bh_task_t task = {.signature = &out->signature};
    bh_fit_t fit;
    BH_TRY(bh_fit_find(&fit, &planner, &task, err));
    BH_FOR_EACH_BIT (i, task.alternatives) {
        const bool is_serial = bh_task_alternative(&task, i)->mode == BH_MODE_SERIAL;
        double cycles = INFINITY;
        const bh_fit_request_t request = bh_request_at(&task, i, &planner.sites[!is_serial]);
        BH_TRY(bh_fit_make(&fit, &planner, &task, &request, NULL, err));
        if (fit.verdict == BH_FIT_FITS)
            BH_TRY(bh_cost_alone(&cycles, &planner, &task, &fit, err));
        if (cycles < out->cycles || fit.verdict > out->fit.verdict) {
            out->fit = fit;
            out->cycles = cycles;
        }
    }
    return BH_OK;
}

bh_status_t bh_subtask_fit(bh_subtask_fit_t *out, const bh_planner_t *planner,
                           const bh_task_t *task, const bh_fit_t *fit, size_t entry,
                           bh_error_t *err)
{
    *out = (bh_subtask_fit_t){.cycles = INFINITY};
    const binder_t binder = {&fit->alternative->starts[entry],
                             bh_cost_scope(&planner->machine, task, fit), &out->signature, err};
    double levels = 1;
    if (binder.entry->levels)
        BH_TRY(evaluate_whole(&binder, binder.entry->levels, 0, INFINITY, "number of levels",
                              &levels));
    /* Path tables serve only the whole machine, and a part of it may hold the dead link. */
    const bh_machine_t *machine = &planner->machine;
    const bool needs_tables =
        machine->dead_link_count && bh_box_shape_size(fit->shape) == bh_machine_pes(machine);
    if (levels < (needs_tables ? fit->shape.levels : 1) || levels > fit->shape.levels)
        return BH_OK;
    BH_TRY(make_signature(&binder, planner->kb));
    const bh_box_shape_t shape = {(uint32_t)levels, fit->shape.dimensions};
    BH_TRY(choose(out, planner, fit, shape, err));
    out->levels = shape.levels;
    return BH_OK;
}

bh_status_t bh_fit_subtasks(bh_fit_t *fit, const bh_planner_t *planner, const bh_task_t *task,
                            bh_error_t *err)
{
    /* The upper CP writes outputs where they belong, so it could not drop a halo. */
    fit->verdict = task->has_halo ? BH_FIT_ILLEGAL : BH_FIT_FITS;
    fit->bytes = 0;
    for (size_t i = 0; i < fit->alternative->start_count; i++) {
        bh_subtask_fit_t subtask;
        BH_TRY(bh_subtask_fit(&subtask, planner, task, fit, i, err));
        if (subtask.fit.verdict < fit->verdict)
            fit->verdict = subtask.fit.verdict;
        if (subtask.fit.mode != BH_MODE_SERIAL || subtask.fit.verdict != BH_FIT_FITS)
            fit->bytes = fmax(fit->bytes, subtask.fit.bytes);
    }
    return BH_OK;
}
