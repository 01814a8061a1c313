// All instances of one Verilated block, and which of them the next cycle has to clock. Each belongs
// to one share of the work, and threads may use different shares at the same time.
#pragma once
#include <memory>
#include <string>
#include <vector>

#include "verilated.h"

namespace bh
{

// The process's one context. Verilator 5.006 crashes when a second one is destroyed.
VerilatedContext &Context();

template <class Model> class Blocks
{
public:
    explicit Blocks(uint32_t shares = 1) : rosters_(shares) {}

    Model &Add(const std::string &name, uint32_t share = 0)
    {
        entries_.push_back({std::make_unique<Model>(&Context(), name.c_str()), share, false});
        return *entries_.back().model;
    }
    Model &operator[](uint32_t index) const { return *entries_[index].model; }
    uint32_t Count() const { return entries_.size(); }
    uint32_t ShareOf(uint32_t index) const { return entries_[index].share; }

    Model &Wake(uint32_t index)
    {
        Entry &entry = entries_[index];
        if (!entry.listed) {
            entry.listed = true;
            rosters_[entry.share].awake.push_back(index);
        }
        return *entry.model;
    }

    size_t CountAwake() const
    {
        size_t count = 0;
        for (const Roster &roster : rosters_)
            count += roster.awake.size();
        return count;
    }

    template <class Visitor> void ForEachAwake(Visitor visit) const
    {
        for (const Roster &roster : rosters_)
            for (const uint32_t index : roster.awake)
                visit((*this)[index]);
    }

    // Makes a share's awake blocks this cycle's, and starts an empty list for the next.
    const std::vector<uint32_t> &BeginCycle(uint32_t share)
    {
        Roster &roster = rosters_[share];
        roster.clocked.swap(roster.awake);
        roster.awake.clear();
        for (const uint32_t index : roster.clocked)
            entries_[index].listed = false;
        return roster.clocked;
    }
    const std::vector<uint32_t> &Clocked(uint32_t share = 0) const
    {
        return rosters_[share].clocked;
    }

private:
    struct Entry {
        std::unique_ptr<Model> model;
        uint32_t share;
        bool listed; // Among the awake.
    };
    struct alignas(VL_CACHE_LINE_BYTES) Roster {
        std::vector<uint32_t> awake, clocked;
    };

    std::vector<Entry> entries_;
    std::vector<Roster> rosters_;
};

} // namespace bh
