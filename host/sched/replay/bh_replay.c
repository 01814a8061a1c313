#include "host/sched/replay/bh_replay.h"

#include <math.h>

typedef struct {
    const bh_workload_t *workload;
    const bh_stretch_t *stretch;
    bh_placement_t *placements;
    bh_scheduler_t *scheduler;
    bh_box_shape_t shapes[BH_MAX_BOX_SHAPES];
    size_t shape_count;
    double **stretches; /* By requested size, then by shape; filled in when first needed. */
    size_t *running;    /* A heap of jobs; the one that ends first is on top. */
    size_t running_count;
    bh_arena_t arena;
} replay_t;

static double end_at(const replay_t *replay, size_t place)
{
    return place < replay->running_count ? replay->placements[replay->running[place]].end
                                         : INFINITY;
}

static void push_running(replay_t *replay, size_t job)
{
    size_t place = replay->running_count++;
    for (; place > 0 && end_at(replay, (place - 1) / 2) > replay->placements[job].end;
         place = (place - 1) / 2)
        replay->running[place] = replay->running[(place - 1) / 2];
    replay->running[place] = job;
}

static size_t pop_running(replay_t *replay)
{
    const size_t first = replay->running[0], last = replay->running[--replay->running_count];
    size_t place = 0;
    for (;;) {
        size_t child = 2 * place + 1;
        child += end_at(replay, child + 1) < end_at(replay, child);
        if (end_at(replay, child) >= replay->placements[last].end)
            break;
        replay->running[place] = replay->running[child];
        place = child;
    }
    replay->running[place] = last;
    return first;
}

static bh_status_t tabulate_stretches(replay_t *replay, uint32_t pes, bh_error_t *err)
{
    double *stretches = BH_NEW(&replay->arena, double, replay->shape_count);
    if (!stretches)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0; i < replay->shape_count; i++) {
        const double fold = (double)pes / bh_box_shape_size(replay->shapes[i]);
        BH_TRY(bh_stretch_at(replay->stretch, fold, &stretches[i], err));
    }
    replay->stretches[pes] = stretches;
    return BH_OK;
}

/* A job's candidates are the shapes up to the first size that holds it, in the same order. */
static bh_status_t submit(replay_t *replay, size_t id, bh_error_t *err)
{
    const bh_submission_t *request = &replay->workload->requests[id];
    if (!replay->stretches[request->pes])
        BH_TRY(tabulate_stretches(replay, request->pes, err));

    bh_candidate_t candidates[BH_MAX_BOX_SHAPES];
    size_t count = 0;
    for (uint32_t size = 0; count < replay->shape_count; count++) {
        const bh_box_shape_t shape = replay->shapes[count];
        if (size >= request->pes && bh_box_shape_size(shape) > size)
            break;
        size = bh_box_shape_size(shape);
        candidates[count] = (bh_candidate_t){.best_pes = request->pes,
                                             .shape = shape,
                                             .duration = request->estimate *
                                                         replay->stretches[request->pes][count]};
    }
    const bh_job_t job = {.id = id,
                          .arrival = request->submit,
                          .group = (uint32_t)id,
                          .candidates = candidates,
                          .candidate_count = count};
    return bh_scheduler_submit(replay->scheduler, &job, err);
}

static bh_status_t start_jobs(replay_t *replay, double now, bh_error_t *err)
{
    for (bh_start_t start; bh_scheduler_choose(replay->scheduler, now, &start);) {
        bh_scheduler_start(replay->scheduler, now, &start);
        const bh_submission_t *request = &replay->workload->requests[start.id];
        const double end = now + request->run * replay->stretches[request->pes][start.candidate];
        if (!isfinite(end))
            return BH_FAIL(err, BH_ERR_INPUT, "job %lld would never end; give a milder --stretch",
                           (long long)request->number);
        replay->placements[start.id] = (bh_placement_t){now, end, start.box, start.slot};
        push_running(replay, start.id);
    }
    return BH_OK;
}

static bh_status_t run_events(replay_t *replay, uint32_t machine_pes, bh_error_t *err)
{
    replay->stretches = BH_NEW(&replay->arena, double *, machine_pes + 1);
    replay->running = BH_NEW(&replay->arena, size_t, machine_pes);
    if (!replay->stretches || !replay->running)
        return BH_OUT_OF_MEMORY(err);

    const bh_submission_t *requests = replay->workload->requests;
    const size_t count = replay->workload->count;
    for (size_t next = 0; next < count || replay->running_count;) {
        const double now = fmin(next < count ? requests[next].submit : INFINITY, end_at(replay, 0));
        while (replay->running_count && end_at(replay, 0) <= now)
            bh_scheduler_finish(replay->scheduler, pop_running(replay));
        for (; next < count && requests[next].submit <= now; next++)
            BH_TRY(submit(replay, next, err));
        BH_TRY(start_jobs(replay, now, err));
    }
    return BH_OK;
}

bh_status_t bh_replay(bh_placement_t *placements, const bh_workload_t *workload,
                      const bh_replay_options_t *options, bh_error_t *err)
{
    replay_t replay = {.workload = workload, .stretch = options->stretch, .placements = placements};
    BH_TRY(bh_scheduler_create(&replay.scheduler, &options->machine, &options->scheduling, err));
    replay.shape_count =
        bh_offered_shapes(&options->machine, options->scheduling.allocator, replay.shapes);
    const bh_status_t status = run_events(&replay, bh_machine_pes(&options->machine), err);
    bh_scheduler_destroy(replay.scheduler);
    bh_arena_release(&replay.arena);
    return status;
}

uint32_t bh_replay_most_pes(const bh_replay_options_t *options)
{
    bh_box_shape_t shapes[BH_MAX_BOX_SHAPES];
    const size_t count =
        bh_offered_shapes(&options->machine, options->scheduling.allocator, shapes);
    return bh_box_shape_size(shapes[count - 1]);
}

bh_replay_figures_t bh_replay_measure(const bh_placement_t *placements,
                                      const bh_workload_t *workload, uint32_t machine_pes)
{
    bh_replay_figures_t figures = {0};
    const double count = (double)workload->count;
    double requested = 0, held = 0;
    for (size_t i = 0; i < workload->count; i++) {
        const bh_submission_t *request = &workload->requests[i];
        const bh_placement_t *ran = &placements[i];
        figures.mean_turnaround += (ran->end - request->submit) / count;
        figures.mean_wait += (ran->start - request->submit) / count;
        figures.folded += (bh_box_size(ran->box) < request->pes) / count;
        figures.worst_turnaround = fmax(figures.worst_turnaround, ran->end - request->submit);
        figures.makespan = fmax(figures.makespan, ran->end - workload->requests[0].submit);
        requested += request->run * request->pes;
        held += (ran->end - ran->start) * bh_box_size(ran->box);
    }
    if (figures.makespan > 0) {
        figures.utilisation = requested / (machine_pes * figures.makespan);
        figures.occupancy = held / (machine_pes * figures.makespan);
    }
    return figures;
}
