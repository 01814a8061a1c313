// Verilator's FST writer, for sim/wave/bh_wave.h.
#pragma once
#include <utility>

#include "sim/rtl/bh_instances.h"
#include "sim/rtl/bh_verilator_internals.h"

extern "C" {
#include "sim/wave/bh_wave.h"
}

namespace bh
{

class Tracer : public bh_tracer_t
{
public:
    // Both are borrowed.
    Tracer(Harness &harness, const bh_machine_t &machine)
        : bh_tracer_t{Open, Dump, Close}, harness_(harness), machine_(machine)
    {
    }

private:
    static Tracer &Self(bh_tracer_t *tracer) { return *static_cast<Tracer *>(tracer); }

    static bool Open(bh_tracer_t *tracer, const char *path, const bh_selection_t *scope)
    {
        Tracer &self = Self(tracer);
        self.file_ = new VerilatedFstC;
        self.is_empty_ = true;
        ForEachInstance(self.harness_, [&](auto &model, bh_block_kind_t block, uint32_t instance) {
            if (bh_selection_has(scope, &self.machine_, block, instance))
                Trace(model, self.file_);
        });
        self.file_->open(path);
        return self.file_->isOpen();
    }

    static void Dump(bh_tracer_t *tracer, uint64_t cycle)
    {
        Self(tracer).harness_.SettleInputs();
        Self(tracer).file_->dump(cycle);
        Self(tracer).is_empty_ = false;
    }

    static void Close(bh_tracer_t *tracer)
    {
        if (Self(tracer).is_empty_)
            MarkTimeZero(Self(tracer).file_);
        Self(tracer).file_->close();
        delete std::exchange(Self(tracer).file_, nullptr);
    }

    Harness &harness_;
    const bh_machine_t &machine_;
    VerilatedFstC *file_ = nullptr; // Abandoned after a failed write, since closing it may crash.
    bool is_empty_ = true;
};

} // namespace bh
