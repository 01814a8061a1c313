#include "host/driver/bh_oversight.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/bh_inspect.h"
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
    return &oversight->software
                .tasks[descriptor->kind == BH_MESSAGE_RUN_ON_UPPER_CP
                           ? BH_HIGH_LEVEL_TASK
                           : bh_task_index(descriptor->first_level, descriptor->slot)];
}

static uint32_t stack_top(const bh_live_task_t *task, const bh_machine_t *machine)
{
    const bh_descriptor_t *descriptor = &task->descriptor;
    const uint32_t bytes =
        bh_task_is_serial(task)
            ? BH_CP_TASK_BYTES
            : bh_machine_least_bytes(machine, descriptor->first_level, descriptor->levels);
    return BH_LOCAL_BASE + bytes - descriptor->argument_bytes;
}

/* Kernels of the knowledge base have their arrays right below the stack. */
static bool is_kernel(const bh_live_task_t *task)
{
    const bh_elf_symbol_t *start = bh_binary_symbol_named(task->binary, "bh_start_kernel");
    return task->binary && start && start->address == task->binary->entry &&
           !bh_task_is_high_level(task);
}

static void note_watch(const bh_installed_file_t *file, uint32_t room,
                       const bh_driver_options_t *options)
{
    char note[256], amount[32] = "any amount";
    if (file->need.bytes > room)
        snprintf(amount, sizeof amount, "%u bytes", file->need.bytes);
    snprintf(note, sizeof note,
             "%s may need %s of stack and has %u bytes; watching it slows the simulation",
             file->binary->name, amount, room);
    if (options->on_note && !options->check_stack)
        options->on_note(options->user, note);
}

static void begin_task(bh_oversight_t *oversight, const bh_engine_t *engine,
                       const bh_descriptor_t *descriptor)
{
    const bh_installed_file_t *file = file_at(oversight, descriptor->code);
    bh_live_task_t *task = live_task(oversight, descriptor);
    *task = (bh_live_task_t){.serial = ++oversight->submitted,
                             .submitted = engine->cycle,
                             .descriptor = *descriptor,
                             .binary = file ? file->binary : NULL};
    if (!file)
        return;
    const bh_elf_symbol_t *heap_top = bh_binary_symbol_named(file->binary, "bh_heap_top");
    task->heap_top_at = heap_top ? heap_top->address : 0;
    task->stack_limit = is_kernel(task) ? stack_top(task, &engine->machine) - BH_KERNEL_STACK_BYTES
                                        : BH_LOCAL_BASE + file->image_bytes;
}

static void end_subtask(bh_oversight_t *oversight, const bh_cores_t *cores, bh_live_task_t *task)
{
    bh_completion_t end;
    if (bh_subtask_end(cores, &task->descriptor, &end))
        bh_engine_task_ended(*oversight->engine, task, &end);
    if (task->overflow.happened && !oversight->overflowed_subtask.serial)
        oversight->overflowed_subtask = *task;
    *task = (bh_live_task_t){0};
}

static void follow_subtasks(const bh_cores_t *cores)
{
    bh_oversight_t *oversight = (bh_oversight_t *)cores->software;
    const bh_descriptor_t *parent = &oversight->software.tasks[BH_HIGH_LEVEL_TASK].descriptor;
    for (uint32_t level = parent->first_level; level - parent->first_level < parent->levels;
         level++) {
        bh_live_task_t *known = &oversight->software.tasks[bh_task_index(level, parent->slot)];
        bh_descriptor_t now;
        const bool runs = bh_subtask_on(cores, oversight->subtask_table, parent, level, &now);
        if (known->serial && known->descriptor.id == parent->id &&
            (!runs || memcmp(now.words, known->descriptor.words, sizeof now.words) != 0))
            end_subtask(oversight, cores, known);
        if (runs && !known->serial)
            begin_task(oversight, cores->engine, &now);
    }
}

static bool may_overflow(const bh_installed_file_t *file, uint32_t room, bool is_a_kernel)
{
    return file->need.bytes > room || file->need.varies || (file->need.recurses && is_a_kernel);
}

static bh_status_t watch(bh_oversight_t *oversight, bh_engine_t **engine,
                         const bh_installed_file_t *file, uint32_t room,
                         const bh_driver_options_t *options, bh_error_t *err)
{
    if (oversight->stack_watch.sees)
        return BH_OK;
    note_watch(file, room, options);
    oversight->stack_watch.sees = BH_SEE_PES | BH_SEE_CPS; /* A cycle notes overflows by itself. */
    return bh_engine_observe(engine, &oversight->software, &oversight->stack_watch, err);
}

/* Its sub-tasks may run any kernel that is installed. */
static bh_status_t expect_subtasks(bh_oversight_t *oversight, bh_engine_t **engine,
                                   const bh_installed_file_t *own,
                                   const bh_driver_options_t *options, bh_error_t *err)
{
    oversight->engine = engine;
    oversight->subtask_table = bh_subtask_table(oversight->software.firmware);
    oversight->overflowed_subtask = (bh_live_task_t){0};
    oversight->software.follow_subtasks = follow_subtasks;
    for (const bh_installed_file_t *file = oversight->files;
         file < oversight->files + oversight->file_count; file++)
        if (file != own && may_overflow(file, BH_KERNEL_STACK_BYTES, true))
            BH_TRY(watch(oversight, engine, file, BH_KERNEL_STACK_BYTES, options, err));
    return BH_OK;
}

bh_status_t bh_oversight_submit(bh_oversight_t *oversight, bh_engine_t **engine,
                                const bh_descriptor_t *descriptor,
                                const bh_driver_options_t *options, bh_error_t *err)
{
    const bh_installed_file_t *file = file_at(oversight, descriptor->code);
    const bh_live_task_t *task = live_task(oversight, descriptor);
    begin_task(oversight, *engine, descriptor);
    const uint32_t room = stack_top(task, &(*engine)->machine) - task->stack_limit;
    if (file && (options->check_stack || may_overflow(file, room, is_kernel(task))))
        BH_TRY(watch(oversight, engine, file, room, options, err));
    return bh_task_is_high_level(task) ? expect_subtasks(oversight, engine, file, options, err)
                                       : BH_OK;
}

/* Close *cores in any case. */
static bh_status_t look(bh_oversight_t *oversight, bh_engine_t *engine, bh_cores_t *cores,
                        bh_error_t *err)
{
    *cores = (bh_cores_t){0};
    BH_TRY(engine->ops->settle(engine, err));
    BH_TRY(bh_cores_open(cores, engine, &oversight->software, err));
    bh_cores_follow(cores);
    return BH_OK;
}

/* Whether a task that nobody watched may have overflowed all the same. */
static bool is_suspect(const bh_oversight_t *oversight, const bh_live_task_t *task)
{
    const bh_installed_file_t *file = file_at(oversight, task->descriptor.code);
    return task->serial && file && file->need.may_recurse && !is_kernel(task) &&
           !oversight->stack_watch.sees && !task->overflow.happened;
}

static void search_for_overflow(const bh_oversight_t *oversight, const bh_cores_t *cores,
                                bh_live_task_t *task)
{
    if (is_suspect(oversight, task))
        task->overflow = bh_find_overflow(
            cores, task, file_at(oversight, task->descriptor.code)->need.largest_frame);
}

/* A high-level task counts its box's PEs, then the upper CP, then its levels' CPs. */
static uint32_t rank_in(const bh_live_task_t *whole, const bh_live_task_t *part, uint32_t rank)
{
    if (!bh_task_is_high_level(whole))
        return rank;
    const uint32_t pes = bh_box_size(bh_descriptor_box(&whole->descriptor));
    const uint32_t level = part->descriptor.first_level - whole->descriptor.first_level;
    if (part == whole)
        return pes;
    return bh_task_is_serial(part) ? pes + 1 + level
                                   : pes / whole->descriptor.levels * level + rank;
}

/* `part` is the event's task, or a sub-task of it. */
static void blame_overflow(const bh_live_task_t *part, const bh_live_task_t *whole,
                           const bh_machine_t *machine, bh_driver_event_t *event)
{
    bh_completion_t *end = &event->completion;
    if (!part->overflow.happened || end->outcome == BH_OUTCOME_KILLED)
        return;
    end->outcome = BH_OUTCOME_TRAP;
    end->cause = BH_CAUSE_STACK_OVERFLOW;
    end->rank = rank_in(whole, part, part->overflow.rank);
    end->pc = part->overflow.pc;
    end->trap_value = stack_top(part, machine) - part->stack_limit;
    event->binary = part->binary;
}

bh_status_t bh_oversight_complete(bh_oversight_t *oversight, bh_engine_t *engine,
                                  bh_driver_event_t *event, bh_error_t *err)
{
    bh_live_task_t *task = live_task(oversight, &event->task);
    if (is_suspect(oversight, task) || bh_task_is_high_level(task)) {
        bh_cores_t cores;
        const bh_status_t status = look(oversight, engine, &cores, err);
        if (status == BH_OK)
            search_for_overflow(oversight, &cores, task);
        bh_cores_close(&cores);
        BH_TRY(status);
    }
    event->binary = task->binary;
    blame_overflow(task, task, &engine->machine, event);
    if (bh_task_is_high_level(task)) {
        blame_overflow(&oversight->overflowed_subtask, task, &engine->machine, event);
        oversight->software.follow_subtasks = NULL;
    }
    bh_engine_task_ended(engine, task, &event->completion);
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

static bool moves_data(bh_engine_t *engine)
{
    for (uint32_t i = 0; i < bh_block_instances(&engine->machine, BH_BLOCK_CONTEXT); i++) {
        const uint64_t command = bh_inspect(engine, BH_BLOCK_CONTEXT, i, "command_q", 0);
        if (command == BH_COMMAND_TRANSFER || command == BH_COMMAND_LIST)
            return true;
    }
    return false;
}

bh_status_t bh_oversight_find_stuck(bh_oversight_t *oversight, bh_engine_t *engine, bool *stuck,
                                    bh_error_t *err)
{
    /* A transfer ends by itself, and a look would make the twin take it cycle by cycle. */
    *stuck = false;
    if (moves_data(engine))
        return BH_OK;
    bh_cores_t cores;
    const bh_status_t status = look(oversight, engine, &cores, err);
    *stuck = status == BH_OK && bh_tasks_are_stuck(&cores);
    bh_cores_close(&cores);
    return status;
}
