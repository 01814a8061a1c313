#include "host/sched/replay/bh_fragmentation.h"

#include "host/sched/bh_scheduler.h"

static bool is_a_banyan_hypercube(bh_box_shape_t shape, uint32_t digit_bits)
{
    return shape.dimensions % digit_bits == 0 && shape.levels <= shape.dimensions / digit_bits + 1;
}

uint32_t bh_smallest_partition(const bh_machine_t *machine, bh_partition_kind_t kind,
                               uint32_t request)
{
    bh_box_shape_t shapes[BH_MAX_BOX_SHAPES];
    const size_t count = bh_offered_shapes(
        machine, kind == BH_PARTITION_CUBE ? BH_ALLOCATOR_BUDDY : BH_ALLOCATOR_BOX, shapes);
    for (size_t i = 0; i < count; i++)
        if (bh_box_shape_size(shapes[i]) >= request &&
            (kind != BH_PARTITION_SUB_BH ||
             is_a_banyan_hypercube(shapes[i], bh_machine_digit_bits(machine))))
            return bh_box_shape_size(shapes[i]);
    return 0;
}
