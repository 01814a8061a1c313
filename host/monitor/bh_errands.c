/* Starts the tasks that only move an array: out to system memory, or over the network. They go past
 * the scheduler's queue, since a task that it has chosen is waiting for them. */
#include "host/monitor/bh_monitor_state.h"

/* *out is NULL if the record's box is not free. */
static bh_status_t claim(bh_running_t **out, bh_monitor_t *monitor, bh_record_t *record,
                         bh_error_t *err)
{
    const uint32_t id = (uint32_t)(monitor->task_count + monitor->record_count);
    *out = NULL;
    if (!bh_scheduler_claim(monitor->scheduler, (double)monitor->now, id, record->box,
                            bh_cost_total(record->plan.cost), &record->slot))
        return BH_OK;
    *out = bh_add_running(monitor, id, record);
    return *out ? BH_OK : BH_OUT_OF_MEMORY(err);
}

static bh_status_t start_unloading(bh_monitor_t *monitor, bh_resident_t *resident, bh_error_t *err)
{
    bh_record_t record = {.program = resident->program,
                          .array = resident->array->span.store->datum->name,
                          .box = resident->box};
    BH_TRY(bh_cost_of_unloading(&record.plan.cost, &monitor->planner, &resident->operand, err));
    bh_running_t *running;
    BH_TRY(claim(&running, monitor, &record, err));
    if (!running)
        return BH_OK;
    running->unloading = resident->array;
    resident->state = BH_RESIDENT_UNLOADING;
    return monitor->launcher.driver
               ? bh_launch_unloading(&monitor->launcher, &running->launch, resident, err)
               : BH_OK;
}

bh_status_t bh_look_after_residents(bh_monitor_t *monitor, bh_error_t *err)
{
    bh_box_t boxes[BH_MAX_RESIDENTS];
    for (size_t i = 0; i < monitor->residency.count; i++) {
        bh_resident_t *resident = &monitor->residency.items[i];
        boxes[i] = resident->box;
        if (resident->state == BH_RESIDENT_TO_UNLOAD)
            BH_TRY(start_unloading(monitor, resident, err));
    }
    return bh_scheduler_avoid(monitor->scheduler, boxes, monitor->residency.count, err);
}

typedef struct {
    const bh_machine_t *machine;
    const bh_task_t *task;
    const bh_move_t *move;
} errand_t;

static bool is_in_the_way(const bh_resident_t *resident, const void *context)
{
    const errand_t *errand = context;
    return resident->program == errand->task->program
               ? bh_move_overwrites(errand->move, resident, errand->machine)
               : bh_box_overlaps(resident->box, errand->move->redistribution.box);
}

/* The array counts as moved from the start, since both its boxes are busy until it is. */
static void update_residency(bh_residency_t *residency, const errand_t *errand)
{
    const bh_move_t *move = errand->move;
    const bh_cacheable_t *array = errand->task->operands[move->operand].cacheable;
    bh_residency_drop(residency, is_in_the_way, errand);
    for (bh_resident_t *each = residency->items; each < residency->items + residency->count; each++)
        if (each->array == array && bh_box_equal(each->box, move->from.box) &&
            each->operand.address == move->from.operand.address) {
            each->box = move->to.box;
            each->operand = move->to.operand;
            each->dealing = move->to_dealing;
        }
}

bh_status_t bh_start_move(bool *started, bh_monitor_t *monitor, bh_task_t *task,
                          const bh_move_t *move, bh_error_t *err)
{
    const errand_t errand = {&monitor->planner.machine, task, move};
    *started = false;
    if (bh_residency_request_unloading(&monitor->residency, is_in_the_way, &errand))
        return BH_OK;
    bh_move_t *copy = BH_NEW(&monitor->arena, bh_move_t, 1);
    if (!copy)
        return BH_OUT_OF_MEMORY(err);
    *copy = *move;
    bh_record_t record = {.program = task->program,
                          .array = task->operands[move->operand].spans->store->datum->name,
                          .move = copy,
                          .plan.cost = move->redistribution.cost,
                          .box = move->redistribution.box};
    bh_running_t *running;
    BH_TRY(claim(&running, monitor, &record, err));
    if (!running)
        return BH_OK;
    *started = true;
    running->waiting = task;
    task->moved |= 1U << move->operand;
    update_residency(&monitor->residency, &errand);
    return monitor->launcher.driver
               ? bh_launch_redistribution(&monitor->launcher, &running->launch,
                                          &move->redistribution, &move->from, &move->to, err)
               : BH_OK;
}
