/* The paper's scheduler: a queue in a fixed order, whose first job calls Allocate_Partition. */
#include "host/sched/bh_policy.h"

static bool is_faster(const bh_way_t *way, const bh_way_t *other)
{
    return bh_candidate_total(&way->candidate) < bh_candidate_total(&other->candidate);
}

static const bh_way_t *fastest_free(const bh_situation_t *situation,
                                    const bh_reservation_t *reservation, const bh_ways_t *ways)
{
    const bh_way_t *fastest = NULL;
    for (const bh_way_t *way = ways->list; way < ways->list + ways->count; way++)
        if ((!fastest || is_faster(way, fastest)) &&
            bh_policy_wait(situation, reservation, way) == 0)
            fastest = way;
    return fastest;
}

/* The paper's Layer3_AvailableP: an alternative's largest free box of at most `most` PEs. */
static const bh_way_t *largest_free(const bh_situation_t *situation,
                                    const bh_reservation_t *reservation, const bh_ways_t *ways,
                                    uint32_t alternative, uint32_t most)
{
    const bh_way_t *largest = NULL;
    for (const bh_way_t *way = ways->list; way < ways->list + ways->count; way++) {
        if (way->candidate.alternative != alternative || way->pes > most ||
            bh_policy_wait(situation, reservation, way) > 0)
            continue;
        if (!largest || way->pes > largest->pes ||
            (way->pes == largest->pes && is_faster(way, largest)))
            largest = way;
    }
    return largest;
}

/* It compares nothing when the first usable alternative offers the request, stops at the first
 * later one that is no slower, and gives that one every free PE. */
static const bh_way_t *as_printed(const bh_situation_t *situation,
                                  const bh_reservation_t *reservation, const bh_ways_t *ways)
{
    const bh_way_t *remembered = NULL;
    for (size_t i = 0; i < ways->count; i++) {
        const uint32_t alternative = ways->list[i].candidate.alternative;
        if (i > 0 && alternative == ways->list[i - 1].candidate.alternative)
            continue;
        const bh_way_t *offer = largest_free(situation, reservation, ways, alternative, UINT32_MAX);
        if (!offer)
            continue;
        if (!remembered && offer->pes >= ways->request) {
            const bh_way_t *asked =
                largest_free(situation, reservation, ways, alternative, ways->request);
            return asked ? asked : offer;
        }
        if (!remembered)
            remembered = offer;
        else if (!is_faster(remembered, offer))
            return offer;
    }
    return remembered;
}

const bh_way_t *bh_policy_allocate_partition(const bh_situation_t *situation,
                                             const bh_reservation_t *reservation,
                                             const bh_queued_job_t *job)
{
    if (situation->allocator->options.as_printed)
        return as_printed(situation, reservation, &job->ways);
    return fastest_free(situation, reservation, &job->ways);
}

bool bh_policy_decide_in_order(const bh_situation_t *situation, bh_decision_t *decision)
{
    const bh_queue_t *queue = situation->queue;
    const bool largest_first = situation->allocator->options.policy == BH_POLICY_LCF;
    bh_queued_job_t *head = queue->lines[largest_first ? queue->line_count - 1 : 0].first;
    return bh_policy_settle(situation, NULL, head,
                            bh_policy_allocate_partition(situation, NULL, head), decision);
}
