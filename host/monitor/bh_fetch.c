#include "host/monitor/bh_fetch.h"

#include "firmware/include/bh_layout.h"

bh_status_t bh_fetch_price_dma(double *out, const bh_planner_t *planner,
                               const bh_operand_t *operand, bool unload, bh_error_t *err)
{
    bh_work_t work = {0};
    bh_cost_t without, with;
    BH_TRY(bh_cost_of_transfers(&without, planner, &work, err));
    *(unload ? &work.unload : &work.load) = bh_traffic_of(operand);
    BH_TRY(bh_cost_of_transfers(&with, planner, &work, err));
    *out = bh_cost_total(with) - bh_cost_total(without);
    return BH_OK;
}

bh_status_t bh_fetch_least_move(double *out, const bh_planner_t *planner, bh_error_t *err)
{
    const bh_site_t *pe = planner->sites;
    const bh_placed_t word = {bh_site_box(pe),
                              bh_layout_operand(bh_embedding_shape(pe->shape), BH_LAYOUT_ROOT,
                                                BH_ELEMENT_FLOAT32, 0, NULL)};
    bh_redistribution_t move;
    BH_TRY(bh_redistribution_plan(&move, planner, &word, &word, err));
    *out = move.cost.load + move.cost.unload;
    return BH_OK;
}

/* Both forms of the array lie in the PEs at once. Arrays lie at the top of their box's memory, so
 * an enclosing box with less would have its stack among them. */
static bool has_room(const bh_planner_t *planner, const bh_redistribution_t *move,
                     const bh_placed_t *from, const bh_placed_t *to)
{
    const uint32_t bytes = bh_box_bytes(move->box, &planner->machine);
    return bytes == bh_box_bytes(from->box, &planner->machine) &&
           move->code->header.image_bytes + bh_operand_bytes(&from->operand) +
                   bh_operand_bytes(&to->operand) + BH_RESERVED_BYTES <=
               bytes;
}

bh_status_t bh_fetch_consider(bh_fetch_t *best, const bh_planner_t *planner,
                              const bh_placed_t *from, const bh_placed_t *to, bh_error_t *err)
{
    if (bh_box_equal(from->box, to->box) &&
        bh_same_distribution(&from->operand, &to->operand, bh_box_size(to->box))) {
        *best = (bh_fetch_t){.kind = BH_FETCH_IN_PLACE};
        return BH_OK;
    }
    bh_redistribution_t move;
    BH_TRY(bh_redistribution_plan(&move, planner, from, to, err));
    if (move.possible && bh_cost_total(move.cost) < best->cycles &&
        has_room(planner, &move, from, to))
        *best = (bh_fetch_t){.kind = BH_FETCH_BY_NETWORK, .cycles = bh_cost_total(move.cost)};
    return BH_OK;
}

bh_status_t bh_fetch_resident(bh_fetch_t *out, const bh_planner_t *planner,
                              const bh_residency_t *residency, const bh_cacheable_t *array,
                              const bh_placed_t *to, double loading, bh_error_t *err)
{
    const bh_resident_t *only = bh_residency_find_only(residency, array);
    bh_cost_t unloading = {0};
    if (only)
        BH_TRY(bh_cost_of_unloading(&unloading, planner, &only->operand, err));
    *out = (bh_fetch_t){.kind = BH_FETCH_BY_DMA, .cycles = loading + bh_cost_total(unloading)};
    for (size_t i = 0; to && i < residency->count && out->kind != BH_FETCH_IN_PLACE; i++) {
        const bh_resident_t *resident = &residency->items[i];
        if (resident->array != array)
            continue;
        const bh_placed_t from = {resident->box, resident->operand};
        bh_fetch_t fetch = {.kind = BH_FETCH_BY_DMA, .cycles = out->cycles};
        BH_TRY(bh_fetch_consider(&fetch, planner, &from, to, err));
        const bool is_leaving =
            resident->state == BH_RESIDENT_TO_UNLOAD || resident->state == BH_RESIDENT_UNLOADING;
        if (fetch.kind == BH_FETCH_IN_PLACE || (fetch.kind == BH_FETCH_BY_NETWORK && !is_leaving))
            *out = (bh_fetch_t){fetch.kind, fetch.cycles, resident};
    }
    return BH_OK;
}

bool bh_site_nests(bh_box_t *out, const bh_site_t *site, bh_box_t other)
{
    *out = bh_site_box(site);
    BH_FOR_EACH_BIT (level, site->first_levels) {
        const bh_box_t box = {(uint32_t)level, out->levels, other.base & ~out->free_mask,
                              out->free_mask};
        if (bh_box_encloses(box, other) || bh_box_encloses(other, box)) {
            *out = box;
            return true;
        }
    }
    return false;
}
