#include "host/monitor/bh_commission.h"

#include <string.h>

#include "host/monitor/bh_local_memory.h"
#include "host/monitor/bh_subtask_fit.h"

/* The block holds the commission, the plans, their lists, the desks and the scratch, in that order.
 */
typedef struct {
    bh_launcher_t *launcher;
    bh_subtasks_t *subtasks;
    bh_arena_t arena; /* For this draft alone. */
    bh_subtask_plan_t plans[BH_MAX_STARTS];
    size_t plan_count;
    bh_transfers_t lists; /* Until the block has an address, plans hold indices into this. */
    size_t longest_lists; /* Of any one plan. */
    bh_error_t *err;
} draft_t;

static bh_status_t plan_arrays(draft_t *draft, bh_subtask_plan_t *plan,
                               const bh_subtask_fit_t *subtask)
{
    const bh_primitive_t *primitive = subtask->signature.primitive;
    const size_t start = draft->lists.count;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const bh_operand_t *operand = &subtask->fit.operands[i];
        const bh_system_array_t array = {.end_row = operand->rows};
        const bool is_output = bh_primitive_writes(primitive, i);
        const size_t first = draft->lists.count;
        BH_TRY(
            subtask->fit.mode == BH_MODE_SERIAL
                ? bh_transfers_add_serial(&draft->lists, &draft->arena, operand, &array, draft->err)
                : bh_transfers_add(&draft->lists, &draft->arena, subtask->fit.shape, operand,
                                   &array, is_output, draft->err));
        plan->arrays[i] = (bh_subtask_array_t){
            .bytes = (uint32_t)bh_array_type_bytes(&subtask->signature.types[i]),
            .is_output = is_output,
            .transfers = (uint32_t)first,
            .transfer_count = (uint32_t)(draft->lists.count - first)};
    }
    if (draft->lists.count - start > draft->longest_lists)
        draft->longest_lists = draft->lists.count - start;
    return BH_OK;
}

static bh_status_t plan_subtask(draft_t *draft, bh_subtask_fit_t *subtask)
{
    const bh_primitive_t *primitive = subtask->signature.primitive;
    bh_fit_t *fit = &subtask->fit;
    if (!bh_local_memory_assign(fit, primitive, fit->pe_bytes, NULL, 0))
        return BH_FAIL(draft->err, BH_ERR_INPUT, "%s does not fit the PEs' memory",
                       primitive->name);
    bh_subtask_run_t *entry = &draft->subtasks->entries[draft->plan_count];
    *entry = (bh_subtask_run_t){.primitive = primitive,
                                .code = fit->code,
                                .network = fit->alternative->network,
                                .mode = fit->mode,
                                .box = draft->subtasks->box};
    entry->box.levels = subtask->levels;
    if (fit->mode == BH_MODE_SERIAL)
        entry->box = bh_cp_box(entry->box.first_level);

    bh_subtask_plan_t *plan = &draft->plans[draft->plan_count++];
    plan->descriptor =
        (bh_descriptor_t){.kind = bh_run_message(fit->mode),
                          .levels = subtask->levels,
                          .mode = fit->mode,
                          .argument_bytes = bh_argument_bytes(primitive->operand_count)};
    plan->arguments = bh_arguments_of(&subtask->signature, fit);
    for (size_t i = 0; i < primitive->value_count; i++)
        plan->real_values |= (uint32_t)primitive->values[i].is_real << i;
    BH_TRY(bh_launcher_install(draft->launcher, fit->code, &plan->descriptor.code, draft->err));
    return plan_arrays(draft, plan, subtask);
}

static void grant_regions(bh_commission_t *commission, const bh_task_t *task, const bh_fit_t *fit)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++)
        commission->regions[i] =
            (bh_region_t){fit->operands[i].address, fit->operands[i].rows * fit->operands[i].pitch,
                          bh_primitive_writes(primitive, i)};
    commission->regions[BH_MAX_OPERANDS] = (bh_region_t){fit->scratch, fit->scratch_bytes, true};
}

static bh_status_t write_block(draft_t *draft, const bh_task_t *task, bh_fit_t *fit)
{
    bh_driver_t *driver = draft->launcher->driver;
    const size_t plan_bytes = draft->plan_count * sizeof *draft->plans;
    const size_t list_bytes = draft->lists.count * sizeof(bh_transfer_t);
    const size_t desk_bytes = sizeof(bh_arguments_t) + draft->longest_lists * sizeof(bh_transfer_t);
    const size_t lists = sizeof(bh_commission_t) + plan_bytes, desks = lists + list_bytes;
    const size_t scratch = (desks + fit->shape.levels * desk_bytes + 7) / 8 * 8;
    uint32_t block;
    BH_TRY(bh_driver_allocate(driver, scratch + fit->scratch_bytes, &block, draft->err));
    draft->subtasks->commission = block;
    fit->scratch = block + (uint32_t)scratch;

    bh_commission_t commission = {.plans = block + sizeof commission,
                                  .plan_count = (uint32_t)draft->plan_count,
                                  .desks = block + (uint32_t)desks,
                                  .desk_bytes = (uint32_t)desk_bytes};
    grant_regions(&commission, task, fit);
    for (size_t i = 0; i < draft->plan_count; i++)
        for (size_t j = 0; j < BH_MAX_OPERANDS; j++) {
            uint32_t *list = &draft->plans[i].arrays[j].transfers;
            *list = block + (uint32_t)(lists + *list * sizeof(bh_transfer_t));
        }
    bh_driver_write(driver, block, &commission, offsetof(bh_commission_t, log));
    bh_driver_write(driver, commission.plans, draft->plans, plan_bytes);
    bh_driver_write(driver, block + (uint32_t)lists, draft->lists.items, list_bytes);
    return BH_OK;
}

static bh_status_t draw_up(draft_t *draft, const bh_task_t *task, bh_fit_t *fit)
{
    for (size_t i = 0; i < fit->alternative->start_count; i++) {
        bh_subtask_fit_t subtask;
        BH_TRY(bh_subtask_fit(&subtask, draft->launcher->planner, task, fit, i, draft->err));
        BH_TRY(plan_subtask(draft, &subtask));
    }
    return write_block(draft, task, fit);
}

bh_status_t bh_commission_write(bh_launcher_t *launcher, bh_launch_t *launch, const bh_task_t *task,
                                bh_fit_t *fit, bh_error_t *err)
{
    draft_t draft = {
        .launcher = launcher, .subtasks = BH_NEW(&launcher->arena, bh_subtasks_t, 1), .err = err};
    if (!draft.subtasks)
        return BH_OUT_OF_MEMORY(err);
    draft.subtasks->box = launch->box;
    const bh_status_t status = draw_up(&draft, task, fit);
    bh_arena_release(&draft.arena);
    if (status == BH_OK) {
        launch->subtasks = draft.subtasks;
        launch->blocks[launch->block_count++] = draft.subtasks->commission;
    }
    return status;
}

/* A user's own firmware may have written anything. */
static bh_status_t read_run(bh_subtask_run_t *out, const bh_subtasks_t *subtasks,
                            const bh_subtask_record_t *record, bh_error_t *err)
{
    if (record->entry >= BH_MAX_STARTS || !subtasks->entries[record->entry].primitive ||
        record->level > subtasks->box.levels - subtasks->entries[record->entry].box.levels)
        return BH_FAIL(
            err, BH_ERR_TRAP,
            "the firmware spoke of a sub-task that cannot have run: entry %u on level %u",
            record->entry, record->level);
    *out = subtasks->entries[record->entry];
    out->box.first_level += record->level;
    out->completion = record->completion;
    return BH_OK;
}

bh_status_t bh_commission_read(bh_launcher_t *launcher, bh_subtasks_t *subtasks, uint32_t outcome,
                               bh_error_t *err)
{
    bh_commission_t commission;
    bh_driver_read(launcher->driver, subtasks->commission, &commission, sizeof commission);
    subtasks->count = commission.ended;
    if (outcome == BH_OUTCOME_SUBTASK)
        BH_TRY(read_run(&subtasks->failure, subtasks, &commission.failure, err));
    for (size_t i = 0; i < commission.ended && i < BH_SUBTASK_LOG_LENGTH; i++) {
        bh_subtask_run_t run;
        BH_TRY(read_run(&run, subtasks, &commission.log[i], err));
        bh_subtask_run_t *kept = BH_APPEND(&launcher->arena, subtasks->runs, subtasks->run_count);
        if (!kept)
            return BH_OUT_OF_MEMORY(err);
        *kept = run;
    }
    return BH_OK;
}

bh_driver_event_t bh_subtask_failure(const bh_subtasks_t *subtasks)
{
    const bh_subtask_run_t *run = &subtasks->failure;
    return (bh_driver_event_t){.completed = true,
                               .task = {.kind = bh_run_message(run->mode),
                                        .first_level = run->box.first_level,
                                        .levels = run->box.levels,
                                        .base = subtasks->box.base,
                                        .free_mask = subtasks->box.free_mask,
                                        .mode = run->mode},
                               .completion = run->completion,
                               .binary = run->code->binary};
}

bh_status_t bh_explain_overstep(const bh_driver_event_t *event, bh_error_t *err)
{
    const uint32_t value = event->completion.trap_value;
    switch (event->completion.cause) {
    case BH_OVERSTEP_ENTRY:
        bh_error_set(err, "it asked for entry %u, which 'starts' does not have", value);
        break;
    case BH_OVERSTEP_BOX:
        bh_error_set(err, "a sub-task on level %u would leave its box, which has levels 0 to %u",
                     value, event->task.levels - 1);
        break;
    case BH_OVERSTEP_BUSY:
        bh_error_set(err, "a sub-task on level %u would meet another; wait for that first", value);
        break;
    case BH_OVERSTEP_READ:
        bh_error_set(err, "the data at 0x%08x is not all within one of its arrays or its scratch",
                     value);
        break;
    case BH_OVERSTEP_WRITE:
        bh_error_set(err, "the data for 0x%08x is not all within one of its outputs or its scratch",
                     value);
        break;
    default: bh_error_set(err, "0x%08x is no place in the upper CP's memory for that data", value);
    }
    bh_error_prefix(err, "the upper CP refused the request at pc 0x%08x: ", event->completion.pc);
    return BH_ERR_TRAP;
}
