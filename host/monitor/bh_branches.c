#include "host/monitor/bh_branches.h"

#include <math.h>

/* A search that has looked at this many tasks takes the answer to be yes. */
enum { SEARCH_STEPS = 256 };

/* Ids rise along every path, so none leads back from beyond `later`. */
static bool leads_to(const bh_task_t *task, const bh_task_t *later, int *steps)
{
    if (task == later || --*steps < 0)
        return true;
    for (size_t i = 0; i < task->successor_count; i++)
        if (task->successors[i]->id <= later->id && leads_to(task->successors[i], later, steps))
            return true;
    return false;
}

static double weigh(const bh_cacheable_t *array, const bh_task_t *task)
{
    double longest = 0;
    int steps = SEARCH_STEPS;
    for (size_t i = 0; i < array->reader_count; i++) {
        const bh_task_t *reader = array->readers[i].task;
        if (reader->is_tuned && !reader->has_started && !leads_to(task, reader, &steps))
            longest = fmax(longest, reader->estimate + reader->priority);
    }
    return fmin(1, longest / (task->estimate + task->priority));
}

void bh_branches_find(bh_branches_t *out, const bh_residency_t *residency, const bh_task_t *task)
{
    out->count = 0;
    for (size_t i = 0; i < residency->count; i++) {
        const bh_resident_t *resident = &residency->items[i];
        if (resident->program != task->program || bh_task_touches(task, resident->array))
            continue;
        const bh_branch_t branch = {resident->box, weigh(resident->array, task)};
        if (branch.weight > 0)
            out->items[out->count++] = branch;
    }
}
