/* Offers ready tasks to the scheduler, makes room for those that it chooses, and starts them. */
#include <math.h>

#include "host/monitor/bh_fit_search.h"
#include "host/monitor/bh_local_memory.h"
#include "host/monitor/bh_monitor_state.h"

enum {
    MOST_QUEUED = 64, /* Of one program. The scheduler's work grows with its queue. */
    /* A task is hung once it takes this many times its prediction, and this many cycles more. */
    HANG_FACTOR = 100,
    HANG_CYCLES = 50000000,
};

/* A task that the scheduler has chosen. */
typedef struct {
    bh_task_t *task;
    const bh_machine_t *machine;
    bh_start_t start;
    bh_plan_t plan;
    bh_moves_t moves;   /* That must come first. */
    bool spares_others; /* The program's other arrays in the box can stay. */
} choice_t;

static bh_status_t submit(bh_monitor_t *monitor, bh_task_t *task, bh_error_t *err)
{
    BH_TRY(
        bh_candidates_list(&task->candidates, &monitor->planner, &monitor->residency, task, err));
    monitor->programs[task->program].queued++;
    const bh_job_t job = {.id = task->id,
                          .arrival = (double)task->ready_cycle,
                          .group = (uint32_t)task->program,
                          .priority = task->priority,
                          .candidates = task->candidates->items,
                          .candidate_count = task->candidates->count};
    return bh_scheduler_submit(monitor->scheduler, &job, err);
}

static bh_status_t submit_ready(bh_monitor_t *monitor, bh_error_t *err)
{
    for (size_t i = 0; i < monitor->program_count; i++) {
        bh_program_state_t *program = &monitor->programs[i];
        while (program->ready.first && program->queued < MOST_QUEUED) {
            bh_task_t *task = program->ready.first;
            program->ready.first = task->next;
            BH_TRY(submit(monitor, task, err));
        }
    }
    return BH_OK;
}

bh_running_t *bh_add_running(bh_monitor_t *monitor, uint32_t id, const bh_record_t *record)
{
    bh_record_t *slot = BH_APPEND(&monitor->arena, monitor->records, monitor->record_count);
    if (!slot)
        return NULL;
    *slot = *record;
    slot->submitted = monitor->now;
    bh_running_t *running = &monitor->running[monitor->running_count++];
    *running = (bh_running_t){.launch = {.id = id,
                                         .box = record->box,
                                         .slot = record->slot,
                                         .spare_slots = record->spare_slots},
                              .record = monitor->record_count - 1,
                              .deadline = BH_FOREVER};
    return running;
}

/* Takes back the latest entry among the running, which could not be launched. */
static bh_status_t abandon_launch(bh_monitor_t *monitor, bh_status_t status,
                                  const bh_error_t *reason, bh_error_t *err)
{
    bh_running_t *running = &monitor->running[--monitor->running_count];
    bh_launch_release(&monitor->launcher, &running->launch);
    bh_scheduler_finish(monitor->scheduler, running->launch.id);
    return bh_fail_program(monitor, monitor->records[--monitor->record_count].program, status,
                           reason, err);
}

static bool could_stay(const bh_resident_t *resident, const choice_t *choice)
{
    return bh_may_stay(resident, choice->task, choice->start.box, choice->machine);
}

static bool is_in_the_way(const bh_resident_t *resident, const void *context)
{
    const choice_t *choice = context;
    if (!could_stay(resident, choice))
        return bh_box_overlaps(resident->box, choice->start.box);
    BH_FOR_EACH_BIT (i, choice->plan.resident)
        if (choice->plan.fit.operands[i].address == resident->operand.address)
            return false;
    return !choice->spares_others;
}

static bool assign_memory(const bh_monitor_t *monitor, choice_t *choice, bool spare_others)
{
    const bh_operand_t *others[BH_MAX_RESIDENTS];
    size_t count = 0;
    for (size_t i = 0; spare_others && i < monitor->residency.count; i++)
        if (could_stay(&monitor->residency.items[i], choice))
            others[count++] = &monitor->residency.items[i].operand;
    choice->spares_others = spare_others;
    return choice->plan.fit.verdict == BH_FIT_FITS &&
           bh_local_memory_assign(&choice->plan.fit, choice->task->signature->primitive,
                                  choice->plan.fit.pe_bytes, others, count);
}

/* Keeps as much in the box as memory allows: everything, or only the inputs, or else nothing.
 * A task that fits only as its inputs lay, and they have gone, gets a plan that does not fit. */
static bh_status_t make_plan(const bh_monitor_t *monitor, choice_t *choice, bh_error_t *err)
{
    const bh_task_t *task = choice->task;
    const bh_start_t *start = &choice->start;
    const bh_price_t *price = &task->candidates->prices[start->candidate];
    bh_plan_request_t request = {
        bh_request_in(price->way.alternative, start->box, price->way.dealing), &start->box,
        price->unloads};
    BH_TRY(
        bh_plan_make(&choice->plan, &monitor->planner, &monitor->residency, task, &request, err));
    if (choice->plan.fit.verdict == BH_FIT_FITS)
        BH_TRY(bh_moves_plan(&choice->moves, &choice->plan, &monitor->planner, &monitor->residency,
                             task, start->box, err));
    if (choice->moves.count)
        return BH_OK;
    if (!assign_memory(monitor, choice, true) && !assign_memory(monitor, choice, false)) {
        request.box = NULL;
        BH_TRY(bh_plan_make(&choice->plan, &monitor->planner, &monitor->residency, task, &request,
                            err));
        if (!assign_memory(monitor, choice, false))
            return BH_OK;
    }
    bh_plan_t *plan = &choice->plan;
    const bool code_is_held =
        monitor->held_code[start->box.first_level][start->slot] == plan->fit.code;
    plan->work = bh_work_of(task, &plan->fit, plan->loads, plan->unloads, code_is_held);
    return bh_cost_of(&plan->cost, &monitor->planner, task, &plan->fit, &plan->work, err);
}

/* Whether the task would load the array or overwrite it. */
static bool is_needed_in_memory(const bh_resident_t *resident, const void *context)
{
    const choice_t *choice = context;
    BH_FOR_EACH_BIT (operand, choice->plan.loads)
        if (choice->task->operands[operand].cacheable == resident->array)
            return true;
    return is_in_the_way(resident, choice);
}

/* A task's arrays count as resident from its start, since its box is busy until they are. */
static void update_residency(bh_monitor_t *monitor, const choice_t *choice)
{
    bh_residency_t *residency = &monitor->residency;
    const bh_plan_t *plan = &choice->plan;
    bh_residency_drop(residency, is_in_the_way, choice);
    BH_FOR_EACH_BIT (i, plan->keeps) {
        const bool is_copy = (plan->loads | plan->unloads) >> i & 1;
        residency->items[residency->count++] =
            (bh_resident_t){.array = choice->task->operands[i].cacheable,
                            .program = choice->task->program,
                            .box = choice->start.box,
                            .operand = plan->fit.operands[i],
                            .dealing = plan->fit.dealing,
                            .state = is_copy ? BH_RESIDENT_COPY : BH_RESIDENT_ONLY};
    }
}

static uint64_t deadline_of(const bh_monitor_t *monitor, const bh_plan_t *plan)
{
    const double limit = monitor->options.task_cycles
                             ? (double)monitor->options.task_cycles
                             : HANG_FACTOR * bh_cost_total(plan->cost) + HANG_CYCLES;
    return monitor->now + (uint64_t)fmin(limit, 0x1p62);
}

static bh_status_t start_task(bh_monitor_t *monitor, const choice_t *choice,
                              const bh_candidates_t *candidates, bh_error_t *err)
{
    const bh_task_t *task = choice->task;
    const bh_start_t *start = &choice->start;
    bh_record_t record = {.program = task->program,
                          .task = task,
                          .plan = choice->plan,
                          .box = start->box,
                          .slot = start->slot};
    for (size_t i = 0; monitor->options.on_start && i < candidates->count; i++)
        candidates->prices[i].wait =
            bh_scheduler_wait(monitor->scheduler, (double)monitor->now, &candidates->items[i]);
    bh_scheduler_start(monitor->scheduler, (double)monitor->now, start);
    record.spare_slots =
        bh_scheduler_grant_slots(monitor->scheduler, task->id, choice->plan.fit.streams - 1);
    bh_running_t *running = bh_add_running(monitor, task->id, &record);
    if (!running)
        return BH_OUT_OF_MEMORY(err);
    running->deadline = deadline_of(monitor, &choice->plan);
    choice->task->has_started = true;
    update_residency(monitor, choice);
    if (choice->plan.fit.mode == BH_MODE_SIMD)
        monitor->held_code[start->box.first_level][start->slot] = choice->plan.fit.code;
    if (choice->plan.fit.mode == BH_MODE_HIGH_LEVEL)
        for (uint32_t level = 0; level < start->box.levels; level++)
            monitor->held_code[start->box.first_level + level][start->slot] = NULL;
    if (monitor->options.on_start)
        monitor->options.on_start(monitor->options.user, &monitor->records[running->record],
                                  candidates, start->candidate);
    if (!monitor->launcher.driver)
        return BH_OK;

    bh_error_t reason;
    const bh_status_t status =
        bh_launch_task(&monitor->launcher, &running->launch, task, &choice->plan, &reason);
    if (status == BH_OK)
        return BH_OK;
    bh_position_locate(task->position, &reason);
    return abandon_launch(monitor, status, &reason, err);
}

/* The upper CP has the memory for one high-level task. */
static bool lacks_the_upper_cp(const bh_monitor_t *monitor, const choice_t *choice)
{
    for (size_t i = 0; choice->plan.fit.mode == BH_MODE_HIGH_LEVEL && i < monitor->running_count;
         i++)
        if (monitor->records[monitor->running[i].record].plan.fit.mode == BH_MODE_HIGH_LEVEL)
            return true;
    return false;
}

/* The task is offered again after each move, by when the way that it has paid for is the cheaper.
 */
static bh_status_t move_first(bh_monitor_t *monitor, const choice_t *choice, bh_error_t *err)
{
    bool started;
    bh_scheduler_withdraw(monitor->scheduler, choice->task->id);
    BH_TRY(bh_start_move(&started, monitor, choice->task, choice->moves.items, err));
    if (!started)
        bh_task_list_append(&monitor->programs[choice->task->program].deferred, choice->task);
    return BH_OK;
}

static bh_status_t carry_out(bh_monitor_t *monitor, bh_start_t start, bh_error_t *err)
{
    choice_t choice = {
        .task = monitor->tasks[start.id], .machine = &monitor->planner.machine, .start = start};
    BH_TRY(make_plan(monitor, &choice, err));
    bh_program_state_t *program = &monitor->programs[choice.task->program];
    bh_candidates_t *candidates = choice.task->candidates;
    choice.task->candidates = NULL;
    program->queued--;

    bh_status_t status = BH_OK;
    const bool is_stale = choice.plan.fit.verdict != BH_FIT_FITS;
    if (choice.moves.count) {
        status = move_first(monitor, &choice, err);
    } else if (is_stale || lacks_the_upper_cp(monitor, &choice) ||
               bh_residency_request_unloading(&monitor->residency, is_needed_in_memory, &choice)) {
        bh_scheduler_withdraw(monitor->scheduler, start.id);
        bh_task_list_append(is_stale ? &program->ready : &program->deferred, choice.task);
    } else {
        status = start_task(monitor, &choice, candidates, err);
    }
    bh_candidates_destroy(candidates);
    return status;
}

bh_status_t bh_dispatch(bh_monitor_t *monitor, bh_error_t *err)
{
    for (;;) {
        BH_TRY(bh_look_after_residents(monitor, err));
        BH_TRY(submit_ready(monitor, err));
        bh_start_t start;
        if (!bh_scheduler_choose(monitor->scheduler, (double)monitor->now, &start))
            return BH_OK;
        BH_TRY(carry_out(monitor, start, err));
    }
}
