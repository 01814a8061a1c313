#include "host/sched/bh_sched_options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bh_bits.h"

const bh_sched_option_t bh_sched_option_table[BH_SCHED_OPTION_COUNT] = {
    {"policy", "predictive|fcfs|scf|lcf|easy", "How to schedule. Default: predictive."},
    {"fold", NULL, "Start on fewer PEs or another network rather than wait."},
    {"fold-limit", "F", "Fold, but never to less than 1/F of the request."},
    {"as-printed", NULL, "Fold by the paper's Allocate_Partition, uncorrected."},
    {"allocator", "box|buddy", "How to find partitions. Default: box."},
};

static const char *const POLICY_NAMES[] = {[BH_POLICY_PREDICTIVE] = "predictive",
                                           [BH_POLICY_FCFS] = "fcfs",
                                           [BH_POLICY_SCF] = "scf",
                                           [BH_POLICY_LCF] = "lcf",
                                           [BH_POLICY_EASY] = "easy"};
static const char *const ALLOCATOR_NAMES[] = {
    [BH_ALLOCATOR_BOX] = "box", [BH_ALLOCATOR_BUDDY] = "buddy"};

const char *bh_policy_name(bh_policy_t policy)
{
    return POLICY_NAMES[policy];
}

const char *bh_allocator_name(bh_allocator_kind_t kind)
{
    return ALLOCATOR_NAMES[kind];
}

static bh_status_t set_policy(bh_sched_options_t *options, const char *value, bh_error_t *err)
{
    for (size_t i = 0; i < BH_COUNT_OF(POLICY_NAMES); i++)
        if (strcmp(value, POLICY_NAMES[i]) == 0) {
            options->policy = (bh_policy_t)i;
            return BH_OK;
        }
    return BH_FAIL(err, BH_ERR_INPUT,
                   "there is no policy '%s'; give --policy predictive, fcfs, scf, lcf or easy",
                   value);
}

static bh_status_t set_allocator(bh_sched_options_t *options, const char *value, bh_error_t *err)
{
    for (size_t i = 0; i < BH_COUNT_OF(ALLOCATOR_NAMES); i++)
        if (strcmp(value, ALLOCATOR_NAMES[i]) == 0) {
            options->allocator = (bh_allocator_kind_t)i;
            return BH_OK;
        }
    return BH_FAIL(err, BH_ERR_INPUT, "there is no allocator '%s'; give --allocator box or buddy",
                   value);
}

static bh_status_t set_fold_limit(bh_sched_options_t *options, const char *value, bh_error_t *err)
{
    char *end;
    const double limit = strtod(value, &end);
    if (*end || !isfinite(limit) || limit < 1)
        return BH_FAIL(err, BH_ERR_INPUT, "--fold-limit takes a number of at least 1, not '%s'",
                       value);
    options->fold = true;
    options->fold_limit = limit;
    return BH_OK;
}

bh_status_t bh_sched_options_set(bh_sched_options_t *options, const char *name, const char *value,
                                 bh_error_t *err)
{
    if (strcmp(name, "policy") == 0)
        return set_policy(options, value ? value : "", err);
    if (strcmp(name, "allocator") == 0)
        return set_allocator(options, value ? value : "", err);
    if (strcmp(name, "fold-limit") == 0)
        return set_fold_limit(options, value ? value : "", err);
    if (strcmp(name, "as-printed") == 0)
        options->as_printed = true;
    else if (strcmp(name, "fold") != 0)
        return BH_FAIL(err, BH_ERR_INPUT, "the scheduler has no option --%s", name);
    options->fold = true;
    return BH_OK;
}

void bh_sched_options_describe(const bh_sched_options_t *options, char *text, size_t size)
{
    const bool folds = options->fold || options->policy == BH_POLICY_PREDICTIVE;
    char limit[48] = "";
    if (options->fold_limit > 0)
        snprintf(limit, sizeof limit, " by at most %g", options->fold_limit);
    snprintf(text, size, "%s, %s%s%s, %s allocator", bh_policy_name(options->policy),
             folds ? "folding" : "no folding", options->as_printed ? " as printed" : "", limit,
             bh_allocator_name(options->allocator));
}
