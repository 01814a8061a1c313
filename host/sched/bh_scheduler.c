#include "host/sched/bh_scheduler.h"

#include <math.h>
#include <stdlib.h>

#include "host/sched/bh_policy.h"
#include "host/sched/bh_spare_slots.h"

struct bh_scheduler {
    bh_allocator_t allocator;
    bh_queue_t queue;
    bh_decision_t proposal; /* Its job is NULL when none stands. */
    bool has_seen_a_cp;     /* So a job may be able to start while every PE is busy. */
};

bh_status_t bh_scheduler_create(bh_scheduler_t **out, const bh_machine_t *machine,
                                const bh_sched_options_t *options, bh_error_t *err)
{
    BH_TRY(bh_machine_check_graph(machine, err));
    if (!options->ignore_slots && (machine->slots < 1 || machine->slots > BH_MAX_SLOTS))
        return BH_FAIL(err, BH_ERR_INPUT, "a machine has 1 to %u bus slots, not %u", BH_MAX_SLOTS,
                       machine->slots);
    if (options->as_printed && options->policy == BH_POLICY_PREDICTIVE)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "the predictive policy does not use the paper's Allocate_Partition; with "
                       "--as-printed give --policy fcfs, scf, lcf or easy");

    bh_scheduler_t *scheduler = calloc(1, sizeof *scheduler);
    if (!scheduler)
        return BH_OUT_OF_MEMORY(err);
    const bh_status_t status = bh_allocator_init(&scheduler->allocator, machine, options, err);
    if (status != BH_OK) {
        bh_scheduler_destroy(scheduler);
        return status;
    }
    *out = scheduler;
    return BH_OK;
}

void bh_scheduler_destroy(bh_scheduler_t *scheduler)
{
    if (!scheduler)
        return;
    bh_queue_clear(&scheduler->queue);
    bh_allocator_release(&scheduler->allocator);
    free(scheduler);
}

size_t bh_offered_shapes(const bh_machine_t *machine, bh_allocator_kind_t allocator,
                         bh_box_shape_t shapes[BH_MAX_BOX_SHAPES])
{
    size_t count = 0;
    for (uint32_t levels = 1; levels <= machine->h; levels++)
        for (uint32_t n = 0; n <= bh_machine_dimensions(machine); n++) {
            const bh_box_shape_t shape = {levels, n};
            if (!bh_offered_first_levels(machine, allocator, shape))
                continue;
            size_t place = count++;
            for (; place > 0 && bh_box_shape_size(shapes[place - 1]) > levels << n; place--)
                shapes[place] = shapes[place - 1];
            shapes[place] = shape;
        }
    return count;
}

bh_status_t bh_scheduler_submit(bh_scheduler_t *scheduler, const bh_job_t *job, bh_error_t *err)
{
    bh_ways_t ways;
    BH_TRY(bh_ways_select(&ways, job, &scheduler->allocator, err));
    bh_queued_job_t *queued = malloc(sizeof *queued);
    if (!queued) {
        bh_ways_release(&ways);
        return BH_OUT_OF_MEMORY(err);
    }
    const bh_policy_t policy = scheduler->allocator.options.policy;
    const bool one_line = policy == BH_POLICY_FCFS || policy == BH_POLICY_EASY;
    *queued = (bh_queued_job_t){.key = one_line ? 0 : ways.request,
                                .id = job->id,
                                .arrival = job->arrival,
                                .priority = job->priority,
                                .group = job->group,
                                .ways = ways};
    bh_queue_add(&scheduler->queue, queued);
    for (size_t i = 0; i < job->candidate_count; i++) {
        scheduler->has_seen_a_cp |= bh_box_is_a_cp(job->candidates[i].box);
        bh_allocator_expect(&scheduler->allocator, &job->candidates[i]);
    }
    return BH_OK;
}

bool bh_scheduler_withdraw(bh_scheduler_t *scheduler, uint64_t id)
{
    bh_queued_job_t *job = bh_queue_find(&scheduler->queue, id);
    if (!job)
        return false;
    if (scheduler->proposal.job == job)
        scheduler->proposal.job = NULL;
    bh_queue_remove(&scheduler->queue, job);
    return true;
}

static bool decide(const bh_situation_t *situation, bh_decision_t *decision)
{
    switch (situation->allocator->options.policy) {
    case BH_POLICY_PREDICTIVE: return bh_policy_decide_predictive(situation, decision);
    case BH_POLICY_EASY: return bh_policy_decide_easy(situation, decision);
    default: return bh_policy_decide_in_order(situation, decision);
    }
}

bool bh_scheduler_choose(bh_scheduler_t *scheduler, double now, bh_start_t *start)
{
    bh_allocator_t *allocator = &scheduler->allocator;
    scheduler->proposal.job = NULL;
    if (scheduler->queue.job_count == 0 ||
        (allocator->busy_pes == bh_machine_pes(&allocator->machine) && !scheduler->has_seen_a_cp))
        return false;

    const bh_situation_t situation = {&scheduler->queue, allocator,
                                      bh_allocator_look(allocator, now), now};
    if (!decide(&situation, &scheduler->proposal))
        return false;
    *start = scheduler->proposal.start;
    return true;
}

void bh_scheduler_start(bh_scheduler_t *scheduler, double now, const bh_start_t *start)
{
    bh_decision_t *proposal = &scheduler->proposal;
    if (!proposal->job || proposal->job->id != start->id)
        return;
    bh_allocator_take(&scheduler->allocator,
                      (bh_partition_t){start->id, proposal->start.box, proposal->start.slot,
                                       now + proposal->duration, 0});
    bh_queue_remove(&scheduler->queue, proposal->job);
    proposal->job = NULL;
}

uint32_t bh_scheduler_grant_slots(bh_scheduler_t *scheduler, uint64_t id, uint32_t wanted)
{
    bh_allocator_t *allocator = &scheduler->allocator;
    for (size_t i = 0; wanted && i < allocator->partition_count; i++)
        if (allocator->partitions[i].id == id)
            return bh_spare_slots_grant(allocator, &allocator->partitions[i], wanted,
                                        scheduler->queue.job_count);
    return 0;
}

bool bh_scheduler_claim(bh_scheduler_t *scheduler, double now, uint64_t id, bh_box_t box,
                        double duration, uint32_t *slot)
{
    bh_allocator_t *allocator = &scheduler->allocator;
    const bh_candidate_t candidate = {.pinned = true, .box = box};
    if (bh_scheduler_wait(scheduler, now, &candidate) > 0)
        return false;
    bh_allocator_place(allocator, bh_allocator_look(allocator, now), &candidate, &box, slot);
    bh_allocator_take(allocator, (bh_partition_t){id, box, *slot, now + duration, 0});
    scheduler->proposal.job = NULL;
    return true;
}

bool bh_scheduler_finish(bh_scheduler_t *scheduler, uint64_t id)
{
    return bh_allocator_give_back(&scheduler->allocator, id);
}

bh_status_t bh_scheduler_avoid(bh_scheduler_t *scheduler, const bh_box_t *boxes, size_t count,
                               bh_error_t *err)
{
    return bh_allocator_avoid(&scheduler->allocator, boxes, count, err);
}

double bh_scheduler_wait(bh_scheduler_t *scheduler, double now, const bh_candidate_t *candidate)
{
    bh_allocator_t *allocator = &scheduler->allocator;
    if (!bh_allocator_serves(allocator, candidate))
        return INFINITY;
    bh_allocator_expect(allocator, candidate);
    return bh_allocator_wait(allocator, bh_allocator_look(allocator, now), candidate);
}

size_t bh_scheduler_queued(const bh_scheduler_t *scheduler)
{
    return scheduler->queue.job_count;
}

size_t bh_scheduler_running(const bh_scheduler_t *scheduler)
{
    return scheduler->allocator.partition_count;
}
