// The Verilated RTL behind the engine interface.
#include <cinttypes>
#include <stdexcept>

#include "sim/rtl/bh_harness.h"
#include "sim/rtl/bh_registers.h"
#include "sim/rtl/bh_wave.h"

namespace bh
{
namespace
{

struct Engine : bh_engine_t {
    bh_system_memory_t memory{};
    std::unique_ptr<Harness> harness;
    std::unique_ptr<Wave> wave;

    ~Engine()
    {
        wave.reset();
        bh_system_memory_destroy(&memory);
    }
};

Engine &Self(bh_engine_t *engine)
{
    return *static_cast<Engine *>(engine);
}

void Destroy(bh_engine_t *engine)
{
    delete &Self(engine);
}

uint32_t Signals(const Harness &harness)
{
    bool trapped = harness.upper.trapped_o;
    for (uint32_t level = 0; level < harness.levels.Count(); level++)
        trapped |= harness.levels[level].trapped_o;
    return (harness.upper.up_full_o ? BH_SIGNAL_MESSAGE : 0) |
           (harness.upper.down_full_o ? 0 : BH_SIGNAL_ROOM) | (trapped ? BH_SIGNAL_TRAP : 0);
}

bh_status_t Step(Engine &engine, bh_error_t *err)
{
    if (engine.wave)
        engine.wave->Sample(engine.cycle);
    engine.harness->Step();
    engine.cycle++;
    if (!Context().gotError())
        return BH_OK;
    Context().gotError(false);
    Context().gotFinish(false);
    return BH_FAIL(err, BH_ERR_MISMATCH, "an assertion of the RTL failed in cycle %" PRIu64,
                   engine.cycle - 1);
}

bh_status_t Advance(bh_engine_t *engine, uint64_t until, uint32_t wake, uint32_t *signals,
                    bh_error_t *err)
{
    const Harness &harness = *Self(engine).harness;
    while (!((*signals = Signals(harness)) & wake) && engine->cycle < until) {
        if ((wake & BH_SIGNAL_IDLE) && harness.Asleep()) {
            *signals |= BH_SIGNAL_IDLE;
            break;
        }
        BH_TRY(Step(Self(engine), err));
    }
    return BH_OK;
}

bh_status_t Bus(bh_engine_t *engine, bh_request_t request, uint32_t *data, bh_error_t *err)
{
    Harness &harness = *Self(engine).harness;
    harness.Request(request);
    BH_TRY(Step(Self(engine), err));
    *data = FromPort<bh_reply_t>(harness.upper.monitor_reply_o).data;
    return BH_OK;
}

void WriteMemory(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes)
{
    memcpy(bh_system_memory_claim(&Self(engine).memory, address, bytes), data, bytes);
}

void ReadMemory(bh_engine_t *engine, uint32_t address, void *data, size_t bytes)
{
    memcpy(data, Self(engine).memory.bytes + bh_system_offset(address), bytes);
}

uint64_t Retired(bh_engine_t *engine, uint32_t cp, uint32_t slot)
{
    return Self(engine).harness->Retired(cp, slot);
}

bh_status_t Settle(bh_engine_t *, bh_error_t *)
{
    return BH_OK; // The RTL never lags.
}

bh_view_t View(bh_engine_t *engine, uint32_t register_index, uint32_t instance)
{
    return ViewRegister(*Self(engine).harness, engine->machine, register_index, instance);
}

const bh_engine_ops_t kOps = {Destroy,    Advance, Bus,    WriteMemory,
                              ReadMemory, Retired, Settle, View};

std::unique_ptr<Engine> Create(const bh_engine_options_t &options, bh_firmware_t firmware)
{
    if (!MissingRegisters().empty())
        throw std::runtime_error("csim/bh_state.def does not match the RTL at " +
                                 MissingRegisters().front());
    auto engine = std::make_unique<Engine>();
    if (!bh_system_memory_create(&engine->memory))
        throw std::bad_alloc();
    engine->ops = &kOps;
    engine->machine = options.machine;
    engine->system_memory = &engine->memory;
    engine->harness = std::make_unique<Harness>(options.machine, &engine->memory, options.threads);
    bh_engine_load_firmware(engine.get(), firmware);
    engine->harness->Reset();
    if (options.wave_path)
        engine->wave = std::make_unique<Wave>(*engine->harness, options);
    return engine;
}

} // namespace
} // namespace bh

bh_status_t bh_rtl_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                 bh_firmware_t firmware, bh_error_t *err)
{
    try {
        *out = bh::Create(*options, firmware).release();
        return BH_OK;
    } catch (const std::bad_alloc &) {
        return BH_OUT_OF_MEMORY(err);
    } catch (const std::runtime_error &error) {
        return BH_FAIL(err, BH_ERR_INPUT, "%s", error.what());
    }
}
