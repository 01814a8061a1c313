#include "host/monitor/bh_misfit.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/bh_bits.h"
#include "base/bh_soundness.h"
#include "host/monitor/bh_fit_search.h"

/* Sizes on either side of the one that was asked for; 0 where there is none. */
typedef struct {
    uint32_t wanted, below, above;
} neighbours_t;

/* Sizes are offered in rising order. */
static void offer_size(neighbours_t *sizes, uint32_t size)
{
    if (size <= sizes->wanted)
        sizes->below = size;
    else if (!sizes->above)
        sizes->above = size;
}

static bh_phrase_t name_sizes(neighbours_t sizes)
{
    bh_phrase_t phrase;
    if (sizes.below && sizes.above)
        snprintf(phrase.text, sizeof phrase.text, "the nearest sizes are %u and %u", sizes.below,
                 sizes.above);
    else
        snprintf(phrase.text, sizeof phrase.text, "the nearest size is %u",
                 sizes.below + sizes.above);
    return phrase;
}

static bool is_on_the_levels(const bh_overrides_t *overrides, const bh_site_t *site)
{
    const bh_overrides_t levels = {.first_level = overrides->first_level,
                                   .levels = overrides->levels};
    return bh_overrides_allow(&levels, site->shape, site->first_level);
}

/* " on levels 0-5", or nothing without --levels. */
static bh_phrase_t name_levels(const bh_overrides_t *overrides)
{
    bh_phrase_t phrase = {""};
    if (overrides->levels == 1)
        snprintf(phrase.text, sizeof phrase.text, " on level %u", overrides->first_level);
    else if (overrides->levels)
        snprintf(phrase.text, sizeof phrase.text, " on levels %u-%u", overrides->first_level,
                 overrides->first_level + overrides->levels - 1);
    return phrase;
}

/* `option` asks for `pes` PEs, or for any number if that is 0. */
static bh_status_t check_size(const bh_planner_t *planner, const char *option, uint32_t pes,
                              bh_error_t *err)
{
    const bh_machine_t *machine = &planner->machine;
    const bh_phrase_t levels = name_levels(&planner->overrides);
    const bool is_damaged = bh_machine_is_damaged(machine);
    neighbours_t sizes = {.wanted = pes};
    for (size_t i = 0; i < planner->site_count; i++)
        if (is_on_the_levels(&planner->overrides, &planner->sites[i]))
            offer_size(&sizes, bh_box_shape_size(planner->sites[i].shape));
    if (planner->overrides.levels && !sizes.below && !sizes.above)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--levels: the allocator has no partition%s%s; give others", levels.text,
                       is_damaged ? " that avoids the dead parts" : "");
    if (sizes.below == sizes.wanted)
        return BH_OK;
    return BH_FAIL(err, BH_ERR_INPUT, "%s: no partition of BH(%u,%u,%u)%s has that size%s; %s",
                   option, machine->h, machine->k, machine->s, levels.text,
                   is_damaged ? " and avoids its dead parts" : "", name_sizes(sizes).text);
}

bh_status_t bh_check_overrides(const bh_planner_t *planner, bh_error_t *err)
{
    const bh_overrides_t *overrides = &planner->overrides;
    const bh_machine_t *machine = &planner->machine;
    const uint32_t rows = overrides->dealing.grid_rows, columns = overrides->dealing.grid_columns;
    if (overrides->first_level + overrides->levels > machine->h)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--levels: BH(%u,%u,%u) has no level %u; its highest is %u", machine->h,
                       machine->k, machine->s, overrides->first_level + overrides->levels - 1,
                       machine->h - 1);
    if (rows && overrides->pes && rows * columns != overrides->pes)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--grid %ux%u has %u PEs, but --pes says %u; give only one", rows, columns,
                       rows * columns, overrides->pes);
    bh_phrase_t option;
    if (rows)
        snprintf(option.text, sizeof option.text, "--grid %ux%u", rows, columns);
    else
        snprintf(option.text, sizeof option.text, "--pes %u", overrides->pes);
    return check_size(planner, option.text, rows ? rows * columns : overrides->pes, err);
}

/* The sizes, other than that of --pes, at which the task gets at least `verdict`. */
static bh_status_t find_sizes(const bh_planner_t *planner, const bh_task_t *task,
                              bh_verdict_t verdict, neighbours_t *sizes, bh_error_t *err)
{
    *sizes = (neighbours_t){.wanted = planner->overrides.pes};
    if (task->is_tuned && planner->overrides.dealing.grid_rows)
        return BH_OK;
    for (size_t i = 0; i < planner->site_count; i++) {
        if (!is_on_the_levels(&planner->overrides, &planner->sites[i]))
            continue;
        BH_FOR_EACH_BIT (alternative, task->alternatives) {
            const bh_fit_request_t request =
                bh_request_at(task, (uint32_t)alternative, &planner->sites[i]);
            bh_fit_t fit;
            BH_TRY(bh_fit_make(&fit, planner, task, &request, NULL, err));
            if (fit.verdict >= verdict)
                offer_size(sizes, bh_box_shape_size(fit.shape));
        }
    }
    return BH_OK;
}

/* The tasks that a machine must hold: the one that does not fit, and then one for each kind of call
 * in the program that cannot run in passes. */
typedef struct {
    bh_task_t tasks[64];
    size_t count;
} demands_t;

static void add_demands(demands_t *demands, const bh_dataflow_t *program)
{
    for (size_t i = 0; i < program->call_count && demands->count < BH_COUNT_OF(demands->tasks);
         i++) {
        const bh_signature_t *signature = program->calls[i].signature;
        bool is_new = !signature->primitive->passes.possible;
        for (size_t j = 0; is_new && j < demands->count; j++)
            is_new = !bh_signature_equal(demands->tasks[j].signature, signature);
        if (is_new)
            demands->tasks[demands->count++] = (bh_task_t){.signature = signature};
    }
}

/* Takes back --levels, --grid and --distribution, and names those that were given. */
static bh_phrase_t drop_placement(bh_overrides_t *overrides)
{
    const char *const names[] = {"--levels", "--grid", "--distribution"};
    const bool given[] = {overrides->levels, overrides->dealing.grid_rows,
                          overrides->dealing.distribution};
    bh_phrase_t phrase = {""};
    for (size_t i = 0, used = 0; i < BH_COUNT_OF(names); i++)
        if (given[i])
            used += (size_t)snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s",
                                     used ? " and " : "", names[i]);
    overrides->levels = 0;
    overrides->dealing = (bh_dealing_t){.equal_shares = overrides->dealing.equal_shares};
    return phrase;
}

/* Leaves the advice empty unless those options are to blame. */
static bh_status_t advise_on_placement(const bh_planner_t *planner, bh_task_t task,
                                       bh_hint_t *advice, bh_error_t *err)
{
    bh_planner_t trial = *planner;
    const bh_phrase_t options = drop_placement(&trial.overrides);
    bh_fit_t fit;
    BH_TRY(bh_fit_find(&fit, &trial, &task, err));
    *advice = (bh_hint_t){""};
    if (*options.text && fit.verdict == BH_FIT_FITS)
        snprintf(advice->text, sizeof advice->text, "it fits without %s", options.text);
    return BH_OK;
}

/* The smallest machine with s = 2 and full memory that meets them; h is 0 if there is none. */
static bh_status_t find_machine(const bh_planner_t *planner, demands_t *demands, bh_machine_t *best,
                                bh_error_t *err)
{
    bh_planner_t trial = *planner;
    trial.overrides.pes = 0;
    drop_placement(&trial.overrides);
    *best = (bh_machine_t){0};
    for (uint32_t k = 1; k <= BH_NODE_BITS; k++) {
        for (uint32_t h = 1; h <= k + 1 && h << k <= BH_MAX_PES; h++) {
            if (best->h && h << k >= bh_machine_pes(best))
                break;
            trial.machine = bh_machine_of(h, k, 2);
            bh_planner_find_sites(&trial, BH_ALLOCATOR_BOX);
            bh_fit_t fit = {.verdict = BH_FIT_FITS};
            for (size_t i = 0; i < demands->count && fit.verdict == BH_FIT_FITS; i++)
                BH_TRY(bh_fit_find(&fit, &trial, &demands->tasks[i], err));
            if (fit.verdict == BH_FIT_FITS)
                *best = trial.machine;
        }
    }
    return BH_OK;
}

static bh_status_t advise(const bh_planner_t *planner, const bh_dataflow_t *program,
                          const bh_task_t *task, bh_hint_t *advice, bh_error_t *err)
{
    neighbours_t sizes;
    BH_TRY(find_sizes(planner, task, BH_FIT_FITS, &sizes, err));
    if (sizes.above || sizes.below) {
        snprintf(advice->text, sizeof advice->text, "it fits with --pes %u",
                 sizes.above ? sizes.above : sizes.below);
        return BH_OK;
    }
    BH_TRY(advise_on_placement(planner, *task, advice, err));
    if (*advice->text)
        return BH_OK;
    bh_machine_t machine;
    demands_t demands = {.tasks = {*task}, .count = 1};
    add_demands(&demands, program);
    BH_TRY(find_machine(planner, &demands, &machine, err));
    demands.count = 1; /* If another call fits no machine, its own message will say so. */
    if (!machine.h)
        BH_TRY(find_machine(planner, &demands, &machine, err));
    if (machine.h)
        snprintf(advice->text, sizeof advice->text,
                 "it fits with --machine %u,%u,2 (%u PEs of %u KiB)%s", machine.h, machine.k,
                 bh_machine_pes(&machine), machine.pe_bytes / 1024,
                 planner->overrides.pes ? " and without --pes" : "");
    else
        snprintf(advice->text, sizeof advice->text,
                 "no machine of up to %u PEs can hold it, so use smaller data", BH_MAX_PES);
    return BH_OK;
}

/* "Sort of 512x512 uint8" */
static bh_hint_t describe_call(const bh_signature_t *signature)
{
    const bh_primitive_t *primitive = signature->primitive;
    bh_hint_t call;
    snprintf(call.text, sizeof call.text, "%s%s%s", signature->step_of ? signature->step_of : "",
             signature->step_of ? "'s step " : "", primitive->name);
    const char *joint = " of ";
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const size_t used = strlen(call.text);
        if (bh_primitive_writes(primitive, i))
            continue;
        snprintf(call.text + used, sizeof call.text - used, "%s%s", joint,
                 bh_array_type_describe(&signature->types[i]).text);
        joint = " and ";
    }
    return call;
}

static bh_status_t explain_size(const bh_planner_t *planner, const bh_task_t *task,
                                neighbours_t legal, const bh_signature_t *whole, bh_error_t *err)
{
    bool only_cubes = true;
    BH_FOR_EACH_BIT (alternative, task->alternatives)
        only_cubes &= bh_task_alternative(task, (uint32_t)alternative)->network == BH_NETWORK_CUBE;
    return BH_FAIL_AT(task->position, err, "%s cannot run on %u PEs%s; %s",
                      describe_call(whole).text, planner->overrides.pes,
                      only_cubes ? " (cubes are powers of two)" : "", name_sizes(legal).text);
}

bh_status_t bh_explain_misfit(const bh_planner_t *planner, const bh_dataflow_t *program,
                              const bh_task_t *task, const bh_signature_t *whole, bh_error_t *err)
{
    bh_task_t probe = *task;
    bh_fit_t nearest;
    neighbours_t legal;
    BH_TRY(bh_fit_find(&nearest, planner, &probe, err));
    BH_TRY(find_sizes(planner, &probe, BH_FIT_TOO_LARGE, &legal, err));
    if (nearest.verdict == BH_FIT_ILLEGAL && planner->overrides.pes && (legal.below || legal.above))
        return explain_size(planner, &probe, legal, whole, err);

    bh_hint_t advice;
    BH_TRY(advise(planner, program, &probe, &advice, err));
    if (nearest.verdict == BH_FIT_ILLEGAL)
        return BH_FAIL_AT(task->position, err, "%s has no algorithm for this machine; %s",
                          describe_call(whole).text, advice.text);
    if (nearest.mode == BH_MODE_SERIAL)
        return BH_FAIL_AT(task->position, err,
                          "%s does not fit: a CP would need %.0f KiB and has %u; use smaller data",
                          describe_call(whole).text, ceil(nearest.bytes / 1024),
                          BH_CP_TASK_BYTES / 1024);
    return BH_FAIL_AT(task->position, err,
                      "%s does not fit%s: on %u PEs each would need %.0f KiB and has %u; %s",
                      describe_call(whole).text, task->signature == whole ? "" : ", even in passes",
                      bh_box_shape_size(nearest.shape), ceil(nearest.bytes / 1024),
                      nearest.pe_bytes / 1024, advice.text);
}
