#include "host/sched/replay/bh_workload.h"

#include "host/common/bh_random.h"

enum { SHORTEST_RUN = 10, LONGEST_RUN = 190, MIX_B_SIZES = 4 };

/* The exponents of a mix's sizes. */
typedef struct {
    uint32_t least, most;
} exponents_t;

static exponents_t exponents_of(const bh_recipe_t *recipe)
{
    exponents_t range = {0, 0};
    while (4U << range.most <= recipe->machine_pes)
        range.most++;
    if (recipe->mix == BH_MIX_B && range.most >= MIX_B_SIZES)
        range.least = range.most + 1 - MIX_B_SIZES;
    return range;
}

static uint32_t random_size(bh_mix_t mix, exponents_t range, uint64_t *random)
{
    const double share = bh_random_uniform(random);
    if (mix == BH_MIX_ANY)
        return (uint32_t)pow((1U << range.most) + 1, share);
    return 1U << (range.least + (uint32_t)(share * (range.most - range.least + 1)));
}

static double mean_size(bh_mix_t mix, exponents_t range)
{
    const uint32_t largest = 1U << range.most;
    if (mix != BH_MIX_ANY)
        return (2.0 * largest - (1U << range.least)) / (range.most - range.least + 1);
    double mean = 0;
    for (uint32_t size = 1; size <= largest; size++)
        mean += size * log1p(1.0 / size) / log1p(largest);
    return mean;
}

bh_status_t bh_workload_generate(bh_workload_t *out, bh_arena_t *arena, const bh_recipe_t *recipe,
                                 bh_error_t *err)
{
    bh_submission_t *requests = BH_NEW(arena, bh_submission_t, recipe->jobs);
    if (!requests)
        return BH_OUT_OF_MEMORY(err);
    const exponents_t range = exponents_of(recipe);
    const double mean_work = mean_size(recipe->mix, range) * (SHORTEST_RUN + LONGEST_RUN) / 2;
    const double mean_gap = mean_work / (recipe->load * recipe->machine_pes);
    uint64_t random = bh_mix_bits(recipe->seed);
    double now = 0;
    for (size_t i = 0; i < recipe->jobs; i++) {
        now -= mean_gap * log(bh_random_uniform(&random));
        const double run = SHORTEST_RUN + (LONGEST_RUN - SHORTEST_RUN) * bh_random_uniform(&random);
        requests[i] = (bh_submission_t){(int64_t)i + 1, now, run, run,
                                        random_size(recipe->mix, range, &random)};
    }
    *out = (bh_workload_t){requests, recipe->jobs};
    return BH_OK;
}

bh_status_t bh_workload_set_load(bh_workload_t *workload, double load, uint32_t machine_pes,
                                 bh_error_t *err)
{
    bh_submission_t *requests = workload->requests;
    double work = 0;
    for (size_t i = 0; i < workload->count; i++)
        work += requests[i].run * requests[i].pes;
    if (work == 0 || requests[workload->count - 1].submit == requests[0].submit)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "the jobs all arrive together or take no time, so they have no load to "
                       "change; leave out --load");
    const double first = requests[0].submit, span = requests[workload->count - 1].submit - first;
    for (size_t i = 0; i < workload->count; i++)
        requests[i].submit =
            first + (requests[i].submit - first) / span * work / machine_pes / load;
    return BH_OK;
}

void bh_workload_blur_estimates(bh_workload_t *workload, double sigma, uint64_t seed)
{
    uint64_t random = bh_mix_bits(~seed);
    for (size_t i = 0; i < workload->count; i++)
        workload->requests[i].estimate *= exp(sigma * bh_random_normal(&random));
}
