// The primitives in which every part of the result depends on data from all over the partition:
// Fourier transforms, transposition, the matrix product and sorting.
#include <gtest/gtest.h>

#include "tests/kb/trial.h"

namespace bh_test
{
namespace
{

const Words kNetworks = {"cube", "mesh", "ring"};
const std::string kEightPes = "--machine 2,2,2 --pes 8";
const std::string kFourPes = "--machine 2,1,2 --pes 4";

Cases OnEveryNetwork(const Cases &cases, const std::string &flags = kEightPes)
{
    return OnNetworks(Vary(cases, {flags}), kNetworks);
}

// One PE, one level, two, and four; then boxes that are no cube. MIMD lets PEs drift apart.
void CheckOnEveryKindOfBox(const Cases &cases)
{
    const Words cubes = {"--machine 1,3,2 --pes 1", "--machine 1,3,2 --pes 8",
                         "--machine 3,2,4 --pes 32", "--machine 4,3,2 --pes 32 --mode mimd"};
    const Words others = {"--machine 3,3,2 --pes 3 --mode mimd", "--machine 3,3,2 --pes 24"};
    Check(OnNetworks(Vary(cases, cubes), kNetworks));
    Check(OnNetworks(Vary(cases, others), {"mesh", "ring"}));
}

void ExpectLaneUse(const Cases &cases, double floor)
{
    const std::vector<Report> reports = Check(cases);
    for (const Report &report : reports)
        EXPECT_GE(report.lane_use, floor) << report.network;
}

Case Fourier(const std::string &array)
{
    return {"Fourier-Transform(X, Y);", {{"X", array}}, "close(Y, fft(X))"};
}

Cases FourierOfLengths(const std::vector<int> &lengths)
{
    Cases cases;
    for (const int length : lengths)
        cases.push_back(Fourier("noise(complex64, " + std::to_string(length) + ")"));
    return cases;
}

TEST(FourierTransform, EqualsNumPyForEveryType)
{
    Check(OnEveryNetwork({Fourier("noise(uint8, 3, 40)"), Fourier("noise(uint16, 3, 37)"),
                          Fourier("noise(int32, 3, 40)"), Fourier("noise(float32, 3, 37)"),
                          Fourier("noise(complex64, 3, 40)")}));
}

TEST(FourierTransform, TakesEveryRadixAndPrimesWithinOnePe)
{
    Check(Vary(FourierOfLengths({1,  2,  3,  4,  5,  6,   7,   8,   9,   11,   13,
                                 16, 17, 28, 32, 49, 125, 303, 509, 840, 1701, 2048}),
               {"--machine 1,3,2 --network ring"}));
}

TEST(FourierTransform, TakesAnyLengthOnAnyBox)
{
    CheckOnEveryKindOfBox(FourierOfLengths({1, 5, 96, 251}));
}

TEST(FourierTransform, SpreadsAVectorThatNoPeCouldHold)
{
    Check(OnNetworks(Vary(FourierOfLengths({16384, 8191}), {"--pes 32"}), {"cube", "mesh"}));
}

TEST(FourierTransform, RunsAlongTheLastOfThreeAxes)
{
    Check({Fourier("noise(uint8, 5, 3, 7)"), Fourier("noise(complex64, 2, 3, 11)")});
}

TEST(FourierTransform, KeepsItsLanesBusyOnAPhoto)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    ExpectLaneUse(OnEveryNetwork({Fourier("photo()[200:216]")}), 0.99);
}

TEST(FourierTransform, PassesInLockstep)
{
    const Cases cases = {Fourier("noise(float32, 24)"), Fourier("noise(complex64, 11)")};
    CheckInLockstep(OnEveryNetwork(cases, kFourPes));
}

Case Fourier2d(const std::string &image, const std::string &flags = "")
{
    return {"FFT-2D(X, Y);", {{"X", image}}, "close(Y, fft2(X))", flags};
}

TEST(Fft2d, EqualsNumPyOnAwkwardShapes)
{
    Check(Vary({Fourier2d("noise(uint8, 1, 1)"), Fourier2d("noise(float32, 7, 301)"),
                Fourier2d("noise(complex64, 37, 12)")},
               {"--machine 1,3,2", "--machine 3,3,2"}));
}

TEST(Fft2d, TakesAFewTasksAndIsThreeTimesFasterOnFourTimesThePes)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    const auto reports = Check({Fourier2d("photo()", "--machine 4,7,2 --pes 128"),
                                Fourier2d("photo()", "--machine 4,7,2 --pes 512")});
    EXPECT_GE(reports[0].run_cycles, 3 * reports[1].run_cycles);
    for (const Report &report : reports) {
        EXPECT_LE(report.tasks, 8U);
        EXPECT_GE(report.lane_use, 0.99);
    }
}

TEST(Fft2d, PassesInLockstep)
{
    CheckInLockstep({Fourier2d("noise(uint8, 4, 6)", kFourPes)});
}

Case Transpose(const std::string &matrix)
{
    return {"Matrix-Transpose(X, Y);", {{"X", matrix}}, "exact(Y, X.T)"};
}

TEST(MatrixTranspose, MovesEveryTypeWhetherOrNotBlocksEndOnWords)
{
    Cases cases = {Transpose("noise(uint8, 64, 32)"), Transpose("noise(uint16, 64, 32)")};
    for (const std::string type : {"uint8", "uint16", "int32", "float32", "complex64"})
        cases.push_back(Transpose("noise(" + type + ", 37, 45)"));
    Check(OnEveryNetwork(cases));
}

TEST(MatrixTranspose, MovesTheLongIntegersThatSumsYield)
{
    Check({{"for i := 1 to 3 do for j := 1 to 5 do Inner-Product(A[i], B[j], C[i, j]);"
            "Matrix-Transpose(C, Y);",
            {{"A", "noise(uint16, 3, 9)"}, {"B", "noise(uint16, 5, 9)"}},
            "exact(Y, wide(B) @ wide(A).T)",
            kEightPes}});
}

TEST(MatrixTranspose, TakesAwkwardShapesOnAnyBox)
{
    CheckOnEveryKindOfBox({Transpose("noise(uint8, 1, 1)"), Transpose("noise(uint8, 7, 301)"),
                           Transpose("noise(float32, 130, 3)")});
}

TEST(MatrixTranspose, KeepsItsLanesBusyOnAPhoto)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    ExpectLaneUse(OnEveryNetwork({Transpose("photo()")}, "--pes 32"), 0.99);
    // On the cube, the PE with the short last band sends its odd rows while the others wait.
    const Cases uneven = Vary({Transpose("photo()[:243, :253]")}, {"--pes 32"});
    ExpectLaneUse(OnNetworks(uneven, {"mesh", "ring"}), 0.85);
    ExpectLaneUse(OnNetworks(uneven, {"cube"}), 0.5);
}

TEST(MatrixTranspose, PassesInLockstep)
{
    CheckInLockstep(OnEveryNetwork({Transpose("noise(uint8, 9, 6)")}, kFourPes));
}

// The mode keeps SUMMA, which distributions_test.py covers, from standing in for the others. Where
// a box asks for MIMD it still may, so that file also runs Cannon's kernel alone in MIMD.
Case Multiply(const std::string &a, const std::string &b)
{
    return {
        "Matrix-Multiply(A, B, Y);", {{"A", a}, {"B", b}}, "close(Y, matmul(A, B))", "--mode simd"};
}

TEST(MatrixMultiply, EqualsNumPyForFactorsOfDifferentTypes)
{
    Check(OnEveryNetwork({Multiply("noise(uint8, 13, 21)", "noise(float32, 21, 18)"),
                          Multiply("noise(uint16, 13, 21)", "noise(int32, 21, 18)"),
                          Multiply("noise(int32, 13, 21)", "noise(uint8, 21, 18)"),
                          Multiply("noise(float32, 13, 21)", "noise(uint16, 21, 18)")}));
}

TEST(MatrixMultiply, TakesAwkwardShapesOnAnyBox)
{
    CheckOnEveryKindOfBox({Multiply("noise(float32, 1, 1)", "noise(float32, 1, 1)"),
                           Multiply("noise(float32, 7, 301)", "noise(float32, 301, 5)"),
                           Multiply("noise(float32, 3, 2)", "noise(float32, 2, 130)"),
                           Multiply("noise(float32, 37, 59)", "noise(float32, 59, 41)")});
}

TEST(MatrixMultiply, StaysAccurateOverALongSumOfEqualTerms)
{
    const Case sum = Multiply("np.full((1, 3000), 0.9, float32)", "np.ones((3000, 1), uint8)");
    Check(OnEveryNetwork({sum}, "--machine 1,3,2 --pes 2"));
    Check(Vary({sum}, {"--machine 1,3,2 --pes 2 --mode mimd --grid 1x2"}));
}

TEST(MatrixMultiply, KeepsItsLanesBusyOnAPhoto)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    const Case crops = Multiply("photo()[100:164]", "photo()[:, 200:264]");
    ExpectLaneUse(OnEveryNetwork({crops}, "--pes 32"), 0.9);
}

TEST(MatrixMultiply, KeepsItsLanesBusyOnManyPointsAndASmallMatrix)
{
    ExpectLaneUse({Multiply("noise(float32, 20000, 3)", "noise(float32, 3, 3)")}, 0.8);
}

TEST(MatrixMultiply, RunsInPassesWhenTheRowsDoNotFit)
{
    Case tall = Multiply("noise(float32, 30000, 4)", "noise(float32, 4, 2)");
    tall.flags = "--machine 1,2,2";
    EXPECT_GT(Check({tall})[0].tasks, 1U);
}

TEST(MatrixMultiply, RefusesFactorsThatDoNotMatch)
{
    Case mismatched = Multiply("noise(float32, 3, 4)", "noise(float32, 5, 6)");
    mismatched.check = "Matrix-Multiply";
    CheckRefused({mismatched});
}

TEST(MatrixMultiply, PassesInLockstep)
{
    const Case small = Multiply("noise(float32, 5, 6)", "noise(uint8, 6, 3)");
    CheckInLockstep(OnEveryNetwork({small}, kFourPes));
}

Case Sort(const std::string &array)
{
    return {"Sort(X, Y);", {{"X", array}}, "exact(Y, ascending(X))"};
}

TEST(Sort, EqualsNumPyForEveryType)
{
    Cases cases;
    for (const std::string type : {"uint8", "uint16", "int32", "float32"})
        cases.push_back(Sort("noise(" + type + ", 37, 45)"));
    Check(OnEveryNetwork(cases));
}

TEST(Sort, OrdersTheLongIntegersThatSumsYield)
{
    const Case sums = {"for i := 1 to rows(X) do Summing(X[i], S[i]); Sort(S, Y);",
                       {{"X", "noise(int32, 300, 40)"}},
                       "exact(Y, ascending(wide(X).sum(axis=1)))",
                       kEightPes};
    Check({sums});
}

TEST(Sort, TakesAnySizeAndOrderOnAnyBox)
{
    CheckOnEveryKindOfBox({Sort("noise(int32, 1)"), Sort("noise(uint8, 7, 43)"),
                           Sort("np.arange(777, 0, -1, int32)")});
}

TEST(Sort, PutsNansLastAndLosesNoBit)
{
    Case odd = Sort("np.tile(float32([np.nan, -np.nan, np.inf, -np.inf, 0, -0.0, 1e-45, -3]), 7)");
    odd.check += ", exact(bit_patterns(Y), bit_patterns(X))";
    Check(OnEveryNetwork({odd}));
}

TEST(Sort, SortsTheRowsOfALoopInOneTask)
{
    const auto reports = Check({{"for i := 1 to rows(X) do Sort(X[i], Y[i]);",
                                 {{"X", "noise(float32, 50, 33)"}},
                                 "exact(Y, np.sort(X))",
                                 kEightPes}});
    EXPECT_EQ(reports[0].tasks, 1U);
}

TEST(Sort, KeepsItsLanesBusyOnAPhoto)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    const Cases crop = Vary({Sort("photo()[200:264]")}, {"--pes 32"});
    ExpectLaneUse(OnNetworks(crop, {"cube"}), 0.99);
    // The PEs at the ends of a line sit out every other step.
    ExpectLaneUse(OnNetworks(crop, {"mesh", "ring"}), 0.8);
}

TEST(Sort, PassesInLockstep)
{
    CheckInLockstep(OnEveryNetwork({Sort("noise(float32, 18)")}, kFourPes));
}

} // namespace
} // namespace bh_test
