#include "commission.h"

#include <stddef.h>

static_assert(offsetof(bh_transfer_t, system_address) == offsetof(bh_cp_transfer_t, system_address),
              "lists of both kinds are moved to their arrays alike");

bool commission_covers(const bh_commission_t *commission, uint32_t address, uint32_t bytes,
                       bool writes)
{
    for (uint32_t i = 0; i < BH_MAX_REGIONS; i++) {
        const bh_region_t *region = &commission->regions[i];
        if (lies_within(address, bytes, region->address, region->bytes) &&
            (region->is_writable || !writes))
            return true;
    }
    return false;
}

/* Gives the number of transfers. */
static uint32_t write_list(uint32_t list, const bh_subtask_plan_t *plan,
                           const bh_subtask_t *request, bool outputs)
{
    bh_transfer_t *transfers = (bh_transfer_t *)list;
    uint32_t count = 0;
    for (uint32_t i = 0; i < BH_MAX_OPERANDS; i++) {
        const bh_subtask_array_t array = plan->arrays[i];
        if (array.is_output != outputs)
            continue;
        copy_bytes((uint32_t)&transfers[count], array.transfers,
                   array.transfer_count * sizeof *transfers);
        for (uint32_t j = 0; j < array.transfer_count; j++)
            transfers[count++].system_address += request->arrays[i];
    }
    return count;
}

void commission_prepare(bh_descriptor_t *out, const bh_descriptor_t *high_level,
                        const bh_subtask_t *request)
{
    const bh_commission_t *commission = (const bh_commission_t *)high_level->loads;
    const bh_subtask_plan_t *plan = commission_plan(commission, request->entry);
    copy_message((uint32_t)out, (uint32_t)&plan->descriptor);
    out->id = high_level->id;
    out->first_level = high_level->first_level + request->level;
    out->base = high_level->base;
    out->free_mask = high_level->free_mask;
    out->slot = high_level->slot;

    out->arguments = commission->desks + request->level * commission->desk_bytes;
    copy_bytes(out->arguments, (uint32_t)&plan->arguments, sizeof plan->arguments);
    for (uint32_t i = 0, left = plan->real_values; left; i++, left >>= 1)
        if (left & 1)
            ((bh_arguments_t *)out->arguments)->values[i] = request->values[i];

    out->loads = out->arguments + sizeof plan->arguments;
    out->load_count = write_list(out->loads, plan, request, false);
    out->unloads = out->loads + out->load_count * sizeof(bh_transfer_t);
    out->unload_count = write_list(out->unloads, plan, request, true);
}
