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

// The same, for a block's constructor. Those crash if memory runs out halfway, so this first throws
// std::bad_alloc unless there is room to spare.
VerilatedContext *ContextForNewBlock();

// What two threads write lies this far apart. A cache line is too little: processors fetch the
// lines near one that is used, and so take them from the other thread.
constexpr size_t kThreadSpacing = 4096;

template <class Model> class Blocks
{
public:
    explicit Blocks(uint32_t shares = 1) : rosters_(shares) {}

    // Gives the next index to a share. Its block can be made later, beside the share's others.
    uint32_t Deal(uint32_t share)
    {
        entries_.push_back({nullptr, share});
        return entries_.size() - 1;
    }
    Model &Make(uint32_t index, const std::string &name)
    {
        entries_[index].instance = std::make_unique<Instance>(name);
        return (*this)[index];
    }
    Model &Add(const std::string &name) { return Make(Deal(0), name); }
    Model &operator[](uint32_t index) const { return entries_[index].instance->model; }
    uint32_t Count() const { return entries_.size(); }
    uint32_t ShareOf(uint32_t index) const { return entries_[index].share; }

    Model &Wake(uint32_t index)
    {
        const Entry &entry = entries_[index];
        if (!entry.instance->listed) {
            entry.instance->listed = true;
            rosters_[entry.share].awake.push_back(index);
        }
        return entry.instance->model;
    }

    void WakeAll()
    {
        for (uint32_t index = 0; index < Count(); index++)
            Wake(index);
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
            entries_[index].instance->listed = false;
        return roster.clocked;
    }
    const std::vector<uint32_t> &Clocked(uint32_t share = 0) const
    {
        return rosters_[share].clocked;
    }

private:
    struct alignas(VL_CACHE_LINE_BYTES) Instance {
        explicit Instance(const std::string &name) : model(ContextForNewBlock(), name.c_str()) {}
        bool listed = false; // Among the awake.
        Model model;
    };
    // Never written while the machine runs, since all threads read these.
    struct Entry {
        std::unique_ptr<Instance> instance;
        uint32_t share;
    };
    struct alignas(kThreadSpacing) Roster {
        std::vector<uint32_t> awake, clocked;
    };

    std::vector<Entry> entries_;
    std::vector<Roster> rosters_;
};

} // namespace bh
