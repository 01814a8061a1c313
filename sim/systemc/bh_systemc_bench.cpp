#include <tlm_utils/simple_initiator_socket.h>

#include <functional>

#include "sim/systemc/bh_sc_machine.h"

extern "C" {
#include "sim/systemc/bh_systemc_bench.h"
}

namespace bh
{
namespace
{

using namespace sc_core;

// The monitor acts while the clock is low, and SystemC is paused between its calls.
class Bench : public sc_module
{
public:
    Bench(const sc_module_name &name, bh_engine_t *rtl) : sc_module(name), machine_("machine", rtl)
    {
        machine_.clock(clock_);
        machine_.interrupt(interrupt_);
        socket_.bind(machine_.socket);
        SC_THREAD(Serve);
    }

    // Runs `job` in the bench's thread, where it can wait.
    bh_status_t Run(std::function<void()> job, bh_error_t *err)
    {
        job_ = std::move(job);
        posted_.notify(SC_ZERO_TIME);
        sc_start();
        return machine_.Status(err);
    }

    void Transport(uint32_t address, bool writes, void *data, size_t bytes)
    {
        tlm::tlm_generic_payload payload;
        payload.set_command(writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
        payload.set_address(address);
        payload.set_data_ptr(static_cast<unsigned char *>(data));
        payload.set_data_length(bytes);
        payload.set_streaming_width(bytes);
        sc_time delay = SC_ZERO_TIME;
        socket_->b_transport(payload, delay);
        if (clock_.read())
            wait(clock_.negedge_event());
    }

    uint32_t Advance(uint64_t until, uint32_t wake)
    {
        Transport(Machine::kEnabled, true, &wake, sizeof wake);
        wait(SC_ZERO_TIME); // For the line to follow.
        while (!interrupt_.read() && machine_.Engine()->cycle < until &&
               machine_.Status(nullptr) == BH_OK)
            wait(clock_.negedge_event());
        uint32_t signals = 0;
        Transport(Machine::kSignals, false, &signals, sizeof signals);
        return signals & (wake | ~BH_SIGNAL_IDLE);
    }

private:
    SC_HAS_PROCESS(Bench);

    void Serve()
    {
        for (;;) {
            wait(posted_);
            job_();
            sc_pause();
        }
    }

    sc_clock clock_{"clock", sc_time(1, SC_NS), 0.5, sc_time(0.5, SC_NS)};
    sc_signal<bool> interrupt_{"interrupt"};
    tlm_utils::simple_initiator_socket<Bench> socket_{"socket"};
    Machine machine_;
    std::function<void()> job_;
    sc_event posted_;
};

Bench *bench;

void Elaborate(bh_engine_t *rtl)
{
    sc_report_handler::set_actions(Machine::kReportType, SC_DO_NOTHING); // It is returned instead.
    bench = new Bench("bench", rtl);
    sc_start(SC_ZERO_TIME);
}

bh_status_t Advance(uint64_t until, uint32_t wake, uint32_t *signals, bh_error_t *err)
{
    return bench->Run([&] { *signals = bench->Advance(until, wake); }, err);
}

bh_status_t Transport(uint32_t address, bool writes, void *data, size_t bytes, bh_error_t *err)
{
    return bench->Run([&] { bench->Transport(address, writes, data, bytes); }, err);
}

} // namespace
} // namespace bh

const bh_systemc_bench_t bh_systemc_bench = {bh::Elaborate, bh::Advance, bh::Transport};

// SystemC's library refers to it, though only from a main that is not used here.
int sc_main(int, char **)
{
    return 1;
}
