#include "host/driver/bh_driver.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/bh_clock.h"
#include "base/bh_soundness.h"
#include "host/driver/bh_console.h"
#include "host/driver/bh_explain.h"
#include "host/driver/bh_hang.h"
#include "host/driver/bh_heap.h"
#include "host/driver/bh_oversight.h"
#include "host/driver/bh_path_loader.h"
#include "sim/bh_inspect.h"

enum { CONTEXTS = BH_MAX_LEVELS * BH_MAX_SLOTS, FIRST_SLICE = 1024 };

/* Each way of looking for a hang costs about as much as this many cycles, and is tried ever more
 * rarely. The first reasons about single cores; the second compares the whole machine's states. */
static const uint64_t first_hang_probe = 1 << 19, first_full_probe = 1 << 23;
static const uint64_t longest_slice = 1 << 18;
static const double progress_seconds = 0.1;

/* The task of one CP and slot. */
typedef struct {
    bool taken, killed;
    bh_descriptor_t descriptor;
    uint64_t unsent_since; /* The order of its message in the queue, or 0 if none waits. */
    bool run_was_sent;
    uint64_t retired_before;
    bh_console_t console;
} task_t;

struct bh_driver {
    bh_driver_options_t options;
    bh_engine_t *engine;
    bh_heap_t heap;
    bh_oversight_t oversight;
    bh_console_t firmware_console;
    task_t tasks[CONTEXTS];
    uint64_t queued; /* Messages ever put in the queue. */
    uint64_t slice;  /* Cycles between looks at the host's clock. They change nothing. */
    uint64_t last_event, next_hang_probe;
    double created, last_progress;
};

bh_status_t bh_driver_create(bh_driver_t **out, const bh_driver_options_t *options, bh_error_t *err)
{
    bh_code_t layer3;
    BH_TRY(bh_code_of_layer3(&layer3, options->firmware_path, err));
    bh_driver_t *driver = calloc(1, sizeof *driver);
    const bh_firmware_t firmware = {layer3.image, layer3.header.image_bytes};
    const bh_status_t status =
        driver ? bh_engine_create(&driver->engine, &options->engine, firmware, err)
               : BH_OUT_OF_MEMORY(err);
    if (status == BH_OK)
        driver->oversight.software.firmware = bh_binary_hold(layer3.binary);
    bh_code_release(&layer3);
    if (status != BH_OK) {
        free(driver);
        return status;
    }
    driver->options = *options;
    driver->slice = FIRST_SLICE;
    driver->next_hang_probe = first_hang_probe;
    driver->created = driver->last_progress = bh_seconds_now();
    const bh_status_t loaded = bh_load_paths(driver, &options->engine.machine, err);
    if (loaded == BH_OK)
        *out = driver;
    else
        bh_driver_destroy(driver);
    return loaded;
}

static bh_console_outlet_t outlet_of(const bh_driver_t *driver, const task_t *task)
{
    return (bh_console_outlet_t){&driver->options, &task->descriptor, driver->engine->cycle};
}

static bh_console_outlet_t firmware_outlet(const bh_driver_t *driver)
{
    static const task_t firmware = {.descriptor.id = BH_FIRMWARE_ID};
    return outlet_of(driver, &firmware);
}

void bh_driver_destroy(bh_driver_t *driver)
{
    if (!driver)
        return;
    for (task_t *task = driver->tasks; task < driver->tasks + CONTEXTS; task++)
        bh_console_close(&task->console, outlet_of(driver, task));
    bh_console_close(&driver->firmware_console, firmware_outlet(driver));
    bh_engine_destroy(driver->engine);
    bh_oversight_release(&driver->oversight);
    bh_heap_release(&driver->heap);
    free(driver);
}

bh_engine_t *bh_driver_engine(bh_driver_t *driver)
{
    return driver->engine;
}

bh_status_t bh_driver_observe(bh_driver_t *driver, bh_observer_t *observer, bh_error_t *err)
{
    return bh_engine_observe(&driver->engine, &driver->oversight.software, observer, err);
}

uint64_t bh_driver_cycle(const bh_driver_t *driver)
{
    return driver->engine->cycle;
}

bh_status_t bh_driver_allocate(bh_driver_t *driver, size_t bytes, uint32_t *address,
                               bh_error_t *err)
{
    return bh_heap_allocate(&driver->heap, bytes, address, err);
}

void bh_driver_free(bh_driver_t *driver, uint32_t address)
{
    bh_heap_free(&driver->heap, address);
}

void bh_driver_write(bh_driver_t *driver, uint32_t address, const void *data, size_t bytes)
{
    if (bytes)
        driver->engine->ops->write_memory(driver->engine, address, data, bytes);
}

void bh_driver_read(bh_driver_t *driver, uint32_t address, void *data, size_t bytes)
{
    if (bytes)
        driver->engine->ops->read_memory(driver->engine, address, data, bytes);
}

bh_status_t bh_driver_install(bh_driver_t *driver, const bh_code_t *code, uint32_t *address,
                              bh_error_t *err)
{
    const bh_code_header_t *header = &code->header;
    BH_TRY(bh_driver_allocate(driver, sizeof *header + header->image_bytes, address, err));
    bh_driver_write(driver, *address, header, sizeof *header);
    bh_driver_write(driver, *address + sizeof *header, code->image, header->image_bytes);
    return bh_oversight_install(&driver->oversight, code, *address, err);
}

static task_t *task_of(bh_driver_t *driver, uint32_t id)
{
    for (task_t *task = driver->tasks; task < driver->tasks + CONTEXTS; task++)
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
    for (const task_t *other = driver->tasks; other < driver->tasks + CONTEXTS; other++)
        if (other->taken && clash(task, &other->descriptor))
            return BH_FAIL(err, BH_ERR_INPUT, "task %u asks for PEs or a slot that task %u holds",
                           task->id, other->descriptor.id);

    BH_TRY(bh_oversight_submit(&driver->oversight, &driver->engine, task, &driver->options, err));
    driver->tasks[bh_task_index(task->first_level, task->slot)] =
        (task_t){.taken = true,
                 .descriptor = *task,
                 .unsent_since = ++driver->queued,
                 .retired_before = retired_under(driver->engine, task)};
    return BH_OK;
}

bh_status_t bh_driver_kill(bh_driver_t *driver, uint32_t id, bh_error_t *err)
{
    task_t *task = task_of(driver, id);
    if (!task)
        return BH_FAIL(err, BH_ERR_INPUT, "there is no task %u to stop", id);
    if (!task->killed && task->run_was_sent)
        task->unsent_since = ++driver->queued;
    task->killed = true;
    return BH_OK;
}

static task_t *next_to_send(bh_driver_t *driver)
{
    task_t *next = NULL;
    for (task_t *task = driver->tasks; task < driver->tasks + CONTEXTS; task++)
        if (task->unsent_since && (!next || task->unsent_since < next->unsent_since))
            next = task;
    return next;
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

static bh_status_t send(bh_driver_t *driver, task_t *task, bh_error_t *err)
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

static bh_status_t receive(bh_driver_t *driver, bh_driver_event_t *event, bh_error_t *err)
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
    task_t *task = task_of(driver, message.completion.id);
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
    *task = (task_t){0};
    driver->next_hang_probe = first_hang_probe;
    driver->last_event = engine->cycle;
    return bh_oversight_complete(&driver->oversight, engine, event, err);
}

bh_status_t bh_driver_describe(bh_driver_t *driver, uint32_t id, bh_error_t *text)
{
    const task_t *task = task_of(driver, id);
    return task ? bh_oversight_describe(&driver->oversight, driver->engine, &task->descriptor, text)
                : BH_OK;
}

/* Adds to the message in *err where each task has got to. */
static bh_status_t give_up(bh_driver_t *driver, bh_error_t *err)
{
    BH_TRY(bh_oversight_describe(&driver->oversight, driver->engine, NULL, err));
    return BH_ERR_LIMIT;
}

bh_status_t bh_driver_check_limits(bh_driver_t *driver, bh_error_t *err)
{
    const bh_driver_options_t *options = &driver->options;
    const uint64_t cycle = driver->engine->cycle;
    const double now = bh_seconds_now();
    if (options->max_cycles && cycle >= options->max_cycles) {
        bh_error_set(err, "the run reached its limit of %" PRIu64 " cycles; raise --max-cycles",
                     options->max_cycles);
        return give_up(driver, err);
    }
    if (options->timeout_seconds > 0 && now - driver->created >= options->timeout_seconds) {
        bh_error_set(
            err, "the run reached its limit of %g seconds at cycle %" PRIu64 "; raise --timeout",
            options->timeout_seconds, cycle);
        return give_up(driver, err);
    }
    if (options->on_progress && now - driver->last_progress >= progress_seconds) {
        driver->last_progress = now;
        if (!options->on_progress(options->user, cycle)) {
            bh_error_set(err, "the run was interrupted at cycle %" PRIu64, cycle);
            return give_up(driver, err);
        }
    }
    return BH_OK;
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Whether the monitor has said something that the machine is yet to act on. */
static bool has_word_pending(const bh_driver_t *driver)
{
    for (const task_t *task = driver->tasks; task < driver->tasks + CONTEXTS; task++)
        if (task->unsent_since || task->killed)
            return true;
    return false;
}

/* Sets *stuck, or fails if nothing but the monitor's patience could end the wait. */
static bh_status_t probe(bh_driver_t *driver, uint64_t until, uint32_t wake, bool *stuck,
                         bh_error_t *err)
{
    bh_engine_t *engine = driver->engine;
    const bool is_full = driver->next_hang_probe >= first_full_probe;
    uint64_t period = 0;
    driver->next_hang_probe *= 4;
    if (!has_word_pending(driver))
        BH_TRY(bh_oversight_find_stuck(&driver->oversight, engine, stuck, err));
    if (!(wake & BH_SIGNAL_IDLE))
        return BH_OK;
    if (!*stuck && is_full)
        BH_TRY(bh_hang_probe(engine, until, wake, &period, err));
    if (!*stuck && !period)
        return BH_OK;
    bh_error_set(err,
                 "the machine hangs: at cycle %" PRIu64 " it is in a loop that it cannot leave",
                 engine->cycle);
    return give_up(driver, err);
}

/* Runs for a slice of some hundredths of a second at most. Looks for a hang unless `stuck` is NULL.
 */
static bh_status_t run_slice(bh_driver_t *driver, uint64_t until, uint32_t wake, uint32_t *signals,
                             bool *stuck, bh_error_t *err)
{
    bh_engine_t *engine = driver->engine;
    if (driver->options.max_cycles)
        until = earlier(until, driver->options.max_cycles);
    const uint64_t probe_at = stuck ? driver->last_event + driver->next_hang_probe : BH_FOREVER;
    if (stuck && engine->cycle >= probe_at)
        return probe(driver, until, wake, stuck, err);

    const uint64_t slice_end = engine->cycle + driver->slice;
    const double start = bh_seconds_now();
    BH_TRY(engine->ops->advance(engine, earlier(earlier(until, slice_end), probe_at), wake, signals,
                                err));
    if (bh_seconds_now() - start > progress_seconds / 2)
        driver->slice = driver->slice / 8 + 1;
    else if (engine->cycle == slice_end && driver->slice < longest_slice)
        driver->slice *= 2;
    return BH_OK;
}

static bh_status_t await(bh_driver_t *driver, uint64_t until, bool probes, bh_driver_event_t *event,
                         bh_error_t *err)
{
    *event = (bh_driver_event_t){0};
    while (!event->completed && !event->stuck && driver->engine->cycle < until) {
        task_t *unsent = next_to_send(driver);
        const uint32_t wake = BH_SIGNAL_MESSAGE | BH_SIGNAL_TRAP | (unsent ? BH_SIGNAL_ROOM : 0) |
                              (until == BH_FOREVER ? BH_SIGNAL_IDLE : 0);
        uint32_t signals = 0;
        BH_TRY(bh_driver_check_limits(driver, err));
        BH_TRY(run_slice(driver, until, wake, &signals, probes ? &event->stuck : NULL, err));
        if (signals & BH_SIGNAL_TRAP)
            return bh_explain_firmware_trap(driver->engine, driver->oversight.software.firmware,
                                            err);
        if (signals & BH_SIGNAL_MESSAGE) {
            BH_TRY(receive(driver, event, err));
        } else if (unsent && (signals & BH_SIGNAL_ROOM)) {
            BH_TRY(send(driver, unsent, err));
        } else if (signals & BH_SIGNAL_IDLE) {
            bh_error_set(err, "the machine hangs: at cycle %" PRIu64 " every core is asleep",
                         driver->engine->cycle);
            return give_up(driver, err);
        }
    }
    /* Reading the last message may have taken the run past its limit. */
    if (driver->options.max_cycles && driver->engine->cycle > driver->options.max_cycles)
        return bh_driver_check_limits(driver, err);
    return BH_OK;
}

bh_status_t bh_driver_wait(bh_driver_t *driver, uint64_t until, bh_driver_event_t *event,
                           bh_error_t *err)
{
    /* A machine that only waits for the monitor's next move is not hanging. */
    return await(driver, until, until == BH_FOREVER, event, err);
}

bh_status_t bh_driver_wait_unless_stuck(bh_driver_t *driver, uint64_t until,
                                        bh_driver_event_t *event, bh_error_t *err)
{
    return await(driver, until, true, event, err);
}

bh_status_t bh_driver_explain(const bh_driver_t *driver, const bh_driver_event_t *event,
                              bh_error_t *err)
{
    return bh_explain_task(&driver->engine->machine, event, err);
}

bh_status_t bh_driver_finish(bh_driver_t *driver, bool want_hash, bh_totals_t *totals,
                             bh_error_t *err)
{
    bh_engine_t *engine = driver->engine;
    BH_TRY(engine->ops->settle(engine, err));
    *totals = (bh_totals_t){.cycles = engine->cycle,
                            .tuned_instructions = engine->tuned_instructions,
                            .state_hash = want_hash ? bh_state_hash(engine) : 0};
    for (uint32_t cp = 0; cp < engine->machine.h; cp++)
        for (uint32_t slot = 0; slot < engine->machine.slots; slot++)
            totals->pe_instructions += engine->ops->retired(engine, cp, slot);
    return BH_OK;
}
