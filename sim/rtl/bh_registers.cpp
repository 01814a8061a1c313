#include "sim/rtl/bh_registers.h"

#include <map>

#include "sim/rtl/bh_harness.h"
#include "verilated_syms.h"

namespace bh
{
namespace
{

// Blocks are flattened, so a register lies at the same offset from the root of every instance.
struct Place {
    ptrdiff_t offset;
    size_t bytes;
};
using Places = std::map<std::string, Place>; // By path from the block's module.

template <class Model> uint8_t *Root(Model &model)
{
    return reinterpret_cast<uint8_t *>(model.rootp);
}

template <class Model, class Port> Place PlaceOfPort(Model &model, Port &port)
{
    return {reinterpret_cast<uint8_t *>(&port) - Root(model), sizeof port};
}

// registers.vlt has Verilator keep the names of all *_q.
template <class Model> void AddRegisters(Places &places, Model &model)
{
    const std::string prefix = std::string(model.name()) + ".";
    for (const auto &[scope_name, scope] : *Context().scopeNameMap()) {
        const std::string name = scope_name;
        if (name.compare(0, prefix.size(), prefix) != 0 || !scope->varsp())
            continue;
        for (const auto &[variable_name, variable] : *scope->varsp())
            places[name.substr(prefix.size()) + "." + variable_name] = {
                static_cast<uint8_t *>(variable.datap()) - Root(model), variable.totalSize()};
    }
}

Places FindPlaces()
{
    Vbh_tile tile(&Context(), "sample_tile");
    Vbh_bus_stage stage(&Context(), "sample_stage");
    Vbh_crossbar crossbar(&Context(), "sample_crossbar");
    Vbh_level_control level(&Context(), "sample_level");
    Vbh_upper_control upper(&Context(), "sample_upper");
    Places places = {{"bh_level_control.cp_reply_i", PlaceOfPort(level, level.cp_reply_i)},
                     {"bh_level_control.dma_reply_i", PlaceOfPort(level, level.dma_reply_i)},
                     {"bh_upper_control.cp_reply_i", PlaceOfPort(upper, upper.cp_reply_i)}};
    AddRegisters(places, tile);
    AddRegisters(places, stage);
    AddRegisters(places, crossbar);
    AddRegisters(places, level);
    AddRegisters(places, upper);
    return places;
}

std::string Path(const bh_register_t &reg, uint32_t slot)
{
    switch (reg.block) {
    case BH_BLOCK_TILE: return std::string("bh_tile.") + reg.name;
    case BH_BLOCK_BUS_STAGE: return std::string("bh_bus_stage.") + reg.name;
    case BH_BLOCK_CROSSBAR: return std::string("bh_crossbar.") + reg.name;
    case BH_BLOCK_CONTEXT:
        return "bh_level_control.g_slot[" + std::to_string(slot) + "].u_context." + reg.name;
    case BH_BLOCK_LEVEL_CONTROL: return std::string("bh_level_control.") + reg.name;
    default: return std::string("bh_upper_control.") + reg.name;
    }
}

struct Layout {
    std::vector<ptrdiff_t> offsets; // By register and slot.
    std::vector<std::string> missing, unlisted;
};

Layout FindLayout()
{
    Places places = FindPlaces();
    Layout layout;
    layout.offsets.resize(bh_register_count * BH_MAX_SLOTS);
    for (uint32_t index = 0; index < bh_register_count; index++) {
        const bh_register_t &reg = bh_registers[index];
        const size_t bytes = size_t{reg.element_bytes} * reg.elements;
        for (uint32_t slot = 0; slot < (reg.block == BH_BLOCK_CONTEXT ? BH_MAX_SLOTS : 1); slot++) {
            const auto place = places.find(Path(reg, slot));
            // Verilator rounds a long vector up to whole words.
            if (place == places.end() ||
                (place->second.bytes != bytes && (bytes <= 8 || place->second.bytes - bytes > 3))) {
                layout.missing.push_back(Path(reg, slot));
                continue;
            }
            layout.offsets[index * BH_MAX_SLOTS + slot] = place->second.offset;
            places.erase(place);
        }
    }
    for (const auto &[path, place] : places)
        layout.unlisted.push_back(path);
    return layout;
}

const Layout &TheLayout()
{
    static const Layout layout = FindLayout();
    return layout;
}

} // namespace

std::vector<std::string> MissingRegisters()
{
    return TheLayout().missing;
}

std::vector<std::string> UnlistedRegisters()
{
    return TheLayout().unlisted;
}

bh_view_t ViewRegister(Harness &harness, const bh_machine_t &machine, uint32_t register_index,
                       uint32_t instance)
{
    const bh_register_t &reg = bh_registers[register_index];
    uint8_t *root = nullptr;
    uint32_t slot = 0;
    switch (reg.block) {
    case BH_BLOCK_TILE: root = Root(harness.tiles[instance]); break;
    case BH_BLOCK_BUS_STAGE: root = Root(harness.stages[instance]); break;
    case BH_BLOCK_CROSSBAR: root = Root(harness.crossbar[instance]); break;
    case BH_BLOCK_CONTEXT:
        root = Root(harness.levels[instance / machine.slots]);
        slot = instance % machine.slots;
        break;
    case BH_BLOCK_LEVEL_CONTROL: root = Root(harness.levels[instance]); break;
    case BH_BLOCK_UPPER_CONTROL: root = Root(harness.upper); break;
    }
    return {root + TheLayout().offsets[register_index * BH_MAX_SLOTS + slot], reg.element_bytes};
}

} // namespace bh
