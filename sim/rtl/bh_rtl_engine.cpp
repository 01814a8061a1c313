// The Verilated RTL behind the engine interface.
#include <cinttypes>
#include <exception>
#include <stdexcept>

#include "sim/rtl/bh_messages.h"
#include "sim/rtl/bh_registers.h"
#include "sim/rtl/bh_tracer.h"

namespace bh
{
namespace
{

struct Engine : bh_engine_t {
    bh_engine_options_t options{};
    bh_system_memory_t memory{};
    std::unique_ptr<Harness> harness;
    std::unique_ptr<Tracer> tracer;
    std::exception_ptr unreported; // From a call that has no status; the next cycle fails with it.

    ~Engine()
    {
        if (tracer)
            bh_wave_detach(options.wave);
        bh_system_memory_destroy(&memory);
    }
};

// No exception may reach the C code that calls us.
template <class Work> bh_status_t Guarded(bh_error_t *err, Work work)
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return BH_OUT_OF_MEMORY(err);
    } catch (const std::exception &error) {
        return BH_FAIL(err, BH_ERR_INPUT, "%s", error.what());
    }
}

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

void FlipIfDue(Engine &engine)
{
    bh_flip_t &flip = engine.options.flip;
    if (!flip.name || flip.cycle != engine.cycle)
        return;
    ApplyFlip(*engine.harness, flip);
    flip.name = nullptr;
    engine.harness->Rewire();
}

bh_status_t ExplainAssertion(Engine &engine, bh_error_t *err)
{
    Context().gotError(false);
    Context().gotFinish(false);
    const std::string assertion = TakeFailedAssertion();
    const uint64_t cycle = engine.cycle - 1;
    bh_advice_t advice{};
    ForEachInstance(*engine.harness, [&](auto &model, bh_block_kind_t block, uint32_t instance) {
        if (assertion.find(std::string(" in ") + model.name() + ".") != std::string::npos)
            advice = bh_wave_advise(&engine.options, block, instance, cycle, cycle);
    });
    return BH_FAIL(err, BH_ERR_MISMATCH,
                   "an assertion of the RTL failed in cycle %" PRIu64 "\n  where: %s%s", cycle,
                   assertion.empty() ? "at a $stop" : assertion.c_str(), advice.text);
}

bh_status_t Sample(Engine &engine, bh_error_t *err)
{
    return engine.tracer ? bh_wave_sample(engine.options.wave, err) : BH_OK;
}

void CountLinkFlits(Engine &engine)
{
    engine.harness->tiles.ForEachAwake([&](const Vbh_tile &tile) {
        BH_FOR_EACH_BIT (port, tile.out_valid_o & kLinkPorts)
            engine.options.link_flits[tile.node_i][port]++;
    });
}

bh_status_t StepOrThrow(Engine &engine, bh_error_t *err)
{
    if (engine.unreported)
        std::rethrow_exception(engine.unreported);
    BH_TRY(Sample(engine, err));
    engine.harness->Step();
    if (engine.options.link_flits)
        CountLinkFlits(engine);
    engine.cycle++;
    if (Context().gotError()) {
        Sample(engine, nullptr); // What the edge did. A failure shows when the file is finished.
        return ExplainAssertion(engine, err);
    }
    FlipIfDue(engine);
    return BH_OK;
}

bh_status_t Step(Engine &engine, bh_error_t *err)
{
    return Guarded(err, [&] { return StepOrThrow(engine, err); });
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

void Reevaluate(bh_engine_t *engine)
{
    try {
        Self(engine).harness->Rewire();
        FlipIfDue(Self(engine));
    } catch (const std::exception &) {
        Self(engine).unreported = std::current_exception();
    }
}

bh_status_t Exchange(bh_engine_t *engine, bh_test_ports_t *ports, bh_error_t *err)
{
    return Guarded(err, [&] {
        Self(engine).harness->Exchange(*ports);
        return BH_OK;
    });
}

const bh_engine_ops_t kOps = {Destroy, Advance, Bus,  WriteMemory, ReadMemory,
                              Retired, Settle,  View, Reevaluate,  Exchange};

void PowerUp(Engine &engine, bh_firmware_t firmware)
{
    Harness &harness = *engine.harness;
    if (!engine.options.random_start) {
        bh_engine_load_firmware(&engine, firmware);
        harness.Reset();
        return;
    }
    ScrambleRegisters(harness, engine.options.start_seed);
    Context().assertOn(false);
    harness.Reset();
    Context().assertOn(true);
    ClearRams(harness); // The noise may have written to them.
    bh_engine_load_firmware(&engine, firmware);
    harness.Rewire();
}

std::unique_ptr<Engine> Create(const bh_engine_options_t &options, bh_firmware_t firmware)
{
    for (const std::string &missing : MissingRegisters())
        if (missing.find(".firmware_q") != std::string::npos)
            throw std::runtime_error("the firmware cannot be loaded, for the RTL has no " +
                                     missing + " of the size in csim/bh_state.def");
    if (options.flip.name)
        CheckFlip(options.flip);
    auto engine = std::make_unique<Engine>();
    if (!bh_system_memory_create(&engine->memory))
        throw std::bad_alloc();
    engine->ops = &kOps;
    engine->options = options;
    engine->machine = options.machine;
    engine->system_memory = &engine->memory;
    engine->harness = std::make_unique<Harness>(options.machine, &engine->memory, options.threads);
    PowerUp(*engine, firmware);
    FlipIfDue(*engine);
    if (options.wave)
        engine->tracer = std::make_unique<Tracer>(*engine->harness, engine->machine);
    return engine;
}

bh_status_t CheckRegisters(bool both_ways, bh_error_t *err)
{
    std::vector<std::string> strays = MissingRegisters();
    if (strays.empty() && both_ways)
        strays = UnlistedRegisters();
    if (strays.empty())
        return BH_OK;
    return BH_FAIL(err, BH_ERR_INPUT,
                   "the RTL and the twin's list, csim/bh_state.def, disagree about %s; change the "
                   "twin too, or run the RTL alone from reset with --engine rtl",
                   strays.front().c_str());
}

} // namespace
} // namespace bh

bh_status_t bh_rtl_check_registers(bool both_ways, bh_error_t *err)
{
    return bh::Guarded(err, [&] { return bh::CheckRegisters(both_ways, err); });
}

bh_status_t bh_rtl_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                 bh_firmware_t firmware, bh_error_t *err)
{
    return bh::Guarded(err, [&] {
        std::unique_ptr<bh::Engine> engine = bh::Create(*options, firmware);
        if (options->wave)
            BH_TRY(bh_wave_attach(options->wave, engine.get(), engine->tracer.get(), err));
        *out = engine.release();
        return BH_OK;
    });
}
