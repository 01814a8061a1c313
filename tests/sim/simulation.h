// A machine under the driver, for tests that bring their own code.
#pragma once
#include <stdexcept>
#include <string>
#include <vector>

extern "C" {
#include "host/driver/bh_driver.h"
#include "sim/bh_inspect.h"
#include "sim/bh_lockstep_engine.h"
}

namespace bh_test
{

// BANYAN_SOAK=N runs N times as many seeds.
inline uint32_t Seeds(uint32_t usual)
{
    const char *soak = getenv("BANYAN_SOAK");
    return usual * (soak ? strtoul(soak, nullptr, 10) : 1);
}

// Thrown when a call into the library fails.
struct Failure : std::runtime_error {
    Failure(bh_status_t status, const bh_error_t &err) : runtime_error(err.message), status(status)
    {
    }
    bh_status_t status;
};

class Simulation
{
public:
    explicit Simulation(const bh_engine_options_t &options);
    ~Simulation();
    Simulation(const Simulation &) = delete;
    Simulation &operator=(const Simulation &) = delete;

    // Each gives an address in system memory.
    uint32_t Store(const void *data, size_t bytes);
    uint32_t Install(const std::vector<uint32_t> &image);
    uint32_t Compile(const std::string &c_source);

    // A task with a fresh id; the default box is the whole machine.
    bh_descriptor_t Task(uint32_t code, bh_mode_t mode, bh_box_t box = {}, uint32_t slot = 0);
    void Submit(const bh_descriptor_t &task);
    bh_driver_event_t Wait(uint64_t until = BH_FOREVER);
    bh_driver_event_t Run(const bh_descriptor_t &task);
    bh_totals_t Finish();

    uint64_t Inspect(bh_block_kind_t block, uint32_t instance, const char *name,
                     uint32_t element = 0);
    bh_engine_t *Engine() const { return bh_driver_engine(driver); }
    uint64_t Cycle() const { return bh_driver_cycle(driver); }

    bh_driver_t *driver = nullptr;
    std::string output;
    std::vector<uint32_t> mailbox_words;

private:
    uint32_t next_id_ = 1;
};

} // namespace bh_test
