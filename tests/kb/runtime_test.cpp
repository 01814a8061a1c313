// The C library and the runtime's calls, as a program for `banyan exec` meets them.
#include <gtest/gtest.h>

#include "tests/support/workspace.h"

namespace bh_test
{
namespace
{

Outcome Execute(const std::string &source, const std::string &machine, const std::string &mode)
{
    const Workspace workspace;
    const Outcome compiled =
        workspace.Banyan({"cc", workspace.Write("a.c", source), "-o", "a.elf"});
    EXPECT_EQ(compiled.status, 0) << compiled.err;
    return workspace.Banyan({"exec", "a.elf", "--machine", machine, "--mode", mode});
}

class Runtime : public testing::TestWithParam<const char *>
{
};

TEST_P(Runtime, OffersTheCLibrary)
{
    const Outcome outcome = Execute(R"(
        #include <bh_kernel.h>
        #include <errno.h>
        #include <math.h>
        #include <stdio.h>
        #include <stdlib.h>
        static int constructed;
        __attribute__((constructor)) static void construct(void) { constructed = 7; }
        static void farewell(void) { printf("no newline"); }
        int main(void) {
            if (bh_rank() != 1) return 0;
            void *volatile small = malloc(1000), *volatile huge = malloc(70000);
            atexit(farewell);
            printf("%d %d %d %d %.3f\n", constructed, !!small, !!huge, errno == ENOMEM,
                   sqrt(1 + bh_rank()));
            fprintf(stderr, "%200s|\n", "long");
            return 0;
        })",
                                    "1,1,2", GetParam());

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out.substr(0, 24), "7 1 0 1 1.414\nno newline");
    EXPECT_NE(outcome.err.find(std::string(196, ' ') + "long|\n"), std::string::npos);
}

TEST_P(Runtime, FailsOnAFalseAssertion)
{
    const Outcome outcome = Execute(R"(
        #include <assert.h>
        #include <bh_kernel.h>
        int main(void) { assert(bh_rank() != 1); return 0; })",
                                    "1,1,2", GetParam());

    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("bh_rank() != 1"), std::string::npos) << outcome.err;
}

TEST_P(Runtime, NeighboursAndCollectivesReachEveryPe)
{
    const Outcome outcome = Execute(R"(
        #include <bh_collective.h>
        #include <stdio.h>
        static uint32_t before, above, across, children, edges, words[5];
        static uint64_t add(uint64_t a, uint64_t b) { return a + b; }
        int main(void) {
            const unsigned bits = bh_square_mesh(bh_shape()), below = bh_mesh_neighbour(bits, 1, 0);
            bh_put(bh_ring_neighbour(1), &before, bh_rank());
            bh_put(bh_torus_neighbour(bits, 1, 0), &above, bh_rank());
            bh_put(bh_cube_neighbour(2), &across, bh_rank());
            if (below == BH_NO_RANK) bh_add(0, &edges, 1);
            if (bh_rank()) bh_add(bh_tree_neighbour(), &children, 1); else words[4] = 99;
            bh_barrier();
            bh_broadcast_on_tree(words, 5);
            uint32_t total;
            const uint32_t lower = bh_sum_before(bh_rank(), &total);
            const unsigned right = (before == bh_ring_neighbour(-1)) & (words[4] == 99) &
                                   (above == bh_torus_neighbour(bits, -1, 0)) & (total == 276) &
                                   (lower == bh_rank() * (bh_rank() - 1) / 2) &
                                   (across == (bh_rank() + 4) % 8 + bh_rank() / 8 * 8);
            const unsigned all_right = bh_reduce_on_tree(right, add);
            const unsigned all_children = bh_reduce_on_mesh(children, add);
            if (bh_rank() == 0) printf("%u %u %u\n", all_right, all_children, (unsigned)edges);
            return 0;
        })",
                                    "3,3,2", GetParam());

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "24 23 4\n");
}

TEST_P(Runtime, ABroadcastOnTheCubeGivesEveryPeEveryWord)
{
    const Outcome outcome = Execute(R"(
        #include <bh_collective.h>
        static uint32_t words[37];
        int main(void) {
            for (unsigned i = 0; i < 37; i++) words[i] = bh_rank() ? 0 : i + 1;
            bh_barrier();
            bh_broadcast_on_cube(words, 37);
            unsigned wrong = 0;
            for (unsigned i = 0; i < 37; i++) wrong += words[i] != i + 1;
            return wrong;
        })",
                                    "2,3,2", GetParam());

    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(BothModes, Runtime, testing::Values("simd", "mimd"),
                         [](const auto &info) { return std::string(info.param); });

} // namespace
} // namespace bh_test
