#include "host/sched/bh_survey.h"

#include <math.h>
#include <string.h>

#include "base/bh_bits.h"
#include "base/bh_soundness.h"

typedef struct {
    bh_survey_t *survey;
    const bh_machine_t *machine;
    uint32_t height;
    bool aligned_levels; /* Runs of levels are aligned powers of two. */
    bool uses_lifetimes;
    double span_slot_wait[BH_MAX_LEVELS][BH_MAX_LEVELS]; /* By first and last level. */
} walk_t;

/* An aligned range of addresses, on every level. */
typedef struct {
    uint32_t base, dimensions;
    double wait[BH_MAX_LEVELS];
    uint32_t cut_below; /* A mask of the levels that a dead link joins to the one below. */
} block_t;

static double later(double a, double b)
{
    return a > b ? a : b;
}

double bh_survey_slot(const bh_survey_t *survey, uint32_t first_level, uint32_t levels,
                      uint32_t *slot)
{
    double soonest = INFINITY;
    *slot = 0;
    for (uint32_t each = 0; each < survey->slots; each++) {
        double wait = 0;
        for (uint32_t level = first_level; level < first_level + levels; level++)
            wait = later(wait, survey->slot_wait[level][each]);
        if (wait < soonest) {
            soonest = wait;
            *slot = each;
        }
    }
    return soonest;
}

/* Of two equally tight holes, fills the one that would stay small for longer. */
static bool is_better(const bh_spot_t *spot, const bh_spot_t *best)
{
    return spot->wait != best->wait   ? spot->wait < best->wait
           : spot->room != best->room ? spot->room < best->room
                                      : spot->room_lifetime > best->room_lifetime;
}

static void keep_better(bh_spot_t *best, const bh_spot_t *spot)
{
    if (is_better(spot, best))
        *best = *spot;
}

const bh_spot_t *bh_survey_spot(const bh_survey_t *survey, bh_box_shape_t shape,
                                uint32_t first_levels)
{
    if (!first_levels)
        return &survey->anywhere.by_shape[shape.levels - 1][shape.dimensions];
    const bh_spot_t *best = NULL;
    BH_FOR_EACH_BIT (level, first_levels) {
        const bh_spot_t *spot =
            &survey->from_level[level].by_shape[shape.levels - 1][shape.dimensions];
        if (!best || is_better(spot, best))
            best = spot;
    }
    return best;
}

/* How many adjacent levels around first..last are free in the block after `wait`. */
static uint32_t free_height(const walk_t *walk, const block_t *block, uint32_t first, uint32_t last,
                            double wait)
{
    while (first > 0 && block->wait[first - 1] <= wait)
        first--;
    while (last + 1 < walk->height && block->wait[last + 1] <= wait)
        last++;
    return last - first + 1;
}

/* The wait for a run of levels, once it has grown upwards to `last`. */
static double grow(double wait, const block_t *block, uint32_t first, uint32_t last)
{
    return last > first && block->cut_below >> last & 1 ? INFINITY : later(wait, block->wait[last]);
}

static void offer_spans(const walk_t *walk, const block_t *block, const block_t *parent)
{
    for (uint32_t first = 0; first < walk->height; first++) {
        double wait = 0, parent_wait = 0;
        for (uint32_t last = first; last < walk->height; last++) {
            const uint32_t levels = last - first + 1;
            wait = grow(wait, block, first, last);
            parent_wait = grow(parent_wait, parent, first, last);
            if (wait == parent_wait) /* The parent has offered this space, and more. */
                continue;
            if (walk->aligned_levels && ((levels | first) & (levels - 1)))
                continue;
            const bh_spot_t spot = {.wait = later(wait, walk->span_slot_wait[first][last]),
                                    .room = free_height(walk, block, first, last, wait)
                                            << block->dimensions,
                                    .room_lifetime = walk->uses_lifetimes ? parent_wait : 0,
                                    .first_level = first,
                                    .base = block->base};
            keep_better(&walk->survey->anywhere.by_shape[levels - 1][block->dimensions], &spot);
            if (walk->survey->tells_levels_apart)
                keep_better(
                    &walk->survey->from_level[first].by_shape[levels - 1][block->dimensions],
                    &spot);
        }
    }
}

/* Moves the obstacles that reach into the block to the front, and counts them. */
static size_t gather(const block_t *block, bh_obstacle_t *obstacles, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const bh_obstacle_t obstacle = obstacles[i];
        if (((obstacle.box.base ^ block->base) & ~obstacle.box.free_mask) >> block->dimensions)
            continue;
        obstacles[i] = obstacles[found];
        obstacles[found++] = obstacle;
    }
    return found;
}

/* Marks the dead PEs and links that lie within the block. True if there is one. */
static bool note_damage(const bh_machine_t *machine, block_t *block)
{
    const bh_box_t box = {0, machine->h, block->base, (1U << block->dimensions) - 1};
    const uint32_t dimensions = bh_machine_dimensions(machine);
    bool found = false;
    for (uint32_t i = 0; i < machine->dead_pe_count; i++)
        if (bh_box_holds(box, machine, machine->dead_pes[i])) {
            block->wait[machine->dead_pes[i] >> dimensions] = INFINITY;
            found = true;
        }
    for (uint32_t i = 0; i < machine->dead_link_count; i++) {
        const uint32_t a = machine->dead_links[i][0], b = machine->dead_links[i][1];
        if (!bh_box_holds(box, machine, a) || !bh_box_holds(box, machine, b))
            continue;
        const uint32_t upper_level = (a > b ? a : b) >> dimensions;
        if (a >> dimensions == b >> dimensions)
            block->wait[upper_level] = INFINITY;
        else
            block->cut_below |= 1U << upper_level;
        found = true;
    }
    return found;
}

static void visit(const walk_t *walk, const block_t *parent, uint32_t base, uint32_t dimensions,
                  bh_obstacle_t *obstacles, size_t count)
{
    block_t block = {.base = base, .dimensions = dimensions};
    uint32_t dividing_bits = 0;
    count = gather(&block, obstacles, count);
    for (size_t i = 0; i < count; i++) {
        const bh_box_t box = obstacles[i].box;
        for (uint32_t level = box.first_level; level < box.first_level + box.levels; level++)
            block.wait[level] = later(block.wait[level], obstacles[i].wait);
        dividing_bits |= ~box.free_mask & ((1U << dimensions) - 1);
    }
    const bool damaged = note_damage(walk->machine, &block);
    offer_spans(walk, &block, parent);
    if (dimensions == 0 || (dividing_bits == 0 && !damaged))
        return;
    visit(walk, &block, base, dimensions - 1, obstacles, count);
    visit(walk, &block, base | 1U << (dimensions - 1), dimensions - 1, obstacles, count);
}

static void note_slots(walk_t *walk, const bh_obstacle_t *obstacles, size_t count)
{
    bh_survey_t *survey = walk->survey;
    memset(survey->slot_wait, 0, sizeof survey->slot_wait);
    for (const bh_obstacle_t *each = obstacles; each < obstacles + count; each++)
        BH_FOR_EACH_BIT (held, each->slots)
            for (uint32_t i = 0; i < each->box.levels; i++) {
                double *wait = &survey->slot_wait[each->box.first_level + i][held];
                *wait = later(*wait, each->wait);
            }
    uint32_t slot;
    for (uint32_t first = 0; first < walk->height; first++)
        for (uint32_t last = first; last < walk->height; last++)
            walk->span_slot_wait[first][last] =
                bh_survey_slot(survey, first, last - first + 1, &slot);
}

/* Path tables lead round dead links, but only for the whole machine. */
static void offer_whole(const walk_t *walk, const bh_obstacle_t *obstacles, size_t count)
{
    bh_spot_t spot = {.wait = walk->span_slot_wait[0][walk->height - 1],
                      .room = bh_machine_pes(walk->machine)};
    for (size_t i = 0; i < count; i++)
        spot.wait = later(spot.wait, obstacles[i].wait);
    const uint32_t dimensions = bh_machine_dimensions(walk->machine);
    walk->survey->anywhere.by_shape[walk->height - 1][dimensions] = spot;
    walk->survey->from_level[0].by_shape[walk->height - 1][dimensions] = spot;
}

static void clear(bh_spots_t *spots, const bh_machine_t *machine)
{
    for (uint32_t level = 0; level < machine->h; level++)
        for (uint32_t n = 0; n <= bh_machine_dimensions(machine); n++)
            spots->by_shape[level][n] = (bh_spot_t){.wait = INFINITY};
}

/* A narrow box also fits in the corner of a wider space. */
static void narrow(bh_spots_t *spots, const bh_machine_t *machine)
{
    for (uint32_t level = 0; level < machine->h; level++)
        for (uint32_t n = bh_machine_dimensions(machine); n > 0; n--)
            keep_better(&spots->by_shape[level][n - 1], &spots->by_shape[level][n]);
}

void bh_survey_take(bh_survey_t *survey, const bh_machine_t *machine,
                    const bh_sched_options_t *options, bh_obstacle_t *obstacles, size_t count)
{
    const uint32_t dimensions = bh_machine_dimensions(machine);
    walk_t walk = {.survey = survey,
                   .machine = machine,
                   .height = machine->h,
                   .aligned_levels = options->allocator == BH_ALLOCATOR_BUDDY,
                   .uses_lifetimes = options->policy == BH_POLICY_PREDICTIVE};
    survey->slots = options->ignore_slots ? 1 : machine->slots;
    note_slots(&walk, obstacles, options->ignore_slots ? 0 : count);

    block_t outside = {0};
    for (uint32_t level = 0; level < machine->h; level++)
        outside.wait[level] = INFINITY;
    const uint32_t levels_apart = survey->tells_levels_apart ? machine->h : 0;
    clear(&survey->anywhere, machine);
    for (uint32_t level = 0; level < levels_apart; level++)
        clear(&survey->from_level[level], machine);
    visit(&walk, &outside, 0, dimensions, obstacles, count);
    narrow(&survey->anywhere, machine);
    for (uint32_t level = 0; level < levels_apart; level++)
        narrow(&survey->from_level[level], machine);
    if (machine->dead_link_count && bh_box_is_sound(bh_box_whole(machine), machine))
        offer_whole(&walk, obstacles, count);
}
