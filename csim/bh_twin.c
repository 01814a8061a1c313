#include "csim/bh_twin.h"

#include <stdlib.h>
#include <string.h>

#include "base/bh_pages.h"

static size_t groups(const bh_twin_t *twin)
{
    return (bh_machine_pes(&twin->machine) + BH_GROUP_LANES - 1) / BH_GROUP_LANES;
}

size_t bh_twin_in_flight_bytes(const bh_twin_t *twin)
{
    return sizeof(bh_in_flight_t) +
           sizeof(bh_answer_t) * twin->machine.h * twin->bus.row_start[twin->bus.rows + 1];
}

static bool allocate(bh_twin_t *twin)
{
    const size_t pes = bh_machine_pes(&twin->machine);
    twin->pe_cores = bh_pages_allocate(groups(twin) * sizeof *twin->pe_cores, BH_PAGES_DENSE);
    twin->pe_memories = bh_pages_allocate(
        groups(twin) * sizeof *twin->pe_memories,
        twin->machine.pe_bytes == BH_PE_MAX_BYTES ? BH_PAGES_DENSE : BH_PAGES_SPARSE);
    twin->pes = calloc(pes, sizeof *twin->pes);
    twin->routers = calloc(pes, sizeof *twin->routers);
    twin->links = calloc(pes, sizeof *twin->links);
    twin->paths = calloc(pes, sizeof *twin->paths);
    twin->plain.in_flight = calloc(1, bh_twin_in_flight_bytes(twin));
    return bh_system_memory_create(&twin->system_memory) && twin->pe_cores && twin->pe_memories &&
           twin->pes && twin->routers && twin->links && twin->paths &&
           bh_router_set_create(&twin->busy_routers, pes) && twin->plain.in_flight;
}

bh_twin_t *bh_twin_create(const bh_machine_t *machine)
{
    bh_twin_t *twin = bh_pages_allocate(sizeof *twin, BH_PAGES_SPARSE);
    if (!twin)
        return NULL;
    twin->machine = *machine;
    twin->straps = bh_machine_straps(machine);
    twin->pe_kinds = bh_machine_pe_kinds(machine);
    twin->bus = bh_bus_shape(machine);
    if (!allocate(twin)) {
        bh_twin_destroy(twin);
        return NULL;
    }

    memset(twin->plain.slots, 0xFF, sizeof twin->plain.slots);
    twin->plain.busy_routers = &twin->busy_routers;
    bh_routers_wire(twin);
    bh_cp_reset(&twin->upper.cp, &twin->cp_cores, BH_MAX_LEVELS);
    for (uint32_t level = 0; level < machine->h; level++) {
        bh_cp_reset(&twin->levels[level].cp, &twin->cp_cores, level);
        for (uint32_t slot = 0; slot < BH_MAX_SLOTS; slot++)
            twin->levels[level].contexts[slot].pe_bytes = BH_PE_MAX_BYTES;
    }
    return twin;
}

void bh_twin_destroy(bh_twin_t *twin)
{
    if (!twin)
        return;
    bh_pages_free(twin->pe_cores, groups(twin) * sizeof *twin->pe_cores);
    bh_pages_free(twin->pe_memories, groups(twin) * sizeof *twin->pe_memories);
    free(twin->pes);
    free(twin->routers);
    free(twin->links);
    free(twin->paths);
    bh_router_set_destroy(&twin->busy_routers);
    free(twin->plain.in_flight);
    bh_system_memory_destroy(&twin->system_memory);
    bh_pages_free(twin, sizeof *twin);
}
