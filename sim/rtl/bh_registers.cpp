#include "sim/rtl/bh_registers.h"

#include <map>
#include <stdexcept>

#include "sim/rtl/bh_instances.h"
#include "verilated_syms.h"

namespace bh
{
namespace
{

// Blocks are flattened, so a register lies at the same offset from the root of every instance.
struct Place {
    ptrdiff_t offset;
    size_t bytes;
    size_t element_bytes = 0, element_bits = 0; // Of a *_q.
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
                static_cast<uint8_t *>(variable.datap()) - Root(model), variable.totalSize(),
                variable.entSize(), static_cast<size_t>(variable.elements(0))};
    }
}

Places FindPlaces()
{
    Vbh_tile tile(ContextForNewBlock(), "sample_tile");
    Vbh_bus_stage stage(ContextForNewBlock(), "sample_stage");
    Vbh_crossbar crossbar(ContextForNewBlock(), "sample_crossbar");
    Vbh_level_control level(ContextForNewBlock(), "sample_level");
    Vbh_upper_control upper(ContextForNewBlock(), "sample_upper");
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

const Places &ThePlaces()
{
    static const Places places = FindPlaces();
    return places;
}

std::string Path(bh_block_kind_t block, const char *name, uint32_t slot = 0)
{
    switch (block) {
    case BH_BLOCK_TILE: return std::string("bh_tile.") + name;
    case BH_BLOCK_BUS_STAGE: return std::string("bh_bus_stage.") + name;
    case BH_BLOCK_CROSSBAR: return std::string("bh_crossbar.") + name;
    case BH_BLOCK_CONTEXT:
        return "bh_level_control.g_slot[" + std::to_string(slot) + "].u_context." + name;
    case BH_BLOCK_LEVEL_CONTROL: return std::string("bh_level_control.") + name;
    default: return std::string("bh_upper_control.") + name;
    }
}

constexpr ptrdiff_t kNowhere = PTRDIFF_MIN;

struct Layout {
    std::vector<ptrdiff_t> offsets; // By register and slot.
    std::vector<std::string> missing, unlisted;
};

Layout FindLayout()
{
    Places places = ThePlaces();
    Layout layout;
    layout.offsets.resize(bh_register_count * BH_MAX_SLOTS, kNowhere);
    for (uint32_t index = 0; index < bh_register_count; index++) {
        const bh_register_t &reg = bh_registers[index];
        const size_t bytes = size_t{reg.element_bytes} * reg.elements;
        for (uint32_t slot = 0; slot < (reg.block == BH_BLOCK_CONTEXT ? BH_MAX_SLOTS : 1); slot++) {
            const std::string path = Path(reg.block, reg.name, slot);
            const auto place = places.find(path);
            // Verilator rounds a long vector up to whole words.
            if (place == places.end() ||
                (place->second.bytes != bytes && (bytes <= 8 || place->second.bytes - bytes > 3))) {
                layout.missing.push_back(path);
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

// Verilator cannot tell a RAM from an array of registers. Large arrays are RAMs, and so are these.
bool IsRam(const std::string &path, const Place &place)
{
    const std::string name = path.substr(path.rfind('.') + 1);
    return place.bytes / place.element_bytes > 256 || name == "registers_q" || name == "down_q" ||
           name == "up_q" || name == "transfer_q" || name == "paths_q";
}

// Calls visit(place, first byte) for each instance of the RAMs, or of the other registers.
template <class Visitor> void ForEachRegister(Harness &harness, bool rams, Visitor visit)
{
    std::map<bh_block_kind_t, std::vector<uint8_t *>> roots;
    ForEachInstance(harness, [&](auto &model, bh_block_kind_t block, uint32_t) {
        roots[block].push_back(Root(model));
    });
    for (const auto &[block, instances] : roots)
        for (const auto &[path, place] : ThePlaces())
            if (path.rfind(Path(block, ""), 0) == 0 && place.element_bytes &&
                IsRam(path, place) == rams)
                for (uint8_t *root : instances)
                    visit(place, root + place.offset);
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
    const ptrdiff_t offset = TheLayout().offsets[register_index * BH_MAX_SLOTS + slot];
    alignas(16) static uint8_t zeros[64];
    return offset == kNowhere ? bh_view_t{zeros, 0} : bh_view_t{root + offset, reg.element_bytes};
}

void ScrambleRegisters(Harness &harness, uint64_t seed)
{
    uint64_t counter = bh_mix_bits(seed);
    ForEachRegister(harness, false, [&](const Place &place, uint8_t *first) {
        for (size_t byte = 0; byte < place.bytes; byte++) {
            // Verilator relies on zeros above a value's width.
            const size_t below = std::min(8 * (byte % place.element_bytes), place.element_bits);
            const size_t bits = std::min<size_t>(8, place.element_bits - below);
            first[byte] = bh_mix_bits(++counter) & ((1U << bits) - 1);
        }
    });
}

void ClearRams(Harness &harness)
{
    ForEachRegister(harness, true, [](const Place &place, uint8_t *first) {
        // A page that is only read takes no room.
        if (first[0] || memcmp(first, first + 1, place.bytes - 1) != 0)
            memset(first, 0, place.bytes);
    });
}

void CheckFlip(const bh_flip_t &flip)
{
    const auto found = ThePlaces().find(Path(flip.block, flip.name));
    if (found == ThePlaces().end() || !found->second.element_bytes)
        throw std::runtime_error("--flip: the RTL has no register " + Path(flip.block, flip.name) +
                                 "; a waveform shows the names");
    const Place &place = found->second;
    const size_t bits = place.bytes / place.element_bytes * place.element_bits;
    if (flip.bit >= bits)
        throw std::runtime_error("--flip: " + found->first + " has the bits 0 to " +
                                 std::to_string(bits - 1));
}

void ApplyFlip(Harness &harness, const bh_flip_t &flip)
{
    const Place &place = ThePlaces().at(Path(flip.block, flip.name));
    const size_t element = flip.bit / place.element_bits, bit = flip.bit % place.element_bits;
    ForEachInstance(harness, [&](auto &model, bh_block_kind_t block, uint32_t instance) {
        if (block == flip.block && instance == flip.instance)
            (Root(model) + place.offset)[element * place.element_bytes + bit / 8] ^= 1U << bit % 8;
    });
}

} // namespace bh
