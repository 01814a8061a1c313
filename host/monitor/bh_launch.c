#include "host/monitor/bh_launch.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "host/monitor/bh_commission.h"

typedef struct {
    bh_launcher_t *launcher;
    bh_launch_t *launch;
    bh_arena_t arena; /* For this launch alone. */
    bh_transfers_t loads, unloads;
    bool is_serial;
    bh_error_t *err;
} draft_t;

/* Copies `data` into a block that lives as long as the task. */
static bh_status_t add_block(draft_t *draft, const void *data, size_t bytes, uint32_t *address)
{
    if (!bytes)
        return BH_OK;
    BH_TRY(bh_driver_allocate(draft->launcher->driver, bytes, address, draft->err));
    draft->launch->blocks[draft->launch->block_count++] = *address;
    bh_driver_write(draft->launcher->driver, *address, data, bytes);
    return BH_OK;
}

static bh_status_t span_address(draft_t *draft, bh_span_t span, uint32_t *address)
{
    bh_store_t *store = span.store;
    if (!store->address) {
        const size_t bytes = bh_array_type_bytes(&store->datum->type);
        BH_TRY(bh_driver_allocate(draft->launcher->driver, bytes, &store->address, draft->err));
        if (store->datum->input)
            bh_driver_write(draft->launcher->driver, store->address, store->datum->input->data,
                            bytes);
    }
    *address = store->address + (uint32_t)span.offset;
    return BH_OK;
}

static bh_status_t read_span(draft_t *draft, bh_span_t span, void *data)
{
    uint32_t address;
    BH_TRY(span_address(draft, span, &address));
    bh_driver_read(draft->launcher->driver, address, data, span.bytes);
    return BH_OK;
}

/* Changes only the way that the numbers are stored, as reading a file does. */
static bh_status_t narrow(draft_t *draft, const bh_task_operand_t *operand, uint32_t *address)
{
    const size_t per_span = operand->spans->bytes / sizeof(int64_t);
    const size_t count = per_span * operand->span_count;
    int64_t *wide = BH_NEW(&draft->arena, int64_t, count);
    int32_t *narrowed = BH_NEW(&draft->arena, int32_t, count);
    if (!wide || !narrowed)
        return BH_OUT_OF_MEMORY(draft->err);
    for (size_t i = 0; i < operand->span_count; i++)
        BH_TRY(read_span(draft, operand->spans[i], wide + i * per_span));
    for (size_t i = 0; i < count; i++) {
        if (wide[i] < INT32_MIN || wide[i] > INT32_MAX)
            return BH_FAIL(draft->err, BH_ERR_INPUT,
                           "'%s' holds %" PRId64 ", but this primitive takes only integers that "
                           "fit int32; compute with floats instead",
                           operand->spans->store->datum->name, wide[i]);
        narrowed[i] = (int32_t)wide[i];
    }
    return add_block(draft, narrowed, count * sizeof *narrowed, address);
}

static bh_status_t add_transfers(draft_t *draft, const bh_task_operand_t *source,
                                 const bh_operand_t *operand, bool unload)
{
    if (!source->spans->bytes)
        return BH_OK;
    bh_system_array_t array = {.end_row = operand->rows};
    for (size_t i = 0; i < source->span_count; i++)
        BH_TRY(span_address(draft, source->spans[i], &array.address));
    if (source->narrows) {
        BH_TRY(narrow(draft, source, &array.address));
    } else if (source->span_count > 1) {
        array.rows = source->spans;
    } else {
        array.first_row = source->dropped_rows;
        array.end_row = array.first_row + (uint32_t)(source->spans->bytes / bh_row_bytes(operand));
    }
    bh_transfers_t *list = unload ? &draft->unloads : &draft->loads;
    if (draft->is_serial)
        return bh_transfers_add_serial(list, &draft->arena, operand, &array, draft->err);
    return bh_transfers_add(list, &draft->arena, bh_box_shape_of(draft->launch->box), operand,
                            &array, unload, draft->err);
}

static bh_value_t value_of(double number)
{
    bh_value_t value = {.integer = INT64_MAX, .real = (float)number};
    if (number < 0x1p63)
        value.integer = number > -0x1p63 ? (int64_t)floor(number) : INT64_MIN;
    return value;
}

static bh_status_t read_scalar(draft_t *draft, const bh_datum_t *datum, bh_value_t *out)
{
    int64_t bits = 0;
    const bh_array_t scalar = {.type = datum->type, .data = &bits};
    BH_TRY(read_span(draft, bh_span_of(datum), &bits));
    *out = value_of(bh_array_value(&scalar, 0));
    if (datum->type.element == BH_ELEMENT_INT64)
        out->integer = bits;
    return BH_OK;
}

bh_arguments_t bh_arguments_of(const bh_signature_t *signature, const bh_fit_t *fit)
{
    bh_arguments_t arguments = {.scratch = fit->scratch,
                                .scratch_bytes = fit->scratch_bytes,
                                .equal_shares = fit->dealing.equal_shares};
    memcpy(arguments.frames, fit->speeds.frames, sizeof arguments.frames);
    memcpy(arguments.operands, fit->operands, sizeof arguments.operands);
    for (size_t i = 0; i < signature->primitive->value_count; i++)
        arguments.values[i] = value_of(signature->values[i]);
    return arguments;
}

static bh_status_t add_arguments(draft_t *draft, const bh_task_t *task, const bh_fit_t *fit,
                                 bh_descriptor_t *descriptor)
{
    bh_arguments_t arguments = bh_arguments_of(task->signature, fit);
    for (size_t i = 0; i < task->signature->primitive->value_count; i++)
        if (task->scalars && task->scalars[i])
            BH_TRY(read_scalar(draft, task->scalars[i], &arguments.values[i]));
    descriptor->argument_bytes = bh_argument_bytes(task->signature->primitive->operand_count);
    return add_block(draft, &arguments, descriptor->argument_bytes, &descriptor->arguments);
}

bh_status_t bh_launcher_install(bh_launcher_t *launcher, const bh_code_t *code, uint32_t *address,
                                bh_error_t *err)
{
    for (size_t i = 0; i < launcher->installed_count; i++) {
        *address = launcher->installed[i].address;
        if (launcher->installed[i].code == code)
            return BH_OK;
    }
    BH_TRY(bh_driver_install(launcher->driver, code, address, err));
    struct bh_installed *installed =
        BH_APPEND(&launcher->arena, launcher->installed, launcher->installed_count);
    if (!installed)
        return BH_OUT_OF_MEMORY(err);
    *installed = (struct bh_installed){code, *address};
    return BH_OK;
}

bh_message_kind_t bh_run_message(bh_mode_t mode)
{
    if (mode == BH_MODE_HIGH_LEVEL)
        return BH_MESSAGE_RUN_ON_UPPER_CP;
    return mode == BH_MODE_SERIAL ? BH_MESSAGE_RUN_ON_CP : BH_MESSAGE_RUN;
}

static bh_status_t submit(draft_t *draft, bh_descriptor_t *descriptor)
{
    const bh_launch_t *launch = draft->launch;
    descriptor->kind = bh_run_message((bh_mode_t)descriptor->mode);
    descriptor->id = launch->id;
    descriptor->first_level = launch->box.first_level;
    descriptor->levels = launch->box.levels;
    descriptor->base = launch->box.base;
    descriptor->free_mask = launch->box.free_mask;
    descriptor->slot = launch->slot;
    descriptor->spare_slots = (uint16_t)launch->spare_slots;
    descriptor->load_count = (uint32_t)draft->loads.count;
    descriptor->unload_count = (uint32_t)draft->unloads.count;
    BH_TRY(add_block(draft, draft->loads.items, draft->loads.count * sizeof(bh_transfer_t),
                     &descriptor->loads));
    BH_TRY(add_block(draft, draft->unloads.items, draft->unloads.count * sizeof(bh_transfer_t),
                     &descriptor->unloads));
    return bh_driver_submit(draft->launcher->driver, descriptor, draft->err);
}

/* Its arrays stay where they are, in system memory. */
static bh_status_t submit_high_level(draft_t *draft, const bh_task_t *task, bh_fit_t fit,
                                     bh_descriptor_t *descriptor)
{
    for (size_t i = 0; i < task->signature->primitive->operand_count; i++) {
        const bh_task_operand_t *source = &task->operands[i];
        bh_operand_t *operand = &fit.operands[i];
        operand->pitch = bh_row_bytes(operand);
        if (source->spans->bytes)
            BH_TRY(source->narrows ? narrow(draft, source, &operand->address)
                                   : span_address(draft, *source->spans, &operand->address));
    }
    BH_TRY(bh_commission_write(draft->launcher, draft->launch, task, &fit, draft->err));
    descriptor->loads = draft->launch->subtasks->commission;
    BH_TRY(add_arguments(draft, task, &fit, descriptor));
    return submit(draft, descriptor);
}

static bh_status_t submit_task(draft_t *draft, const bh_task_t *task, const bh_plan_t *plan)
{
    bh_descriptor_t descriptor = {.mode = plan->fit.mode};
    BH_TRY(bh_launcher_install(draft->launcher, plan->fit.code, &descriptor.code, draft->err));
    if (plan->fit.mode == BH_MODE_HIGH_LEVEL)
        return submit_high_level(draft, task, plan->fit, &descriptor);
    draft->is_serial = plan->fit.mode == BH_MODE_SERIAL;
    BH_TRY(add_arguments(draft, task, &plan->fit, &descriptor));
    BH_FOR_EACH_BIT (i, plan->loads | plan->unloads)
        BH_TRY(add_transfers(draft, &task->operands[i], &plan->fit.operands[i],
                             plan->unloads >> i & 1));
    return submit(draft, &descriptor);
}

bh_status_t bh_launch_task(bh_launcher_t *launcher, bh_launch_t *launch, const bh_task_t *task,
                           const bh_plan_t *plan, bh_error_t *err)
{
    draft_t draft = {.launcher = launcher, .launch = launch, .err = err};
    const bh_status_t status = submit_task(&draft, task, plan);
    bh_arena_release(&draft.arena);
    return status;
}

bh_status_t bh_launch_unloading(bh_launcher_t *launcher, bh_launch_t *launch,
                                const bh_resident_t *resident, bh_error_t *err)
{
    draft_t draft = {.launcher = launcher, .launch = launch, .err = err};
    bh_span_t span = resident->array->span;
    const bh_task_operand_t source = {.spans = &span, .span_count = 1};
    bh_descriptor_t descriptor = {.mode = BH_MODE_SIMD};
    bh_status_t status = add_transfers(&draft, &source, &resident->operand, true);
    if (status == BH_OK)
        status = submit(&draft, &descriptor);
    bh_arena_release(&draft.arena);
    return status;
}

bh_status_t bh_launch_redistribution(bh_launcher_t *launcher, bh_launch_t *launch,
                                     const bh_redistribution_t *redistribution,
                                     const bh_placed_t *from, const bh_placed_t *to,
                                     bh_error_t *err)
{
    draft_t draft = {.launcher = launcher, .launch = launch, .err = err};
    const bh_arguments_t arguments = bh_redistribution_arguments(redistribution, from, to);
    bh_descriptor_t descriptor = {.mode = redistribution->mode,
                                  .argument_bytes = bh_argument_bytes(BH_REDISTRIBUTION_OPERANDS)};
    BH_TRY(bh_launcher_install(launcher, redistribution->code, &descriptor.code, err));
    BH_TRY(add_block(&draft, &arguments, descriptor.argument_bytes, &descriptor.arguments));
    return submit(&draft, &descriptor);
}

void bh_launch_release(bh_launcher_t *launcher, bh_launch_t *launch)
{
    while (launch->block_count)
        bh_driver_free(launcher->driver, launch->blocks[--launch->block_count]);
}

static void release_store(bh_launcher_t *launcher, bh_store_t *store)
{
    if (--store->uses_left || store->is_result || !store->address)
        return;
    bh_driver_free(launcher->driver, store->address);
    store->address = 0;
}

void bh_launcher_release_stores(bh_launcher_t *launcher, const bh_task_t *task)
{
    for (size_t i = 0; i < task->signature->primitive->operand_count; i++)
        for (size_t j = 0; j < task->operands[i].span_count; j++)
            release_store(launcher, task->operands[i].spans[j].store);
    for (size_t i = 0; task->scalars && i < BH_MAX_VALUES; i++)
        if (task->scalars[i])
            release_store(launcher, bh_span_of(task->scalars[i]).store);
}
