#include "host/monitor/bh_plan.h"

#include "host/monitor/bh_fit_search.h"

/* Whether the reader has a way to take `operand` as it lies in the writer's box. */
static bh_status_t can_read_in_place(const bh_planner_t *planner, bh_use_t reader,
                                     const bh_operand_t *operand, const bh_fit_t *writer, bool *can,
                                     bh_error_t *err)
{
    const bh_operand_t *resident[BH_MAX_OPERANDS] = {NULL};
    resident[reader.operand] = operand;
    const bh_box_shape_t shape = writer->shape;
    *can = false;
    for (uint32_t i = 0; !*can && i < bh_task_alternative_count(reader.task); i++) {
        const bh_fit_request_t request = {i, shape, writer->first_level, reader.task->dealing};
        if (!bh_planner_allows(planner, reader.task, &request) ||
            bh_runs_on_a_cp(bh_task_alternative(reader.task, i)->mode))
            continue;
        bh_fit_t fit;
        BH_TRY(bh_fit_make(&fit, planner, reader.task, &request, resident, err));
        *can =
            fit.verdict == BH_FIT_FITS &&
            bh_same_distribution(&fit.operands[reader.operand], operand, bh_box_shape_size(shape));
    }
    return BH_OK;
}

static bh_status_t plan_output(bh_plan_t *plan, const bh_planner_t *planner, const bh_task_t *task,
                               size_t index, bool has_room, bool is_asked_for, bh_error_t *err)
{
    const bh_task_operand_t *output = &task->operands[index];
    const bh_cacheable_t *array = output->cacheable;
    bool unload = is_asked_for || !array || !has_room || output->read_in_parts ||
                  array->span.store->is_result;
    bool keep = false;
    for (size_t i = 0; array && has_room && i < array->reader_count && !(keep && unload); i++) {
        /* Between tuned tasks an array can be redistributed, and the outlook has weighed that. */
        bool in_place = task->is_tuned && array->readers[i].task->is_tuned;
        if (!in_place)
            BH_TRY(can_read_in_place(planner, array->readers[i], &plan->fit.operands[index],
                                     &plan->fit, &in_place, err));
        keep |= in_place;
        unload |= !in_place;
    }
    plan->unloads |= unload ? 1U << index : 0;
    plan->keeps |= keep ? 1U << index : 0;
    return BH_OK;
}

static void plan_input(bh_plan_t *plan, const bh_residency_t *residency, const bh_task_t *task,
                       size_t index, const bh_box_t *box, bool has_room)
{
    const bh_cacheable_t *array = task->operands[index].cacheable;
    bh_operand_t *operand = &plan->fit.operands[index];
    const bh_resident_t *resident = box ? bh_residency_find(residency, array, *box, operand) : NULL;
    if (resident) {
        operand->address = resident->operand.address;
        plan->resident |= 1U << index;
    } else {
        plan->loads |= 1U << index;
        plan->keeps |= (uint32_t)(has_room && array && array->readers_left > 1) << index;
    }
}

bh_status_t bh_plan_make(bh_plan_t *out, const bh_planner_t *planner,
                         const bh_residency_t *residency, const bh_task_t *task,
                         const bh_plan_request_t *request, bh_error_t *err)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    const bh_operand_t *layouts[BH_MAX_OPERANDS] = {NULL};
    for (size_t i = 0; request->box && i < primitive->operand_count; i++) {
        const bh_resident_t *resident =
            bh_residency_find(residency, task->operands[i].cacheable, *request->box, NULL);
        layouts[i] = resident ? &resident->operand : NULL;
    }
    *out = (bh_plan_t){0};
    BH_TRY(bh_fit_make(&out->fit, planner, task, &request->way, layouts, err));
    if (out->fit.verdict != BH_FIT_FITS)
        return BH_OK;

    const bool in_pes = !bh_runs_on_a_cp(out->fit.mode); /* A CP knows only system memory. */
    const bool has_room = in_pes && residency->count + primitive->operand_count <= BH_MAX_RESIDENTS;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        if (bh_primitive_writes(primitive, i))
            BH_TRY(plan_output(out, planner, task, i, has_room, request->unloads >> i & 1, err));
        else
            plan_input(out, residency, task, i, in_pes ? request->box : NULL, has_room);
    }
    out->work = bh_work_of(task, &out->fit, out->loads, out->unloads, false);
    return bh_cost_of(&out->cost, planner, task, &out->fit, &out->work, err);
}
