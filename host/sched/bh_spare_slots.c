#include "host/sched/bh_spare_slots.h"

/* The slots that nobody holds on any level of the box. */
static uint32_t free_slots(const bh_allocator_t *allocator, bh_box_t box)
{
    uint32_t slots = (1U << allocator->machine.slots) - 1;
    for (size_t i = 0; i < allocator->partition_count; i++) {
        const bh_partition_t *each = &allocator->partitions[i];
        if (bh_box_shares_a_level(box, each->box))
            slots &= ~(1U << each->slot | each->spare_slots);
    }
    return slots;
}

uint32_t bh_spare_slots_grant(bh_allocator_t *allocator, bh_partition_t *partition, uint32_t wanted,
                              size_t waiting_jobs)
{
    uint32_t slots = free_slots(allocator, partition->box);
    const bool fills_its_levels =
        bh_box_dimensions(partition->box) == bh_machine_dimensions(&allocator->machine);
    /* The lowest stay free, since new partitions try those first. */
    for (size_t kept = fills_its_levels ? 0
                       : waiting_jobs   ? waiting_jobs
                                        : 1;
         kept && slots; kept--)
        slots &= slots - 1;
    while ((uint32_t)__builtin_popcount(slots) > wanted)
        slots &= slots - 1;
    partition->spare_slots |= slots;
    allocator->view_is_current = false;
    return slots;
}
