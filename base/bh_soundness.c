#include "base/bh_soundness.h"

static const char *why_no_detour(bh_box_t box, const bh_machine_t *machine)
{
    if (!bh_box_equal(box, bh_box_whole(machine)))
        return "path tables lead round one only in the whole machine; choose another box";
    if (bh_machine_pes(machine) > BH_PATH_ENTRIES)
        return "the machine has more nodes than a path table has entries; use a smaller one";
    return "no detour is left; either the dead links cut the machine in two, or its file says "
           "'paths: rule'";
}

bh_status_t bh_box_check_links(bh_box_t box, const bh_machine_t *machine, bh_error_t *err)
{
    if (machine->routing != BH_ROUTING_RULE && bh_box_equal(box, bh_box_whole(machine)))
        return BH_OK;
    for (uint32_t i = 0; i < machine->dead_link_count; i++) {
        const uint16_t *ends = machine->dead_links[i];
        if (bh_box_holds(box, machine, ends[0]) && bh_box_holds(box, machine, ends[1]))
            return BH_FAIL(err, BH_ERR_INPUT, "the link between nodes %u and %u is dead, and %s",
                           ends[0], ends[1], why_no_detour(box, machine));
    }
    return BH_OK;
}

bh_status_t bh_box_check_sound(bh_box_t box, const bh_machine_t *machine, bh_error_t *err)
{
    for (uint32_t i = 0; i < machine->dead_pe_count; i++)
        if (bh_box_holds(box, machine, machine->dead_pes[i]))
            return BH_FAIL(err, BH_ERR_INPUT,
                           "the task needs the PE of node %u, which is dead; use a machine whose "
                           "PEs all work",
                           machine->dead_pes[i]);
    return bh_box_check_links(box, machine, err);
}
