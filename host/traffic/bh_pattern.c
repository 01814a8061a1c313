#include "host/traffic/bh_pattern.h"

#include "host/common/bh_random.h"

const char *const bh_pattern_names[] = {
    [BH_PATTERN_UNIFORM] = "uniform", [BH_PATTERN_TRANSPOSE] = "transpose",
    [BH_PATTERN_BITCOMP] = "bitcomp", [BH_PATTERN_BITREV] = "bitrev",
    [BH_PATTERN_SHUFFLE] = "shuffle", [BH_PATTERN_RANDPERM] = "randperm",
    [BH_PATTERN_TORNADO] = "tornado", [BH_PATTERN_NEIGHBOR] = "neighbor",
    [BH_PATTERN_HOTSPOT] = "hotspot", NULL};

static uint32_t rotate_left(uint32_t value, uint32_t places, uint32_t bits)
{
    return (value << places | value >> (bits - places)) & ((1U << bits) - 1);
}

static uint32_t permute_bits(bh_pattern_kind_t kind, uint32_t value, uint32_t bits)
{
    switch (kind) {
    case BH_PATTERN_TRANSPOSE: return rotate_left(value, bits / 2, bits);
    case BH_PATTERN_SHUFFLE: return rotate_left(value, 1, bits);
    case BH_PATTERN_BITCOMP: return (1U << bits) - 1 - value;
    default: break;
    }
    uint32_t reversed = 0;
    BH_FOR_EACH_BIT (bit, value)
        reversed |= 1U << (bits - 1 - bit);
    return reversed;
}

/* A machine whose size is no power of two has its addresses permuted within each level. */
static uint32_t partner_by_bits(bh_pattern_kind_t kind, const bh_machine_t *machine, uint32_t node)
{
    const uint32_t bits = bh_machine_dimensions(machine) +
                          (machine->h & (machine->h - 1) ? 0 : (uint32_t)__builtin_ctz(machine->h));
    return node >> bits << bits | permute_bits(kind, node % (1U << bits), bits);
}

static uint32_t partner_on_mesh(bh_pattern_kind_t kind, const bh_machine_t *machine, uint32_t node)
{
    const bh_mesh_t mesh = bh_mesh_of(machine);
    const bh_place_t place = bh_mesh_place_of(&mesh, node);
    const bool far = kind == BH_PATTERN_TORNADO;
    const uint32_t down = far ? (mesh.rows - 1) / 2 : 1, right = far ? (mesh.columns - 1) / 2 : 1;
    return bh_mesh_node_at(
        &mesh, (bh_place_t){(place.row + down) % mesh.rows, (place.column + right) % mesh.columns});
}

static uint32_t partner(bh_pattern_kind_t kind, const bh_machine_t *machine, uint32_t node)
{
    switch (kind) {
    case BH_PATTERN_UNIFORM:
    case BH_PATTERN_HOTSPOT:
    case BH_PATTERN_RANDPERM: return node;
    case BH_PATTERN_TORNADO:
    case BH_PATTERN_NEIGHBOR: return partner_on_mesh(kind, machine, node);
    default: return partner_by_bits(kind, machine, node);
    }
}

static void shuffle_partners(bh_pattern_t *pattern, uint64_t random)
{
    for (uint32_t left = pattern->living_count; left > 1; left--) {
        uint32_t *last = &pattern->partners[pattern->living[left - 1]];
        uint32_t *other = &pattern->partners[pattern->living[bh_random_below(&random, left)]];
        const uint32_t kept = *last;
        *last = *other;
        *other = kept;
    }
}

bh_status_t bh_pattern_make(bh_pattern_t *out, bh_arena_t *arena, const bh_machine_t *machine,
                            bh_pattern_options_t options, uint64_t seed, bh_error_t *err)
{
    const uint32_t nodes = bh_machine_pes(machine);
    if (options.kind == BH_PATTERN_HOTSPOT &&
        (options.hotspot >= nodes || bh_machine_pe_is_dead(machine, options.hotspot)))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "the hotspot, node %u, is dead or absent; give --hotspot a working node "
                       "from 0 to %u",
                       options.hotspot, nodes - 1);
    bh_pattern_t pattern = {options, BH_NEW(arena, uint16_t, nodes), 0,
                            BH_NEW(arena, uint32_t, nodes)};
    if (!pattern.living || !pattern.partners)
        return BH_OUT_OF_MEMORY(err);
    for (uint32_t node = 0; node < nodes; node++) {
        const bool lives = !bh_machine_pe_is_dead(machine, node);
        const uint32_t other = partner(options.kind, machine, node);
        pattern.partners[node] =
            lives && !bh_machine_pe_is_dead(machine, other) ? other : BH_NO_NODE;
        if (lives)
            pattern.living[pattern.living_count++] = (uint16_t)node;
    }
    if (options.kind == BH_PATTERN_RANDPERM)
        shuffle_partners(&pattern, bh_mix_bits(~seed));
    *out = pattern;
    return BH_OK;
}

uint32_t bh_pattern_any_node(const bh_pattern_t *pattern, uint64_t *random)
{
    return pattern->living[bh_random_below(random, pattern->living_count)];
}

uint32_t bh_pattern_destination(const bh_pattern_t *pattern, uint32_t source, uint64_t *random)
{
    const bh_pattern_options_t *options = &pattern->options;
    if (options->kind == BH_PATTERN_HOTSPOT && bh_random_uniform(random) < options->hotspot_share)
        return options->hotspot;
    if (options->kind == BH_PATTERN_HOTSPOT || options->kind == BH_PATTERN_UNIFORM)
        return bh_pattern_any_node(pattern, random);
    return pattern->partners[source];
}
