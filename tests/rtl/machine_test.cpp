// rtl/bh_machine.sv, the top for synthesis, is held to the harness, which wires the same blocks in
// C++. So are the harness's threads.
#include <gmock/gmock.h>

#include "Vbh_machine.h"
#include "sim/rtl/bh_harness.h"
#include "tests/sim/random_program.h"
#include "tests/sim/simulation.h"
#include "verilated_syms.h"

namespace bh_test
{
namespace
{

template <class Packet> Packet Unpack(const uint32_t *vector, uint32_t bits, uint32_t index)
{
    Packet packet{};
    auto *bytes = reinterpret_cast<uint8_t *>(&packet);
    for (uint32_t bit = 0, from = index * bits; bit < bits; bit++, from++)
        bytes[bit / 8] |= (vector[from / 32] >> from % 32 & 1) << bit % 8;
    return packet;
}

void Pack(uint32_t *vector, uint32_t bits, uint32_t index, uint64_t packet)
{
    for (uint32_t bit = 0, to = index * bits; bit < bits; bit++, to++)
        vector[to / 32] = (vector[to / 32] & ~(1U << to % 32)) | (packet >> bit & 1) << to % 32;
}

// Where the structural top keeps an instance of a register of csim/bh_state.def.
uint8_t *FindInTop(const bh_register_t &reg, uint32_t instance, uint32_t slots)
{
    const auto indexed = [](const char *name, uint32_t index) {
        return name + ("[" + std::to_string(index) + "].");
    };
    const std::string level =
        indexed("g_level", reg.block == BH_BLOCK_CONTEXT ? instance / slots : instance) +
        "g_present.";
    std::string path = "top.bh_machine.";
    switch (reg.block) {
    case BH_BLOCK_TILE: path += indexed("u_array.g_node", instance) + "u_tile."; break;
    case BH_BLOCK_BUS_STAGE: path += level + "u_bus.g_row[0].g_stage[0].u_stage."; break;
    case BH_BLOCK_CROSSBAR: path += "u_crossbar."; break;
    case BH_BLOCK_CONTEXT:
        path += level + indexed("u_control.g_slot", instance % slots) + "u_context.";
        break;
    case BH_BLOCK_LEVEL_CONTROL: path += level + "u_control."; break;
    case BH_BLOCK_UPPER_CONTROL: path += "u_upper."; break;
    }
    path += reg.name;
    const size_t dot = path.rfind('.');
    const VerilatedScope *scope = bh::Context().scopeFind(path.substr(0, dot).c_str());
    const VerilatedVar *variable = scope ? scope->varFind(&path[dot + 1]) : nullptr;
    if (!variable)
        throw std::runtime_error("the structural top has no " + path);
    return static_cast<uint8_t *>(variable->datap());
}

// The structural top with a system memory of its own. While it lives, it gets all that the monitor
// does to the harness. After every cycle, each of its registers must equal the harness's.
class Shadow
{
public:
    explicit Shadow(bh_engine_t *engine) : engine_(engine), real_(*engine->ops), ops_(real_)
    {
        if (!bh_system_memory_create(&memory))
            throw std::bad_alloc();
        PairRegisters();
        top_.eval();
        Clock();
        top_.rst_ni = 1;

        the_shadow = this;
        ops_.advance = Advance;
        ops_.bus = Bus;
        ops_.write_memory = WriteMemory;
        engine->ops = &ops_;
    }
    ~Shadow()
    {
        static bh_engine_ops_t kept;
        engine_->ops = &(kept = real_);
        bh_system_memory_destroy(&memory);
    }
    Shadow(const Shadow &) = delete;
    Shadow &operator=(const Shadow &) = delete;

    // Memories of 64 KiB and more are too large to compare in every cycle.
    const char *MemoryThatDiffers() const { return FirstDifference(memories_); }
    bool Asleep() const { return top_.asleep_o; }

    bh_system_memory_t memory{};
    uint64_t cycles = 0, retired = 0, words_read = 0;

private:
    struct Pair {
        const char *name;
        uint8_t *in_top, *in_harness;
        size_t bytes;
    };

    static constexpr uint32_t kMemoryPorts = 1 + 2 * MACHINE_H, kNodes = MACHINE_H << MACHINE_K;
    static constexpr uint32_t kRequestBits = 74, kReplyBits = 36;
    static inline Shadow *the_shadow;

    // Also loads the firmware.
    void PairRegisters()
    {
        for (uint32_t index = 0; index < bh_register_count; index++) {
            const bh_register_t &reg = bh_registers[index];
            if (strstr(reg.name, "_reply_i"))
                continue; // These are system memory's.
            for (uint32_t i = 0; i < bh_block_instances(&engine_->machine, reg.block); i++) {
                const Pair pair = {reg.name, FindInTop(reg, i, engine_->machine.slots),
                                   real_.view(engine_, index, i).first,
                                   size_t{reg.element_bytes} * reg.elements};
                (pair.bytes < BH_FIRMWARE_BYTES ? registers_ : memories_).push_back(pair);
                if (strstr(reg.name, "firmware_q"))
                    memcpy(pair.in_top, pair.in_harness, pair.bytes);
            }
        }
    }

    static const char *FirstDifference(const std::vector<Pair> &pairs)
    {
        for (const Pair *pair = pairs.data(), *end = pair + pairs.size(); pair != end; pair++)
            if (memcmp(pair->in_top, pair->in_harness, pair->bytes) != 0)
                return pair->name;
        return nullptr;
    }

    void Clock()
    {
        top_.clk_i = 1;
        top_.eval();
        top_.clk_i = 0;
        top_.eval();
    }

    bh_status_t Step(bh_request_t from_monitor, bh_error_t *err)
    {
        bh_request_t requests[kMemoryPorts];
        bh_reply_t replies[kMemoryPorts];
        for (uint32_t port = 0; port < kMemoryPorts; port++)
            requests[port] =
                Unpack<bh_request_t>(top_.memory_requests_o.data(), kRequestBits, port);
        bh_system_memory_step(&memory, requests, replies, kMemoryPorts);
        bh::ToPort(top_.monitor_request_i, from_monitor);
        Clock();
        for (uint32_t port = 0; port < kMemoryPorts; port++)
            Pack(top_.memory_replies_i.data(), kReplyBits, port,
                 bh::FromPort<uint64_t>(replies[port]));
        for (uint32_t node = 0; node < kNodes; node++)
            retired += top_.retired_o >> (8 * node + 7) & 1;
        cycles++;
        const char *name = FirstDifference(registers_);
        return name ? Differ(err, name) : BH_OK;
    }

    bh_status_t Differ(bh_error_t *err, const char *what) const
    {
        return BH_FAIL(err, BH_ERR_MISMATCH, "top and harness differ in %s in cycle %lu", what,
                       engine_->cycle);
    }

    static bh_status_t Advance(bh_engine_t *engine, uint64_t until, uint32_t wake,
                               uint32_t *signals, bh_error_t *err)
    {
        Shadow &self = *the_shadow;
        for (;;) {
            const uint64_t before = engine->cycle;
            BH_TRY(self.real_.advance(engine, std::min(before + 1, until), wake, signals, err));
            if (engine->cycle == before)
                return BH_OK;
            BH_TRY(self.Step({}, err));
            if (self.top_.up_full_o != bool(*signals & BH_SIGNAL_MESSAGE) ||
                self.top_.down_full_o == bool(*signals & BH_SIGNAL_ROOM) ||
                self.top_.trapped_o != bool(*signals & BH_SIGNAL_TRAP))
                return self.Differ(err, "the monitor's signals");
        }
    }

    static bh_status_t Bus(bh_engine_t *engine, bh_request_t request, uint32_t *data,
                           bh_error_t *err)
    {
        Shadow &self = *the_shadow;
        BH_TRY(self.real_.bus(engine, request, data, err));
        BH_TRY(self.Step(request, err));
        self.words_read += !request.write;
        if (bh::FromPort<bh_reply_t>(self.top_.monitor_reply_o).data != *data)
            return self.Differ(err, "the mailbox's words");
        return BH_OK;
    }

    static void WriteMemory(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes)
    {
        the_shadow->real_.write_memory(engine, address, data, bytes);
        memcpy(bh_system_memory_claim(&the_shadow->memory, address, bytes), data, bytes);
    }

    bh_engine_t *engine_;
    bh_engine_ops_t real_, ops_;
    std::vector<Pair> registers_, memories_;
    Vbh_machine top_{&bh::Context(), "top"};
};

// A random program on the whole machine, whose data every PE then sends to system memory.
bh_driver_event_t RunRandomProgram(Simulation &simulation, uint64_t seed, bh_mode_t mode)
{
    constexpr uint32_t kBytes = 64;
    const Program program = RandomProgram({.seed = seed, .regions = seed >= 2});
    const uint32_t pes = bh_machine_pes(&simulation.Engine()->machine);
    const std::vector<uint8_t> zeros(size_t{pes} * kBytes);
    const uint32_t results = simulation.Store(zeros.data(), zeros.size());
    std::vector<bh_transfer_t> unloads(pes);
    for (uint32_t rank = 0; rank < pes; rank++)
        unloads[rank] = {.target = {rank, BH_DIRECTION_GATHER},
                         .system_address = results + rank * kBytes,
                         .local = {program.data_offset},
                         .size = {kBytes, 1}};
    bh_descriptor_t task = simulation.Task(simulation.Install(program.image), mode);
    task.unloads = simulation.Store(unloads.data(), pes * sizeof unloads[0]);
    task.unload_count = pes;
    task.spare_slots = mode == BH_MODE_SIMD && seed >= 2 ? 0b1010 : 0;
    return simulation.Run(task);
}

TEST(StructuralTop, HoldsTheSameValueInEveryRegisterAsTheHarnessInEveryCycle)
{
    bh_machine_t machine = bh_machine_of(MACHINE_H, MACHINE_K, 2);
    machine.noise = {.threshold = MACHINE_ERRORS, .seed = 7};
    machine.levels[1] = {.frames = 2, .pe_bytes = 20 * 1024};
    Simulation simulation({machine, BH_ENGINE_RTL});
    Shadow shadow(simulation.Engine());

    uint64_t retired = 0, retries = 0;
    for (uint32_t seed = 0; seed < 4; seed++) {
        const bh_driver_event_t event = RunRandomProgram(simulation, seed, bh_mode_t(seed % 2));
        EXPECT_EQ(event.completion.outcome, BH_OUTCOME_SUCCESS);
        EXPECT_STREQ(shadow.MemoryThatDiffers(), nullptr);
        retired += event.pe_instructions;
    }
    for (uint32_t node = 0; node < bh_machine_pes(&machine); node++)
        retries += simulation.Inspect(BH_BLOCK_TILE, node, "u_noise.retries_q");
    bh_engine_t *engine = simulation.Engine();
    uint32_t signals = 0;
    ASSERT_EQ(engine->ops->advance(engine, engine->cycle + 2000, 0, &signals, nullptr), BH_OK);

    const bh_system_memory_t *memory = engine->system_memory;
    EXPECT_EQ(shadow.cycles, engine->cycle);
    EXPECT_GT(retries, 0U);
    EXPECT_TRUE(shadow.Asleep());
    EXPECT_GE(shadow.words_read, 4 * BH_MESSAGE_WORDS);
    EXPECT_EQ(shadow.retired, retired);
    EXPECT_EQ(memcmp(shadow.memory.bytes, memory->bytes, memory->used), 0);
}

TEST(Threads, LeaveTheRtlInTheTwinsState)
{
    for (const bh_machine_t &machine : {bh_machine_of(2, 5, 2), bh_machine_of(3, 2, 4)}) {
        for (const bh_mode_t mode : {BH_MODE_SIMD, BH_MODE_MIMD}) {
            Simulation twin({machine, BH_ENGINE_CSIM});
            Simulation rtl({.machine = machine, .kind = BH_ENGINE_RTL, .threads = machine.h});

            RunRandomProgram(twin, machine.s + mode, mode);
            RunRandomProgram(rtl, machine.s + mode, mode);

            const bh_totals_t expected = twin.Finish(), found = rtl.Finish();
            EXPECT_EQ(found.cycles, expected.cycles);
            EXPECT_EQ(found.pe_instructions, expected.pe_instructions);
            EXPECT_EQ(found.state_hash, expected.state_hash);
        }
    }
}

} // namespace
} // namespace bh_test
