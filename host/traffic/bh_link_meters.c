#include "host/traffic/bh_link_meters.h"

#include <string.h>

static const char transfers[] = "u_noise.transfers_q";

static uint32_t element(bh_engine_t *engine, uint32_t index, uint32_t node, uint32_t place)
{
    const bh_view_t view = engine->ops->view(engine, index, node);
    uint32_t value = 0;
    memcpy(&value, view.first + place * view.stride, bh_registers[index].element_bytes);
    return value;
}

static uint64_t sum(bh_engine_t *engine, const char *name)
{
    const uint32_t index = bh_register_find(BH_BLOCK_TILE, name);
    uint64_t total = 0;
    for (uint32_t node = 0; node < bh_machine_pes(&engine->machine); node++)
        for (uint32_t place = 0; place < bh_registers[index].elements; place++)
            total += element(engine, index, node, place);
    return total;
}

bh_link_totals_t bh_link_totals(bh_engine_t *engine)
{
    return (bh_link_totals_t){sum(engine, transfers), sum(engine, "u_noise.retries_q"),
                              sum(engine, "u_router.length_q")};
}

void bh_link_transfers_since(bh_engine_t *engine, uint32_t (*counts)[BH_ROUTER_PORTS])
{
    const uint32_t index = bh_register_find(BH_BLOCK_TILE, transfers);
    for (uint32_t node = 0; node < bh_machine_pes(&engine->machine); node++)
        for (uint32_t port = 0; port < BH_ROUTER_PORTS; port++)
            counts[node][port] = element(engine, index, node, port) - counts[node][port];
}
