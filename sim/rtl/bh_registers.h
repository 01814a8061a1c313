// Finds the registers of csim/bh_state.def inside the Verilated blocks, and disturbs them.
#pragma once
#include <string>
#include <vector>

extern "C" {
#include "sim/bh_engine_options.h"
}

namespace bh
{

class Harness;

// What the list names and the RTL lacks or holds in another size; then the reverse.
std::vector<std::string> MissingRegisters();
std::vector<std::string> UnlistedRegisters();

// A register that is missing reads as zero.
bh_view_t ViewRegister(Harness &harness, const bh_machine_t &machine, uint32_t register_index,
                       uint32_t instance);

// The rest finds registers by their names in the RTL, listed or not. Rewire the harness afterwards.

// Fills every register with seeded noise, but for the RAMs, which no reset clears.
void ScrambleRegisters(Harness &harness, uint64_t seed);
void ClearRams(Harness &harness);

// Throws std::runtime_error, with a message for the user, if the RTL has no such bit.
void CheckFlip(const bh_flip_t &flip);
void ApplyFlip(Harness &harness, const bh_flip_t &flip);

} // namespace bh
