/* Which boxes can be partitions of a machine that has dead PEs or links. */
#pragma once
#include <stddef.h>

#include "base/bh_box.h"

static inline bool bh_machine_is_damaged(const bh_machine_t *machine)
{
    return machine->dead_pe_count || machine->dead_link_count;
}

/* Fails if the box holds a dead link that no path table leads round. */
BH_MUST_CHECK bh_status_t bh_box_check_links(bh_box_t box, const bh_machine_t *machine,
                                             bh_error_t *err);

/* Fails if it holds such a link, or a dead PE. */
BH_MUST_CHECK bh_status_t bh_box_check_sound(bh_box_t box, const bh_machine_t *machine,
                                             bh_error_t *err);

static inline bool bh_box_is_sound(bh_box_t box, const bh_machine_t *machine)
{
    return bh_box_check_sound(box, machine, NULL) == BH_OK;
}
