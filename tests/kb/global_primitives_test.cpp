// The image primitives whose results depend on far-off pixels, or whose work depends on the data.
#include <gtest/gtest.h>

#include "tests/kb/trial.h"

namespace bh_test
{
namespace
{

const Words kMeshAndRing = {"mesh", "ring"}, kCubeAndRing = {"cube", "ring"};
const Words kSmall = {"--machine 2,2,2 --pes 8"};
const Words kDefault = {"--pes 128"};
const char *const kPhotoRegions = "photo() // 32";

Case Pyramid(const std::string &image, int level)
{
    const std::string times = std::to_string(level);
    return {"Image-Pyramid(X, " + times + ", Y);",
            {{"X", image}},
            "same(Y, pyramid(X, " + times + "))"};
}

Case Components(const std::string &image, int connectivity = 4)
{
    const std::string ways = std::to_string(connectivity);
    return {"Connected-Components(X, Y, connectivity=" + ways + ");",
            {{"X", image}},
            "exact(Y, components(X, " + ways + "))"};
}

Case Curvature(const std::string &image, int k = 4)
{
    const std::string steps = std::to_string(k);
    return {"Image-K-Curvature(X, Y, k=" + steps + ");",
            {{"X", image}},
            "close(Y, curvature(X, " + steps + "))"};
}

Case Hough(const std::string &image)
{
    return {"Hough-Transform(X, Y);", {{"X", image}}, "hough_close(Y, X)"};
}

TEST(ImagePyramid, EqualsScikitImageAtEveryLevelOfOddSizes)
{
    Cases cases = {Pyramid("noise(uint8, 1, 1)", 2), Pyramid("noise(uint16, 7, 301)", 3),
                   Pyramid("noise(int32, 45, 37)", 2), Pyramid("noise(float32, 33, 65)", 4),
                   Pyramid("noise(uint8, 64, 64)", 30)};
    for (int level = 0; level <= 7; level++)
        cases.push_back(Pyramid("noise(uint8, 75, 51)", level));
    Check(OnWholeMachines(cases, kMeshAndRing));
}

TEST(ImagePyramid, RunsInPasses)
{
    const auto reports = Check(Vary({Pyramid("noise(uint8, 403, 301)", 3)}, {"--machine 1,2,2"}));
    EXPECT_GT(reports[0].tasks, 1U);
}

TEST(ConnectedComponents, EqualsScikitImageOnNoiseOfAwkwardShapes)
{
    Cases cases;
    for (const char *image :
         {"speckle(1, 1, 1)", "speckle(7, 301, 0.7)", "speckle(45, 37, 0.5)",
          "speckle(37, 45, 0.9, 2).astype(int32) * -70000", "speckle(300, 3, 0.6).astype(uint16)",
          "speckle(20, 21, 0.8, 2) * float32(-0.25)"})
        for (const int connectivity : {4, 8})
            cases.push_back(Components(image, connectivity));
    Check(OnWholeMachines(cases, kMeshAndRing));
}

TEST(ConnectedComponents, MergesTheMostNamesThatASeamCanHave)
{
    const char *const board = "(np.indices((8, 300)).sum(0) % 2 + 1).astype(uint8)";
    Check(Vary(OnNetworks({Components(board, 8), Components(board, 4)}, kMeshAndRing), kSmall));
}

TEST(ConnectedComponents, TakesHardlyLongerOnASpiralThanOnASolidSquare)
{
    const auto reports =
        Check(Vary(OnNetworks({Components("np.ones((257, 257), uint8)"), Components("spiral(257)")},
                              kMeshAndRing),
                   {"--pes 32"}));
    EXPECT_LT(reports[2].run_cycles, 5 * reports[0].run_cycles);
    EXPECT_LT(reports[3].run_cycles, 5 * reports[1].run_cycles);
}

TEST(ImageKCurvature, TurnsARightAngleAtACornerAndNotAtAllAlongASide)
{
    Case square = Curvature("np.pad(np.ones((20, 30), uint8), 5)");
    square.check = "close(Y[[5, 5, 24, 24, 5, 5, 15, 0], [5, 34, 5, 34, 7, 20, 20, 0]],"
                   "      np.pi * np.array([.5, .5, .5, .5, .25, 0, 0, 0]))";
    Check({square});
}

TEST(ImageKCurvature, EqualsBoundaryFollowingOnShapesAndNoise)
{
    Check(OnWholeMachines(
        {Curvature("shapes(61, 70)"), Curvature("shapes(30, 31) * float32(.5)", 9),
         Curvature("speckle(1, 1, 1)"), Curvature("speckle(7, 101, 0.8).astype(uint16)", 1),
         Curvature("speckle(21, 23, 0.9, 2).astype(int32)", 3)},
        kMeshAndRing));
}

TEST(ImageKCurvature, RunsInPasses)
{
    const auto reports = Check(Vary({Curvature("shapes(200, 150)")}, {"--machine 1,2,2"}));
    EXPECT_GT(reports[0].tasks, 1U);
}

TEST(HoughTransform, EqualsScikitImageOnAwkwardShapes)
{
    Check(OnWholeMachines({Hough("speckle(1, 1, 1)"), Hough("speckle(9, 9, 0).astype(uint16)"),
                           Hough("speckle(7, 201, 0.1) * int32(-70000)"),
                           Hough("speckle(19, 17, 1) * float32(0.5)")},
                          kCubeAndRing));
}

TEST(HoughTransform, UsesMorePesThanThereAreAngles)
{
    Check(Vary(OnNetworks({Hough("speckle(40, 50, 0.2)")}, kCubeAndRing),
               {"--machine 4,6,2 --pes 256"}));
}

TEST(GlobalPrimitives, PassInLockstepInBothModes)
{
    const Cases images =
        OnNetworks({Pyramid("noise(uint8, 9, 11)", 2), Curvature("shapes(8, 9)", 2),
                    Components("speckle(8, 9, 0.6)", 8)},
                   kMeshAndRing);
    Cases cases = OnNetworks({Hough("speckle(4, 5, 0.3)")}, kCubeAndRing);
    cases.insert(cases.end(), images.begin(), images.end());
    CheckInLockstep(Vary(Vary(cases, kSmall), {"--mode simd", "--mode mimd"}));
}

TEST(GlobalPrimitives, WorkWithTheLeastMemoryAndTheShortestQueues)
{
    const Workspace workspace;
    const std::string machine = workspace.Write(
        "small.yaml", "{format: 1, h: 4, k: 4, s: 2, slots: 1, queue_depth: 1, pe_memory_kib: 16}");
    Check(Vary({Pyramid("noise(uint8, 75, 51)", 2), Curvature("shapes(61, 70)"),
                Components("speckle(61, 70, 0.6)", 8), Hough("speckle(40, 50, 0.2)")},
               {"--machine " + machine}));
}

TEST(GlobalPrimitives, RefuseOptionsThatMakeNoSense)
{
    CheckRefused({
        {"Image-Pyramid(X, -1, Y);", {{"X", "shapes(9, 9)"}}, "from 0 to 30"},
        {"Connected-Component-Label(X, Y, connectivity=6);", {{"X", "shapes(9, 9)"}}, "4 or 8"},
        {"Image-K-Curvature(X, Y, k=0);", {{"X", "shapes(9, 9)"}}, "at least 1"},
    });
}

class OnAPhoto : public testing::Test
{
    void SetUp() override
    {
        if (!HavePhotos())
            GTEST_SKIP() << "no photos";
    }
};

TEST_F(OnAPhoto, ImagePyramidIsRightAndKeepsItsLanesBusy)
{
    CheckLaneUse(Vary(OnNetworks({Pyramid("photo()", 3)}, kMeshAndRing), kDefault), 0.85);
}

TEST_F(OnAPhoto, ConnectedComponentsIsRightAndKeepsItsLanesBusy)
{
    CheckLaneUse(
        Vary(OnNetworks({Components(kPhotoRegions, 4), Components(kPhotoRegions, 8)}, kMeshAndRing),
             kDefault),
        0.2);
}

TEST_F(OnAPhoto, ImageKCurvatureIsRightAndKeepsItsLanesBusy)
{
    CheckLaneUse(Vary(OnNetworks({Curvature("photo() // 128")}, kMeshAndRing), kDefault), 0.2);
}

TEST_F(OnAPhoto, HoughTransformIsRightAndKeepsItsLanesBusy)
{
    const char *const edges = "(abs(np.diff(photo().astype(int), append=0)) > 60).astype(uint8)";
    CheckLaneUse(Vary(OnNetworks({Hough(edges)}, kCubeAndRing), kDefault), 0.65);
}

} // namespace
} // namespace bh_test
