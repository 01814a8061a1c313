/* The monitor's event loop: programs arrive, tasks end, and each event lets more tasks start. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "host/monitor/bh_lists.h"
#include "host/monitor/bh_misfit.h"
#include "host/monitor/bh_monitor_state.h"

bh_status_t bh_monitor_create(bh_monitor_t **out, bh_kb_t *kb, const bh_monitor_options_t *options,
                              bh_error_t *err)
{
    bh_monitor_t *monitor = calloc(1, sizeof *monitor);
    if (!monitor)
        return BH_OUT_OF_MEMORY(err);
    monitor->options = *options;
    bh_planner_t *planner = &monitor->planner;
    *planner =
        (bh_planner_t){.machine = options->machine, .kb = kb, .overrides = options->overrides};
    planner->may_spread = options->scheduling.policy == BH_POLICY_PREDICTIVE &&
                          !options->is_shared && !options->overrides.pes &&
                          !options->overrides.levels && !options->overrides.has_network &&
                          !options->overrides.dealing.grid_rows;
    planner->menus = &monitor->menus;
    bh_planner_find_sites(planner, options->scheduling.allocator);
    bh_status_t status = bh_check_overrides(planner, err);
    if (status == BH_OK)
        status =
            bh_scheduler_create(&monitor->scheduler, &options->machine, &options->scheduling, err);
    if (status == BH_OK)
        *out = monitor;
    else
        bh_monitor_destroy(monitor);
    return status;
}

void bh_monitor_destroy(bh_monitor_t *monitor)
{
    if (!monitor)
        return;
    for (size_t i = 0; i < monitor->task_count; i++)
        bh_candidates_destroy(monitor->tasks[i]->candidates);
    bh_scheduler_destroy(monitor->scheduler);
    bh_menus_release(&monitor->menus);
    bh_arena_release(&monitor->launcher.arena);
    bh_arena_release(&monitor->arena);
    free(monitor);
}

bh_status_t bh_monitor_add(bh_monitor_t *monitor, bh_dataflow_t *dataflow, uint64_t arrival,
                           bh_error_t *err)
{
    bh_task_graph_t graph;
    BH_TRY(bh_task_graph_build(&graph, &monitor->arena, &monitor->planner, dataflow, err));
    for (size_t i = 0; i < graph.task_count; i++) {
        graph.tasks[i]->id = (uint32_t)monitor->task_count;
        graph.tasks[i]->program = monitor->program_count;
        bh_task_t **slot = BH_APPEND(&monitor->arena, monitor->tasks, monitor->task_count);
        if (!slot)
            return BH_OUT_OF_MEMORY(err);
        *slot = graph.tasks[i];
    }
    bh_program_state_t *program =
        BH_APPEND(&monitor->arena, monitor->programs, monitor->program_count);
    if (!program)
        return BH_OUT_OF_MEMORY(err);
    program->outcome = (bh_program_outcome_t){
        .dataflow = dataflow, .graph = graph, .arrival = arrival, .end = arrival};
    return BH_OK;
}

static void make_ready(bh_monitor_t *monitor, bh_task_t *task)
{
    task->ready_cycle = monitor->now;
    bh_task_list_append(&monitor->programs[task->program].ready, task);
}

/* Returns the cycle of the next arrival. */
static uint64_t admit_programs(bh_monitor_t *monitor)
{
    uint64_t next = BH_FOREVER;
    for (size_t i = 0; i < monitor->program_count; i++) {
        bh_program_state_t *program = &monitor->programs[i];
        const bh_program_outcome_t *outcome = &program->outcome;
        if (outcome->arrival > monitor->now && outcome->arrival < next)
            next = outcome->arrival;
        if (outcome->arrival > monitor->now || program->arrived)
            continue;
        program->arrived = true;
        for (size_t j = 0; j < outcome->graph.task_count; j++)
            if (!outcome->graph.tasks[j]->awaited)
                make_ready(monitor, outcome->graph.tasks[j]);
    }
    return next;
}

static bool belongs_to_program(const bh_resident_t *resident, const void *program)
{
    return resident->program == *(const size_t *)program;
}

bh_status_t bh_fail_program(bh_monitor_t *monitor, size_t program, bh_status_t status,
                            const bh_error_t *reason, bh_error_t *err)
{
    bh_program_state_t *state = &monitor->programs[program];
    if (state->outcome.status != BH_OK)
        return BH_OK;
    state->outcome.status = status;
    state->outcome.error = *reason;
    state->ready.first = state->deferred.first = NULL;
    for (size_t i = 0; i < state->outcome.graph.task_count; i++)
        if (state->outcome.graph.tasks[i]->candidates)
            bh_scheduler_withdraw(monitor->scheduler, state->outcome.graph.tasks[i]->id);
    bh_residency_drop(&monitor->residency, belongs_to_program, &program);
    for (size_t i = 0; i < monitor->running_count; i++) {
        bh_running_t *running = &monitor->running[i];
        if (monitor->records[running->record].program != program)
            continue;
        running->deadline = BH_FOREVER;
        BH_TRY(bh_driver_kill(monitor->launcher.driver, running->launch.id, err));
    }
    return BH_OK;
}

/* `primitive` is NULL for a task that only unloaded. */
static bh_status_t explain_end(const bh_monitor_t *monitor, const bh_primitive_t *primitive,
                               const bh_driver_event_t *event, bh_error_t *reason)
{
    bh_status_t status = event->completion.outcome == BH_OUTCOME_OVERSTEP
                             ? bh_explain_overstep(event, reason)
                             : bh_driver_explain(monitor->launcher.driver, event, reason);
    for (size_t i = 0; primitive && i < primitive->failure_count; i++)
        if (event->completion.outcome == BH_OUTCOME_FAILURE &&
            event->completion.cause == primitive->failures[i].status)
            status = BH_FAIL(reason, BH_ERR_INPUT, "%s", primitive->failures[i].message);
    return status;
}

static bh_status_t explain_subtask(const bh_monitor_t *monitor, const bh_subtasks_t *subtasks,
                                   bh_error_t *reason)
{
    const bh_primitive_t *primitive = subtasks->failure.primitive;
    const bh_driver_event_t event = bh_subtask_failure(subtasks);
    const bh_status_t status = explain_end(monitor, primitive, &event, reason);
    bh_error_prefix(reason, "its sub-task %s, under CP %u: ", primitive->name,
                    event.task.first_level);
    return status;
}

static bh_status_t explain_failure(const bh_monitor_t *monitor, const bh_record_t *record,
                                   const bh_driver_event_t *event, bh_error_t *reason)
{
    if (!record->task)
        return explain_end(monitor, NULL, event, reason);
    const bh_signature_t *signature = record->task->signature;
    const bh_status_t status = event->completion.outcome == BH_OUTCOME_SUBTASK && record->subtasks
                                   ? explain_subtask(monitor, record->subtasks, reason)
                                   : explain_end(monitor, signature->primitive, event, reason);
    bh_error_prefix(reason, "%s: ", bh_signature_name(signature));
    bh_position_locate(record->task->position, reason);
    bh_signature_note_step(signature, reason);
    return status;
}

static bool has_no_reader(const bh_resident_t *resident, const void *unused)
{
    (void)unused;
    return !resident->array->readers_left;
}

static void release_successors(bh_monitor_t *monitor, const bh_task_t *task)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (!bh_primitive_writes(primitive, i) && task->operands[i].cacheable)
            task->operands[i].cacheable->readers_left--;
    bh_residency_drop(&monitor->residency, has_no_reader, NULL);
    bh_launcher_release_stores(&monitor->launcher, task);
    for (size_t i = 0; i < task->successor_count; i++)
        if (--task->successors[i]->awaited == 0)
            make_ready(monitor, task->successors[i]);
}

/* The lengths of the task's lists settle the shapes of those that are about to become ready. */
static bh_status_t pass_on_lengths(bh_monitor_t *monitor, const bh_task_t *task, bh_error_t *reason)
{
    if (!monitor->launcher.driver)
        return BH_OK;
    BH_TRY(bh_lists_measure(monitor->launcher.driver, task, reason));
    const bh_dataflow_t *program = monitor->programs[task->program].outcome.dataflow;
    for (size_t i = 0; i < task->successor_count; i++)
        if (task->successors[i]->awaited == 1)
            BH_TRY(bh_lists_settle(&monitor->arena, &monitor->planner, program, task->successors[i],
                                   reason));
    return BH_OK;
}

static void note_unloaded(bh_monitor_t *monitor, const bh_cacheable_t *array)
{
    for (size_t i = 0; i < monitor->residency.count; i++)
        if (monitor->residency.items[i].array == array)
            monitor->residency.items[i].state = BH_RESIDENT_COPY;
}

/* Deferred tasks go to the front of the ready ones, where they came from. */
static void resume_deferred(bh_monitor_t *monitor)
{
    for (size_t i = 0; i < monitor->program_count; i++) {
        bh_program_state_t *program = &monitor->programs[i];
        if (!program->deferred.first)
            continue;
        program->deferred.last->next = program->ready.first;
        if (!program->ready.first)
            program->ready.last = program->deferred.last;
        program->ready.first = program->deferred.first;
        program->deferred.first = NULL;
    }
}

static bh_status_t end_task(bh_monitor_t *monitor, const bh_driver_event_t *event, bh_error_t *err)
{
    bh_running_t *entry = monitor->running;
    while (entry->launch.id != event->completion.id)
        entry++;
    bh_running_t running = *entry;
    *entry = monitor->running[--monitor->running_count];
    if (running.launch.subtasks)
        BH_TRY(bh_commission_read(&monitor->launcher, running.launch.subtasks,
                                  event->completion.outcome, err));
    bh_launch_release(&monitor->launcher, &running.launch);
    bh_scheduler_finish(monitor->scheduler, running.launch.id);
    bh_program_state_t *program = &monitor->programs[monitor->records[running.record].program];
    if (running.waiting && program->outcome.status == BH_OK)
        bh_task_list_append(&program->deferred, running.waiting);
    resume_deferred(monitor);

    bh_record_t *record = &monitor->records[running.record];
    record->completion = event->completion;
    record->pe_instructions = event->pe_instructions;
    record->subtasks = running.launch.subtasks;
    bh_program_outcome_t *outcome = &program->outcome;
    outcome->end = monitor->now;
    bh_error_t reason;
    bh_status_t status = BH_OK;
    if (event->completion.outcome != BH_OUTCOME_SUCCESS)
        status = explain_failure(monitor, record, event, &reason);
    else if (outcome->status == BH_OK && record->task)
        status = pass_on_lengths(monitor, record->task, &reason);
    if (status != BH_OK)
        return bh_fail_program(monitor, record->program, status, &reason, err);
    if (outcome->status == BH_OK && record->task)
        release_successors(monitor, record->task);
    else if (outcome->status == BH_OK)
        note_unloaded(monitor, running.unloading);
    return BH_OK;
}

static bh_status_t kill_hung_tasks(bh_monitor_t *monitor, bool all_are_stuck, bh_error_t *err)
{
    for (size_t i = 0; i < monitor->running_count; i++) {
        const uint64_t deadline = monitor->running[i].deadline;
        if (deadline == BH_FOREVER || (deadline > monitor->now && !all_are_stuck))
            continue;
        const bh_record_t *record = &monitor->records[monitor->running[i].record];
        bh_error_t reason;
        bh_error_set(&reason,
                     "%s seems to hang: it has not ended after %" PRIu64 " cycles, and %.0f were "
                     "predicted; if it only needs longer, raise --task-cycles",
                     record->task->signature->primitive->name, monitor->now - record->submitted,
                     bh_cost_total(record->plan.cost));
        if (all_are_stuck)
            bh_error_set(&reason,
                         "%s hangs: at cycle %" PRIu64 " it is in a loop that it cannot leave",
                         record->task->signature->primitive->name, monitor->now);
        bh_position_locate(record->task->position, &reason);
        const bh_status_t status =
            bh_driver_describe(monitor->launcher.driver, monitor->running[i].launch.id, &reason);
        if (status != BH_OK)
            return BH_FAIL(err, status, "%s", reason.message);
        BH_TRY(bh_fail_program(monitor, record->program, BH_ERR_LIMIT, &reason, err));
    }
    return BH_OK;
}

/* What the machine would say if every prediction were right. */
static void predict_event(bh_monitor_t *monitor, uint64_t until, bh_driver_event_t *event)
{
    *event = (bh_driver_event_t){0};
    for (size_t i = 0; i < monitor->running_count; i++) {
        const bh_record_t *record = &monitor->records[monitor->running[i].record];
        const bh_cost_t *cost = &record->plan.cost;
        bh_completion_t end = {.id = monitor->running[i].launch.id, .started = record->submitted};
        end.loaded = end.started + (uint64_t)llround(cost->load);
        end.ran = end.started + (uint64_t)llround(cost->load + cost->run);
        end.ended = end.started + (uint64_t)llround(bh_cost_total(*cost));
        if (end.ended < until) {
            *event = (bh_driver_event_t){.completed = true, .completion = end};
            until = end.ended;
        }
    }
    monitor->now = until;
}

static bh_status_t await_event(bh_monitor_t *monitor, uint64_t until, bh_error_t *err)
{
    bh_driver_t *driver = monitor->launcher.driver;
    bh_driver_event_t event;
    if (!driver) {
        predict_event(monitor, until, &event);
        return event.completed ? end_task(monitor, &event, err) : BH_OK;
    }
    for (size_t i = 0; i < monitor->running_count; i++)
        if (monitor->running[i].deadline < until)
            until = monitor->running[i].deadline;
    BH_TRY(bh_driver_wait_unless_stuck(driver, until, &event, err));
    monitor->now = bh_driver_cycle(driver);
    return event.completed ? end_task(monitor, &event, err)
                           : kill_hung_tasks(monitor, event.stuck, err);
}

bh_status_t bh_monitor_run(bh_monitor_t *monitor, bh_driver_t *driver, bh_error_t *err)
{
    monitor->launcher.driver = driver;
    monitor->launcher.planner = &monitor->planner;
    monitor->now = driver ? bh_driver_cycle(driver) : 0;
    for (;;) {
        const uint64_t next_arrival = admit_programs(monitor);
        BH_TRY(bh_dispatch(monitor, err));
        if (!monitor->running_count && next_arrival == BH_FOREVER)
            return BH_OK;
        BH_TRY(await_event(monitor, next_arrival, err));
    }
}

size_t bh_monitor_program_count(const bh_monitor_t *monitor)
{
    return monitor->program_count;
}

const bh_program_outcome_t *bh_monitor_outcome(const bh_monitor_t *monitor, size_t program)
{
    return &monitor->programs[program].outcome;
}

const bh_record_t *bh_monitor_records(const bh_monitor_t *monitor, size_t *count)
{
    *count = monitor->record_count;
    return monitor->records;
}

bh_status_t bh_result_read(bh_array_t *out, bh_driver_t *driver, const bh_result_t *result,
                           bh_error_t *err)
{
    const bh_span_t span = bh_span_of(result->datum);
    if (!span.bytes) {
        *out = (bh_array_t){.type = result->datum->type};
        return BH_OK;
    }
    BH_TRY(bh_array_create(out, &result->datum->type, err));
    bh_driver_read(driver, span.store->address + (uint32_t)span.offset, out->data, span.bytes);
    return BH_OK;
}
