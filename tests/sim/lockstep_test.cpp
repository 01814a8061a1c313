// The twin, on its plain and its tuned paths, is held to the RTL.
#include <gmock/gmock.h>

#include <random>

#include "sim/rtl/bh_registers.h"
#include "tests/sim/random_program.h"
#include "tests/sim/simulation.h"

namespace bh_test
{
namespace
{

using testing::HasSubstr;
using testing::IsEmpty;

// From this seed on, a machine's levels differ in speed and memory.
constexpr uint32_t kUnequal = 1 << 20;

void MakeLevelsUnequal(bh_machine_t &machine, std::mt19937 &random)
{
    for (uint32_t level = 0; level < machine.h; level++)
        machine.levels[level] = {uint32_t(1 + random() % (random() % 8 ? 4 : 16)),
                                 uint32_t(1024 * (16 + random() % 49))};
}

bh_machine_t RandomMachine(std::mt19937 &random)
{
    static const uint32_t shapes[][3] = {{1, 3, 2}, {3, 3, 2}, {2, 1, 4}, {4, 3, 2},
                                         {1, 1, 2}, {2, 2, 4}, {1, 5, 2}};
    const uint32_t *shape = shapes[random() % std::size(shapes)];
    bh_machine_t machine = bh_machine_of(shape[0], shape[1], shape[2]);
    if (random() % 2) {
        machine.slots = 1 + random() % BH_MAX_SLOTS;
        machine.queue_depth = 1 + random() % BH_MAX_QUEUE_DEPTH;
        machine.pe_bytes = 16 * 1024;
    }
    return machine;
}

bh_box_t RandomBox(std::mt19937 &random, const bh_machine_t &machine)
{
    const uint32_t all = bh_box_whole(&machine).free_mask, first = random() % machine.h;
    const uint32_t some_bits = random(), free_mask = (some_bits | random()) & all;
    return {first, uint32_t(1 + random() % (machine.h - first)),
            uint32_t(random() & all & ~free_mask), free_mask};
}

// Loads a random rectangle over the program's data in some PEs, and unloads another.
void AddTransfers(Simulation &simulation, bh_descriptor_t &task, const Program &program,
                  uint32_t pes, std::mt19937 &random)
{
    std::vector<uint32_t> noise(256);
    for (uint32_t &word : noise)
        word = random();
    const auto list = [&](bh_direction_t direction) {
        const uint32_t buffer = simulation.Store(noise.data(), noise.size() * 4);
        bh_transfer_t transfers[3] = {};
        for (bh_transfer_t &transfer : transfers) {
            const bool to_all = direction == BH_DIRECTION_SCATTER && random() % 4 == 0;
            transfer.target = {uint32_t(random() % pes),
                               to_all ? BH_DIRECTION_BROADCAST : direction};
            transfer.system_address = buffer + random() % 100;
            transfer.system_pitch = random() % 60;
            transfer.local = {uint32_t(program.data_offset + 4 * (random() % 8)),
                              uint32_t(4 * (random() % 12))};
            transfer.size = {uint32_t(1 + random() % 40), uint32_t(1 + random() % 8)};
        }
        return simulation.Store(transfers, sizeof transfers);
    };
    task.loads = list(BH_DIRECTION_SCATTER);
    task.unloads = list(BH_DIRECTION_GATHER);
    task.load_count = task.unload_count = 3;
}

// Random programs in random boxes, as many at once as fit, with a kill among them. With `streams`,
// all have regions, and those in SIMD mode get random spare slots.
bh_totals_t RunRandomTasks(uint32_t seed, bh_mode_t mode, bh_engine_kind_t kind,
                           bh_twin_path_t path, bool streams = false)
{
    std::mt19937 random(seed);
    bh_machine_t machine = RandomMachine(random);
    while (seed >= kUnequal && machine.h == 1)
        machine = RandomMachine(random);
    if (seed >= kUnequal)
        MakeLevelsUnequal(machine, random);
    Simulation simulation({machine, kind, path, seed});
    uint32_t running = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const Program program =
            RandomProgram({.seed = seed * 4 + i,
                           .messages = (seed + i) % 3 != 0,
                           .changes_code = mode == BH_MODE_MIMD && seed % 2 == i % 2,
                           .traps = i == 2,
                           .regions = streams || (seed + i) % 2 == 1});
        const bh_box_t box =
            i == 0 && seed % 2 ? bh_box_whole(&machine) : RandomBox(random, machine);
        bh_descriptor_t task =
            simulation.Task(simulation.Install(program.image), mode, box, random() % machine.slots);
        if (streams && mode == BH_MODE_SIMD)
            task.spare_slots = random() % (1U << machine.slots) & ~(1U << task.slot);
        AddTransfers(simulation, task, program, bh_box_size(box), random);
        for (; bh_driver_submit(simulation.driver, &task, nullptr) != BH_OK; running--)
            simulation.Wait();
        running++;
        if (i == 3) {
            running -=
                simulation.Wait(simulation.Cycle() + random() % (9000 * machine.slots)).completed;
            std::ignore = bh_driver_kill(simulation.driver, task.id, nullptr);
        }
    }
    for (; running; running--)
        EXPECT_NE(simulation.Wait().completion.outcome, BH_OUTCOME_REFUSED);
    return simulation.Finish();
}

class LockstepTest : public testing::TestWithParam<bh_mode_t>
{
};
INSTANTIATE_TEST_SUITE_P(Modes, LockstepTest, testing::Values(BH_MODE_SIMD, BH_MODE_MIMD),
                         [](const auto &info) { return info.param ? "Mimd" : "Simd"; });

TEST_P(LockstepTest, TheTunedPathEqualsTheRtlOnRandomPrograms)
{
    uint64_t all = 0, tuned = 0;
    for (uint32_t seed = 0; seed < Seeds(16); seed++) {
        SCOPED_TRACE(seed);
        const bh_totals_t totals =
            RunRandomTasks(seed, GetParam(), BH_ENGINE_LOCKSTEP, BH_TWIN_FASTEST);
        all += totals.pe_instructions;
        tuned += totals.tuned_instructions;
    }
    EXPECT_GT(tuned, all * 9 / 10) << "lockstep looked so often that the tuned path hardly ran";
}

TEST_P(LockstepTest, ThePlainPathEqualsTheRtlOnRandomPrograms)
{
    for (uint32_t seed = 1000; seed < 1000 + Seeds(5); seed++) {
        SCOPED_TRACE(seed);
        const bh_totals_t totals =
            RunRandomTasks(seed, GetParam(), BH_ENGINE_LOCKSTEP, BH_TWIN_PLAIN);
        EXPECT_GT(totals.pe_instructions, 0U);
        EXPECT_EQ(totals.tuned_instructions, 0U);
    }
}

TEST_P(LockstepTest, BothPathsEqualTheRtlOnUnequalLevels)
{
    uint64_t all = 0, tuned = 0;
    for (uint32_t seed = kUnequal; seed < kUnequal + Seeds(6); seed++) {
        SCOPED_TRACE(seed);
        const bool plain = seed % 6 == 5, streams = seed % 6 == 4;
        const bh_totals_t totals = RunRandomTasks(seed, GetParam(), BH_ENGINE_LOCKSTEP,
                                                  plain ? BH_TWIN_PLAIN : BH_TWIN_FASTEST, streams);
        if (!plain && !streams) {
            all += totals.pe_instructions;
            tuned += totals.tuned_instructions;
        }
    }
    EXPECT_GT(tuned, all * 8 / 10) << "the tuned path hardly ran";
}

TEST(Lockstep, BothPathsEqualTheRtlOnRandomProgramsWithSeveralStreams)
{
    uint64_t all = 0, tuned = 0;
    for (uint32_t seed = 4000; seed < 4000 + Seeds(12); seed++) {
        SCOPED_TRACE(seed);
        const bh_totals_t totals = RunRandomTasks(seed, BH_MODE_SIMD, BH_ENGINE_LOCKSTEP,
                                                  seed % 4 ? BH_TWIN_FASTEST : BH_TWIN_PLAIN, true);
        all += totals.pe_instructions;
        tuned += totals.tuned_instructions;
    }
    EXPECT_GT(tuned, all / 4) << "the tuned path did not come back between regions";
}

// Without the RTL, many more programs fit the time.
TEST_P(LockstepTest, AllPathsOfTheTwinEndInOneState)
{
    for (uint32_t i = 0; i < Seeds(72); i++) {
        const uint32_t seed = 2000 + i + (i % 7 < 2 ? kUnequal : 0);
        const auto run = [&](bh_twin_path_t path) {
            return RunRandomTasks(seed, GetParam(), BH_ENGINE_CSIM, path, seed % 3 == 0);
        };
        const bh_totals_t plain = run(BH_TWIN_PLAIN);
        for (const bh_twin_path_t path : {BH_TWIN_FASTEST, BH_TWIN_PORTABLE}) {
            const bh_totals_t tuned = run(path);
            ASSERT_EQ(tuned.cycles, plain.cycles) << "seed " << seed << ", path " << path;
            ASSERT_EQ(tuned.state_hash, plain.state_hash) << "seed " << seed << ", path " << path;
            ASSERT_EQ(tuned.pe_instructions, plain.pe_instructions) << "seed " << seed;
        }
    }
}

// Some shortcuts exist only between groups of lanes, which takes more PEs than the RTL has time
// for.
TEST_P(LockstepTest, AllPathsAndThreadCountsAgreeOnALargeMachine)
{
    for (uint32_t seed = 3000; seed < 3000 + Seeds(10); seed++) {
        const Program program = RandomProgram({.seed = seed,
                                               .messages = seed % 4 == 0,
                                               .traps = seed % 5 == 0,
                                               .mostly_alike = seed % 3 != 0,
                                               .regions = seed % 2 == 1});
        bh_machine_t machine = bh_machine_of(3, 7, 2);
        if (std::mt19937 random(seed); seed % 7 < 2)
            MakeLevelsUnequal(machine, random);
        const auto run = [&](bh_twin_path_t path, uint32_t threads) {
            Simulation simulation({.machine = machine, .twin_path = path, .threads = threads});
            simulation.Submit(simulation.Task(simulation.Install(program.image), GetParam()));
            std::vector<uint64_t> figures;
            for (bool ended = false; !ended;) {
                ended = simulation.Wait(simulation.Cycle() + 16000 + 997 * seed % 5000).completed;
                const bh_totals_t totals = simulation.Finish();
                figures.insert(figures.end(),
                               {totals.cycles, totals.pe_instructions, totals.state_hash});
            }
            return figures;
        };
        const std::vector<uint64_t> plain = run(BH_TWIN_PLAIN, 1);
        EXPECT_EQ(run(BH_TWIN_FASTEST, 1), plain) << "seed " << seed;
        EXPECT_EQ(run(seed % 2 ? BH_TWIN_FASTEST : BH_TWIN_PORTABLE, 2 + seed % 3), plain)
            << "seed " << seed;
    }
}

TEST_P(LockstepTest, HoldsAcrossSeveralGroupsOfLanesAndThreeRowsOfBusStages)
{
    Simulation simulation({bh_machine_of(1, 9, 2), BH_ENGINE_LOCKSTEP});
    const uint32_t code = simulation.Compile(R"(
        uint32_t sum, from_left;
        int main(void) {
            bh_add(bh_rank() % 3, &sum, bh_rank());
            bh_put((bh_rank() + 1) % bh_size(), &from_left, bh_rank());
            bh_barrier();
            return (from_left + 1) % 512 != bh_rank() || (bh_rank() == 0 && sum != 43605);
        })");

    EXPECT_EQ(simulation.Run(simulation.Task(code, GetParam())).completion.outcome,
              BH_OUTCOME_SUCCESS);
    EXPECT_GT(simulation.Finish().tuned_instructions, 0U);
}

TEST(Lockstep, NamesTheCycleTheRegisterAndBothValuesOfAPlantedDifference)
{
    Simulation simulation({bh_machine_of(3, 3, 2), BH_ENGINE_LOCKSTEP});
    simulation.Submit(simulation.Task(simulation.Install(RandomProgram({1}).image), BH_MODE_SIMD));
    simulation.Wait(14321);
    const uint32_t memory = bh_register_find(BH_BLOCK_TILE, "u_pe.memory_q");

    bh_lockstep_plant(simulation.Engine(), {memory, 19, 9000, 0x44});

    try {
        simulation.Wait();
        simulation.Finish();
        FAIL() << "lockstep saw nothing";
    } catch (const Failure &failure) {
        EXPECT_EQ(failure.status, BH_ERR_MISMATCH);
        EXPECT_THAT(failure.what(),
                    HasSubstr("first differ at cycle 14321\n"
                              "  where: tile (level 2, address 3), u_pe.memory_q[9000]\n"
                              "  rtl:   0x0\n"
                              "  csim:  0x44\n"));
    }
}

TEST(StateList, NamesEveryRegisterOfTheRtlAndNoOther)
{
    EXPECT_THAT(bh::UnlistedRegisters(), IsEmpty());
    EXPECT_THAT(bh::MissingRegisters(), IsEmpty());
}

TEST(StateHash, ChangesWithEveryRegister)
{
    Simulation simulation({bh_machine_of(1, 1, 2), BH_ENGINE_CSIM});
    const uint64_t before = bh_state_hash(simulation.Engine());
    for (uint32_t index = 0; index < bh_register_count; index++) {
        const bh_fault_t fault = {index, 0, bh_registers[index].elements - 1, 1};
        bh_fault_apply(simulation.Engine(), fault);
        EXPECT_NE(bh_state_hash(simulation.Engine()), before) << bh_registers[index].name;
        bh_fault_apply(simulation.Engine(), fault);
    }
}

} // namespace
} // namespace bh_test
