// The machine as a SystemC module. Each rising edge of `clock` is one cycle. Through `socket` an
// initiator takes the monitor's part:
//
//   BH_SYSTEM_BASE   System memory, any length and alignment, in no time. Also by transport_dbg.
//   BH_MAILBOX_BASE  The upper CP's mailbox, in whole words. Each word takes the next cycle.
//   kSignals         A word of BH_SIGNAL_* bits. Read only, in no time.
//   kEnabled         Those of them that raise `interrupt`: at first MESSAGE and TRAP. In no time.
//
// If the engine fails, as on an assertion of the RTL, the module reports an error of the type
// kReportType and stops.
#pragma once
#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <memory>
#include <systemc>
#include <tlm>

extern "C" {
#include "host/driver/bh_code.h"
#include "sim/bh_engine.h"
}

namespace bh
{

class Machine : public sc_core::sc_module
{
public:
    static constexpr uint32_t kSignals = BH_MAILBOX_BASE + 0x100, kEnabled = kSignals + 4;
    static constexpr const char *kReportType = "/banyan/machine";

    sc_core::sc_in<bool> clock{"clock"};
    tlm_utils::simple_target_socket<Machine> socket{"socket"};
    sc_core::sc_out<bool> interrupt{"interrupt"};

    // A machine just after reset, with Layer 3 in its CPs, on the twin, the RTL or in lockstep.
    Machine(const sc_core::sc_module_name &name, const bh_engine_options_t &options)
        : Machine(name, CreateEngine(options))
    {
        owned_.reset(engine_);
    }

    // `engine` is borrowed.
    Machine(const sc_core::sc_module_name &name, bh_engine_t *engine)
        : sc_module(name), engine_(engine)
    {
        socket.register_b_transport(this, &Machine::Transport);
        socket.register_transport_dbg(this, &Machine::TransportDebug);
        SC_METHOD(Tick);
        sensitive << clock.pos();
        dont_initialize();
        SC_METHOD(DriveInterrupt);
        sensitive << changed_;
        Advance(engine_->cycle, 0);
    }

    // For tools that look inside. Only the module may make it run.
    bh_engine_t *Engine() const { return engine_; }

    // BH_OK until the engine fails; then *err says why.
    bh_status_t Status(bh_error_t *err) const
    {
        if (status_ != BH_OK && err)
            *err = error_;
        return status_;
    }

private:
    SC_HAS_PROCESS(Machine);
    using Payload = tlm::tlm_generic_payload;

    struct Destroy {
        void operator()(bh_engine_t *engine) const { engine->ops->destroy(engine); }
    };

    static bh_engine_t *CreateEngine(const bh_engine_options_t &options)
    {
        bh_engine_t *engine = nullptr;
        bh_error_t err;
        bh_code_t layer3;
        bh_status_t status = bh_code_of_layer3(&layer3, nullptr, &err);
        if (status == BH_OK) {
            status = bh_engine_create(&engine, &options, {layer3.image, layer3.header.image_bytes},
                                      &err);
            bh_code_release(&layer3);
        }
        if (status != BH_OK)
            throw std::runtime_error(err.message);
        return engine;
    }

    void Advance(uint64_t until, uint32_t wake)
    {
        if (status_ == BH_OK)
            status_ = engine_->ops->advance(engine_, until, wake, &signals_, &error_);
    }

    void Tick()
    {
        if (status_ != BH_OK)
            return;
        const uint32_t before = signals_;
        const uint64_t next = engine_->cycle + 1;
        if (request_.valid) {
            status_ = engine_->ops->bus(engine_, request_, &reply_, &error_);
            request_ = {};
            answered_.notify(sc_core::SC_ZERO_TIME);
        } else {
            Advance(next, BH_SIGNAL_IDLE); // An idle machine says so instead of running.
        }
        const uint32_t idle = engine_->cycle < next ? BH_SIGNAL_IDLE : 0;
        Advance(next, 0);
        signals_ |= idle;
        if (signals_ != before)
            changed_.notify();
        if (status_ != BH_OK)
            SC_REPORT_ERROR(kReportType, error_.message);
    }

    void DriveInterrupt() { interrupt.write((signals_ & enabled_) != 0); }

    static bool Within(const Payload &payload, uint64_t base, uint64_t bytes)
    {
        const uint64_t offset = payload.get_address() - base;
        return offset < bytes && payload.get_data_length() <= bytes - offset;
    }

    unsigned TransportDebug(Payload &payload)
    {
        if (!Within(payload, BH_SYSTEM_BASE, BH_SYSTEM_BYTES))
            return 0;
        if (payload.is_write())
            engine_->ops->write_memory(engine_, payload.get_address(), payload.get_data_ptr(),
                                       payload.get_data_length());
        else if (payload.is_read())
            engine_->ops->read_memory(engine_, payload.get_address(), payload.get_data_ptr(),
                                      payload.get_data_length());
        return payload.get_data_length();
    }

    void Transport(Payload &payload, sc_core::sc_time &delay)
    {
        if (delay != sc_core::SC_ZERO_TIME)
            wait(delay);
        delay = sc_core::SC_ZERO_TIME;
        payload.set_response_status(Serve(payload));
    }

    tlm::tlm_response_status Serve(Payload &payload)
    {
        const uint32_t bytes = payload.get_data_length();
        if (payload.get_byte_enable_ptr())
            return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
        if (bytes == 0 || payload.get_streaming_width() < bytes)
            return tlm::TLM_BURST_ERROR_RESPONSE;
        if (TransportDebug(payload))
            return tlm::TLM_OK_RESPONSE;
        if (!Within(payload, BH_MAILBOX_BASE, BH_MAILBOX_UP_FULL + 4) &&
            !Within(payload, kSignals, 8))
            return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        if (bytes % 4 != 0 || payload.get_address() % 4 != 0)
            return tlm::TLM_BURST_ERROR_RESPONSE;
        if (payload.is_write() && payload.get_address() == kSignals)
            return tlm::TLM_COMMAND_ERROR_RESPONSE;
        bus_.lock();
        for (uint32_t at = 0; at < bytes && (payload.is_read() || payload.is_write()); at += 4)
            AccessWord(payload.get_address() + at, payload.is_write(), payload.get_data_ptr() + at);
        bus_.unlock();
        return status_ == BH_OK ? tlm::TLM_OK_RESPONSE : tlm::TLM_GENERIC_ERROR_RESPONSE;
    }

    void AccessWord(uint32_t address, bool writes, uint8_t *data)
    {
        uint32_t word = 0;
        if (writes)
            std::memcpy(&word, data, sizeof word);
        if (address == kEnabled && writes) {
            enabled_ = word;
            changed_.notify();
        } else if (address >= kSignals) {
            word = address == kSignals ? signals_ : enabled_;
        } else if (status_ == BH_OK) {
            request_.valid = 1;
            request_.address = address;
            request_.write = writes;
            request_.bytes = writes ? 0xF : 0;
            request_.data = word;
            wait(answered_);
            word = reply_;
        }
        if (!writes)
            std::memcpy(data, &word, sizeof word);
    }

    bh_engine_t *engine_;
    std::unique_ptr<bh_engine_t, Destroy> owned_;
    bh_status_t status_ = BH_OK;
    bh_error_t error_{};
    uint32_t signals_ = 0, enabled_ = BH_SIGNAL_MESSAGE | BH_SIGNAL_TRAP;
    bh_request_t request_{}; // For the next cycle.
    uint32_t reply_ = 0;
    sc_core::sc_mutex bus_{"bus"};
    sc_core::sc_event changed_, answered_;
};

} // namespace bh
