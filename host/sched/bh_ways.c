#include "host/sched/bh_ways.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static bh_status_t check_times(const bh_job_t *job, bh_error_t *err)
{
    if (!isfinite(job->arrival) || !isfinite(job->priority))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "job %" PRIu64 " has arrival %g and priority %g; both must be finite",
                       job->id, job->arrival, job->priority);
    for (size_t i = 0; i < job->candidate_count; i++)
        if (!isfinite(job->candidates[i].duration) || job->candidates[i].duration < 0)
            return BH_FAIL(err, BH_ERR_INPUT,
                           "job %" PRIu64 " is predicted to take %g; a time is finite and at "
                           "least 0",
                           job->id, job->candidates[i].duration);
    return BH_OK;
}

static size_t copy_served(bh_way_t *list, const bh_job_t *job, const bh_allocator_t *allocator)
{
    size_t count = 0;
    for (size_t i = 0; i < job->candidate_count; i++) {
        bh_candidate_t candidate = job->candidates[i];
        if (!bh_allocator_serves(allocator, &candidate))
            continue;
        if (candidate.pinned)
            candidate.shape = bh_box_shape_of(candidate.box);
        size_t place = count++;
        for (; place > 0 && list[place - 1].candidate.alternative > candidate.alternative; place--)
            list[place] = list[place - 1];
        list[place] = (bh_way_t){candidate, bh_box_shape_size(candidate.shape), i};
    }
    return count;
}

/* Whether `way` is nearer than `other` to what their alternative asks for. */
static bool suits_better(const bh_way_t *way, const bh_way_t *other)
{
    const uint32_t wanted = way->candidate.best_pes;
    if (way->candidate.pinned != other->candidate.pinned)
        return other->candidate.pinned;
    if (wanted == 0 || way->pes == other->pes)
        return bh_candidate_total(&way->candidate) < bh_candidate_total(&other->candidate);
    return other->pes < wanted ? way->pes > other->pes
                               : way->pes >= wanted && way->pes < other->pes;
}

/* Gives each alternative a best size that one of its candidates has. Returns the first's best. */
static bh_way_t settle_best_sizes(bh_way_t *list, size_t count)
{
    bh_way_t request = list[0];
    for (size_t first = 0, end = 0; first < count; first = end) {
        const bh_way_t *best = &list[first];
        for (; end < count && list[end].candidate.alternative == best->candidate.alternative; end++)
            if (suits_better(&list[end], best))
                best = &list[end];
        for (size_t i = first; i < end; i++)
            list[i].candidate.best_pes = best->pes;
        if (first == 0)
            request = *best;
    }
    return request;
}

static bool is_allowed(const bh_way_t *way, const bh_way_t *request,
                       const bh_sched_options_t *options)
{
    const bh_candidate_t *candidate = &way->candidate;
    const bool folds = options->fold || options->policy == BH_POLICY_PREDICTIVE;
    if (!folds && candidate->alternative != request->candidate.alternative)
        return false;
    if (candidate->pinned &&
        bh_candidate_total(candidate) <= bh_candidate_total(&request->candidate))
        return true;
    if (way->pes >= candidate->best_pes)
        return way->pes == candidate->best_pes || options->as_printed;
    return folds &&
           (options->fold_limit == 0 || way->pes * options->fold_limit >= candidate->best_pes);
}

bh_status_t bh_ways_select(bh_ways_t *out, const bh_job_t *job, const bh_allocator_t *allocator,
                           bh_error_t *err)
{
    BH_TRY(check_times(job, err));
    bh_way_t *list = calloc(job->candidate_count + 1, sizeof *list);
    if (!list)
        return BH_OUT_OF_MEMORY(err);
    const size_t served = copy_served(list, job, allocator);
    if (served == 0) {
        free(list);
        return BH_FAIL(err, BH_ERR_INPUT,
                       "job %" PRIu64 " fits no partition that the %s allocator offers", job->id,
                       bh_allocator_name(allocator->options.allocator));
    }

    const bh_way_t request = settle_best_sizes(list, served);
    *out = (bh_ways_t){.list = list, .request = request.pes, .shortest = INFINITY};
    for (size_t i = 0; i < served; i++)
        if (is_allowed(&list[i], &request, &allocator->options)) {
            out->shortest = fmin(out->shortest, list[i].candidate.duration);
            list[out->count++] = list[i];
        }
    return BH_OK;
}

void bh_ways_release(bh_ways_t *ways)
{
    free(ways->list);
    ways->list = NULL;
}
