// A waveform of every block, with one sample in each cycle. One nanosecond stands for one cycle.
#pragma once
#include <string>

#include "sim/rtl/bh_harness.h"
#include "verilated_fst_c.h"

namespace bh
{

class Wave
{
public:
    // Throws std::runtime_error, with a message for the user, if the file cannot be written.
    Wave(Harness &harness, const bh_engine_options_t &options);
    // Completes the file, which only now appears under its name.
    ~Wave();
    Wave(const Wave &) = delete;
    Wave &operator=(const Wave &) = delete;

    // Call before the cycle's clock edge.
    void Sample(uint64_t cycle);

private:
    Harness &harness_;
    std::string path_, draft_;
    bool wants_vcd_;
    uint64_t from_, to_;
    VerilatedFstC file_;
};

} // namespace bh
