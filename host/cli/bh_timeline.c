#include "host/cli/bh_timeline.h"

#include <stdlib.h>
#include <string.h>

#include "host/cli/bh_json.h"
#include "host/topo/bh_box_text.h"

enum { TASKS = 1, PARTITIONS, CPS }; /* The format's processes. */

typedef struct {
    char name[64];
} track_t;

typedef struct {
    bh_observer_t observer;
    FILE *out;
    const bh_cores_t *cores;
    const char *separator;
    bool is_out_of_memory;
    track_t *partitions;
    uint32_t partition_count;
    struct {
        const char *doing; /* NULL while it sleeps. */
        uint64_t since;
    } cps[BH_MAX_LEVELS + 1];
} timeline_t;

static void emit(timeline_t *timeline, json_t *event)
{
    timeline->is_out_of_memory |= !event;
    fputs(timeline->separator, timeline->out);
    timeline->separator = ",\n";
    json_dumpf(event, timeline->out, JSON_COMPACT);
    json_decref(event);
}

static void label(timeline_t *timeline, const char *what, int process, uint32_t track,
                  const char *name)
{
    emit(timeline, json_pack("{ss ss si si s{ss}}", "ph", "M", "name", what, "pid", process, "tid",
                             track, "args", "name", name));
}

static void slice(timeline_t *timeline, int process, uint32_t track, const char *name,
                  uint64_t start, uint64_t end)
{
    if (end > start)
        emit(timeline,
             json_pack("{ss so si si sI sI}", "ph", "X", "name", bh_json_text(name), "pid", process,
                       "tid", track, "ts", (json_int_t)start, "dur", (json_int_t)(end - start)));
}

/* As `run --verbose` writes it: "0-3 x 01***, slot 2". */
static track_t name_partition(const bh_machine_t *machine, const bh_live_task_t *task)
{
    const bh_descriptor_t *box = &task->descriptor;
    track_t track;
    if (box->kind == BH_MESSAGE_RUN_ON_CP)
        snprintf(track.name, sizeof track.name, "CP %u, slot %u", box->first_level, box->slot);
    else
        snprintf(track.name, sizeof track.name, "%.24s, slot %u",
                 bh_box_text(bh_descriptor_box(box), machine).text, box->slot);
    return track;
}

static uint32_t track_of(timeline_t *timeline, const track_t *partition)
{
    for (uint32_t i = 0; i < timeline->partition_count; i++)
        if (strcmp(timeline->partitions[i].name, partition->name) == 0)
            return i + 1;
    track_t *grown =
        realloc(timeline->partitions, (timeline->partition_count + 1) * sizeof *partition);
    timeline->is_out_of_memory |= !grown;
    if (!grown)
        return 0;
    timeline->partitions = grown;
    grown[timeline->partition_count++] = *partition;
    label(timeline, "thread_name", PARTITIONS, timeline->partition_count, partition->name);
    return timeline->partition_count;
}

/* Tasks overlap at will, so they are the format's asynchronous events. */
static void mark_task(timeline_t *timeline, const bh_live_task_t *task, const char *phase,
                      uint64_t cycle, json_t *details)
{
    emit(timeline, json_pack("{ss ss so sI si si sI so}", "ph", phase, "cat", "task", "name",
                             bh_json_text(bh_task_name(task)), "id", (json_int_t)task->serial,
                             "pid", TASKS, "tid", 0, "ts", (json_int_t)cycle, "args", details));
}

static uint32_t add_task(timeline_t *timeline, const bh_live_task_t *task, uint64_t start,
                         uint64_t end, const char *outcome)
{
    const track_t partition = name_partition(&timeline->cores->engine->machine, task);
    const uint32_t track = track_of(timeline, &partition);
    mark_task(timeline, task, "b", task->submitted,
              json_pack("{ss si ss ss}", "partition", partition.name, "cores",
                        bh_task_core_count(task), "mode",
                        bh_task_is_high_level(task)             ? "high-level"
                        : bh_task_is_serial(task)               ? "serial"
                        : task->descriptor.mode == BH_MODE_SIMD ? "simd"
                                                                : "mimd",
                        "outcome", outcome));
    mark_task(timeline, task, "e", timeline->cores->engine->cycle, json_object());
    slice(timeline, PARTITIONS, track, bh_task_name(task), start, end);
    return track;
}

static void task_ended(bh_observer_t *self, const bh_live_task_t *task, const bh_completion_t *end)
{
    static const char *const outcomes[] = {
        [BH_OUTCOME_SUCCESS] = "success", [BH_OUTCOME_FAILURE] = "failure",
        [BH_OUTCOME_TRAP] = "trap",       [BH_OUTCOME_KILLED] = "killed",
        [BH_OUTCOME_REFUSED] = "refused", [BH_OUTCOME_SUBTASK] = "failure of a sub-task"};
    timeline_t *timeline = (timeline_t *)self;
    const uint32_t track =
        add_task(timeline, task, end->started, end->ended,
                 end->outcome < BH_COUNT_OF(outcomes) ? outcomes[end->outcome] : "refused");
    slice(timeline, PARTITIONS, track, "load", end->started, end->loaded);
    slice(timeline, PARTITIONS, track, "run", end->loaded, end->ran);
    slice(timeline, PARTITIONS, track, "unload", end->ran, end->ended);
}

static void change_cp(timeline_t *timeline, uint32_t cp, const char *doing, uint64_t cycle)
{
    if (doing == timeline->cps[cp].doing)
        return;
    if (timeline->cps[cp].doing)
        slice(timeline, CPS, cp + 1, timeline->cps[cp].doing, timeline->cps[cp].since, cycle);
    timeline->cps[cp].doing = doing;
    timeline->cps[cp].since = cycle;
}

static bh_status_t before(bh_observer_t *self, bh_cycle_t *cycle, bh_error_t *err)
{
    timeline_t *timeline = (timeline_t *)self;
    const bh_cores_t *cores = timeline->cores = &cycle->cores;
    for (uint32_t core = cores->pes; core < cores->count; core++) {
        const bh_core_state_t *state = &cores->at[core];
        change_cp(timeline, core - cores->pes,
                  *state->status != BH_CORE_RUNNING ? NULL
                  : *state->machine_mode            ? "firmware"
                                                    : "task",
                  cycle->number);
    }
    return timeline->is_out_of_memory ? BH_OUT_OF_MEMORY(err) : BH_OK;
}

static bh_status_t finish(bh_observer_t *self, bh_status_t status, bh_error_t *err)
{
    timeline_t *timeline = (timeline_t *)self;
    const bh_cores_t *cores = timeline->cores;
    for (uint32_t cp = 0; cores && cores->pes + cp < cores->count; cp++) {
        change_cp(timeline, cp, NULL, cores->engine->cycle);
        label(timeline, "thread_name", CPS, cp + 1, bh_core_name(cores, cores->pes + cp).text);
    }
    for (uint32_t i = 0; cores && i < BH_MAX_LIVE_TASKS; i++) {
        const bh_live_task_t *task = &cores->software->tasks[i];
        if (task->serial)
            add_task(timeline, task, task->submitted, cores->engine->cycle, "unfinished");
    }
    fputs("\n]}\n", timeline->out);
    return status == BH_OK && timeline->is_out_of_memory ? BH_OUT_OF_MEMORY(err) : status;
}

static void destroy(bh_observer_t *self)
{
    free(((timeline_t *)self)->partitions);
    free(self);
}

bh_observer_t *bh_timeline_create(FILE *out)
{
    timeline_t *timeline = malloc(sizeof *timeline);
    if (!timeline)
        return NULL;
    *timeline = (timeline_t){.observer = {.sees = BH_SEE_CPS,
                                          .before = before,
                                          .task_ended = task_ended,
                                          .finish = finish,
                                          .destroy = destroy},
                             .out = out,
                             .separator = ""};
    fputs("{\"otherData\":{\"format\":1,\"microsecond\":\"one cycle\"},\"traceEvents\":[\n", out);
    label(timeline, "process_name", TASKS, 0, "Tasks");
    label(timeline, "process_name", PARTITIONS, 0, "Partitions");
    label(timeline, "process_name", CPS, 0, "CPs");
    return &timeline->observer;
}
