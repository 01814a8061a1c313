// Makes the blocks of a machine, and finds what each is wired to.
#include <sys/mman.h>
#include <unistd.h>

#include "Vbh_tile___024root.h"
#include "sim/rtl/bh_verilator_internals.h"

namespace bh
{
namespace
{

// Verilator has filled a new tile's memory with zeros. The kernel provides zeros too, and only for
// the pages that are used.
void ReleaseMemory(Vbh_tile &tile)
{
    static const size_t page = sysconf(_SC_PAGESIZE);
    auto &memory = tile.rootp->bh_tile__DOT__u_pe__DOT__memory_q;
    void *start = &memory;
    size_t bytes = sizeof memory;
    if (std::align(page, page, start, bytes))
        madvise(start, bytes / page * page, MADV_DONTNEED);
}

// Each tile has a table of its scopes' and registers' names, which is larger than they are. Only
// the sample blocks of bh_registers.cpp need theirs.
void ReleaseTileNames(const Vbh_tile &tile)
{
    const std::string prefix = std::string(tile.name()) + ".";
    const VerilatedScopeNameMap &scopes = *Context().scopeNameMap();
    for (auto next = scopes.lower_bound(prefix.c_str());
         next != scopes.end() && strncmp(next->first, prefix.c_str(), prefix.size()) == 0;)
        ReleaseNames(const_cast<VerilatedScope *>(next++->second));
}

uint32_t CountShares(const bh_machine_t &machine, uint32_t threads)
{
    return std::max(1U, std::min(threads, bh_machine_pes(&machine) / kTilesWorthAThread));
}

std::string Name(const char *kind, uint32_t level)
{
    return "level" + std::to_string(level) + "_" + kind;
}

} // namespace

VerilatedContext &Context()
{
    static VerilatedContext *const context = [] {
        auto *made = new VerilatedContext;
        made->threads(1);
        made->fatalOnError(false);
        made->traceEverOn(true);
        return made;
    }();
    return *context;
}

VerilatedContext *ContextForNewBlock()
{
    constexpr size_t kRoom = 4 << 20;
    void *room = mmap(nullptr, kRoom, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        throw std::bad_alloc();
    munmap(room, kRoom);
    return &Context();
}

Harness::Harness(const bh_machine_t &machine, bh_system_memory_t *memory, uint32_t threads)
    : stages(CountShares(machine, threads) + 1), tiles(CountShares(machine, threads)),
      machine_(machine), memory_(memory), shares_(CountShares(machine, threads)),
      workers_(bh_workers_create(shares_.size()), bh_workers_destroy)
{
    if (!workers_)
        throw std::bad_alloc();
    upper.straps_i = bh_straps_bits(bh_machine_straps(&machine));
    static_assert(sizeof upper.pe_kinds_i == sizeof(bh_pe_kinds_t));
    ToPort(upper.pe_kinds_i, bh_machine_pe_kinds(&machine));
    crossbar.Add("crossbar");
    std::vector<std::string> stage_names;
    for (uint32_t level = 0; level < machine.h; level++) {
        Vbh_level_control &control = levels.Add(Name("control", level));
        control.straps_i = upper.straps_i;
        control.pe_kinds_i = upper.pe_kinds_i;
        control.level_i = level;
        levels.Wake(level);
        DealBus(level, stage_names);
    }
    for (uint32_t node = 0; node < bh_machine_pes(&machine); node++)
        DealTile(node);
    // Share by share, so that the blocks of two threads are not neighbours in memory.
    for (uint32_t share = 0; share <= Trunk(); share++) {
        for (uint32_t stage = 0; stage < stages.Count(); stage++)
            if (stages.ShareOf(stage) == share)
                stages.Make(stage, stage_names[stage]);
        for (uint32_t node = 0; node < tiles.Count(); node++)
            if (tiles.ShareOf(node) == share)
                MakeTile(node);
    }
}

void Harness::MakeTile(uint32_t node)
{
    const uint32_t per_level = 1U << bh_machine_dimensions(&machine_);
    Vbh_tile &tile =
        tiles.Make(node, Name("tile", node / per_level) + std::to_string(node % per_level));
    ReleaseMemory(tile);
    ReleaseTileNames(tile);
    tile.straps_i = upper.straps_i;
    tile.pe_kinds_i = upper.pe_kinds_i;
    tile.noise_i = bh_noise_bits(machine_.noise);
    tile.node_i = node;
}

void Harness::DealTile(uint32_t node)
{
    const auto share_of = [&](uint32_t tile) {
        return stages.ShareOf(tile_branches_[tile].parent);
    };
    tiles.Deal(share_of(node));
    inner_ports_.push_back(0);
    live_ports_.push_back(kLinkPorts & ~bh_machine_dead_ports(&machine_, node));
    for (uint32_t port = 0; port < BH_ROUTER_PORTS; port++) {
        const uint32_t neighbour = bh_machine_neighbour(&machine_, node, port);
        neighbours_.push_back(neighbour);
        if (neighbour != BH_NO_NODE && share_of(neighbour) == share_of(node))
            inner_ports_.back() |= 1U << port;
    }
}

void Harness::DealBus(uint32_t level, std::vector<std::string> &stage_names)
{
    const uint32_t rows = bh_machine_bus_rows(&machine_);
    const auto deal = [&](uint32_t row, uint32_t place) {
        stage_names.push_back(Name("bus", level) + std::to_string(row) + "_" +
                              std::to_string(place));
        // In turn, so that a partition of any shape is shared evenly.
        return stages.Deal(row + 1 == rows ? stages.Count() % shares_.size() : Trunk());
    };
    roots_.push_back(deal(0, 0));
    stage_branches_.push_back({level, 0, 0, 0, true});

    uint32_t parents = roots_.back();
    for (uint32_t row = 1; row <= rows; row++) {
        std::vector<Branch> &branches = row == rows ? tile_branches_ : stage_branches_;
        const uint32_t first = branches.size();
        for (uint32_t i = 0; i < bh_machine_bus_row_stages(&machine_, row); i++) {
            const uint32_t parent = parents + i / BH_BUS_FANOUT;
            if (stage_branches_[parent].children++ == 0)
                stage_branches_[parent].first_child = first + i;
            branches.push_back({parent, i % BH_BUS_FANOUT});
            if (row < rows)
                deal(row, i);
        }
        parents = first;
    }
}

} // namespace bh
