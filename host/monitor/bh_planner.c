#include "host/monitor/bh_planner.h"

static bool are_alike(const bh_planner_t *planner, uint32_t a, uint32_t b, uint32_t levels)
{
    const bh_machine_t *machine = &planner->machine;
    const bh_overrides_t *overrides = &planner->overrides;
    bool alike =
        bh_machine_least_bytes(machine, a, levels) == bh_machine_least_bytes(machine, b, levels);
    if (overrides->levels == levels)
        alike &= (a == overrides->first_level) == (b == overrides->first_level);
    for (uint32_t i = 0; i < levels; i++)
        alike &= bh_machine_level_frames(machine, a + i) == bh_machine_level_frames(machine, b + i);
    return alike;
}

static void add_sites(bh_planner_t *planner, bh_box_shape_t shape, uint32_t offered)
{
    for (uint32_t left = offered; left;) {
        bh_site_t site = {.shape = shape, .first_level = (uint32_t)__builtin_ctz(left)};
        BH_FOR_EACH_BIT (level, left)
            if (are_alike(planner, site.first_level, (uint32_t)level, shape.levels))
                site.first_levels |= 1U << level;
        left &= ~site.first_levels;
        site.is_only = site.first_levels == offered;
        planner->sites[planner->site_count++] = site;
    }
}

void bh_planner_find_sites(bh_planner_t *planner, bh_allocator_kind_t allocator)
{
    bh_box_shape_t shapes[BH_MAX_BOX_SHAPES];
    const size_t count = bh_offered_shapes(&planner->machine, allocator, shapes);
    planner->site_count = 0;
    for (size_t i = 0; i < count; i++)
        add_sites(planner, shapes[i],
                  bh_offered_first_levels(&planner->machine, allocator, shapes[i]));
}

bool bh_overrides_allow(const bh_overrides_t *overrides, bh_box_shape_t shape, uint32_t first_level)
{
    return (!overrides->pes || overrides->pes == bh_box_shape_size(shape)) &&
           (!overrides->levels ||
            (overrides->levels == shape.levels && overrides->first_level == first_level));
}
