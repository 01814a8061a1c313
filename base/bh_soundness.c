#include "base/bh_soundness.h"

bh_status_t bh_box_check_links(bh_box_t box, const bh_machine_t *machine, bh_error_t *err)
{
    if (machine->routing != BH_ROUTING_RULE && bh_box_equal(box, bh_box_whole(machine)))
        return BH_OK;
    for (uint32_t i = 0; i < machine->dead_link_count; i++) {
        const uint16_t *ends = machine->dead_links[i];
        if (bh_box_holds(box, machine, ends[0]) && bh_box_holds(box, machine, ends[1]))
            return BH_FAIL(err, BH_ERR_INPUT,
                           "the link between nodes %u and %u is dead, and no path table leads "
                           "round it; tables serve the whole of a connected machine of up to %u "
                           "nodes",
                           ends[0], ends[1], BH_PATH_ENTRIES);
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
