// The Verilated blocks of any BH(h,k,s), wired at run time as rtl/bh_machine.sv wires them.
// Every signal between blocks is registered, so a cycle is: clock each block, then copy outputs to
// inputs. A block that says it is asleep, and gets no input, is not clocked. No logic lives here.
#pragma once
#include <memory>
#include <string>
#include <vector>

#include "Vbh_bus_stage.h"
#include "Vbh_crossbar.h"
#include "Vbh_level_control.h"
#include "Vbh_tile.h"
#include "Vbh_upper_control.h"
#include "sim/rtl/bh_c_headers.h"

namespace bh
{

// The process's one context. Verilator 5.006 crashes when a second one is destroyed.
VerilatedContext &Context();

// All instances of one block, and which of them the next cycle has to clock.
template <class Model> class Blocks
{
public:
    Model &Add(const std::string &name)
    {
        models_.push_back(std::make_unique<Model>(&Context(), name.c_str()));
        listed_.push_back(0);
        return *models_.back();
    }
    Model &operator[](uint32_t index) const { return *models_[index]; }
    uint32_t Count() const { return models_.size(); }

    Model &Wake(uint32_t index)
    {
        if (!listed_[index]) {
            listed_[index] = 1;
            awake_.push_back(index);
        }
        return *models_[index];
    }
    const std::vector<uint32_t> &Awake() const { return awake_; }

    // Makes the awake blocks this cycle's, and starts an empty list for the next.
    const std::vector<uint32_t> &BeginCycle()
    {
        clocked_.swap(awake_);
        awake_.clear();
        for (const uint32_t index : clocked_)
            listed_[index] = 0;
        return clocked_;
    }
    const std::vector<uint32_t> &Clocked() const { return clocked_; }

private:
    std::vector<std::unique_ptr<Model>> models_;
    std::vector<uint8_t> listed_;
    std::vector<uint32_t> awake_, clocked_;
};

class Harness
{
public:
    // `memory` is borrowed.
    Harness(const bh_machine_t &machine, bh_system_memory_t *memory);

    // Call once. Until then, and only until then, the blocks' memories may be written directly.
    void Reset();
    void Step();
    bool Asleep() const;
    // Lets the inputs that the next cycle will see reach the blocks' inner signals.
    void SettleInputs();
    void Request(bh_request_t from_monitor);

    template <class Visitor> void ForEachBlock(Visitor visit)
    {
        const auto all = [&](auto &blocks) {
            for (uint32_t i = 0; i < blocks.Count(); i++)
                visit(blocks[i]);
        };
        visit(upper);
        all(levels);
        all(crossbar);
        all(stages);
        all(tiles);
    }

    Vbh_upper_control upper{&Context(), "upper"};
    Blocks<Vbh_level_control> levels;
    Blocks<Vbh_crossbar> crossbar;
    Blocks<Vbh_bus_stage> stages;
    Blocks<Vbh_tile> tiles;
    uint64_t retired[16][BH_MAX_SLOTS] = {}; // Counted at the retire ports, by CP and slot.

private:
    // Where a stage or tile hangs in its level's bus.
    struct Branch {
        uint32_t parent; // A stage, or the level at the root.
        uint32_t place;  // Among the parent's children.
        uint32_t first_child = 0, children = 0;
        bool is_root = false, is_leaf = false;
    };

    void AddBus(uint32_t level);
    void ClockAll();
    void WireTile(uint32_t node);
    void WireStage(uint32_t index);
    void WireCrossbar();
    void WireLevel(uint32_t level);
    void WireUpper();

    bh_machine_t machine_;
    bh_system_memory_t *memory_;
    std::vector<Branch> stage_branches_, tile_branches_;
    std::vector<uint32_t> roots_;
    std::vector<uint16_t> neighbours_; // By node and port.
    bool upper_has_input_ = false;
};

// Ports and packets hold the same bits in the same places.
template <class Packet, class Port> Packet FromPort(const Port &port)
{
    Packet packet{};
    memcpy(&packet, &port, std::min(sizeof packet, sizeof port));
    return packet;
}

template <class Port, class Packet> void ToPort(Port &port, const Packet &packet)
{
    memcpy(&port, &packet, std::min(sizeof packet, sizeof port));
}

} // namespace bh
