// Finds the registers of csim/bh_state.def inside the Verilated blocks.
#pragma once
#include <string>
#include <vector>

extern "C" {
#include "csim/bh_state.h"
}

namespace bh
{

class Harness;

// What the list names and the RTL lacks or holds in another size; then the reverse.
std::vector<std::string> MissingRegisters();
std::vector<std::string> UnlistedRegisters();

// No register may be missing.
bh_view_t ViewRegister(Harness &harness, const bh_machine_t &machine, uint32_t register_index,
                       uint32_t instance);

} // namespace bh
