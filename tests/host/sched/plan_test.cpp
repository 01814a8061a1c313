// `banyan plan`, and the choices that it shows, against what the machine then does.
#include <gmock/gmock.h>

#include "tests/support/json.h"
#include "tests/support/workspace.h"

namespace bh_test
{
namespace
{
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

Words operator+(Words words, const Words &more)
{
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

class Plan : public testing::Test
{
protected:
    Json Forecast(const Words &words)
    {
        const Outcome outcome = work_.Banyan(Words{"plan", "--json"} + words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json(outcome.out);
    }

    Json Report(const Words &words)
    {
        const Outcome outcome = work_.Banyan(Words{"run", "--report", "r.json"} + words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json(work_.Read("r.json"));
    }

    Workspace work_;
    const Words photo_ = {"-i", "photo=" + SourcePath("examples/camera.png")};
    const Words edges_ = photo_ + Words{SourcePath("examples/edges.ban"), "-o", "edges=e.png"};
};

TEST_F(Plan, ForetellsTheChoicesAndCyclesOfTheRunAndWritesNoResult)
{
    const Json forecast = Forecast(edges_);
    EXPECT_FALSE(work_.Has("e.png"));

    const Json report = Report(edges_);

    const std::vector<Json> planned = forecast["tasks"].Items(), ran = report["tasks"].Items();
    ASSERT_EQ(planned.size(), 4);
    ASSERT_EQ(ran.size(), 4);
    for (size_t i = 0; i < ran.size(); i++) {
        EXPECT_EQ(planned[i]["network"].Text(), ran[i]["network"].Text());
        EXPECT_EQ(planned[i]["pes"].Number(), ran[i]["pes"].Number());
    }
    EXPECT_NEAR(forecast["predicted_cycles"].Number() / report["cycles"].Number(), 1, 0.05);
}

TEST_F(Plan, OnAnIdleMachineNoRivalIsFasterThanTheChoice)
{
    for (const Json &task : Forecast(edges_)["tasks"].Items()) {
        ASSERT_GT(task["rivals"].Items().size(), 2);
        for (const Json &rival : task["rivals"].Items())
            EXPECT_GE(rival["predicted_cycles"].Number(), task["predicted_cycles"].Number());
    }
}

TEST_F(Plan, ChargesARivalElsewhereForMovingAResidentInput)
{
    const Json gradient = Forecast(edges_)["tasks"].Items().at(1);

    double dearest_move = 0;
    for (const Json &rival : gradient["rivals"].Items())
        dearest_move = std::max(dearest_move, rival["move_cycles"].Number());
    EXPECT_EQ(gradient["move_cycles"].Number(), 0);
    EXPECT_GE(dearest_move, 512 * 512); // A word of four pixels in each frame of four cycles.
    EXPECT_THAT(work_.Banyan(Words{"plan"} + edges_).out, HasSubstr("in place"));
}

TEST_F(Plan, NoForcedNetworkOrSizeBeatsTheChoiceByATenth)
{
    for (const char *call : {"Image-Smooth(photo, y);", "Summing(photo, y);"}) {
        work_.Write("p.ban", call);
        const Words words = photo_ + Words{"p.ban", "-o", "y=y.npy"};
        const double own = Report(words)["cycles"].Number();

        for (const char *network : {"mesh", "cube", "ring", "tree"})
            for (const char *pes : {"4", "16", "128"})
                EXPECT_LE(own,
                          1.1 * Report(words + Words{"--network", network, "--pes", pes})["cycles"]
                                    .Number())
                    << call << network << pes;
    }
}

TEST_F(Plan, ALoneCallIsSpreadOverEverySlotAndGivesTheSameResult)
{
    for (const char *call : {"Image-Smooth(photo, y, size=5);", "Summing(photo, y);"}) {
        work_.Write("p.ban", call);

        const Json spread = Report(photo_ + Words{"p.ban", "-o", "y=spread.npy"});
        const Json whole = Report(photo_ + Words{"p.ban", "-o", "y=whole.npy", "--pes", "128"});

        EXPECT_EQ(spread["tasks"].Items().at(0)["passes"].Number(), 16) << call;
        EXPECT_LT(spread["cycles"].Number(), whole["cycles"].Number()) << call;
        EXPECT_TRUE(work_.Read("spread.npy") == work_.Read("whole.npy")) << call;
    }
}

TEST_F(Plan, EightProgramsFinishSoonerUnderPredictiveThanUnderThePapersPolicies)
{
    const char *const programs[] = {
        "Image-Smooth(x, s); Gradient-Computation(s, g); Threshold(g, 100, y);",
        "Image-Pyramid(x, 2, y);", "Image-Smooth(x, s); Vector-Add(x, s, y);",
        "Average(x, level); Threshold(x, level, y);"};
    Words words, results;
    for (const char *photo : {"examples/camera.png", "examples/camera-small.png"})
        for (const char *program : programs) {
            const std::string name = "p" + std::to_string(results.size());
            results.push_back(name + ".npy");
            words = words + Words{work_.Write(name + ".ban", program), "-i",
                                  name + ".x=" + SourcePath(photo), "-o",
                                  name + ".y=" + results.back()};
        }
    const auto run = [&](const Words &policy) {
        std::pair<double, std::string> turnaround_and_results;
        for (const Json &program : Report(words + Words{"--policy"} + policy)["programs"].Items())
            turnaround_and_results.first += program["end"].Number() - program["arrival"].Number();
        for (const std::string &result : results)
            turnaround_and_results.second += work_.Read(result);
        return turnaround_and_results;
    };

    const auto predictive = run({"predictive"});

    for (const Words &policy : {Words{"scf"}, {"lcf"}, {"scf", "--fold"}, {"lcf", "--fold"}}) {
        const auto paper = run(policy);
        EXPECT_LT(predictive.first, paper.first) << testing::PrintToString(policy);
        EXPECT_TRUE(predictive.second == paper.second) << testing::PrintToString(policy);
    }
}

TEST_F(Plan, DrawsTheCriticalPathInBoldAndQuotesTheProgramsName)
{
    work_.Write("a\"b.ban", "Summing(photo, n); Image-Smooth(photo, s); Summing(s, m);");

    Forecast(photo_ + Words{"a\"b.ban", "--graph", "g.dot"});

    const std::string graph = work_.Read("g.dot");
    EXPECT_THAT(graph, HasSubstr("task1 -> task2 [style=bold];"));
    EXPECT_THAT(graph, testing::ContainsRegex("task0 \\[[^\n]* cycles\"\\];"));
    EXPECT_THAT(graph, HasSubstr("a\\\"b.ban:1"));
    EXPECT_THAT(graph, Not(HasSubstr("task0 ->")));
}

TEST_F(Plan, WillNotDrawOverItsProgram)
{
    work_.Write("p.ban", "Summing(photo, n);");

    EXPECT_EQ(work_.Banyan(Words{"plan", "p.ban", "--graph", "p.ban"} + photo_).status, 2);
    EXPECT_EQ(work_.Read("p.ban"), "Summing(photo, n);");
}

} // namespace
} // namespace bh_test
