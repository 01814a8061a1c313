#include <gmock/gmock.h>
#include <jansson.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "tests/support/workspace.h"

extern "C" {
#include "host/topo/bh_graph_figures.h"
}

namespace bh_test
{
namespace
{
using testing::HasSubstr;

void ExpectClosedFormulas(const bh_machine_t &machine)
{
    const uint32_t h = machine.h, k = machine.k, s = machine.s, b = bh_machine_digit_bits(&machine);
    SCOPED_TRACE(testing::Message() << "BH(" << h << "," << k << "," << s << ")");
    const uint32_t level_nodes = 1U << k * b, nodes = h * level_nodes;

    bh_graph_figures_t figures;
    ASSERT_EQ(bh_graph_measure(&figures, &machine, nullptr), BH_OK);

    EXPECT_EQ(figures.nodes, nodes);
    EXPECT_EQ(figures.links, nodes * k * b / 2 + (h - 1) * level_nodes * s);
    EXPECT_EQ(figures.max_degree, k * b + s * std::min(h - 1, 2U));
    EXPECT_EQ(figures.diameter, s == 2 ? k : 2 * (h - 1) + b * (k - h + 1));
    EXPECT_NEAR(figures.mean_routed_hops,
                nodes / (nodes - 1.0) * (k * b / 2.0 + (1 - b / 2.0) * (h * h - 1) / (3.0 * h)),
                1e-9);
    if (s < 8) { // The routing is minimal.
        EXPECT_EQ(figures.max_routed_hops, figures.diameter);
        EXPECT_DOUBLE_EQ(figures.mean_distance, figures.mean_routed_hops);
    }
}

TEST(TopoTest, EveryMachineMatchesTheClosedFormulas)
{
    uint32_t most_nodes = 0;
    for (const uint32_t s : {2, 4, 8})
        for (uint32_t k = 1; k <= BH_NODE_BITS; k++)
            for (uint32_t h = 1; h <= k + 1; h++) {
                const bh_machine_t machine = bh_machine_of(h, k, s);
                if (bh_machine_check_graph(&machine, nullptr) != BH_OK)
                    continue;
                ExpectClosedFormulas(machine);
                most_nodes = std::max(most_nodes, bh_machine_pes(&machine));
            }
    EXPECT_EQ(most_nodes, BH_MAX_PES);
}

TEST(TopoTest, RoutesAreLongerThanShortestPathsWhenSIs8)
{
    const bh_machine_t machine = bh_machine_of(3, 2, 8);
    bh_graph_figures_t figures;

    ASSERT_EQ(bh_graph_measure(&figures, &machine, nullptr), BH_OK);

    EXPECT_EQ(figures.diameter, 4);
    EXPECT_EQ(figures.max_routed_hops, 6);
    EXPECT_NEAR(figures.mean_routed_hops / figures.mean_distance, 1.051, 0.0005);
}

TEST(TopoTest, TheCommandsJsonMatchesEveryReferenceGraph)
{
    const std::string path = SharedPath("reference/bh_graphs.csv");
    if (path.empty())
        GTEST_SKIP() << "the reference figures are absent";
    std::ifstream table(path);
    std::string row;
    std::getline(table, row);
    int graphs = 0;
    for (; std::getline(table, row); graphs++) {
        SCOPED_TRACE(row);
        std::replace(row.begin(), row.end(), ',', ' ');
        std::istringstream cells(row);
        std::string h, k, s;
        cells >> h >> k >> s;

        const Outcome outcome = Workspace().Banyan(
            {"topo", "--json", "--machine", h.append(",").append(k).append(",").append(s)});

        json_t *figures = json_loads(outcome.out.c_str(), 0, nullptr);
        for (const char *key : {"nodes", "links", "max_degree", "diameter", "mean_distance"}) {
            double expected = -1;
            cells >> expected;
            EXPECT_NEAR(json_number_value(json_object_get(figures, key)), expected, 1e-6) << key;
        }
        json_decref(figures);
    }
    EXPECT_EQ(graphs, 67);
}

TEST(TopoTest, TheCommandPrintsATableByDefault)
{
    const Outcome outcome = Workspace().Banyan({"topo", "--machine", "4,3,2"});

    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("BH(4,3,2): 4 levels of 8 nodes\n"));
    EXPECT_THAT(outcome.out, HasSubstr("links             96\n"));
    EXPECT_THAT(outcome.out, HasSubstr("mean distance     2.193548\n"));
}

TEST(TopoTest, TheCommandRefusesAnImpossibleMachine)
{
    const Outcome outcome = Workspace().Banyan({"topo", "--machine", "5,3,2"});

    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("h can be at most k + 1"));
    EXPECT_EQ(outcome.out, "");
}

} // namespace
} // namespace bh_test
