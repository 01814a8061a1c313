#include "host/monitor/bh_outlook.h"

#include <math.h>

#include "host/monitor/bh_fetch.h"

enum {
    HORIZON = 6,    /* Tasks in view. Each task looks again when its own turn comes. */
    FAVOURITES = 8, /* The ways of a task that it is worth moving arrays for. */
    NOWHERE = -1,
};
_Static_assert((int)HORIZON <= (int)BH_MENUS_KEPT, "the menus in view must all stay valid");

/* Where an input will lie: with the last task in view that writes or reads it. */
typedef struct {
    int stage; /* Or NOWHERE. */
    size_t operand;
} holder_t;

typedef struct {
    bool is_known;
    bh_sequel_t sequel;
    double value;
    const bh_menu_way_t *followers[HORIZON]; /* By stage: the way that it would take, or NULL. */
} worth_t;

typedef struct {
    const bh_task_t *task;
    const bh_menu_t *menu;
    holder_t holders[BH_MAX_OPERANDS];
    uint32_t unloads; /* Outputs that go to system memory whatever the ways are. */
    worth_t *worths;  /* By way, filled in on demand. */
    size_t favourites[FAVOURITES], favourite_count; /* The lowest value first. */
} stage_t;

struct bh_outlook {
    const bh_planner_t *planner;
    const bh_residency_t *residency;
    stage_t stages[HORIZON]; /* Each after those that it waits for. */
    int count;
    double least_move; /* No redistribution takes fewer cycles. */
    bh_error_t *err;
};

static size_t operand_count(const bh_task_t *task)
{
    return task->signature->primitive->operand_count;
}

static bool writes(const bh_task_t *task, size_t operand)
{
    return bh_primitive_writes(task->signature->primitive, operand);
}

/* The first tuned task after all those in view that reads an output of one of them. */
static const bh_task_t *next_in_view(const bh_outlook_t *outlook)
{
    const uint32_t last = outlook->stages[outlook->count - 1].task->id;
    const bh_task_t *next = NULL;
    for (const stage_t *stage = outlook->stages; stage < outlook->stages + outlook->count; stage++)
        for (size_t i = 0; i < operand_count(stage->task); i++) {
            const bh_cacheable_t *array = stage->task->operands[i].cacheable;
            for (size_t j = 0; array && writes(stage->task, i) && j < array->reader_count; j++) {
                const bh_task_t *reader = array->readers[j].task;
                if (reader->is_tuned && reader->id > last && (!next || reader->id < next->id))
                    next = reader;
            }
        }
    return next;
}

static holder_t find_holder(const bh_outlook_t *outlook, int before, const bh_cacheable_t *array)
{
    for (int stage = before; array && stage-- > 0;)
        for (size_t i = 0; i < operand_count(outlook->stages[stage].task); i++)
            if (outlook->stages[stage].task->operands[i].cacheable == array)
                return (holder_t){stage, i};
    return (holder_t){NOWHERE, 0};
}

static bool is_needed_in_memory(const bh_task_operand_t *output)
{
    const bh_cacheable_t *array = output->cacheable;
    bool needed = !array || output->read_in_parts || array->span.store->is_result;
    for (size_t i = 0; !needed && i < array->reader_count; i++)
        needed = !array->readers[i].task->is_tuned;
    return needed;
}

static bh_status_t add_stage(bh_outlook_t *outlook, bh_arena_t *arena, const bh_task_t *task)
{
    stage_t *stage = &outlook->stages[outlook->count];
    stage->task = task;
    BH_TRY(bh_menu_find(&stage->menu, outlook->planner, task, outlook->err));
    stage->worths = BH_NEW(arena, worth_t, stage->menu->count + 1);
    if (!stage->worths)
        return BH_OUT_OF_MEMORY(outlook->err);
    for (size_t i = 0; i < operand_count(task); i++) {
        stage->holders[i] = find_holder(outlook, outlook->count, task->operands[i].cacheable);
        if (writes(task, i) && is_needed_in_memory(&task->operands[i]))
            stage->unloads |= 1U << i;
    }
    outlook->count++;
    return BH_OK;
}

/* The arrays that go from one stage, run in a given way, to a later one. */
typedef struct {
    int from, to;
    const bh_menu_way_t *way;
    double cycles;                 /* The best so far: moving them, and the later stage's loss. */
    uint32_t unloads;              /* What that has the first stage unload. */
    const bh_menu_way_t *follower; /* The later stage's way for that. */
} link_t;

static bh_status_t find_worth(const worth_t **out, bh_outlook_t *outlook, int index, size_t way);

/* Spares itself pricing a redistribution that could not come in under `budget`. */
static bh_status_t price_array(bh_fetch_t *out, const bh_outlook_t *outlook, const link_t *link,
                               const bh_menu_way_t *way, size_t operand, double budget)
{
    const stage_t *from = &outlook->stages[link->from];
    const size_t held = outlook->stages[link->to].holders[operand].operand;
    const bh_menu_array_t *source = &link->way->arrays[held], *target = &way->arrays[operand];
    const bool is_in_memory = writes(from->task, held)
                                  ? from->unloads >> held & 1
                                  : !from->task->operands[held].spans->store->write_count;
    *out = (bh_fetch_t){.cycles = target->dma + (is_in_memory ? 0 : source->dma)};
    const bool may_stay =
        way->site == link->way->site && bh_same_distribution(&source->layout, &target->layout,
                                                             bh_box_shape_size(way->request.shape));
    if (!may_stay && fmin(out->cycles, budget) <= outlook->least_move)
        return BH_OK;
    const bh_site_t *sites = outlook->planner->sites;
    const bh_placed_t here = {bh_site_box(&sites[link->way->site]), source->layout};
    bh_placed_t there = {.operand = target->layout};
    if (!link->way->in_pes || !way->in_pes ||
        !bh_site_nests(&there.box, &sites[way->site], here.box))
        return BH_OK;
    return bh_fetch_consider(out, outlook->planner, &here, &there, outlook->err);
}

/* Makes that way the link's, if its loss and its fetches together are the least so far. */
static bh_status_t try_fetching(link_t *link, const bh_outlook_t *outlook, const bh_menu_way_t *way,
                                double loss)
{
    const stage_t *to = &outlook->stages[link->to];
    link_t trial = {link->from, link->to, link->way, loss, 0, way};
    for (size_t i = 0; i < operand_count(to->task) && trial.cycles < link->cycles; i++) {
        if (to->holders[i].stage != link->from)
            continue;
        bh_fetch_t fetch;
        BH_TRY(price_array(&fetch, outlook, link, way, i, link->cycles - trial.cycles));
        trial.cycles += fetch.cycles;
        trial.unloads |= (uint32_t)(fetch.kind == BH_FETCH_BY_DMA) << to->holders[i].operand;
    }
    if (trial.cycles < link->cycles)
        *link = trial;
    return BH_OK;
}

static bh_status_t try_way(link_t *link, bh_outlook_t *outlook, size_t index)
{
    const stage_t *to = &outlook->stages[link->to];
    const bh_menu_way_t *way = &to->menu->ways[index];
    const double least = to->worths[to->favourites[0]].value;
    if (way->cycles - least >= link->cycles)
        return BH_OK;
    const worth_t *worth;
    BH_TRY(find_worth(&worth, outlook, link->to, index));
    return try_fetching(link, outlook, way, worth->value - least);
}

/* The later stage's operand that is the link's largest array, or NOWHERE if there is none. */
static int largest_array(const bh_outlook_t *outlook, const link_t *link)
{
    const stage_t *to = &outlook->stages[link->to];
    const bh_task_operand_t *operands = to->task->operands;
    int largest = NOWHERE;
    for (int i = 0; i < (int)operand_count(to->task); i++)
        if (to->holders[i].stage == link->from &&
            (largest == NOWHERE || operands[i].spans->bytes > operands[largest].spans->bytes))
            largest = i;
    return largest;
}

/* The later stage either takes the largest array as it lies, or goes for one of its favourites.
 * If a stage between the two has settled its way already, that stands, and has been paid for. */
static bh_status_t settle(link_t *link, bh_outlook_t *outlook, const bh_menu_way_t *settled)
{
    const stage_t *to = &outlook->stages[link->to];
    const int largest = largest_array(outlook, link);
    if (largest == NOWHERE || !to->favourite_count)
        return BH_OK;
    link->cycles = INFINITY;
    if (settled)
        return try_fetching(link, outlook, settled, 0);
    const bh_operand_t *held = &link->way->arrays[to->holders[largest].operand].layout;
    const size_t *starts = &to->menu->site_starts[link->way->site];
    for (size_t i = starts[0]; i < starts[1]; i++)
        if (bh_same_distribution(held, &to->menu->ways[i].arrays[largest].layout,
                                 bh_box_shape_size(link->way->request.shape)))
            BH_TRY(try_way(link, outlook, i));
    for (size_t i = 0; i < to->favourite_count; i++)
        BH_TRY(try_way(link, outlook, to->favourites[i]));
    return BH_OK;
}

static void note_followers(worth_t *worth, const bh_outlook_t *outlook, const link_t *link)
{
    const stage_t *to = &outlook->stages[link->to];
    const worth_t *next = &to->worths[link->follower - to->menu->ways];
    worth->followers[link->to] = link->follower;
    for (int later = link->to + 1; later < outlook->count; later++)
        if (!worth->followers[later])
            worth->followers[later] = next->followers[later];
}

static bh_status_t find_sequel(worth_t *worth, bh_outlook_t *outlook, int index,
                               const bh_menu_way_t *way)
{
    const stage_t *stage = &outlook->stages[index];
    bh_sequel_t *out = &worth->sequel;
    *out = (bh_sequel_t){.unloads = stage->unloads};
    for (int later = index + 1; later < outlook->count; later++) {
        link_t link = {.from = index, .to = later, .way = way};
        BH_TRY(settle(&link, outlook, worth->followers[later]));
        if (link.follower)
            note_followers(worth, outlook, &link);
        out->afterwards += link.cycles;
        out->unloads |= link.unloads;
    }
    BH_FOR_EACH_BIT (i, out->unloads) {
        if (!writes(stage->task, i)) {
            out->unloads &= ~(1U << i);
            continue;
        }
        out->unloading += way->arrays[i].dma;
        if (!(stage->unloads >> i & 1)) /* Then its link has paid for it. */
            out->afterwards -= way->arrays[i].dma;
    }
    return BH_OK;
}

/* An input that no task in view holds comes from where it lies now, or from system memory. */
static bh_status_t price_outside_input(double *cycles, const bh_outlook_t *outlook,
                                       const stage_t *stage, const bh_menu_way_t *way,
                                       size_t operand)
{
    const bh_cacheable_t *array = stage->task->operands[operand].cacheable;
    const bh_residency_t *residency = outlook->residency;
    bh_placed_t to = {.operand = way->arrays[operand].layout};
    bool is_near = false;
    for (size_t i = 0; way->in_pes && !is_near && i < residency->count; i++)
        is_near =
            residency->items[i].array == array &&
            bh_site_nests(&to.box, &outlook->planner->sites[way->site], residency->items[i].box);
    bh_fetch_t fetch;
    BH_TRY(bh_fetch_resident(&fetch, outlook->planner, residency, array, is_near ? &to : NULL,
                             way->arrays[operand].dma, outlook->err));
    *cycles += fetch.cycles;
    return BH_OK;
}

static bh_status_t find_worth(const worth_t **out, bh_outlook_t *outlook, int index, size_t way)
{
    const stage_t *stage = &outlook->stages[index];
    const bh_menu_way_t *chosen = &stage->menu->ways[way];
    worth_t *worth = &stage->worths[way];
    *out = worth;
    if (worth->is_known)
        return BH_OK;
    BH_TRY(find_sequel(worth, outlook, index, chosen));
    worth->value = chosen->cycles + worth->sequel.unloading + worth->sequel.afterwards;
    for (size_t i = 0; index > 0 && i < operand_count(stage->task); i++)
        if (!writes(stage->task, i) && stage->holders[i].stage == NOWHERE)
            BH_TRY(price_outside_input(&worth->value, outlook, stage, chosen, i));
    worth->is_known = true;
    return BH_OK;
}

static bh_status_t find_favourites(bh_outlook_t *outlook, int index)
{
    stage_t *stage = &outlook->stages[index];
    size_t *best = stage->favourites;
    for (size_t i = 0; i < stage->menu->leader_count; i++) {
        const size_t way = stage->menu->leaders[i];
        if (stage->worths[way].is_known)
            continue;
        const worth_t *worth;
        BH_TRY(find_worth(&worth, outlook, index, way));
        size_t place = stage->favourite_count;
        stage->favourite_count += place < FAVOURITES;
        for (; place > 0 && stage->worths[best[place - 1]].value > worth->value; place--)
            if (place < FAVOURITES)
                best[place] = best[place - 1];
        if (place < FAVOURITES)
            best[place] = way;
    }
    return BH_OK;
}

bh_status_t bh_outlook_create(bh_outlook_t **out, bh_arena_t *arena, const bh_planner_t *planner,
                              const bh_residency_t *residency, const bh_task_t *task,
                              bh_error_t *err)
{
    bh_outlook_t *outlook = BH_NEW(arena, bh_outlook_t, 1);
    if (!outlook)
        return BH_OUT_OF_MEMORY(err);
    *outlook = (bh_outlook_t){.planner = planner, .residency = residency, .err = err};
    BH_TRY(bh_fetch_least_move(&outlook->least_move, planner, err));
    for (; task && outlook->count < HORIZON; task = next_in_view(outlook))
        BH_TRY(add_stage(outlook, arena, task));
    for (int index = outlook->count - 1; index > 0; index--)
        BH_TRY(find_favourites(outlook, index));
    *out = outlook;
    return BH_OK;
}

const bh_menu_t *bh_outlook_menu(const bh_outlook_t *outlook)
{
    return outlook->stages->menu;
}

bh_status_t bh_outlook_sequel(bh_sequel_t *out, bh_outlook_t *outlook, const bh_menu_way_t *way)
{
    const worth_t *worth;
    BH_TRY(find_worth(&worth, outlook, 0, (size_t)(way - outlook->stages->menu->ways)));
    *out = worth->sequel;
    return BH_OK;
}
