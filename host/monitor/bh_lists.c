#include "host/monitor/bh_lists.h"

#include <string.h>

#include "host/monitor/bh_fit_search.h"
#include "host/monitor/bh_misfit.h"

/* A list is the whole of its store. */
static bh_datum_t *datum_of(const bh_task_t *task, size_t operand)
{
    return task->operands[operand].spans->store->datum;
}

static bh_status_t measure(bh_driver_t *driver, const bh_task_t *task,
                           const bh_parameter_t *counter, bh_error_t *err)
{
    const char *primitive = task->signature->primitive->name;
    const bh_parameter_t *parameter = counter->length_of;
    bh_datum_t *list = datum_of(task, parameter->slot);
    int32_t length;
    bh_driver_read(driver, task->operands[counter->slot].spans->store->address, &length,
                   sizeof length);
    if (length < 0)
        return BH_FAIL_AT(task->position, err,
                          "%s gave '%s' the length %d; its kernel must set %s on rank 0", primitive,
                          list->name, length, counter->name);
    if ((uint32_t)length > list->type.extent[0])
        return BH_FAIL_AT(task->position, err,
                          "%s found %d entries for '%s', which has room for %u; raise its bound, "
                          "'%s', or use data that gives fewer",
                          primitive, length, list->name, list->type.extent[0],
                          bh_formula_text(parameter->axes[0]));
    list->type.extent[0] = (uint32_t)length;
    return BH_OK;
}

bh_status_t bh_lists_measure(bh_driver_t *driver, const bh_task_t *task, bh_error_t *err)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (primitive->operands[i]->length_of)
            BH_TRY(measure(driver, task, primitive->operands[i], err));
    return BH_OK;
}

static bh_status_t take_lengths(bh_signature_t *signature, const bh_task_t *task, bh_error_t *err)
{
    const bh_primitive_t *primitive = signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        if (!signature->varying_axes[i] || bh_primitive_writes(primitive, i))
            continue;
        const bh_datum_t *list = datum_of(task, i);
        if (!bh_array_type_elements(&list->type) && !primitive->operands[i]->may_be_empty)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "'%s' turned out to be empty, and %s needs at least one entry in %s",
                           list->name, bh_signature_name(signature), primitive->operands[i]->name);
        memcpy(signature->types[i].extent, list->type.extent, sizeof list->type.extent);
    }
    int culprit;
    return bh_signature_complete(signature, &culprit, err);
}

bh_status_t bh_lists_settle(bh_arena_t *arena, const bh_planner_t *planner,
                            const bh_dataflow_t *program, bh_task_t *task, bh_error_t *err)
{
    if (!bh_signature_reads_lists(task->signature))
        return BH_OK;
    bh_signature_t *signature = BH_NEW(arena, bh_signature_t, 1);
    if (!signature)
        return BH_OUT_OF_MEMORY(err);
    *signature = *task->signature;
    if (take_lengths(signature, task, err) != BH_OK) {
        bh_position_locate(task->position, err);
        bh_signature_note_step(signature, err);
        return BH_ERR_INPUT;
    }
    task->signature = signature;
    for (size_t i = 0; i < signature->primitive->operand_count; i++) {
        if (!signature->varying_axes[i])
            continue;
        if (bh_primitive_writes(signature->primitive, i))
            datum_of(task, i)->type = signature->types[i];
        *task->operands[i].spans = bh_span_of(datum_of(task, i));
    }
    bh_fit_t fit;
    BH_TRY(bh_fit_find(&fit, planner, task, err));
    return fit.verdict == BH_FIT_FITS ? BH_OK
                                      : bh_explain_misfit(planner, program, task, signature, err);
}
