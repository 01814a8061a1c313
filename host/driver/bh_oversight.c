#include "host/driver/bh_oversight.h"

#include <stdio.h>
#include <stdlib.h>

#include "sim/observe/bh_endless.h"
#include "sim/observe/bh_whereabouts.h"

void bh_oversight_release(bh_oversight_t *oversight)
{
    for (size_t i = 0; i < oversight->file_count; i++)
        bh_binary_release(oversight->files[i].binary);
    bh_binary_release(oversight->software.firmware);
    free(oversight->files);
}

bh_status_t bh_oversight_install(bh_oversight_t *oversight, const bh_code_t *code, uint32_t address,
                                 bh_error_t *err)
{
    if (!code->binary)
        return BH_OK;
    bh_installed_file_t *files =
        realloc(oversight->files, (oversight->file_count + 1) * sizeof *files);
    if (!files)
        return BH_OUT_OF_MEMORY(err);
    oversight->files = files;
    files[oversight->file_count++] =
        (bh_installed_file_t){address, code->header.image_bytes, bh_binary_hold(code->binary),
                              bh_stack_need(code->binary)};
    return BH_OK;
}

static const bh_installed_file_t *file_at(const bh_oversight_t *oversight, uint32_t address)
{
    for (size_t i = oversight->file_count; i--;)
        if (oversight->files[i].address == address)
            return &oversight->files[i];
    return NULL;
}

static bh_live_task_t *live_task(bh_oversight_t *oversight, const bh_descriptor_t *descriptor)
{
    return &oversight->software.tasks[bh_task_index(descriptor->first_level, descriptor->slot)];
}

static uint32_t stack_top(const bh_live_task_t *task, const bh_machine_t *machine)
{
    return BH_LOCAL_BASE + (bh_task_is_serial(task) ? BH_CP_TASK_BYTES : machine->pe_bytes) -
           task->descriptor.argument_bytes;
}

/* Kernels of the knowledge base have their arrays right below the stack. */
static bool is_kernel(const bh_live_task_t *task)
{
    const bh_elf_symbol_t *start = bh_binary_symbol_named(task->binary, "bh_start_kernel");
    return start && start->address == task->binary->entry && !bh_task_is_high_level(task);
}

static void note_watch(const bh_live_task_t *task, bh_stack_need_t need, uint32_t room,
                       const bh_driver_options_t *options)
{
    char note[256], amount[32] = "any amount";
    if (need.bytes > room)
        snprintf(amount, sizeof amount, "%u bytes", need.bytes);
    snprintf(note, sizeof note,
             "%s may need %s of stack and has %u bytes; watching it slows the simulation",
             bh_task_name(task), amount, room);
    if (options->on_note && !options->check_stack)
        options->on_note(options->user, note);
}

bh_status_t bh_oversight_submit(bh_oversight_t *oversight, bh_engine_t **engine,
                                const bh_descriptor_t *descriptor,
                                const bh_driver_options_t *options, bh_error_t *err)
{
    const bh_installed_file_t *file = file_at(oversight, descriptor->code);
    bh_live_task_t *task = live_task(oversight, descriptor);
    *task = (bh_live_task_t){.serial = ++oversight->submitted,
                             .submitted = (*engine)->cycle,
                             .descriptor = *descriptor,
                             .binary = file ? file->binary : NULL};
    if (!file)
        return BH_OK;
    const uint32_t top = stack_top(task, &(*engine)->machine);
    const bh_elf_symbol_t *heap_top = bh_binary_symbol_named(file->binary, "bh_heap_top");
    task->heap_top_at = heap_top ? heap_top->address : 0;
    task->stack_limit =
        is_kernel(task) ? top - BH_KERNEL_STACK_BYTES : BH_LOCAL_BASE + file->image_bytes;

    const uint32_t room = top - task->stack_limit;
    const bool may_overflow = file->need.bytes > room || (file->need.unbounded && is_kernel(task));
    if (oversight->stack_watch.sees || !(may_overflow || options->check_stack))
        return BH_OK;
    note_watch(task, file->need, room, options);
    oversight->stack_watch.sees = BH_SEE_PES | BH_SEE_CPS; /* A cycle notes overflows by itself. */
    return bh_engine_observe(engine, &oversight->software, &oversight->stack_watch, err);
}

/* Close *cores in any case. */
static bh_status_t look(bh_oversight_t *oversight, bh_engine_t *engine, bh_cores_t *cores,
                        bh_error_t *err)
{
    *cores = (bh_cores_t){0};
    BH_TRY(engine->ops->settle(engine, err));
    return bh_cores_open(cores, engine, &oversight->software, err);
}

static void search_for_overflow(const bh_oversight_t *oversight, const bh_cores_t *cores,
                                bh_live_task_t *task)
{
    const bh_installed_file_t *file = file_at(oversight, task->descriptor.code);
    if (task->serial && file && file->need.unbounded && !oversight->stack_watch.sees &&
        !task->overflow.happened)
        task->overflow = bh_find_overflow(cores, task, file->need.largest_frame);
}

bh_status_t bh_oversight_complete(bh_oversight_t *oversight, bh_engine_t *engine,
                                  bh_driver_event_t *event, bh_error_t *err)
{
    bh_live_task_t *task = live_task(oversight, &event->task);
    const bh_installed_file_t *file = file_at(oversight, event->task.code);
    if (file && file->need.unbounded) {
        bh_cores_t cores;
        const bh_status_t status = look(oversight, engine, &cores, err);
        if (status == BH_OK)
            search_for_overflow(oversight, &cores, task);
        bh_cores_close(&cores);
        BH_TRY(status);
    }
    bh_completion_t *end = &event->completion;
    if (task->overflow.happened && end->outcome != BH_OUTCOME_KILLED) {
        end->outcome = BH_OUTCOME_TRAP;
        end->cause = BH_CAUSE_STACK_OVERFLOW;
        end->rank = bh_task_is_high_level(task) ? end->rank : task->overflow.rank;
        end->pc = task->overflow.pc;
        end->trap_value = stack_top(task, &engine->machine) - task->stack_limit;
    }
    event->binary = task->binary;
    bh_engine_task_ended(engine, task, end);
    *task = (bh_live_task_t){0};
    return BH_OK;
}

bh_status_t bh_oversight_describe(bh_oversight_t *oversight, bh_engine_t *engine,
                                  const bh_descriptor_t *task, bh_error_t *text)
{
    bh_cores_t cores;
    const bh_status_t status = look(oversight, engine, &cores, text);
    if (status == BH_OK && text) {
        for (uint32_t i = 0; i < BH_MAX_LIVE_TASKS; i++)
            search_for_overflow(oversight, &cores, &oversight->software.tasks[i]);
        bh_add_whereabouts(&cores, task ? live_task(oversight, task) : NULL, text);
        bh_engine_giving_up(engine, text->message);
    }
    bh_cores_close(&cores);
    return status;
}

bh_status_t bh_oversight_find_stuck(bh_oversight_t *oversight, bh_engine_t *engine, bool *stuck,
                                    bh_error_t *err)
{
    bh_cores_t cores;
    const bh_status_t status = look(oversight, engine, &cores, err);
    *stuck = status == BH_OK && bh_tasks_are_stuck(&cores);
    bh_cores_close(&cores);
    return status;
}
