// Layer 3, running on the simulated CPs.
#include <gmock/gmock.h>

#include <numeric>

#include "tests/sim/random_program.h"
#include "tests/sim/simulation.h"

namespace bh_test
{
namespace
{

using testing::Contains;
using testing::Not;

class Layer3Test : public testing::Test
{
protected:
    bh_descriptor_t OnCp(const std::string &source, uint32_t slot = 0)
    {
        bh_descriptor_t task = simulation.Task(simulation.Compile(source), BH_MODE_SIMD, {}, slot);
        task.kind = BH_MESSAGE_RUN_ON_CP;
        return task;
    }

    void TearDown() override { simulation.Finish(); }

    Simulation simulation{{bh_machine_of(3, 3, 2), BH_ENGINE_LOCKSTEP}};
};

TEST_F(Layer3Test, OnlyTheAddressOfTheCodeCrossesTheMailbox)
{
    const Program program = RandomProgram({3});
    const uint32_t address = simulation.Install(program.image);

    const bh_driver_event_t end = simulation.Run(simulation.Task(address, BH_MODE_SIMD));
    simulation.Finish();

    EXPECT_EQ(end.completion.outcome, BH_OUTCOME_SUCCESS);
    EXPECT_EQ(simulation.mailbox_words.size(), BH_MESSAGE_WORDS + 2U) << "a message and two flags";
    EXPECT_THAT(simulation.mailbox_words, Contains(address));
    for (uint32_t index = 0; index < program.exit_offset / 4; index++) {
        EXPECT_THAT(simulation.mailbox_words, Not(Contains(program.image[index])));
        EXPECT_EQ(simulation.Inspect(BH_BLOCK_CONTEXT, 0, "u_sequencer.code_q", index),
                  program.image[index]);
    }
}

TEST_F(Layer3Test, ASlotKeepsItsCodeForTheNextTask)
{
    const uint32_t code = simulation.Install(RandomProgram({3}).image);
    const auto load_cycles = [&](uint32_t slot) {
        const bh_completion_t end =
            simulation.Run(simulation.Task(code, BH_MODE_SIMD, {}, slot)).completion;
        return end.loaded - end.started;
    };

    const uint64_t first = load_cycles(0), again = load_cycles(0), elsewhere = load_cycles(1);

    EXPECT_LT(again, first * 6 / 10);
    EXPECT_GT(elsewhere, first * 9 / 10);
}

TEST_F(Layer3Test, MovesRectanglesOfAnyAlignmentAndWritesNothingBeside)
{
    std::vector<uint8_t> source(64), target(32, 0xEE);
    std::iota(source.begin(), source.end(), 0);
    const uint32_t from = simulation.Store(source.data(), source.size());
    const uint32_t to = simulation.Store(target.data(), target.size());
    const bh_transfer_t in = {{{17, BH_DIRECTION_SCATTER}, from + 3, 11, {0x100, 8}, {7, 3}}};
    const bh_transfer_t out = {{{17, BH_DIRECTION_GATHER}, to + 1, 6, {0x100, 8}, {5, 3}}};
    bh_descriptor_t task = simulation.Task(0, BH_MODE_SIMD);
    task.loads = simulation.Store(&in, sizeof in);
    task.unloads = simulation.Store(&out, sizeof out);
    task.load_count = task.unload_count = 1;

    EXPECT_EQ(simulation.Run(task).completion.outcome, BH_OUTCOME_SUCCESS);

    target.resize(20);
    bh_driver_read(simulation.driver, to, target.data(), target.size());
    EXPECT_THAT(target, testing::ElementsAre(0xEE, 3, 4, 5, 6, 7, 0xEE, 14, 15, 16, 17, 18, 0xEE,
                                             25, 26, 27, 28, 29, 0xEE, 0xEE));
}

TEST_F(Layer3Test, RefusesWhatLeavesThePartitionOrIsNoCode)
{
    const uint32_t zeros[8] = {}, somewhere = simulation.Store(zeros, sizeof zeros);
    const bh_transfer_t bad[] = {{{{24, BH_DIRECTION_GATHER}, somewhere, 0, {0, 0}, {4, 1}}},
                                 {{{0, BH_DIRECTION_SCATTER}, somewhere, 0, {0xFFF8, 8}, {4, 2}}},
                                 {{{0, BH_DIRECTION_SCATTER}, somewhere, 0, {2, 0}, {4, 1}}},
                                 {{{0, BH_DIRECTION_SCATTER}, somewhere, 0, {0, 0}, {4, 0}}}};
    for (const bh_transfer_t &transfer : bad) {
        bh_descriptor_t task = simulation.Task(0, BH_MODE_SIMD);
        task.loads = simulation.Store(&transfer, sizeof transfer);
        task.load_count = 1;
        EXPECT_EQ(simulation.Run(task).completion.outcome, BH_OUTCOME_REFUSED);
    }
    EXPECT_EQ(simulation.Run(simulation.Task(somewhere, BH_MODE_SIMD)).completion.outcome,
              BH_OUTCOME_REFUSED);
}

// The twin lets DMA lag behind the clock, which must not show when two transfers meet in memory.
TEST_F(Layer3Test, TransfersThatRaceInSystemMemoryRaceAlikeOnBothEngines)
{
    std::vector<uint32_t> words(600, 0x01010101);
    const uint32_t shared = simulation.Store(words.data(), words.size() * 4);
    for (uint32_t slot = 0; slot < 3; slot++) {
        const bh_direction_t direction = slot == 1 ? BH_DIRECTION_SCATTER : BH_DIRECTION_GATHER;
        const bh_transfer_t transfer = {
            {{0, direction}, shared + 800 * slot / 2, 0, {0, 0}, {1200, 1}}};
        bh_descriptor_t task = simulation.Task(0, BH_MODE_SIMD, {slot, 1, 0, 0}, slot);
        task.loads = simulation.Store(&transfer, sizeof transfer);
        task.load_count = 1;
        simulation.Submit(task);
    }
    simulation.Wait(1000);
    bh_driver_write(simulation.driver, shared, words.data(), words.size() * 4);

    for (uint32_t slot = 0; slot < 3; slot++)
        EXPECT_EQ(simulation.Wait().completion.outcome, BH_OUTCOME_SUCCESS);
}

TEST_F(Layer3Test, ALongTaskOnTheCpDoesNotHoldUpItsPartitions)
{
    const bh_descriptor_t serial = OnCp(R"(
        int main(void) {
            unsigned sum = 0;
            for (volatile unsigned i = 0; i < 4000; i++) sum += i / 3;
            printf("%u\n", sum);
        })",
                                        1);
    const bh_descriptor_t parallel =
        simulation.Task(simulation.Compile("int main(void) { return 0; }"), BH_MODE_SIMD);
    simulation.Submit(serial);
    simulation.Submit(parallel);

    EXPECT_EQ(simulation.Wait().task.id, parallel.id);
    EXPECT_EQ(simulation.Wait().completion.outcome, BH_OUTCOME_SUCCESS);
    EXPECT_EQ(simulation.output, "2664667\n");
}

TEST_F(Layer3Test, ATaskOnTheCpCannotReachTheFirmwareOrItsDevices)
{
    for (const uint32_t address :
         {uint32_t{BH_FIRMWARE_BASE}, uint32_t{BH_MAILBOX_BASE}, uint32_t{BH_SYSTEM_BASE}}) {
        const bh_completion_t end = simulation
                                        .Run(OnCp("int main(void) { *(volatile int *)" +
                                                  std::to_string(address) + " = 0; }"))
                                        .completion;
        EXPECT_EQ(end.cause, BH_CAUSE_STORE_FAULT);
        EXPECT_EQ(end.trap_value, address);
    }
}

TEST_F(Layer3Test, AWriteCallWithABadStreamOrBufferFailsAsOnLinux)
{
    const std::string source = R"(
        static int call(int stream, const void *text, unsigned length) {
            register int a0 asm("a0") = stream, a7 asm("a7") = 64;
            register const void *a1 asm("a1") = text;
            register unsigned a2 asm("a2") = length;
            asm volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
            return a0;
        }
        int main(void) {
            return call(5, "x", 1) != -9 || call(1, 0, 1) != -14 || call(1, "x", -1) != -14 ||
                   call(1, "no newline" + 1, 9) != 9;
        })";

    EXPECT_EQ(simulation.Run(OnCp(source)).completion.outcome, BH_OUTCOME_SUCCESS);
    EXPECT_EQ(
        simulation.Run(simulation.Task(simulation.Compile(source), BH_MODE_MIMD, {0, 1, 0, 0}))
            .completion.outcome,
        BH_OUTCOME_SUCCESS);
    EXPECT_EQ(simulation.output, "o newlineo newline");
}

} // namespace
} // namespace bh_test
