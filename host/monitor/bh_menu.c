#include "host/monitor/bh_menu.h"

#include <stdlib.h>

#include "host/monitor/bh_fetch.h"
#include "host/monitor/bh_fit_search.h"

typedef struct bh_kept_menu {
    bh_signature_t signature;
    bh_task_t task; /* The first that asked. Its pointers are not to be followed. */
    bh_arena_t arena;
    bh_menu_t menu;
} kept_t;

typedef struct {
    kept_t *kept;
    const bh_planner_t *planner;
    const bh_task_t *task;
    bh_error_t *err;
} writer_t;

static bh_status_t add_way(const writer_t *writer, size_t site, const bh_fit_t *fit)
{
    const bh_primitive_t *primitive = writer->task->signature->primitive;
    kept_t *kept = writer->kept;
    bh_menu_array_t *arrays = BH_NEW(&kept->arena, bh_menu_array_t, primitive->operand_count);
    bh_menu_way_t *way = BH_APPEND(&kept->arena, kept->menu.ways, kept->menu.count);
    if (!arrays || !way)
        return BH_OUT_OF_MEMORY(writer->err);
    const bh_work_t work = bh_work_of(writer->task, fit, 0, 0, false);
    bh_cost_t cost;
    BH_TRY(bh_cost_of(&cost, writer->planner, writer->task, fit, &work, writer->err));
    *way = (bh_menu_way_t){
        .request = {fit->alternative_index, fit->shape, fit->first_level, fit->dealing},
        .site = site,
        .in_pes = !bh_runs_on_a_cp(fit->mode),
        .cycles = bh_cost_total(cost),
        .alone = bh_cost_total(cost),
        .arrays = arrays};
    for (size_t i = 0; i < primitive->operand_count; i++) {
        arrays[i].layout = fit->operands[i];
        BH_TRY(bh_fetch_price_dma(&arrays[i].dma, writer->planner, &fit->operands[i],
                                  bh_primitive_writes(primitive, i), writer->err));
        way->alone += arrays[i].dma;
    }
    return BH_OK;
}

static bh_status_t add_dealings(const writer_t *writer, uint32_t alternative, size_t site)
{
    const bh_planner_t *planner = writer->planner;
    bh_fit_request_t request = bh_request_at(writer->task, alternative, &planner->sites[site]);
    if (!bh_planner_allows(planner, writer->task, &request))
        return BH_OK;
    bh_dealing_t dealings[BH_MAX_DEALINGS];
    const size_t count = bh_dealings_list(dealings, planner, writer->task, &request);
    for (size_t i = 0; i < count; i++) {
        request.dealing = dealings[i];
        bh_fit_t fit;
        BH_TRY(bh_fit_make(&fit, planner, writer->task, &request, NULL, writer->err));
        if (fit.verdict == BH_FIT_FITS)
            BH_TRY(add_way(writer, site, &fit));
    }
    return BH_OK;
}

/* Stable, so that of equals the alternative's own first choice wins. */
static void sort_ways(bh_menu_way_t *ways, size_t first, size_t end)
{
    for (size_t i = first + 1; i < end; i++) {
        const bh_menu_way_t way = ways[i];
        size_t place = i;
        for (; place > first && ways[place - 1].cycles > way.cycles; place--)
            ways[place] = ways[place - 1];
        ways[place] = way;
    }
}

static void add_leaders(bh_menu_t *menu, bool alone)
{
    size_t *best = menu->leaders + menu->leader_count, count = 0;
    double prices[BH_MENU_LEADERS + 1];
    for (size_t i = 0; i < menu->count; i++) {
        const double price = alone ? menu->ways[i].alone : menu->ways[i].cycles;
        if (count == BH_MENU_LEADERS && price >= prices[count - 1])
            continue;
        size_t place = count < BH_MENU_LEADERS ? count++ : count - 1;
        for (; place > 0 && prices[place - 1] > price; place--) {
            prices[place] = prices[place - 1];
            best[place] = best[place - 1];
        }
        prices[place] = price;
        best[place] = i;
    }
    menu->leader_count += count;
}

static bh_status_t write_menu(const writer_t *writer)
{
    bh_menu_t *menu = &writer->kept->menu;
    for (size_t site = 0; site < writer->planner->site_count; site++) {
        for (uint32_t i = 0; i < bh_task_alternative_count(writer->task); i++)
            BH_TRY(add_dealings(writer, i, site));
        menu->site_starts[site + 1] = menu->count;
        sort_ways(menu->ways, menu->site_starts[site], menu->count);
    }
    add_leaders(menu, false);
    add_leaders(menu, true);
    return BH_OK;
}

static bool serves(const kept_t *kept, const bh_task_t *task)
{
    return bh_signature_equal(&kept->signature, task->signature) &&
           kept->task.calls == task->calls && kept->task.has_halo == task->has_halo &&
           kept->task.alternatives == task->alternatives &&
           kept->task.shape.levels == task->shape.levels &&
           kept->task.shape.dimensions == task->shape.dimensions;
}

static void discard(kept_t *kept)
{
    if (kept)
        bh_arena_release(&kept->arena);
    free(kept);
}

bh_status_t bh_menu_find(const bh_menu_t **out, const bh_planner_t *planner, const bh_task_t *task,
                         bh_error_t *err)
{
    kept_t **all = planner->menus->kept;
    size_t place = 0;
    while (place + 1 < BH_MENUS_KEPT && all[place] && !serves(all[place], task))
        place++;
    kept_t *kept = all[place];
    if (!kept || !serves(kept, task)) {
        kept = calloc(1, sizeof *kept);
        const writer_t writer = {kept, planner, task, err};
        const bh_status_t status = kept ? write_menu(&writer) : BH_OUT_OF_MEMORY(err);
        discard(status == BH_OK ? all[place] : kept);
        BH_TRY(status);
        kept->signature = *task->signature;
        kept->task = *task;
    }
    for (; place > 0; place--)
        all[place] = all[place - 1];
    all[0] = kept;
    *out = &kept->menu;
    return BH_OK;
}

void bh_menus_release(bh_menus_t *menus)
{
    for (size_t i = 0; i < BH_MENUS_KEPT; i++)
        discard(menus->kept[i]);
    *menus = (bh_menus_t){0};
}
