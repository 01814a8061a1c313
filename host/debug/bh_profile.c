/* Gives each frame of each PE that is in its kernel, and each cycle of a CP that is awake, to one
 * instruction and one kind of cost. */
#include <stdlib.h>
#include <string.h>

#include "host/debug/bh_callgrind.h"
#include "host/debug/bh_tools.h"

typedef struct {
    bool broadcast; /* In the frame in hand. */
    uint32_t pc;    /* Of the last instruction that was. */
} stream_t;

typedef struct {
    bool runs, has_traffic;
} activity_t;

typedef struct {
    bh_observer_t observer;
    FILE *out;
    bh_file_costs_t *files;
    bool is_out_of_memory;
    stream_t streams[BH_MAX_LEVELS][BH_MAX_SLOTS];
    activity_t tasks[BH_MAX_LIVE_TASKS]; /* In the frame in hand. */
    bool stepped[];                      /* Likewise, by PE. */
} profile_t;

static void charge(profile_t *profile, bh_binary_t *binary, uint32_t pc, bh_cost_kind_t kind,
                   uint32_t amount)
{
    const uint32_t base = pc < BH_LOCAL_BASE ? BH_FIRMWARE_BASE : BH_LOCAL_BASE;
    bh_file_costs_t *file = profile->files;
    while (file && (file->binary != binary || file->base != base))
        file = file->next;
    if (!file) {
        if (!(file = calloc(1, sizeof *file))) {
            profile->is_out_of_memory = true;
            return;
        }
        file->next = profile->files;
        file->binary = binary;
        file->base = base;
        profile->files = file;
    }
    file->at[(pc - base) / 4 % BH_PROFILED_WORDS][kind] += amount;
}

static activity_t *activity_of(profile_t *profile, const bh_cores_t *cores,
                               const bh_live_task_t *task)
{
    return &profile->tasks[task - cores->software->tasks];
}

static void charge_step(profile_t *profile, const bh_cycle_t *cycle, const bh_step_t *step)
{
    const bool is_pe = step->core < cycle->cores.pes;
    bh_binary_t *binary = bh_step_binary(cycle, step);
    charge(profile, binary, step->pc,
           is_pe && step->outcome == BH_STEP_STALLED ? BH_COST_NETWORK : BH_COST_COMPUTE,
           is_pe ? cycle->cores.engine->machine.slots : 1);
    charge(profile, binary, step->pc, BH_COST_INSTRUCTIONS, step->outcome == BH_STEP_RETIRED);
    if (is_pe)
        profile->stepped[step->core] = true;
}

static void charge_wait(profile_t *profile, const bh_cores_t *cores, uint32_t pe)
{
    const bh_machine_t *machine = &cores->engine->machine;
    const bh_core_state_t *state = &cores->at[pe];
    const bh_live_task_t *task = bh_core_task(cores, pe);
    const bh_command_t command = bh_core_command(cores, pe);
    const stream_t *stream =
        &profile->streams[pe >> bh_machine_dimensions(machine)][bh_core_stream(state)];
    const activity_t activity = task ? *activity_of(profile, cores, task) : (activity_t){0};
    /* A PE that waits has its pc beyond the instruction that made it. */
    uint32_t pc = *state->status == BH_CORE_RUNNING ? *state->pc : *state->pc - 4;
    bh_cost_kind_t kind = BH_COST_CONTROL;
    if (*state->status == BH_CORE_RUNNING && command == BH_COMMAND_SIMD) {
        kind = stream->broadcast ? BH_COST_MASKED : BH_COST_VOTE;
        pc = stream->pc ? stream->pc : pc;
    } else if (*state->status != BH_CORE_RUNNING && *state->status != BH_CORE_CALLING) {
        kind = activity.has_traffic && !activity.runs ? BH_COST_NETWORK : BH_COST_BARRIER;
    }
    charge(profile, task ? task->binary : NULL, pc, kind, machine->slots);
}

static bool has_ended(uint8_t status)
{
    return status == BH_CORE_IDLE || status == BH_CORE_FAILED || status == BH_CORE_TRAPPED;
}

static void end_frame(profile_t *profile, const bh_cores_t *cores)
{
    for (uint32_t pe = 0; pe < cores->pes; pe++) {
        const bh_live_task_t *task =
            *cores->at[pe].status == BH_CORE_RUNNING ? bh_core_task(cores, pe) : NULL;
        if (task)
            activity_of(profile, cores, task)->runs = true;
    }
    for (uint32_t pe = 0; pe < cores->pes; pe++)
        if (!profile->stepped[pe] && !has_ended(*cores->at[pe].status))
            charge_wait(profile, cores, pe);
    memset(profile->stepped, 0, cores->pes * sizeof *profile->stepped);
    memset(profile->tasks, 0, sizeof profile->tasks);
    for (uint32_t level = 0; level < cores->engine->machine.h; level++)
        for (uint32_t slot = 0; slot < BH_MAX_SLOTS; slot++)
            profile->streams[level][slot].broadcast = false;
}

static bh_status_t after(bh_observer_t *self, const bh_cycle_t *cycle, bh_error_t *err)
{
    profile_t *profile = (profile_t *)self;
    const bh_cores_t *cores = &cycle->cores;
    const bh_machine_t *machine = &cores->engine->machine;
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++)
        charge_step(profile, cycle, step);
    for (uint32_t level = 0; level < machine->h; level++) {
        const bh_bus_word_t *word = &cycle->words[level];
        if (word->kind == BH_WORD_EXECUTE)
            profile->streams[level][word->slot] = (stream_t){true, BH_LOCAL_BASE + word->address};
        else if (word->kind == BH_WORD_START)
            profile->streams[level][word->slot].pc = 0;
    }
    for (const bh_hop_t *hop = cycle->hops; hop < cycle->hops + cycle->hop_count; hop++) {
        const bh_live_task_t *task = bh_core_task(cores, hop->from);
        if (task)
            activity_of(profile, cores, task)->has_traffic = true;
    }
    if ((cycle->number + 1) % machine->slots == 0)
        end_frame(profile, cores);
    return profile->is_out_of_memory ? BH_OUT_OF_MEMORY(err) : BH_OK;
}

static bh_status_t finish(bh_observer_t *self, bh_status_t status, bh_error_t *err)
{
    (void)err;
    bh_callgrind_write(((profile_t *)self)->out, ((profile_t *)self)->files);
    return status;
}

static void destroy(bh_observer_t *self)
{
    for (bh_file_costs_t *file = ((profile_t *)self)->files, *next; file; file = next) {
        next = file->next;
        free(file);
    }
    free(self);
}

bh_observer_t *bh_profile_create(FILE *out, const bh_machine_t *machine)
{
    profile_t *profile = calloc(1, sizeof *profile + bh_machine_pes(machine) * sizeof(bool));
    if (!profile)
        return NULL;
    profile->observer = (bh_observer_t){.sees = BH_SEE_CPS | BH_SEE_PES | BH_SEE_FLITS,
                                        .after = after,
                                        .finish = finish,
                                        .destroy = destroy};
    profile->out = out;
    return &profile->observer;
}
