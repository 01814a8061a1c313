#include "host/sched/bh_allocator.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bh_soundness.h"
#include "host/sched/bh_scheduler.h"

bh_status_t bh_allocator_init(bh_allocator_t *allocator, const bh_machine_t *machine,
                              const bh_sched_options_t *options, bh_error_t *err)
{
    *allocator = (bh_allocator_t){.machine = *machine, .options = *options};
    allocator->partitions =
        calloc(bh_machine_pes(machine) + machine->h, sizeof *allocator->partitions);
    if (!allocator->partitions)
        return BH_OUT_OF_MEMORY(err);
    return bh_allocator_avoid(allocator, NULL, 0, err);
}

void bh_allocator_release(bh_allocator_t *allocator)
{
    free(allocator->partitions);
    free(allocator->avoided);
    free(allocator->scratch);
}

static bool has_sound_box(const bh_machine_t *machine, uint32_t level, bh_box_shape_t shape)
{
    const uint32_t addresses = 1U << bh_machine_dimensions(machine), width = 1U << shape.dimensions;
    for (uint32_t base = 0; base < addresses; base += width)
        if (bh_box_is_sound((bh_box_t){level, shape.levels, base, width - 1}, machine))
            return true;
    return false;
}

uint32_t bh_offered_first_levels(const bh_machine_t *machine, bh_allocator_kind_t allocator,
                                 bh_box_shape_t shape)
{
    const uint32_t dimensions = bh_machine_dimensions(machine);
    if (shape.levels < 1 || shape.dimensions > dimensions)
        return 0;
    /* A buddy block is a range of node numbers, so it fills a level before it takes another. */
    const bool is_buddy = allocator == BH_ALLOCATOR_BUDDY;
    if (is_buddy && shape.levels > 1 &&
        (shape.dimensions < dimensions || __builtin_popcount(shape.levels) > 1))
        return 0;
    uint32_t offered = 0;
    for (uint32_t level = 0; level + shape.levels <= machine->h;
         level += is_buddy ? shape.levels : 1)
        if (!bh_machine_is_damaged(machine) || has_sound_box(machine, level, shape))
            offered |= 1U << level;
    return offered;
}

bool bh_allocator_serves(const bh_allocator_t *allocator, const bh_candidate_t *candidate)
{
    if (candidate->pinned && bh_box_is_a_cp(candidate->box))
        return candidate->box.first_level < allocator->machine.h;
    if (candidate->pinned)
        return bh_box_fits(candidate->box, &allocator->machine) &&
               bh_box_is_sound(candidate->box, &allocator->machine);
    const uint32_t offered = bh_offered_first_levels(
        &allocator->machine, allocator->options.allocator, candidate->shape);
    return candidate->first_levels ? offered & candidate->first_levels : offered;
}

void bh_allocator_expect(bh_allocator_t *allocator, const bh_candidate_t *candidate)
{
    if (candidate->first_levels && !allocator->tells_levels_apart) {
        allocator->tells_levels_apart = true;
        allocator->view_is_current = false;
    }
}

bh_status_t bh_allocator_avoid(bh_allocator_t *allocator, const bh_box_t *boxes, size_t count,
                               bh_error_t *err)
{
    for (size_t i = 0; i < count; i++)
        if (!bh_box_fits(boxes[i], &allocator->machine))
            return BH_FAIL(err, BH_ERR_INPUT, "box %zu of those to avoid leaves the machine", i);

    bh_box_t *avoided = malloc((count + 1) * sizeof *avoided);
    bh_obstacle_t *scratch =
        malloc((bh_machine_pes(&allocator->machine) + BH_MAX_LEVELS + count + 1) * sizeof *scratch);
    if (!avoided || !scratch) {
        free(avoided);
        free(scratch);
        return BH_OUT_OF_MEMORY(err);
    }
    if (count)
        memcpy(avoided, boxes, count * sizeof *boxes);
    free(allocator->avoided);
    free(allocator->scratch);
    allocator->avoided = avoided;
    allocator->avoided_count = count;
    allocator->scratch = scratch;
    return BH_OK;
}

void bh_allocator_take(bh_allocator_t *allocator, bh_partition_t partition)
{
    allocator->partitions[allocator->partition_count++] = partition;
    allocator->busy_pes += bh_box_pes(partition.box);
    allocator->view_is_current = false;
}

bool bh_allocator_give_back(bh_allocator_t *allocator, uint64_t id)
{
    for (size_t i = 0; i < allocator->partition_count; i++)
        if (allocator->partitions[i].id == id) {
            allocator->busy_pes -= bh_box_pes(allocator->partitions[i].box);
            allocator->partitions[i] = allocator->partitions[--allocator->partition_count];
            allocator->view_is_current = false;
            return true;
        }
    return false;
}

/* A job that is overdue is expected to be as late again, so that nobody waits for it for ever. */
static double time_left(const bh_allocator_t *allocator, const bh_partition_t *partition)
{
    const double left = fabs(partition->end - allocator->now);
    return left > 0 ? left : DBL_MIN;
}

static void survey(bh_allocator_t *allocator, bh_vacancy_t *view, bool avoiding)
{
    bh_obstacle_t *obstacles = allocator->scratch;
    size_t count = 0;
    for (size_t i = 0; i < allocator->partition_count; i++) {
        const bh_partition_t *each = &allocator->partitions[i];
        obstacles[count++] = (bh_obstacle_t){each->box, 1U << each->slot | each->spare_slots,
                                             time_left(allocator, each)};
    }
    for (size_t i = 0; avoiding && i < allocator->avoided_count; i++)
        obstacles[count++] = (bh_obstacle_t){allocator->avoided[i], 0, DBL_MIN};
    if (view->reserves)
        obstacles[count++] = view->reservation;
    view->survey.tells_levels_apart = allocator->tells_levels_apart;
    bh_survey_take(&view->survey, &allocator->machine, &allocator->options, obstacles, count);
}

const bh_vacancy_t *bh_allocator_look(bh_allocator_t *allocator, double now)
{
    if (!allocator->view_is_current || allocator->now != now) {
        allocator->now = now;
        survey(allocator, &allocator->view, false);
        allocator->view_is_current = true;
    }
    return &allocator->view;
}

static void soonest_place(const bh_vacancy_t *view, const bh_candidate_t *candidate, bh_box_t *box,
                          uint32_t *slot)
{
    *box = candidate->box;
    if (!candidate->pinned) {
        const bh_box_shape_t shape = candidate->shape;
        const bh_spot_t *spot = bh_survey_spot(&view->survey, shape, candidate->first_levels);
        *box =
            (bh_box_t){spot->first_level, shape.levels, spot->base, (1U << shape.dimensions) - 1};
    }
    bh_survey_slot(&view->survey, box->first_level, box->levels, slot);
}

void bh_allocator_reserve(bh_allocator_t *allocator, const bh_candidate_t *candidate,
                          bh_vacancy_t *view)
{
    view->reserves = true;
    uint32_t slot;
    soonest_place(&allocator->view, candidate, &view->reservation.box, &slot);
    view->reservation.slots = 1U << slot;
    view->reservation.wait =
        bh_allocator_wait(allocator, &allocator->view, candidate) + candidate->duration;
    survey(allocator, view, false);
}

double bh_allocator_wait(const bh_allocator_t *allocator, const bh_vacancy_t *view,
                         const bh_candidate_t *candidate)
{
    if (!candidate->pinned)
        return bh_survey_spot(&view->survey, candidate->shape, candidate->first_levels)->wait;

    const bh_box_t box = candidate->box;
    uint32_t slot;
    double wait = bh_survey_slot(&view->survey, box.first_level, box.levels, &slot);
    for (size_t i = 0; i < allocator->partition_count; i++)
        if (bh_box_overlaps(box, allocator->partitions[i].box))
            wait = fmax(wait, time_left(allocator, &allocator->partitions[i]));
    if (view->reserves && bh_box_overlaps(box, view->reservation.box))
        wait = fmax(wait, view->reservation.wait);
    return wait;
}

void bh_allocator_place(bh_allocator_t *allocator, const bh_vacancy_t *view,
                        const bh_candidate_t *candidate, bh_box_t *box, uint32_t *slot)
{
    soonest_place(view, candidate, box, slot);
    if (candidate->pinned || allocator->avoided_count == 0)
        return;
    bh_vacancy_t careful;
    careful.reserves = view->reserves;
    careful.reservation = view->reservation;
    survey(allocator, &careful, true);
    if (bh_allocator_wait(allocator, &careful, candidate) == 0)
        soonest_place(&careful, candidate, box, slot);
}
