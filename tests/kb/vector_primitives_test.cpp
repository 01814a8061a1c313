// The primitives that treat an array as a mere collection of elements.
#include <gtest/gtest.h>

#include "tests/kb/trial.h"

namespace bh_test
{
namespace
{

const Words kTreeAndCube = {"tree", "cube"}, kAllThree = {"tree", "cube", "mesh"};
const Words kTypes = {"uint8", "uint16", "int32", "float32"};
const Words kSmall = {"--machine 2,2,2 --pes 8"};

Case Reduction(const std::string &name, const std::string &array, const std::string &check)
{
    return {name + "(X, Y);", {{"X", array}}, check};
}

Case Sum(const std::string &array)
{
    return Reduction("Summing", array, "same(Y, wide(X).sum(), magnitude(X))");
}

Case Product(const std::string &a, const std::string &b)
{
    return {"Inner-Product(A, B, Y);",
            {{"A", a}, {"B", b}},
            "same(Y, (wide(A) * wide(B)).sum(), magnitude(wide(A) * wide(B)))"};
}

Cases Statistics(const Words &arrays)
{
    Cases cases;
    for (const std::string &array : arrays) {
        cases.push_back(
            Reduction("Average", array, "close(Y, wide(X).mean(), magnitude(X) / X.size)"));
        cases.push_back(Reduction("Maximum", array, "exact(Y, X.max())"));
        cases.push_back(Reduction("Minimum", array, "exact(Y, X.min())"));
    }
    return cases;
}

Case Threshold(const std::string &array, const std::string &level)
{
    return {
        "Threshold(X, " + level + ", Y);", {{"X", array}}, "exact(Y, threshold(X, " + level + "))"};
}

Case Add(const std::string &a, const std::string &b, const std::string &type)
{
    return {"Vector-Add(A, B, Y);",
            {{"A", a}, {"B", b}},
            "exact(Y, A.astype(np." + type + ") + B.astype(np." + type + "))"};
}

Case Broadcast(const std::string &array)
{
    return {"Broadcast(X, Y);", {{"X", array}}, "exact(Y, X)"};
}

Cases Join(Cases cases, const Cases &more)
{
    cases.insert(cases.end(), more.begin(), more.end());
    return cases;
}

TEST(Summing, EqualsNumPyForEveryTypeMachineAndNetwork)
{
    Cases cases = {Sum("noise(uint8, 1)"), Sum("noise(int32, 3, 5, 7)")};
    for (const std::string &type : kTypes)
        cases.push_back(Sum("noise(" + type + ", 7, 301)"));
    Check(OnWholeMachines(cases, kAllThree));
}

TEST(Summing, StaysAccurateOverManyFloatsAndKeepsInfinity)
{
    Check(Vary({Sum("np.full(14000, 0.1, float32)"), Sum("float32([1, np.inf] + [2] * 99)"),
                Sum("float32([np.inf, -np.inf, 3])")},
               {"--pes 1", "--pes 4"}));
}

TEST(InnerProduct, EqualsNumPyForEveryPairOfTypes)
{
    Cases cases;
    for (const std::string &a : kTypes)
        for (const std::string &b : kTypes)
            cases.push_back(
                Product("noise(" + a + ", 1001)",
                        "noise(" + b + ", 1001, seed=1)" + (b == "int32" ? " // 9999" : "")));
    Check(Vary(OnNetworks(cases, kAllThree), kSmall));
}

TEST(InnerProduct, EqualsNumPyOnEveryMachine)
{
    Check(OnWholeMachines({Product("noise(uint8, 1)", "noise(uint8, 1)"),
                           Product("noise(float32, 7, 301)", "noise(float32, 7, 301, seed=1)")},
                          kAllThree));
}

TEST(Statistics, EqualNumPyForEveryTypeAndSign)
{
    Check(Vary(OnNetworks(Statistics({"noise(uint8, 1)", "noise(uint8, 11) // 2 + 9",
                                      "noise(uint16, 7, 301)", "noise(int32, 7, 301)",
                                      "-1 - noise(int32, 11) % 99", "noise(float32, 7, 301)",
                                      "-abs(noise(float32, 11))", "abs(noise(float32, 11))",
                                      "float32([1] * 50 + [np.nan] + [2] * 50)"}),
                          kTreeAndCube),
               {"--pes 16"}));
}

TEST(Threshold, ComparesWithAnyLevel)
{
    Cases cases = {Threshold("noise(float32, 7, 301)", "0.25"),
                   Threshold("noise(uint16, 3, 5, 7)", "30000"), Threshold("noise(int32, 1)", "0")};
    for (const char *level : {"-3", "-2.5", "2.5", "255", "1e12", "-1e30"}) {
        cases.push_back(Threshold("np.arange(-5, 300, dtype=int32)", level));
        cases.push_back(Threshold("np.arange(256, dtype=uint8)", level));
    }
    Check(Vary(cases, {"--machine 3,3,2 --pes 24"}));
}

TEST(Threshold, TakesALevelThatTheProgramComputed)
{
    Check({{"Average(X, mean); Threshold(X, mean, Y);",
            {{"X", "noise(uint8, 30, 31)"}},
            "exact(Y, threshold(X, X.mean()))"}});
}

TEST(VectorAdd, WidensRatherThanWraps)
{
    const Words types = {"uint8", "uint16", "int32", "float32", "complex64"};
    const Words widened = {"int32", "int32", "int64", "float32", "complex64"};
    Cases cases;
    for (size_t a = 0; a < types.size(); a++)
        for (size_t b = 0; b < types.size(); b++)
            cases.push_back(Add("noise(" + types[a] + ", 7, 101)",
                                "noise(" + types[b] + ", 7, 101, seed=1)",
                                widened[std::max(a, b)]));
    Check(Vary(cases, {"--machine 3,3,2 --pes 6"}));
}

TEST(VectorPrimitives, TakeTheInt64ThatOthersGive)
{
    const auto doubled = [](const std::string &call, const std::string &check) {
        return Case{"Vector-Add(X, X, D); " + call, {{"X", "noise(int32, 99)"}}, check, "--pes 4"};
    };
    Check({doubled("Summing(D, Y);", "exact(Y, 2 * wide(X).sum())"),
           doubled("Average(D, Y);", "close(Y, 2 * X.mean())"),
           doubled("Maximum(D, Y);", "exact(Y, 2 * wide(X).max())"),
           doubled("Minimum(D, Y);", "exact(Y, 2 * wide(X).min())"),
           doubled("Threshold(X, 0, T); Inner-Product(T, D, Y);",
                   "exact(Y, threshold(X, 0) @ (2 * wide(X)))"),
           doubled("Vector-Add(D, X, Y);", "exact(Y, 3 * wide(X))"),
           doubled("Average(X, m); Summing(D, s); Vector-Add(s, m, Y);",
                   "close(Y, 2 * wide(X).sum() + X.mean())"),
           doubled("Threshold(D, 3e9, Y);", "exact(Y, threshold(2 * wide(X), 3e9))"),
           doubled("Broadcast(D, Y);", "exact(Y, 2 * wide(X))")});
}

TEST(VectorPrimitives, RefuseIntegersBeyondInt64RatherThanWrap)
{
    const auto refused = [](const std::string &program, int length) {
        return Case{program,
                    {{"X", "np.full(" + std::to_string(length) + ", 2**31 - 1, int32)"}},
                    "too large for int64"};
    };
    const std::string squares = "for i := 1 to 3 do Inner-Product(X, X, S[i]); ";
    CheckRefused(
        Vary({refused("Inner-Product(X, X, Y);", 3), refused("Inner-Product(X, X, Y);", 16),
              refused(squares + "Maximum(S, Y);", 3), refused(squares + "Summing(S, Y);", 1),
              refused(squares + "Average(S, Y);", 1), refused(squares + "Vector-Add(S, S, Y);", 2),
              refused("Vector-Add(X, X, D); Inner-Product(D, D, Y);", 1)},
             {"--pes 1", "--pes 4"}));
    Check(
        OnNetworks({Product("int32([2**31 - 1] * 2 + [0] * 30)", "np.full(32, 2**31 - 1, int32)")},
                   kAllThree));
}

TEST(Broadcast, ReachesTheLastPeOfEveryMachine)
{
    Check(OnWholeMachines({Broadcast("noise(uint8, 1)"), Broadcast("noise(uint8, 7, 301)"),
                           Broadcast("noise(complex64, 3, 5, 7)")},
                          kTreeAndCube));
}

TEST(VectorPrimitives, RunInPassesWhenTheDataDoesNotFit)
{
    const std::string big = "noise(int32, 301, 401)", real = "noise(float32, 301, 401)";
    const Cases cases =
        Join({Sum(big), Product(real, big), Threshold(big, "5"), Add(big, big, "int64")},
             Statistics({big, real}));
    for (const Report &report : Check(Vary(cases, {"--machine 1,2,2"})))
        EXPECT_GT(report.tasks, 1U);
}

TEST(VectorPrimitives, RunALoopOfCallsAsAFewTasks)
{
    const auto loop = [](const std::string &call, const std::string &check) {
        return Case{"for i := 1 to rows(X) do " + call, {{"X", "noise(uint16, 101, 13)"}}, check};
    };
    for (const Report &report : Check({
             loop("Summing(X[i], Y[i]);", "exact(Y, wide(X).sum(1))"),
             loop("Average(X[i], Y[i]);", "close(Y, X.mean(1))"),
             loop("Maximum(X[i], Y[i]);", "exact(Y, X.max(1))"),
             loop("Minimum(X[i], Y[i]);", "exact(Y, X.min(1))"),
             loop("Inner-Product(X[i], X[1], Y[i]);", "exact(Y, wide(X) @ X[0])"),
             loop("Vector-Add(X[i], X[1], Y[i]);", "exact(Y, X.astype(int32) + X[0])"),
             loop("Threshold(X[i], 999, Y[i]);", "exact(Y, threshold(X, 999))"),
         }))
        EXPECT_LE(report.tasks, 4U);
}

// Every primitive of this file, on each of its alternatives.
Cases EveryAlternative(const std::string &array, const std::string &sum_type)
{
    return Join(Join(OnNetworks({Sum(array), Product(array, array)}, kAllThree),
                     OnNetworks(Statistics({array}), kTreeAndCube)),
                {Threshold(array, "100"), Add(array, array, sum_type)});
}

TEST(VectorPrimitives, PassInLockstep)
{
    CheckInLockstep(Vary(Join(EveryAlternative("noise(float32, 45)", "float32"),
                              OnNetworks({Broadcast("noise(uint8, 45)")}, kTreeAndCube)),
                         kSmall));
}

TEST(VectorPrimitives, KeepLanesTogetherOnResidentTilesOfUnequalSize)
{
    const auto after_smoothing = [](const std::string &call, const std::string &check) {
        return Case{"Image-Smooth(X, S); " + call,
                    {{"X", "noise(uint8, 303, 383)"}},
                    check,
                    "--pes 128 --network mesh"};
    };
    CheckLaneUse(
        {after_smoothing("Summing(S, Y);", "exact(Y, wide(smooth(X)).sum())"),
         after_smoothing("Maximum(S, Y);", "exact(Y, smooth(X).max())"),
         after_smoothing("Inner-Product(S, X, Y);", "exact(Y, (wide(smooth(X)) * X).sum())"),
         after_smoothing("Vector-Add(S, X, Y);", "exact(Y, smooth(X) + X.astype(int32))"),
         after_smoothing("Threshold(S, 99, Y);", "exact(Y, threshold(smooth(X), 99))")},
        0.8);
}

TEST(VectorPrimitives, AreRightAndKeepTheirLanesBusyOnAPhoto)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    CheckLaneUse(Vary(EveryAlternative("photo()", "int32"), {"--pes 128"}), 0.95);
    // In a doubling, most PEs wait for most of the steps.
    CheckLaneUse(Vary(OnNetworks({Broadcast("photo()[:128, :128]")}, kTreeAndCube), {"--pes 128"}),
                 0.1);
}

} // namespace
} // namespace bh_test
