// Seeded random programs that always end: arithmetic, memory, branches that part the lanes, loops
// whose counts differ, and calls, also through pointers that differ.
#pragma once
#include <cstdint>
#include <vector>

namespace bh_test
{

struct ProgramOptions {
    uint64_t seed;
    bool floats = true;
    bool float_extremes = true; // fmin and fmax.
    bool messages = true;       // Remote stores and barriers.
    bool changes_code = false;  // Legal in MIMD mode only.
    bool traps = false;         // Now and then a lane does something illegal.
    bool mostly_alike = false;  // Few registers differ between lanes, so they seldom part.
    bool regions = false;       // Nested regions, and reductions inside and outside them.
};

struct Program {
    std::vector<uint32_t> image; // Code, then the data that it reads and writes.
    uint32_t data_offset;
    uint32_t exit_offset; // Of the final ecall.
};

// The first two instructions read the rank and the size into these registers, and nothing else in a
// program without messages and regions is special to this machine.
constexpr uint32_t kRankRegister = 9, kSizeRegister = 18, kPortableOffset = 8;

Program RandomProgram(const ProgramOptions &options);

} // namespace bh_test
