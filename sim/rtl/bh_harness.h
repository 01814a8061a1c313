// The Verilated blocks of any BH(h,k,s), wired at run time as rtl/bh_machine.sv wires them.
// Every signal between blocks is registered, so a cycle is: clock each block, then copy outputs to
// inputs. A block that says it is asleep, and gets no input, is not clocked. No logic lives here.
//
// For threads, the last row of bus stages is dealt out in shares, each stage with the tiles that
// hang from it; the other stages are the trunk. In every cycle the caller clocks the trunk, each
// thread clocks and wires its share, and then the caller wires what leaves a share.
#pragma once
#include <exception>
#include <memory>
#include <vector>

#include "Vbh_bus_stage.h"
#include "Vbh_crossbar.h"
#include "Vbh_level_control.h"
#include "Vbh_tile.h"
#include "Vbh_upper_control.h"
#include "sim/rtl/bh_blocks.h"
#include "sim/rtl/bh_c_headers.h"

namespace bh
{

constexpr uint32_t kLinkPorts = ~(1U << BH_PORT_LOCAL);

// Fewer blocks are clocked sooner than threads can meet.
constexpr uint32_t kTilesWorthAThread = 16;

class Harness
{
public:
    // `memory` is borrowed.
    Harness(const bh_machine_t &machine, bh_system_memory_t *memory, uint32_t threads);

    // Call once.
    void Reset();
    void Step();
    // After registers were written directly: updates the logic and the wires behind them.
    void Rewire();
    bool Asleep() const;
    // Lets the inputs that the next cycle will see reach the blocks' inner signals.
    void SettleInputs();
    void Request(bh_request_t from_monitor);
    // Reads the test ports, and drives them for the next cycle.
    void Exchange(bh_test_ports_t &ports);
    // PE instructions, as counted at the retire ports.
    uint64_t Retired(uint32_t cp, uint32_t slot) const;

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

    Vbh_upper_control upper{ContextForNewBlock(), "upper"};
    Blocks<Vbh_level_control> levels;
    Blocks<Vbh_crossbar> crossbar;
    Blocks<Vbh_bus_stage> stages;
    Blocks<Vbh_tile> tiles;

private:
    // Where a stage or tile hangs in its level's bus.
    struct Branch {
        uint32_t parent; // A stage, or the level at the root.
        uint32_t place;  // Among the parent's children.
        uint32_t first_child = 0, children = 0;
        bool is_root = false;
    };

    struct alignas(kThreadSpacing) Share {
        uint64_t retired[16][BH_MAX_SLOTS] = {}; // By CP and slot.
        std::vector<uint32_t> exporters;         // Tiles with something for another share.
        std::vector<uint32_t> answerers;         // Stages with something for the trunk.
        std::exception_ptr failure;              // What its thread has thrown.
    };

    uint32_t Trunk() const { return shares_.size(); }

    void DealBus(uint32_t level, std::vector<std::string> &stage_names);
    void DealTile(uint32_t node);
    void MakeTile(uint32_t node);
    template <class Model> void ClockAwake(Blocks<Model> &blocks, uint32_t share = 0);
    void ClockAndWire(const bh_reply_t *replies);
    void StepArray();
    void StepShare(uint32_t share);
    void WireTile(uint32_t node, Share &share);
    void WireLinks(uint32_t node, uint32_t ports);
    void WireWordToTiles(uint32_t stage);
    void WireTrunkWords(uint32_t share);
    void WireAnswer(uint32_t stage);
    void WireCrossbar();
    void WireLevel(uint32_t level);
    void WireUpper();

    bh_machine_t machine_;
    bh_system_memory_t *memory_;
    std::vector<Branch> stage_branches_, tile_branches_;
    std::vector<uint32_t> roots_;
    std::vector<uint16_t> neighbours_;  // By node and port.
    std::vector<uint32_t> inner_ports_; // By node: those whose links stay within its share.
    std::vector<uint32_t> live_ports_;  // By node: a dead link has no wires.
    bool upper_has_input_ = false;
    bool has_edge_ = true; // Otherwise a cycle only wires.
    std::vector<Share> shares_;
    std::unique_ptr<bh_workers_t, void (*)(bh_workers_t *)> workers_;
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
