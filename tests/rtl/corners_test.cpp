// What ordinary programs never do to the RTL, and so where planted faults would survive.
#include <gtest/gtest.h>

#include <memory>
#include <random>

#include "tests/sim/random_program.h"
#include "tests/sim/simulation.h"

namespace bh_test
{
namespace
{

constexpr uint32_t kLoad = 0x03, kOpImm = 0x13, kAuipc = 0x17, kStore = 0x23, kOp = 0x33;
constexpr uint32_t kLui = 0x37, kOpFloat = 0x53, kJalr = 0x67, kSystem = 0x73;
constexpr uint32_t kEcall = 0x73, kEbreak = 0x100073, kMret = 0x30200073, kWfi = 0x10500073;
constexpr uint32_t kMtvec = 0x305, kMscratch = 0x340, kMepc = 0x341, kMcause = 0x342;
constexpr uint32_t kMtval = 0x343;

// Writes random code.
class Writer
{
public:
    explicit Writer(uint32_t seed) : random_(seed) {}

    uint32_t Below(uint32_t bound) { return random_() % bound; }
    uint32_t OneOf(std::initializer_list<uint32_t> all) { return all.begin()[Below(all.size())]; }
    uint32_t Noise() { return random_(); }

    void Put(uint32_t opcode, uint32_t funct3, uint32_t rd, uint32_t rs1, uint32_t top)
    {
        code.push_back(top << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode);
    }

    void Set(uint32_t rd, uint32_t value)
    {
        code.push_back(((value + 0x800) & ~0xFFFU) | rd << 7 | kLui);
        Put(kOpImm, 0, rd, rd, value);
    }

    // Small numbers, edges, and addresses in and just outside `memory`.
    void FillRegisters(uint32_t memory, uint32_t bytes)
    {
        for (uint32_t number = 1; number < 32; number++) {
            Set(number, Noise());
            Put(kOpFloat, 0, number, number, 0x78 << 5); // fmv.w.x
            Set(number, OneOf({Noise(), Below(18), 0 - Below(3), 0x80000000 - Below(2),
                               memory + bytes / 2 + Below(8), memory + bytes - 4 * Below(2)}));
        }
    }

    // As often illegal as not, but seldom far from a legal instruction.
    uint32_t AnyWord()
    {
        const uint32_t opcode =
            OneOf({Below(128), 0x03, 0x07, 0x0b, 0x0b, 0x0f, 0x13, 0x13, 0x17, 0x23, 0x27,
                   0x33,       0x33, 0x43, 0x53, 0x63, 0x67, 0x6f, 0x73, 0x73, 0x73});
        if (opcode == kSystem && Below(3) == 0)
            return OneOf({kEcall, kEbreak, kMret, kWfi}) ^ OneOf({0, 1U << Below(32)});
        const uint32_t top = opcode == kSystem
                                 ? OneOf({Below(5), kMtvec, kMscratch + Below(5),
                                          BH_CSR_RANK + Below(4), BH_CSR_PE_KINDS - 1 + Below(8)})
                                 : OneOf({0, 0, 1, 0x20, Below(128)}) << 5 | Register();
        return top << 20 | Register() << 15 | Below(8) << 12 | Register() << 7 | opcode;
    }

    std::vector<uint32_t> code;

private:
    uint32_t Register() { return OneOf({0, Below(6), Below(32), Below(32), Below(32)}); }

    std::mt19937 random_;
};

// Every PE jumps to a word of its own, and stops at the next.
std::vector<uint32_t> AWordForEachPe(uint32_t seed, const bh_machine_t &machine)
{
    Writer writer(seed);
    writer.FillRegisters(BH_LOCAL_BASE, bh_machine_least_bytes(&machine, 0, machine.h));
    const uint32_t target = 1 + seed % 15, here = 16 + seed % 16;
    writer.Put(kSystem, 2, target, 0, BH_CSR_RANK);
    writer.Put(kOpImm, 1, target, target, 3);
    writer.Put(kAuipc, 0, here, 0, 0);
    writer.Put(kOp, 0, target, target, here);
    writer.Put(kJalr, 0, 0, target, 12);
    for (uint32_t rank = 0; rank < bh_machine_pes(&machine); rank++)
        writer.code.insert(writer.code.end(), {writer.AnyWord(), kEbreak});
    return writer.code;
}

TEST(Corners, APeTakesAnyWordAsTheTwinDoes)
{
    bh_machine_t machine = bh_machine_of(2, 6, 2);
    machine.slots = 1;
    for (uint32_t seed = 0; seed < Seeds(24); seed++) {
        SCOPED_TRACE(seed);
        for (uint32_t level = 0; level < machine.h; level++)
            machine.levels[level] = seed % 3 == level ? bh_level_t{1, 17 * 1024} : bh_level_t{};
        Simulation simulation({machine, BH_ENGINE_LOCKSTEP, BH_TWIN_PLAIN});

        // In SIMD mode the first PE to trap would stop the others before their words.
        simulation.Submit(
            simulation.Task(simulation.Install(AWordForEachPe(seed, machine)), BH_MODE_MIMD));
        simulation.Wait(20000);

        EXPECT_GT(simulation.Finish().pe_instructions, 150 * bh_machine_pes(&machine));
    }
}

// Uses one of the CP's own registers, its mailbox, its memories or a machine CSR, and folds what it
// reads into x3.
void AddAccess(Writer &writer)
{
    const uint32_t word = 4 * writer.Below(34);
    writer.Set(1,
               writer.OneOf({BH_CP_BASE + word % (BH_CP_ENABLED + 4), BH_MAILBOX_BASE + word,
                             BH_FIRMWARE_BASE + BH_FIRMWARE_BYTES - 4 - word,
                             BH_LOCAL_BASE + BH_CP_TASK_BYTES - 4 - word, BH_SYSTEM_BASE + word}));
    writer.Set(2, writer.Noise());
    switch (writer.Below(4)) {
    case 0: writer.Put(kLoad, 2, 2, 1, 0); break;
    case 1: writer.Put(kStore, 2, 0, 1, 2); break;
    case 2:
        writer.Put(kSystem, 2, 2, 0,
                   writer.OneOf({kMcause, kMtval, BH_CSR_SHAPE, BH_CSR_PE_KINDS}));
        break;
    default:
        writer.Put(kSystem, writer.OneOf({1, 2, 3, 5, 6, 7}), 2, writer.OneOf({0, 2}),
                   writer.OneOf({1, 2, 3, kMtvec, kMscratch, kMepc}));
    }
    writer.Put(kOp, 0, 3, 3, 2);
}

TEST(Corners, ACpTakesAnyAccessAndThenAnyWordAsTheTwinDoes)
{
    for (uint32_t seed = 0; seed < Seeds(60); seed++) {
        Writer writer(seed);
        for (int i = 0; i < 100; i++)
            AddAccess(writer);
        writer.Put(kSystem, 1, 0, 3, kMscratch);
        writer.FillRegisters(seed % 2 ? BH_FIRMWARE_BASE : BH_CP_BASE, BH_FIRMWARE_BYTES);
        writer.code.push_back(writer.AnyWord());
        const bh_engine_options_t options = {bh_machine_of(2, 1, 2), BH_ENGINE_LOCKSTEP};
        const bh_firmware_t firmware = {reinterpret_cast<uint8_t *>(writer.code.data()),
                                        writer.code.size() * 4};
        bh_engine_t *engine = nullptr;
        bh_error_t err = {};
        ASSERT_EQ(bh_engine_create(&engine, &options, firmware, &err), BH_OK) << err.message;
        const std::unique_ptr<bh_engine_t, void (*)(bh_engine_t *)> owner(engine,
                                                                          bh_engine_destroy);

        uint32_t signals = 0;
        ASSERT_TRUE(engine->ops->advance(engine, 1200, 0, &signals, &err) == BH_OK &&
                    engine->ops->settle(engine, &err) == BH_OK)
            << "seed " << seed << ": " << err.message;
        EXPECT_GE(bh_inspect(engine, BH_BLOCK_UPPER_CONTROL, 0, "u_cp.u_core.registers_q", 63), 1U)
            << "seed " << seed << " ended before it had filled the registers";
    }
}

// Within a level, flits are to cross the highest bit first, which the rule never does.
void LoadTables(Simulation &simulation, const bh_machine_t &machine)
{
    const uint32_t pes = bh_machine_pes(&machine);
    std::vector<bh_transfer_t> loads;
    for (uint32_t node = 0; node < pes; node++) {
        std::vector<uint8_t> ports(pes);
        for (uint32_t bit = 1; bit < bh_machine_dimensions(&machine); bit++)
            for (uint32_t difference = 1U << bit; difference < 2U << bit; difference++)
                ports[node ^ difference] = BH_PORT_CUBE + bit;
        loads.push_back({.target = {node, BH_DIRECTION_PATHS},
                         .system_address = simulation.Store(ports.data(), pes),
                         .size = {pes, 1}});
    }
    bh_descriptor_t task = simulation.Task(0, BH_MODE_SIMD);
    task.loads = simulation.Store(loads.data(), pes * sizeof loads[0]);
    task.load_count = pes;
    ASSERT_EQ(simulation.Run(task).completion.outcome, BH_OUTCOME_SUCCESS);
}

TEST(Corners, RoutersWithTablesAndBitErrorsEqualTheTwinInBoxesOfEveryShape)
{
    for (const uint32_t queue_depth : {1, 8}) {
        bh_machine_t machine = bh_machine_of(2, 3, 2);
        machine.slots = 1;
        machine.queue_depth = queue_depth;
        machine.noise = {.threshold = 1U << 30, .seed = queue_depth};
        Simulation simulation({machine, BH_ENGINE_LOCKSTEP});
        LoadTables(simulation, machine);
        const uint32_t code = simulation.Compile(R"(
            uint32_t sum;
            int main(void) {
                for (uint32_t i = 0; i < 8 * bh_size(); i++) bh_add(i / 8, &sum, bh_rank() + 1);
                bh_barrier();
                return sum != 4 * bh_size() * (bh_size() + 1);
            })");

        for (const bh_box_t box : {bh_box_t{0, 2, 0, 7}, {1, 1, 0, 7}, {0, 2, 4, 3}})
            EXPECT_EQ(simulation.Run(simulation.Task(code, BH_MODE_MIMD, box)).completion.outcome,
                      BH_OUTCOME_SUCCESS);
        simulation.Finish();
        EXPECT_GT(simulation.Inspect(BH_BLOCK_TILE, 0, "u_noise.retries_q"), 0U);
    }
}

TEST(Corners, OneCycleOfResetClearsAnyNoiseInTheRegisters)
{
    bh_machine_t machine = bh_machine_of(2, 1, 2);
    machine.slots = BH_MAX_SLOTS;
    Simulation twin({machine, BH_ENGINE_CSIM});
    for (uint32_t seed = 0; seed < Seeds(8); seed++) {
        Simulation rtl(
            {.machine = machine, .kind = BH_ENGINE_RTL, .random_start = true, .start_seed = seed});

        bh_engine_t *const engines[2] = {rtl.Engine(), twin.Engine()};
        bh_difference_t difference;
        EXPECT_FALSE(bh_state_differs(engines, true, &difference)) << difference.where;
    }
}

TEST(Corners, EveryBlockFallsAsleepAfterATask)
{
    for (const bh_mode_t mode : {BH_MODE_SIMD, BH_MODE_MIMD}) {
        Simulation simulation({bh_machine_of(2, 2, 2), BH_ENGINE_RTL});
        simulation.Run(simulation.Task(simulation.Install(RandomProgram({mode}).image), mode));

        bh_engine_t *engine = simulation.Engine();
        uint32_t signals = 0;
        ASSERT_EQ(
            engine->ops->advance(engine, engine->cycle + 2000, BH_SIGNAL_IDLE, &signals, nullptr),
            BH_OK);
        EXPECT_TRUE(signals & BH_SIGNAL_IDLE);
    }
}

} // namespace
} // namespace bh_test
