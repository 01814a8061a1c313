// What the hardware promises to the code in a partition. All of it runs in lockstep.
#include <gmock/gmock.h>

#include "tests/sim/random_program.h"
#include "tests/sim/simulation.h"

namespace bh_test
{
namespace
{

using testing::HasSubstr;

class PartitionTest : public testing::TestWithParam<bh_mode_t>
{
protected:
    bh_driver_event_t Run(const std::string &source, bh_box_t box = {})
    {
        const bh_driver_event_t end =
            simulation.Run(simulation.Task(simulation.Compile(source), GetParam(), box));
        simulation.Finish();
        return end;
    }

    std::string Explanation(const std::string &source)
    {
        const bh_driver_event_t end = Run(source);
        bh_error_t err = {};
        EXPECT_EQ(bh_driver_explain(simulation.driver, &end, &err), BH_ERR_TRAP);
        return err.message;
    }

    Simulation simulation{{bh_machine_of(3, 3, 2), BH_ENGINE_LOCKSTEP}};
};
INSTANTIATE_TEST_SUITE_P(Modes, PartitionTest, testing::Values(BH_MODE_SIMD, BH_MODE_MIMD),
                         [](const auto &info) { return info.param ? "Mimd" : "Simd"; });

TEST_P(PartitionTest, RanksCountThroughABoxWhoseFreeBitsAreApart)
{
    Run(R"(int main(void) { printf("%u/%u\n", bh_rank(), bh_size()); })", {1, 2, 0b010, 0b101});

    EXPECT_EQ(simulation.output, "0/8\n1/8\n2/8\n3/8\n4/8\n5/8\n6/8\n7/8\n");
    EXPECT_EQ(simulation.Inspect(BH_BLOCK_TILE, 2 * 8 + 0b110, "u_pe.rank_q"), 6U);
}

TEST_P(PartitionTest, AllToAllAddsLoseNothingAndStoresToOnePeKeepTheirOrder)
{
    const bh_driver_event_t end = Run(R"(
        uint32_t sum, last[24];
        int main(void) {
            for (unsigned to = 0; to < 24; to++)
                for (unsigned i = 1; i <= 3; i++) {
                    bh_add(to, &sum, bh_rank());
                    bh_put(to, &last[bh_rank()], i);
                }
            bh_barrier();
            for (unsigned from = 0; from < 24; from++)
                if (last[from] != 3) return 1;
            return sum != 3 * 276;
        })");

    EXPECT_EQ(end.completion.outcome, BH_OUTCOME_SUCCESS);
}

TEST_P(PartitionTest, ABarrierWaitsForTheSlowestPeAndNotForThoseThatEnded)
{
    const bh_driver_event_t end = Run(R"(
        uint32_t flag;
        int main(void) {
            if (bh_rank() > 20) return 0;
            if (bh_rank() == 5) {
                for (volatile int i = 0; i < 50; i++) ;
                for (unsigned to = 0; to < 24; to++) bh_put(to, &flag, 7);
            }
            bh_barrier();
            return flag != 7;
        })");

    EXPECT_EQ(end.completion.outcome, BH_OUTCOME_SUCCESS);
}

TEST_P(PartitionTest, AFailureNamesTheLowestPeAndItsStatus)
{
    const bh_driver_event_t end =
        Run("int main(void) { return bh_rank() >= 9 ? bh_rank() + 1 : 0; }");

    EXPECT_EQ(end.completion.outcome, BH_OUTCOME_FAILURE);
    EXPECT_EQ(end.completion.rank, 9U);
    EXPECT_EQ(end.completion.cause, 10U);
}

TEST_P(PartitionTest, ATrapNamesTheCoreTheCauseAndThePc)
{
    EXPECT_THAT(
        Explanation("int main(void) { if (bh_rank() == 11) *(volatile int *)0x1230 = 1; }"),
        testing::MatchesRegex("PE 11 \\(level 1, address 3\\) trapped at pc 0x8000.... in main "
                              "\\(program.c:3\\): store to unmapped address 0x00001230"));
    EXPECT_THAT(Explanation("uint32_t x; int main(void) { bh_put(bh_rank() + 1, &x, 1); }"),
                HasSubstr("remote store to rank 24, which is outside the partition"));
    EXPECT_THAT(Explanation("int main(void) { ((void (*)(void))0x80010000)(); }"),
                HasSubstr("pc 0x80010000: instruction fetch from unmapped address"));
}

TEST_P(PartitionTest, RunningOffTheEndOfMemoryTraps)
{
    constexpr uint32_t kNop = 0x00000013, kJumpToLastWords = 0x7F90F06F;
    std::vector<uint32_t> image(BH_PE_MAX_BYTES / 4, kNop);
    image[0] = kJumpToLastWords;

    const bh_driver_event_t end =
        simulation.Run(simulation.Task(simulation.Install(image), GetParam(), {0, 1, 0, 1}));
    simulation.Finish();

    EXPECT_EQ(end.completion.cause, BH_CAUSE_FETCH_FAULT);
    EXPECT_EQ(end.completion.pc, BH_LOCAL_BASE + BH_PE_MAX_BYTES);
    EXPECT_EQ(end.pe_instructions, 2U * 3);
}

TEST_P(PartitionTest, AKilledTaskLeavesNoFlitAndNoRunningPe)
{
    const bh_descriptor_t flood = simulation.Task(
        simulation.Compile("uint32_t x; int main(void) { for (;;) bh_add(0, &x, 1); }"),
        GetParam());
    simulation.Submit(flood);
    ASSERT_FALSE(simulation.Wait(9000).completed);

    ASSERT_EQ(bh_driver_kill(simulation.driver, flood.id, nullptr), BH_OK);
    const bh_driver_event_t end = simulation.Wait();
    simulation.Finish();

    EXPECT_EQ(end.completion.outcome, BH_OUTCOME_KILLED);
    EXPECT_GT(end.pe_instructions, 0U);
    for (uint32_t node = 0; node < 24; node++) {
        EXPECT_EQ(simulation.Inspect(BH_BLOCK_TILE, node, "u_router.waiting_q"), 0U);
        EXPECT_EQ(simulation.Inspect(BH_BLOCK_TILE, node, "u_pe.u_core.status_q"), BH_CORE_IDLE);
    }
}

TEST_P(PartitionTest, ANeighbourOnTheSameLevelsDoesNotChangeAKernelsCycles)
{
    const uint32_t code = simulation.Install(RandomProgram({7}).image);
    const auto run_cycles = [](const bh_driver_event_t &end) {
        return double(end.completion.ran - end.completion.loaded);
    };
    const bh_driver_event_t alone = simulation.Run(simulation.Task(code, GetParam(), {0, 3, 0, 3}));

    // Under another CP, so that no firmware is shared either.
    const uint32_t flood =
        simulation.Compile("uint32_t x; int main(void) { for (;;) bh_add(0, &x, 1); }");
    simulation.Submit(simulation.Task(flood, GetParam(), {1, 2, 4, 3}, 2));
    const bh_driver_event_t beside =
        simulation.Run(simulation.Task(code, GetParam(), {0, 3, 0, 3}));

    EXPECT_EQ(beside.pe_instructions, alone.pe_instructions);
    // The firmware may reach its first command at another point of the frame.
    EXPECT_NEAR(run_cycles(beside), run_cycles(alone), 3);
}

TEST(Hang, AnEndlessLoopIsReportedWithWhereThePesAre)
{
    Simulation simulation({bh_machine_of(1, 2, 2), BH_ENGINE_CSIM});
    simulation.Submit(simulation.Task(simulation.Compile(R"(
        volatile uint32_t flag;
        int main(void) { if (bh_rank() == 2) while (!flag) ; bh_barrier(); })"),
                                      BH_MODE_SIMD));

    try {
        simulation.Wait();
        FAIL() << "the task ended";
    } catch (const Failure &failure) {
        EXPECT_EQ(failure.status, BH_ERR_LIMIT);
        EXPECT_THAT(failure.what(), HasSubstr("the machine hangs"));
        EXPECT_THAT(failure.what(), HasSubstr("PEs under CP 0"));
    }
}

TEST(Hang, ALongLoopThatGetsSomewhereIsNotOne)
{
    Simulation simulation({bh_machine_of(1, 1, 2), BH_ENGINE_CSIM});
    const uint32_t code = simulation.Compile(R"(
        uint32_t count;
        int main(void) {
            for (int done = 0; !done;) {
                bh_add(bh_rank(), &count, 1);
                done = *(volatile uint32_t *)&count > 500000;
            }
        })");

    EXPECT_EQ(simulation.Run(simulation.Task(code, BH_MODE_SIMD)).completion.outcome,
              BH_OUTCOME_SUCCESS);
    EXPECT_GT(simulation.Cycle(), 1U << 23) << "it ended before anyone looked for a hang";
}

} // namespace
} // namespace bh_test
