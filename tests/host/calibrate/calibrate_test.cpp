#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <regex>

#include "tests/support/json.h"
#include "tests/support/workspace.h"

extern "C" {
#include "host/calibrate/bh_regression.h"
}

namespace bh_test
{
namespace
{
using testing::HasSubstr;

bh_model_t Regress(const std::vector<bh_observation_t> &samples)
{
    const bh_regression_t problem = {.samples = samples.data(),
                                     .sample_count = samples.size(),
                                     .group_count = 2,
                                     .unit_count = 1,
                                     .factor_count = 5,
                                     .most_factors = BH_MAX_TERM_FACTORS};
    bh_model_t model = {};
    EXPECT_EQ(bh_regress(&model, &problem, nullptr), BH_OK);
    return model;
}

// Factor 0 is the unit, and the others are random.
template <typename Law> std::vector<bh_observation_t> Observe(Law law, double noise)
{
    std::mt19937 random(1);
    std::vector<bh_observation_t> samples(200);
    for (bh_observation_t &sample : samples) {
        sample.group = random() % 2;
        sample.factors[0] = 1;
        for (int i = 1; i < 5; i++)
            sample.factors[i] = double(1U << random() % 7);
        sample.time = sample.scale = law(sample) * (1 + noise * (double(random() % 201) / 100 - 1));
    }
    return samples;
}

TEST(Regression, FindsAPlantedLawInNoiseAndExtrapolatesIt)
{
    const auto law = [](const bh_observation_t &x) {
        return 500 + 40 * x.factors[1] + (x.group ? 7 : 3) * x.factors[1] * x.factors[2];
    };

    const bh_model_t model = Regress(Observe(law, 0.03));

    EXPECT_EQ(model.term_count, 3);
    for (size_t group : {0, 1}) {
        const bh_observation_t far = {.group = group, .factors = {1, 5000, 5000, 5000, 5000}};
        EXPECT_NEAR(bh_model_predict(&model, &far) / law(far), 1, 0.02);
    }
}

TEST(Regression, NeverGivesANegativeCoefficient)
{
    const bh_model_t model =
        Regress(Observe([](const bh_observation_t &x) { return 1000 - 10 * x.factors[1]; }, 0));

    ASSERT_GT(model.term_count, 0);
    EXPECT_THAT(model.coefficients, testing::Each(testing::Each(testing::Ge(0))));
}

// After changing a kernel or the runtime: build/bin/banyan kb calibrate --out kb
TEST(ShippedTables, MatchTheKernelsAndPredictTasksOnMachinesThatTheyNeverSaw)
{
    const Outcome outcome =
        Workspace().Banyan({"kb", "calibrate", "--check", "--trials", "2", "--json"});

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<Json> checks = Json(outcome.out)["primitives"].Items();
    ASSERT_GE(checks.size(), 20);
    for (const Json &check : checks) {
        SCOPED_TRACE(check["name"].Text());
        EXPECT_LE(check["transfer_error"]["worst"].Number(), 0.05);
        if (check["depends_on_data"].IsTrue())
            continue;
        EXPECT_LE(check["task_error"]["median"].Number(), 0.05);
        EXPECT_LE(check["task_error"]["worst"].Number(), 0.15);
    }
}

// A user's primitive that spends `STEPS` turns of a loop on each element.
class UsersPrimitive : public testing::Test
{
protected:
    UsersPrimitive()
    {
        std::filesystem::create_directories(work_.Path("kb/dawdle"));
        work_.Write("kb/dawdle/primitive.yaml", kDefinition);
        work_.Write("p.ban", "Dawdle(x, y);\n");
        SetSteps("10");
    }

    void SetSteps(const std::string &steps)
    {
        work_.Write("kb/dawdle/kernel.c", "#define STEPS (" + steps + ")\n" + kKernel);
    }

    Outcome Calibrate(std::vector<std::string> words = {"--trials", "30"})
    {
        words.insert(words.begin(), {"kb", "calibrate", "--kb", "kb"});
        return work_.Banyan(words);
    }

    Outcome Run()
    {
        return work_.Banyan({"run", "p.ban", "--kb", "kb", "--machine", "3,3,2", "--report",
                             "r.json", "-i", "x=" + SourcePath("examples/camera-small.png")});
    }

    double PredictionError()
    {
        const Outcome outcome = Run();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        const Json task = Json(work_.Read("r.json"))["tasks"].Items().at(0);
        const double cycles = task["end"].Number() - task["start"].Number();
        return std::abs(task["predicted_cycles"].Number() / cycles - 1);
    }

    static constexpr char kTable[] = "kb/dawdle/calibration.yaml";
    static constexpr char kDefinition[] = R"(format: 1
name: Dawdle
summary: A slow copy.
parameters:
  - {name: X, direction: in, types: [uint8], shape: [M, N]}
  - {name: Y, direction: out, type: type(X), shape: X}
alternatives:
  - network: ring
    mode: simd
    code: kernel.c
    layouts: {X: rows, Y: rows}
    pes: M
    time: 5 * k * M * N / P + 5 * c * M * N / P
)";
    static constexpr char kKernel[] = R"(#include <bh_primitive.h>
int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t x = arguments->operands[0], y = arguments->operands[1];
    for (uint32_t row = 0; row < x.block_rows; row++) {
        const uint8_t *from = bh_row(&x, row);
        uint8_t *to = bh_row(&y, row);
        for (uint32_t i = 0; i < x.block_columns; i++) {
            for (volatile int step = 0; step < STEPS; step++) {
            }
            to[i] = from[i];
        }
    }
    return 0;
}
)";
    Workspace work_;
};

TEST_F(UsersPrimitive, IsPredictedWellOnceCalibratedHoweverWrongItsOwnFormula)
{
    ASSERT_GT(PredictionError(), 0.5);

    const Outcome outcome = Calibrate();

    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_LT(PredictionError(), 0.02);
    EXPECT_THAT(work_.Read(kTable), HasSubstr("depends_on_data: false"));
}

TEST_F(UsersPrimitive, FailsTheCheckWithoutATableAndOnceItsKernelChanges)
{
    EXPECT_EQ(Calibrate({"--check"}).status, 1);
    ASSERT_EQ(Calibrate({"--trials", "8"}).status, 0);
    EXPECT_EQ(Calibrate({"--check"}).status, 0);

    SetSteps("11");

    const Outcome outcome = Calibrate({"--check"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the table of Dawdle is missing or no longer matches"));
}

TEST_F(UsersPrimitive, IsMarkedWhenItsTimeDependsOnTheData)
{
    SetSteps("from[i] == from[0] ? 0 : 5");

    ASSERT_EQ(Calibrate({"--trials", "8"}).status, 0);

    EXPECT_THAT(work_.Read(kTable), HasSubstr("depends_on_data: true"));
}

TEST_F(UsersPrimitive, KeepsItsTableWhenItsKernelTraps)
{
    work_.Write(kTable, "old");
    SetSteps("*(volatile int *)4");

    const Outcome outcome = Calibrate();

    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("Dawdle on a ring of"));
    EXPECT_EQ(work_.Read(kTable), "old");
}

TEST_F(UsersPrimitive, ADamagedTableIsNamedAndCanBeMadeAgain)
{
    ASSERT_EQ(Calibrate({"--trials", "8"}).status, 0);
    const std::string table = work_.Read(kTable);
    work_.Write(kTable, std::regex_replace(table, std::regex("witness: \\["), "witness: [x"));

    const Outcome outcome = Run();

    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("calibration.yaml:8"));
    EXPECT_EQ(Calibrate({"--trials", "8"}).status, 0);
    EXPECT_EQ(work_.Read(kTable), table);
}

} // namespace
} // namespace bh_test
