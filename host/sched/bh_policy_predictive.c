/* The predictive policy. Each job prices every way in which it could run, and starts if its
 * cheapest way is free now. The price is
 *
 *     3 x wait + duration x (1 + crowd x its share of the machine) + afterwards,
 *
 * where the crowd is the number of jobs that compete for too few PEs. If they all took that share,
 * they would run in waves, and the second term is proportional to their mean turnaround. PEs that a
 * job leaves count as its own, if they are too few for any other job of its program.
 *
 * Short programs choose first, but soon yield to those that have waited. Within a program the
 * critical path chooses first. */
#include <math.h>
#include <stdlib.h>

#include "host/sched/bh_policy.h"

/* A job that waits reserves nothing, so its wait tends to be longer than predicted. */
static const double WAIT_WEIGHT = 3;
/* A program that has waited for as long as it has left to run ranks as 2^AGEING times shorter. */
static const double AGEING = 4;
/* A job that this many later ones have passed reserves a box. Doing so sooner idles too many PEs.
 */
static const uint64_t PATIENCE = 256;

/* Only the oldest jobs of each size compete, so that a backlog does not slow every decision. */
enum { WINDOW = 256, MOST_OF_ONE_SIZE = 32 };

typedef struct {
    bh_queued_job_t *job;
    double path;           /* The job and the longest chain after it. */
    double rank;           /* Of its program. The lowest chooses first. */
    double crowd;          /* The jobs that compete with it, and itself. */
    uint32_t least_useful; /* The fewest PEs on which another job of its program runs, or 0. */
} contender_t;

typedef struct {
    contender_t contenders[WINDOW];
    size_t count;
} window_t;

static void gather(window_t *window, const bh_queue_t *queue)
{
    const size_t depth = WINDOW / queue->line_count;
    window->count = 0;
    for (size_t i = 0; i < queue->line_count; i++) {
        bh_queued_job_t *job = queue->lines[i].first;
        for (size_t taken = 0; job && taken < depth && taken < MOST_OF_ONE_SIZE; taken++) {
            window->contenders[window->count++] =
                (contender_t){.job = job, .path = job->ways.shortest + job->priority};
            job = job->next;
        }
    }
}

static int compare_contenders(const void *left, const void *right)
{
    const contender_t *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->job->group != b->job->group)
        return a->job->group < b->job->group ? -1 : 1;
    if (a->path != b->path)
        return a->path > b->path ? -1 : 1;
    return (a->job->id > b->job->id) - (a->job->id < b->job->id);
}

static uint32_t fewest_pes(const bh_ways_t *ways)
{
    uint32_t fewest = UINT32_MAX;
    for (size_t i = 0; i < ways->count; i++)
        fewest = ways->list[i].pes < fewest ? ways->list[i].pes : fewest;
    return fewest;
}

static void find_least_useful(contender_t *group, size_t count)
{
    contender_t *smallest = group;
    uint32_t least = UINT32_MAX, second = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const uint32_t pes = fewest_pes(&group[i].job->ways);
        if (pes < least) {
            second = least;
            least = pes;
            smallest = &group[i];
        } else if (pes < second) {
            second = pes;
        }
    }
    for (size_t i = 0; i < count; i++)
        group[i].least_useful = &group[i] == smallest ? second : least;
}

/* Weighs one program's jobs, which come longest path first. A job of the same program counts
 * towards the crowd only as far as it is critical. */
static void weigh_group(contender_t *group, size_t count, size_t strangers, double now)
{
    const double longest = group->path, waited = fmax(now - group->job->arrival, 0);
    const double rank = longest > 0 ? longest / pow(1 + waited / longest, AGEING) : 0;
    double paths = 0;
    for (size_t i = 0; i < count; i++)
        paths += group[i].path;
    for (size_t i = 0; i < count; i++) {
        const double others =
            (double)strangers + (paths > 0 ? (paths - group[i].path) / longest : 0);
        group[i].rank = rank;
        group[i].crowd = others + fmin(others, 1); /* A job alone is no crowd. */
    }
    if (count > 1)
        find_least_useful(group, count);
}

static void put_in_order(window_t *window, double now)
{
    contender_t *all = window->contenders;
    qsort(all, window->count, sizeof *all, compare_contenders); /* No ranks yet: by program. */
    for (size_t first = 0, end = 0; first < window->count; first = end) {
        while (end < window->count && all[end].job->group == all[first].job->group)
            end++;
        weigh_group(all + first, end - first, window->count - (end - first), now);
    }
    qsort(all, window->count, sizeof *all, compare_contenders);
}

static bool is_crowded(const window_t *window, const bh_allocator_t *allocator)
{
    uint32_t wanted = allocator->busy_pes;
    for (size_t i = 0; i < window->count; i++)
        wanted += window->contenders[i].job->ways.request;
    return wanted > bh_machine_pes(&allocator->machine);
}

static const bh_way_t *cheapest_way(const bh_situation_t *situation,
                                    const bh_reservation_t *reservation, const bh_queued_job_t *job,
                                    double crowd, uint32_t least_useful)
{
    const uint32_t all = bh_machine_pes(&situation->allocator->machine);
    const uint32_t idle = all - situation->allocator->busy_pes;
    const double pe_weight = crowd / all;
    const bh_way_t *cheapest = job->ways.list;
    double least = INFINITY;
    for (const bh_way_t *way = cheapest; way < job->ways.list + job->ways.count; way++) {
        const uint32_t taken = way->pes < idle && idle - way->pes < least_useful ? idle : way->pes;
        const double price = WAIT_WEIGHT * bh_policy_wait(situation, reservation, way) +
                             way->candidate.duration * (1 + pe_weight * taken) +
                             way->candidate.afterwards;
        if (price < least) {
            least = price;
            cheapest = way;
        }
    }
    return cheapest;
}

/* The job that has been passed most often, if that is too often. */
static bh_queued_job_t *starving_job(const bh_queue_t *queue)
{
    bh_queued_job_t *oldest = queue->lines[0].first;
    for (size_t i = 1; i < queue->line_count; i++)
        if (queue->lines[i].first->turn < oldest->turn)
            oldest = queue->lines[i].first;
    return queue->departures >= oldest->turn + PATIENCE ? oldest : NULL;
}

bool bh_policy_decide_predictive(const bh_situation_t *situation, bh_decision_t *decision)
{
    bh_reservation_t kept;
    const bh_reservation_t *reservation = NULL;
    bh_queued_job_t *starving = starving_job(situation->queue);
    if (starving) {
        const bh_way_t *way = cheapest_way(situation, NULL, starving, 0, 0);
        if (bh_policy_wait(situation, NULL, way) == 0)
            return bh_policy_settle(situation, NULL, starving, way, decision);
        bh_policy_reserve(situation, way, &kept);
        reservation = &kept;
    }

    window_t window;
    gather(&window, situation->queue);
    put_in_order(&window, situation->now);
    const bool crowded = is_crowded(&window, situation->allocator);
    for (const contender_t *each = window.contenders; each < window.contenders + window.count;
         each++) {
        const bh_way_t *way = cheapest_way(situation, reservation, each->job,
                                           crowded ? each->crowd : 0, each->least_useful);
        if (bh_policy_wait(situation, reservation, way) == 0)
            return bh_policy_settle(situation, reservation, each->job, way, decision);
    }
    return false;
}
