#include "base/bh_machine.h"

bh_machine_t bh_machine_of(uint32_t h, uint32_t k, uint32_t s)
{
    return (bh_machine_t){
        .h = h, .k = k, .s = s, .slots = 4, .pe_bytes = BH_PE_MAX_BYTES, .queue_depth = 4};
}

bh_status_t bh_machine_check_graph(const bh_machine_t *machine, bh_error_t *err)
{
    const uint32_t h = machine->h, k = machine->k, s = machine->s;
    if (s != 2 && s != 4 && s != 8)
        return BH_FAIL(err, BH_ERR_INPUT, "BH(%u,%u,%u) is no machine: s must be 2, 4 or 8", h, k,
                       s);
    if (h == 0 || k == 0)
        return BH_FAIL(err, BH_ERR_INPUT, "BH(%u,%u,%u) is no machine: h and k must be at least 1",
                       h, k, s);
    if (h - 1 > k)
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "BH(%u,%u,%u) is no machine: h can be at most k + 1 = %u; lower h or raise k", h, k, s,
            k + 1);
    if (k > BH_NODE_BITS || (uint64_t)h << bh_machine_dimensions(machine) > BH_MAX_PES)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "BH(%u,%u,%u) is too large: h x s^k can be at most %u PEs; lower h or k", h,
                       k, s, BH_MAX_PES);
    return BH_OK;
}

static bh_status_t check_level(const bh_machine_t *machine, uint32_t level, bh_error_t *err)
{
    const uint32_t frames = bh_machine_level_frames(machine, level);
    const uint32_t bytes = bh_machine_level_bytes(machine, level);
    if (frames > BH_MAX_FRAMES_PER_INSTRUCTION)
        return BH_FAIL(err, BH_ERR_INPUT, "a PE takes 1 to %d frames per instruction, not %u",
                       BH_MAX_FRAMES_PER_INSTRUCTION, frames);
    if (bytes < BH_PE_MIN_BYTES || bytes > BH_PE_MAX_BYTES || bytes % 1024)
        return BH_FAIL(err, BH_ERR_INPUT, "a PE has %d to %u whole KiB of memory, not %u bytes",
                       BH_PE_MIN_BYTES / 1024, BH_PE_MAX_BYTES / 1024, bytes);
    return BH_OK;
}

bh_status_t bh_machine_check(const bh_machine_t *machine, bh_error_t *err)
{
    BH_TRY(bh_machine_check_graph(machine, err));
    if (machine->s > BH_MAX_SPREAD)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this build simulates s up to %u; for s = %u configure it with "
                       "-DBANYAN_MAX_SPREAD=%u",
                       BH_MAX_SPREAD, machine->s, machine->s);
    if (machine->slots < 1 || machine->slots > BH_MAX_SLOTS)
        return BH_FAIL(err, BH_ERR_INPUT, "a machine has 1 to %u bus slots, not %u", BH_MAX_SLOTS,
                       machine->slots);
    if (machine->queue_depth < 1 || machine->queue_depth > BH_MAX_QUEUE_DEPTH)
        return BH_FAIL(err, BH_ERR_INPUT, "a router's queues hold 1 to %u flits, not %u",
                       BH_MAX_QUEUE_DEPTH, machine->queue_depth);
    for (uint32_t level = 0; level < machine->h; level++)
        BH_TRY(check_level(machine, level, err));
    return BH_OK;
}

uint32_t bh_machine_slowest_frames(const bh_machine_t *machine, uint32_t first, uint32_t count)
{
    uint32_t slowest = 1;
    for (uint32_t level = first; level < first + count; level++)
        if (bh_machine_level_frames(machine, level) > slowest)
            slowest = bh_machine_level_frames(machine, level);
    return slowest;
}

uint32_t bh_machine_least_bytes(const bh_machine_t *machine, uint32_t first, uint32_t count)
{
    uint32_t least = bh_machine_level_bytes(machine, first);
    for (uint32_t level = first + 1; level < first + count; level++)
        if (bh_machine_level_bytes(machine, level) < least)
            least = bh_machine_level_bytes(machine, level);
    return least;
}

bh_straps_t bh_machine_straps(const bh_machine_t *machine)
{
    return (bh_straps_t){.levels = machine->h,
                         .dimensions = bh_machine_dimensions(machine),
                         .digit_bits = bh_machine_digit_bits(machine),
                         .slots = machine->slots,
                         .queue_depth = machine->queue_depth,
                         .checks_links = machine->noise.threshold != 0,
                         .testing = machine->testing};
}

bh_pe_kinds_t bh_machine_pe_kinds(const bh_machine_t *machine)
{
    bh_pe_kinds_t kinds = {0};
    for (uint32_t level = 0; level < machine->h; level++) {
        const bh_pe_kind_t kind = {.memory_kib = bh_machine_level_bytes(machine, level) / 1024,
                                   .pace = bh_machine_level_frames(machine, level) - 1};
        kinds.words[level / 2] |= bh_pe_kind_bits(kind) << 16 * (level % 2);
    }
    return kinds;
}

uint32_t bh_machine_bus_rows(const bh_machine_t *machine)
{
    uint32_t rows = 1;
    for (uint32_t reach = BH_BUS_FANOUT; reach < 1U << bh_machine_dimensions(machine);
         reach *= BH_BUS_FANOUT)
        rows++;
    return rows;
}

uint32_t bh_machine_bus_row_stages(const bh_machine_t *machine, uint32_t row)
{
    uint32_t stages = 1U << bh_machine_dimensions(machine);
    for (uint32_t below = bh_machine_bus_rows(machine); below > row; below--)
        stages = (stages + BH_BUS_FANOUT - 1) / BH_BUS_FANOUT;
    return stages;
}

uint32_t bh_machine_neighbour(const bh_machine_t *machine, uint32_t node, uint32_t port)
{
    const uint32_t dimensions = bh_machine_dimensions(machine), level = node >> dimensions;
    if (port == BH_PORT_LOCAL)
        return BH_NO_NODE;
    if (port < BH_PORT_BANYAN)
        return port - BH_PORT_CUBE < dimensions ? node ^ 1U << (port - BH_PORT_CUBE) : BH_NO_NODE;

    const uint32_t digit = (port - BH_PORT_BANYAN) / 2, down = (port - BH_PORT_BANYAN) % 2;
    if (digit >= machine->s || level == (down ? 0 : machine->h - 1))
        return BH_NO_NODE;
    const uint32_t turned = node ^ digit << (level - down) * bh_machine_digit_bits(machine);
    return down ? turned - (1U << dimensions) : turned + (1U << dimensions);
}

uint32_t bh_machine_port_to(const bh_machine_t *machine, uint32_t node, uint32_t neighbour)
{
    for (uint32_t port = BH_PORT_CUBE; port < BH_PORT_BANYAN + 2 * machine->s; port++)
        if (bh_machine_neighbour(machine, node, port) == neighbour)
            return port;
    return BH_PORT_LOCAL;
}

uint32_t bh_machine_dead_ports(const bh_machine_t *machine, uint32_t node)
{
    uint32_t ports = 0;
    for (uint32_t i = 0; i < machine->dead_link_count; i++)
        for (uint32_t end = 0; end < 2; end++)
            if (machine->dead_links[i][end] == node)
                ports |= 1U << bh_machine_port_to(machine, node, machine->dead_links[i][!end]);
    return ports;
}

bool bh_machine_pe_is_dead(const bh_machine_t *machine, uint32_t node)
{
    for (uint32_t i = 0; i < machine->dead_pe_count; i++)
        if (machine->dead_pes[i] == node)
            return true;
    return false;
}
