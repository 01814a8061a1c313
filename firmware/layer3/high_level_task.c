#include "high_level_task.h"

#include "commission.h"

enum { THREAD = 0, NO_LEVEL = -1 };

static task_t task;
static bool is_live, subtask_has_failed;

/* By the level within the box that each starts on. The host's debugging tools find this table and
 * the first mask by name. */
static struct {
    bh_descriptor_t descriptor;
    uint32_t entry;
} subtasks[BH_MAX_LEVELS];
static uint32_t running_subtasks; /* A mask of those. */
static uint32_t unclaimed;        /* Ended, but the task has not been told. */
static uint32_t taken_levels;     /* By either kind. */

static bh_commission_t *commission(void)
{
    return (bh_commission_t *)task.descriptor.loads;
}

static uint32_t pes_on_levels(uint32_t levels)
{
    return levels << __builtin_popcount(task.descriptor.free_mask);
}

static uint32_t level_mask(uint32_t first, uint32_t levels)
{
    return ((1U << levels) - 1) << first;
}

static bh_outcome_t overstep(bh_overstep_t kind, uint32_t value)
{
    task.completion.cause = kind;
    task.completion.trap_value = value;
    return BH_OUTCOME_OVERSTEP;
}

static bh_outcome_t check_reach(uint32_t address, uint32_t bytes, bool writes)
{
    return commission_covers(commission(), address, bytes, writes)
               ? BH_OUTCOME_SUCCESS
               : overstep(writes ? BH_OVERSTEP_WRITE : BH_OVERSTEP_READ, address);
}

static void send_down(const bh_descriptor_t *descriptor)
{
    thread_wait_for(line(BH_LINE_LEVEL_DOWN_EMPTY + descriptor->first_level));
    post_to_level(descriptor->first_level, (uint32_t)descriptor);
}

static bh_outcome_t check_request(const bh_subtask_t *request, const bh_subtask_plan_t *plan)
{
    const uint32_t levels = plan->descriptor.levels;
    if (!lies_within(request->level, levels, 0, task.descriptor.levels))
        return overstep(BH_OVERSTEP_BOX, request->level);
    if (taken_levels & level_mask(request->level, levels))
        return overstep(BH_OVERSTEP_BUSY, request->level);
    bh_outcome_t outcome = BH_OUTCOME_SUCCESS;
    for (uint32_t i = 0; i < BH_MAX_OPERANDS && outcome == BH_OUTCOME_SUCCESS; i++)
        if (plan->arrays[i].bytes)
            outcome =
                check_reach(request->arrays[i], plan->arrays[i].bytes, plan->arrays[i].is_output);
    return outcome;
}

static bh_outcome_t start_subtask(uint32_t address)
{
    const bh_subtask_t *request = (const bh_subtask_t *)address;
    if (address % 4 || !lies_within(address, sizeof *request, BH_LOCAL_BASE, BH_CP_TASK_BYTES))
        return overstep(BH_OVERSTEP_ADDRESS, address);
    if (request->entry >= commission()->plan_count)
        return overstep(BH_OVERSTEP_ENTRY, request->entry);
    const bh_outcome_t outcome =
        check_request(request, commission_plan(commission(), request->entry));
    if (outcome != BH_OUTCOME_SUCCESS)
        return outcome;

    const uint32_t level = request->level;
    subtasks[level].entry = request->entry;
    commission_prepare(&subtasks[level].descriptor, &task.descriptor, request);
    taken_levels |= level_mask(level, subtasks[level].descriptor.levels);
    running_subtasks |= 1U << level;
    send_down(&subtasks[level].descriptor);
    return BH_OUTCOME_SUCCESS;
}

static uint32_t await_subtask(void)
{
    while (running_subtasks && !unclaimed && !task.killed)
        thread_sleep();
    if (!unclaimed)
        return NO_LEVEL;
    const uint32_t level = __builtin_ctz(unclaimed);
    unclaimed &= ~(1U << level);
    taken_levels &= ~level_mask(level, subtasks[level].descriptor.levels);
    return level;
}

static bh_outcome_t copy(uint32_t local, uint32_t system, uint32_t bytes, bool stores)
{
    if (!lies_within(local, bytes, BH_LOCAL_BASE, BH_CP_TASK_BYTES))
        return overstep(BH_OVERSTEP_ADDRESS, local);
    const bh_outcome_t outcome = check_reach(system, bytes, stores);
    if (outcome == BH_OUTCOME_SUCCESS)
        copy_bytes(stores ? system : local, stores ? local : system, bytes);
    return outcome;
}

static bh_outcome_t serve(const ecall_t *call)
{
    uint32_t *a = call->a;
    switch (call->number) {
    case BH_ECALL_LEVELS: a[0] = task.descriptor.levels; return BH_OUTCOME_SUCCESS;
    case BH_ECALL_START: return start_subtask(a[0]);
    case BH_ECALL_WAIT: a[0] = await_subtask(); return BH_OUTCOME_SUCCESS;
    case BH_ECALL_FETCH: return copy(a[0], a[1], a[2], false);
    case BH_ECALL_STORE: return copy(a[0], a[1], a[2], true);
    default: return BH_OUTCOME_TRAP;
    }
}

/* The box goes back to the monitor only when every sub-task has left it. */
static bh_outcome_t wind_up(bh_outcome_t outcome)
{
    while (outcome == BH_OUTCOME_SUCCESS && running_subtasks && !task.killed)
        thread_sleep();
    if (task.killed && (outcome == BH_OUTCOME_SUCCESS || outcome == BH_OUTCOME_KILLED))
        outcome = subtask_has_failed ? BH_OUTCOME_SUBTASK : BH_OUTCOME_KILLED;
    task.killed = true;
    for (uint32_t level = 0; running_subtasks >> level; level++)
        if (running_subtasks >> level & 1) {
            subtasks[level].descriptor.kind = BH_MESSAGE_KILL;
            send_down(&subtasks[level].descriptor);
        }
    while (running_subtasks)
        thread_sleep();
    return outcome;
}

static void run_task(uint32_t thread)
{
    (void)thread;
    bh_completion_t *completion = &task.completion;
    const bh_code_header_t *code = user_task_load(&task);
    completion->loaded = current_cycle();
    completion->outcome =
        code ? wind_up(user_task_run(&task, code, pes_on_levels(task.descriptor.levels), serve))
             : BH_OUTCOME_REFUSED;
    completion->ran = completion->ended = current_cycle();
    send_up(completion->words);
    is_live = false;
}

bool high_level_has_id(uint32_t id)
{
    return is_live && id == task.descriptor.id;
}

bool high_level_take(const volatile bh_descriptor_t *descriptor)
{
    if (descriptor->kind == BH_MESSAGE_RUN_ON_UPPER_CP) {
        task_accept(&task, descriptor);
        is_live = true;
        subtask_has_failed = false;
        unclaimed = taken_levels = 0;
        thread_start(THREAD, run_task);
        return true;
    }
    if (!is_live || descriptor->id != task.descriptor.id)
        return false;
    task.killed = true;
    thread_wake(THREAD);
    return true;
}

void high_level_collect(uint32_t level, const volatile bh_completion_t *completion)
{
    level -= task.descriptor.first_level;
    bh_subtask_record_t record = {.entry = subtasks[level].entry, .level = level};
    copy_message((uint32_t)&record.completion, (uint32_t)completion);
    const uint32_t number = commission()->ended++;
    if (number < BH_SUBTASK_LOG_LENGTH)
        commission()->log[number] = record;
    if (record.completion.outcome != BH_OUTCOME_SUCCESS && !task.killed) {
        commission()->failure = record;
        task.killed = subtask_has_failed = true;
    }
    running_subtasks &= ~(1U << level);
    unclaimed |= 1U << level;
    thread_wake(THREAD);
}

uint32_t high_level_rank(uint32_t level, uint32_t rank)
{
    level -= task.descriptor.first_level;
    return subtasks[level].descriptor.mode == BH_MODE_SERIAL
               ? pes_on_levels(task.descriptor.levels) + 1 + level
               : pes_on_levels(level) + rank;
}
