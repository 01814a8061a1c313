/* Each task's way through the upper CP's mailbox, from its submission to its completion. */
#include "base/bh_soundness.h"
#include "host/driver/bh_driver_state.h"

static bh_console_outlet_t outlet_of(const bh_driver_t *driver, const bh_driver_task_t *task)
{
    return (bh_console_outlet_t){&driver->options, &task->descriptor, driver->engine->cycle};
}

static bh_console_outlet_t firmware_outlet(const bh_driver_t *driver)
{
    static const bh_driver_task_t firmware = {.descriptor.id = BH_FIRMWARE_ID};
    return outlet_of(driver, &firmware);
}

void bh_driver_close_consoles(bh_driver_t *driver)
{
    for (bh_driver_task_t *task = driver->tasks; task < driver->tasks + BH_DRIVER_TASKS; task++)
        bh_console_close(&task->console, outlet_of(driver, task));
    bh_console_close(&driver->firmware_console, firmware_outlet(driver));
}

static bh_driver_task_t *task_of(bh_driver_t *driver, uint32_t id)
{
    for (bh_driver_task_t *task = driver->tasks; task < driver->tasks + BH_DRIVER_TASKS; task++)
        if (task->taken && task->descriptor.id == id)
            return task;
    return NULL;
}

static uint32_t slots_of(const bh_descriptor_t *task)
{
    return 1U << task->slot | task->spare_slots;
}

static bool clash(const bh_descriptor_t *a, const bh_descriptor_t *b)
{
    if (a->id == b->id || (a->slot == b->slot && a->first_level == b->first_level))
        return true;
    if (a->kind == BH_MESSAGE_RUN_ON_CP || b->kind == BH_MESSAGE_RUN_ON_CP)
        return false;
    if (a->kind == BH_MESSAGE_RUN_ON_UPPER_CP && b->kind == BH_MESSAGE_RUN_ON_UPPER_CP)
        return true;
    return slots_of(a) & slots_of(b)
               ? bh_box_shares_a_level(bh_descriptor_box(a), bh_descriptor_box(b))
               : bh_box_overlaps(bh_descriptor_box(a), bh_descriptor_box(b));
}

/* Ever, under the contexts that the task may use. */
static uint64_t retired_under(bh_engine_t *engine, const bh_descriptor_t *task)
{
    const uint32_t cps = task->kind == BH_MESSAGE_RUN_ON_UPPER_CP ? task->levels : 1;
    uint64_t sum = 0;
    for (uint32_t cp = task->first_level; cp < task->first_level + cps; cp++)
        sum += engine->ops->retired(engine, cp, task->slot);
    return sum;
}

bh_status_t bh_driver_submit(bh_driver_t *driver, const bh_descriptor_t *task, bh_error_t *err)
{
    const bh_machine_t *machine = &driver->engine->machine;
    if (task->slot >= machine->slots || task->spare_slots >> machine->slots ||
        !(task->kind == BH_MESSAGE_RUN || task->kind == BH_MESSAGE_RUN_ON_UPPER_CP
              ? bh_box_fits(bh_descriptor_box(task), machine)
              : task->kind == BH_MESSAGE_RUN_ON_CP && task->first_level < machine->h))
        return BH_FAIL(err, BH_ERR_INPUT, "task %u asks for a box or slot that the machine lacks",
                       task->id);
    if (task->kind == BH_MESSAGE_RUN && task->code)
        BH_TRY(bh_box_check_sound(bh_descriptor_box(task), machine, err));
    for (const bh_driver_task_t *other = driver->tasks; other < driver->tasks + BH_DRIVER_TASKS;
         other++)
        if (other->taken && clash(task, &other->descriptor))
            return BH_FAIL(err, BH_ERR_INPUT, "task %u asks for PEs or a slot that task %u holds",
                           task->id, other->descriptor.id);

    BH_TRY(bh_oversight_submit(&driver->oversight, &driver->engine, task, &driver->options, err));
    driver->tasks[bh_task_index(task->first_level, task->slot)] =
        (bh_driver_task_t){.taken = true,
                           .descriptor = *task,
                           .unsent_since = ++driver->queued,
                           .retired_before = retired_under(driver->engine, task)};
    return BH_OK;
}

bh_status_t bh_driver_kill(bh_driver_t *driver, uint32_t id, bh_error_t *err)
{
    bh_driver_task_t *task = task_of(driver, id);
    if (!task)
        return BH_FAIL(err, BH_ERR_INPUT, "there is no task %u to stop", id);
    if (!task->killed && task->run_was_sent)
        task->unsent_since = ++driver->queued;
    task->killed = true;
    return BH_OK;
}

bh_driver_task_t *bh_driver_next_to_send(bh_driver_t *driver)
{
    bh_driver_task_t *next = NULL;
    for (bh_driver_task_t *task = driver->tasks; task < driver->tasks + BH_DRIVER_TASKS; task++)
        if (task->unsent_since && (!next || task->unsent_since < next->unsent_since))
            next = task;
    return next;
}

bool bh_driver_has_word_pending(const bh_driver_t *driver)
{
    for (const bh_driver_task_t *task = driver->tasks; task < driver->tasks + BH_DRIVER_TASKS;
         task++)
        if (task->unsent_since || task->killed)
            return true;
    return false;
}

static bh_status_t write_mailbox(bh_driver_t *driver, uint32_t offset, uint32_t word,
                                 bh_error_t *err)
{
    if (driver->options.on_mailbox_word)
        driver->options.on_mailbox_word(driver->options.user, word);
    const bh_request_t request = {
        .data = word, .address = BH_MAILBOX_BASE + offset, .valid = 1, .write = 1, .bytes = 0xF};
    return driver->engine->ops->bus(driver->engine, request, &word, err);
}

bh_status_t bh_driver_send(bh_driver_t *driver, bh_driver_task_t *task, bh_error_t *err)
{
    bh_descriptor_t message = task->descriptor;
    if (task->run_was_sent)
        message.kind = BH_MESSAGE_KILL;
    task->unsent_since = task->killed && !task->run_was_sent ? ++driver->queued : 0;
    task->run_was_sent = true;
    for (uint32_t i = 0; i < BH_MESSAGE_WORDS; i++)
        BH_TRY(write_mailbox(driver, BH_MAILBOX_DOWN + 4 * i, message.words[i], err));
    return write_mailbox(driver, BH_MAILBOX_DOWN_FULL, 1, err);
}

bh_status_t bh_driver_receive(bh_driver_t *driver, bh_driver_event_t *event, bh_error_t *err)
{
    bh_engine_t *engine = driver->engine;
    union {
        bh_completion_t completion;
        bh_output_t output;
    } message;
    for (uint32_t i = 0; i < BH_MESSAGE_WORDS; i++) {
        const bh_request_t read = {.address = BH_MAILBOX_BASE + BH_MAILBOX_UP + 4 * i, .valid = 1};
        BH_TRY(engine->ops->bus(engine, read, &message.completion.words[i], err));
    }
    BH_TRY(write_mailbox(driver, BH_MAILBOX_UP_FULL, 0, err));

    if (message.output.kind == BH_MESSAGE_OUTPUT && message.output.id == BH_FIRMWARE_ID)
        return bh_console_write(&driver->firmware_console, firmware_outlet(driver), &message.output,
                                err);
    bh_driver_task_t *task = task_of(driver, message.completion.id);
    if (!task)
        return BH_FAIL(err, BH_ERR_TRAP, "the firmware spoke of task %u, which does not exist",
                       message.completion.id);
    if (message.output.kind == BH_MESSAGE_OUTPUT)
        return bh_console_write(&task->console, outlet_of(driver, task), &message.output, err);

    const bh_descriptor_t *descriptor = &task->descriptor;
    bh_console_close(&task->console, outlet_of(driver, task));
    *event = (bh_driver_event_t){.completed = true,
                                 .task = *descriptor,
                                 .completion = message.completion,
                                 .pe_instructions =
                                     retired_under(engine, descriptor) - task->retired_before};
    *task = (bh_driver_task_t){0};
    bh_driver_note_completion(driver);
    return bh_oversight_complete(&driver->oversight, engine, event, err);
}

bh_status_t bh_driver_describe(bh_driver_t *driver, uint32_t id, bh_error_t *text)
{
    const bh_driver_task_t *task = task_of(driver, id);
    return task ? bh_oversight_describe(&driver->oversight, driver->engine, &task->descriptor, text)
                : BH_OK;
}
