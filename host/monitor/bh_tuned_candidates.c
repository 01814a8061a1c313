/* The candidates of a tuned task. The scheduler chooses among boxes, so for each alternative and
 * kind of box this offers the grid and distribution that are best for the whole chain. */
#include <math.h>

#include "base/bh_soundness.h"
#include "host/monitor/bh_branches.h"
#include "host/monitor/bh_candidate_lister.h"
#include "host/monitor/bh_local_memory.h"
#include "host/monitor/bh_moves.h"
#include "host/monitor/bh_outlook.h"

typedef struct {
    bh_lister_t *lister;
    bh_outlook_t *outlook;
    bh_branches_t branches;
    uint32_t most_pes[BH_MAX_ALTERNATIVES]; /* That each gets, unless its inputs lie in more. */
    size_t best, best_site;                 /* The candidate with the least total so far. */
} tuner_t;

/* The ways of one site that compete for one place in the list. */
typedef struct {
    size_t site;
    const bh_box_t *box; /* Or NULL for any of the site's, with all inputs from system memory. */
    uint32_t alternative;
    uint32_t grid_rows; /* Or 0 for any. */
} contest_t;

static bh_status_t price_inputs(double *cycles, const bh_lister_t *lister, const bh_menu_way_t *way,
                                const bh_box_t *box)
{
    const bh_primitive_t *primitive = lister->task->signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        if (bh_primitive_writes(primitive, i))
            continue;
        const bh_placed_t to = {box ? *box : (bh_box_t){0}, way->arrays[i].layout};
        bh_fetch_t fetch;
        BH_TRY(bh_fetch_resident(&fetch, lister->planner, lister->residency,
                                 lister->task->operands[i].cacheable, box ? &to : NULL,
                                 way->arrays[i].dma, lister->err));
        *cycles += fetch.cycles;
    }
    return BH_OK;
}

/* *winner is NULL if no way takes part. */
static bh_status_t hold(const bh_menu_way_t **winner, const tuner_t *tuner,
                        const contest_t *contest)
{
    const bh_menu_t *menu = bh_outlook_menu(tuner->outlook);
    double least = INFINITY;
    *winner = NULL;
    for (size_t i = menu->site_starts[contest->site];
         i < menu->site_starts[contest->site + 1] && menu->ways[i].cycles < least; i++) {
        const bh_menu_way_t *way = &menu->ways[i];
        if (way->request.alternative != contest->alternative || (contest->box && !way->in_pes) ||
            (contest->grid_rows && way->request.dealing.grid_rows != contest->grid_rows))
            continue;
        double total = way->cycles;
        BH_TRY(price_inputs(&total, tuner->lister, way, contest->box));
        bh_sequel_t sequel = {0};
        if (total < least)
            BH_TRY(bh_outlook_sequel(&sequel, tuner->outlook, way));
        total += sequel.unloading + sequel.afterwards;
        if (total < least) {
            least = total;
            *winner = way;
        }
    }
    return BH_OK;
}

static bool is_listed(const bh_candidates_t *list, const bh_menu_way_t *way, const bh_box_t *box)
{
    for (size_t i = 0; i < list->count; i++) {
        const bh_fit_request_t *other = &list->prices[i].way;
        if (other->alternative == way->request.alternative &&
            other->first_level == way->request.first_level &&
            other->dealing.grid_rows == way->request.dealing.grid_rows &&
            other->shape.levels == way->request.shape.levels &&
            other->shape.dimensions == way->request.shape.dimensions &&
            (box ? list->items[i].pinned && bh_box_equal(list->items[i].box, *box)
                 : !list->items[i].pinned || !way->in_pes))
            return true;
    }
    return false;
}

/* For how much of its time a task there would keep another branch of the program waiting. */
static double hindrance(const tuner_t *tuner, const contest_t *contest)
{
    const bh_planner_t *planner = tuner->lister->planner;
    double most = 0;
    for (size_t i = 0; i < tuner->branches.count; i++) {
        const bh_branch_t *branch = &tuner->branches.items[i];
        if (contest->box ? bh_box_overlaps(*contest->box, branch->box)
                         : bh_site_must_overlap(&planner->machine, &planner->sites[contest->site],
                                                branch->box))
            most = fmax(most, branch->weight);
    }
    return most;
}

static bh_status_t offer(tuner_t *tuner, const contest_t *contest)
{
    bh_lister_t *lister = tuner->lister;
    const bh_menu_way_t *way;
    BH_TRY(hold(&way, tuner, contest));
    if (!way || is_listed(lister->list, way, contest->box))
        return BH_OK;
    bh_sequel_t sequel;
    BH_TRY(bh_outlook_sequel(&sequel, tuner->outlook, way));
    const bh_plan_request_t request = {way->request, contest->box, sequel.unloads};
    bh_plan_t plan;
    BH_TRY(bh_plan_make(&plan, lister->planner, lister->residency, lister->task, &request,
                        lister->err));
    bh_moves_t moves = {.cycles = 0};
    if (contest->box && plan.fit.verdict == BH_FIT_FITS)
        BH_TRY(bh_moves_plan(&moves, &plan, lister->planner, lister->residency, lister->task,
                             *contest->box, lister->err));
    if (contest->box &&
        (!plan.resident || !bh_local_memory_assign(&plan.fit, lister->task->signature->primitive,
                                                   plan.fit.pe_bytes, NULL, 0)))
        return BH_OK;
    const double delay =
        way->in_pes ? hindrance(tuner, contest) * (moves.cycles + bh_cost_total(plan.cost)) : 0;
    const bh_price_t price = {.eviction = moves.cycles,
                              .redistributions = (uint32_t)moves.count,
                              .unloads = sequel.unloads};
    BH_TRY(bh_lister_add(lister, &plan, &lister->planner->sites[contest->site], contest->box, price,
                         fmax(sequel.afterwards, 0) + delay));
    const bh_candidate_t *all = lister->list->items;
    const size_t last = lister->list->count - 1;
    if (last == 0 || bh_candidate_total(&all[last]) < bh_candidate_total(&all[tuner->best])) {
        tuner->best = last;
        tuner->best_site = contest->site;
    }
    return BH_OK;
}

static bh_status_t offer_alternatives(tuner_t *tuner, size_t site, const bh_box_t *box)
{
    const uint32_t pes = bh_box_shape_size(tuner->lister->planner->sites[site].shape);
    BH_FOR_EACH_BIT (alternative, tuner->lister->task->alternatives)
        if (box || pes <= tuner->most_pes[alternative])
            BH_TRY(offer(tuner, &(contest_t){site, box, (uint32_t)alternative, 0}));
    return BH_OK;
}

static bh_status_t offer_site(tuner_t *tuner, size_t site)
{
    const bh_lister_t *lister = tuner->lister;
    for (size_t i = 0; i < lister->residency->count; i++) {
        const bh_resident_t *resident = &lister->residency->items[i];
        bh_box_t box;
        if (bh_lister_opens_a_box(lister, resident) &&
            bh_site_nests(&box, &lister->planner->sites[site], resident->box) &&
            bh_box_is_sound(box, &lister->planner->machine))
            BH_TRY(offer_alternatives(tuner, site, &box));
    }
    return offer_alternatives(tuner, site, NULL);
}

/* They cannot win, but a user who asks for the plan wants to see by how much. */
static bh_status_t offer_other_grids(tuner_t *tuner)
{
    const bh_menu_t *menu = bh_outlook_menu(tuner->outlook);
    const size_t site = tuner->best_site;
    const bh_candidate_t best = tuner->lister->list->items[tuner->best];
    const bh_box_t *box = best.pinned ? &best.box : NULL;
    for (size_t i = menu->site_starts[site]; i < menu->site_starts[site + 1]; i++) {
        const bh_fit_request_t *way = &menu->ways[i].request;
        if (way->dealing.grid_rows && !is_listed(tuner->lister->list, &menu->ways[i], box))
            BH_TRY(offer(tuner, &(contest_t){site, box, way->alternative, way->dealing.grid_rows}));
    }
    return BH_OK;
}

/* A distributed alternative may have any size. As in any task, another stops at the first that fits
 * from its best number of PEs on. */
static bh_status_t find_most_pes(tuner_t *tuner, uint32_t index)
{
    const bh_task_t *task = tuner->lister->task;
    const bh_alternative_t *alternative = bh_task_alternative(task, index);
    const bh_menu_t *menu = bh_outlook_menu(tuner->outlook);
    const bh_formula_scope_t scope = {.signature = task->signature, .calls = task->calls};
    double best = INFINITY;
    if (!bh_alternative_is_distributed(alternative))
        BH_TRY(bh_scope_evaluate(&scope, alternative->pes, &best, tuner->lister->err));
    tuner->most_pes[index] = UINT32_MAX;
    for (size_t i = menu->count; i-- > 0;) {
        const bh_fit_request_t *way = &menu->ways[i].request;
        if (way->alternative == index && bh_box_shape_size(way->shape) >= best)
            tuner->most_pes[index] = bh_box_shape_size(way->shape);
    }
    return BH_OK;
}

static bh_status_t tune(bh_lister_t *lister, bh_arena_t *arena)
{
    tuner_t tuner = {.lister = lister};
    bh_branches_find(&tuner.branches, lister->residency, lister->task);
    BH_TRY(bh_outlook_create(&tuner.outlook, arena, lister->planner, lister->residency,
                             lister->task, lister->err));
    BH_FOR_EACH_BIT (alternative, lister->task->alternatives)
        BH_TRY(find_most_pes(&tuner, (uint32_t)alternative));
    for (size_t site = 0; site < lister->planner->site_count; site++)
        BH_TRY(offer_site(&tuner, site));
    const bh_candidates_t *list = lister->list;
    return list->count && !bh_box_is_a_cp(list->items[tuner.best].box) ? offer_other_grids(&tuner)
                                                                       : BH_OK;
}

bh_status_t bh_list_tuned(bh_lister_t *lister)
{
    bh_arena_t arena = {0};
    const bh_status_t status = tune(lister, &arena);
    bh_arena_release(&arena);
    return status;
}
