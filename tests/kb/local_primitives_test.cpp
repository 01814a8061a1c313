// The primitives that compute a pixel from the pixels around it.
#include <gtest/gtest.h>

#include "tests/kb/trial.h"

namespace bh_test
{
namespace
{

const Words kNetworks = {"mesh", "cube", "ring"};
const Words kTypes = {"uint8", "uint16", "int32", "float32"};
const Words kSmall = {"--machine 2,2,2 --pes 8"};
const Words kDefault = {"--pes 128"};

Case Smooth(const std::string &image, int size = 3)
{
    const std::string side = std::to_string(size);
    return {"Image-Smooth(X, Y, size=" + side + ");",
            {{"X", image}},
            "same(Y, smooth(X, " + side + "))"};
}

Case Gradient(const std::string &image)
{
    return {"Gradient-Computation(X, Y);", {{"X", image}}, "same(Y, gradient(X))"};
}

Case Convolution(const std::string &image, const std::string &kernel = "noise(float32, 3, 3)")
{
    return {"Convolution(X, K, Y);", {{"X", image}, {"K", kernel}}, "close(Y, convolve(X, K))"};
}

Case Window(const std::string &image, int size = 3)
{
    const std::string side = std::to_string(size);
    return {
        "Get-Window(X, " + side + ", Y);", {{"X", image}}, "exact(Y, windows(X, " + side + "))"};
}

Case Edges(const std::string &image)
{
    return {"Image-Smooth(X, S); Gradient-Computation(S, G); Threshold(G, 100, Y); Summing(Y, s);",
            {{"X", image}},
            "exact(Y, threshold(gradient(smooth(X)), 100)), exact(s, wide(Y).sum())",
            "",
            {"Y", "s"}};
}

TEST(EdgeDetection, EqualsSciPyOnAPhotoOnEveryMachineAndNetwork)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    Check(OnWholeMachines({Edges("photo()")}, kNetworks));
}

TEST(EdgeDetection, EqualsSciPyOnSizesThatDivideNothing)
{
    Check(OnWholeMachines({Edges("noise(uint8, 1, 1)"), Edges("noise(uint8, 7, 301)"),
                           Edges("noise(uint8, 303, 384)")},
                          kNetworks));
}

TEST(EdgeDetection, EndsInTheSameCycleAndStateOnEveryEngine)
{
    Cases cases = Vary(
        OnNetworks({Edges("noise(uint8, 1, 1)"), Edges("noise(uint8, 7, 31)")}, kNetworks), kSmall);
    for (const Case &more : Vary({Edges("noise(uint8, 7, 31)")},
                                 {"--machine 1,3,2 --mode mimd", "--machine 3,3,2 --pes 24",
                                  "--machine 3,2,4 --pes 48"}))
        cases.push_back(more);

    const auto reports = Check(Vary(cases, {"--engine csim", "--engine rtl", "--engine lockstep"}));

    for (size_t i = 0; i < reports.size(); i++) {
        EXPECT_EQ(reports[i].cycles, reports[i - i % 3].cycles) << cases[i / 3].flags;
        EXPECT_EQ(reports[i].state_hash, reports[i - i % 3].state_hash) << cases[i / 3].flags;
    }
}

TEST(ImageSmooth, EqualsSciPyForEveryTypeAndMode)
{
    Cases cases;
    for (const std::string &type : kTypes)
        for (const int size : {1, 3, 7})
            cases.push_back(Smooth("noise(" + type + ", 37, 45)", size));
    Check(Vary(OnNetworks(cases, kNetworks), {"--pes 16 --mode simd", "--pes 4 --mode mimd"}));
}

TEST(ImageSmooth, TakesWindowsWiderThanABlockOrThanTheImage)
{
    Check(OnWholeMachines({Smooth("noise(uint8, 19, 23)", 15), Smooth("noise(int32, 5, 3)", 21)},
                          kNetworks));
}

TEST(ImageSmooth, KeepsTheExtremesOfEachType)
{
    Check({Smooth("np.full((4, 5), 65535, uint16)"), Smooth("np.full((4, 5), 65535, uint16)", 41),
           Smooth("np.full((4, 5), 2**31 - 1, int32)", 41),
           Smooth("np.full((4, 5), -2**31, int32)"),
           Smooth("np.where(speckle(30, 30, 0.01), np.inf, 1).astype(float32)", 5)});
}

TEST(GradientComputation, RoundsExactlyForEveryType)
{
    Check(Vary(
        OnNetworks({Gradient("noise(uint8, 90, 91)"), Gradient("noise(uint16, 90, 91)"),
                    Gradient("noise(int32, 90, 91) // 10"), Gradient("noise(int32, 90, 91) % 3"),
                    Gradient("speckle(40, 41, 0.2).astype(uint16)"),
                    Gradient("noise(float32, 9, 91)"), Gradient("noise(float32, 9, 9) * 1e30"),
                    Gradient("noise(float32, 9, 9) * 1e-30")},
                   kNetworks),
        {"--pes 16"}));
}

TEST(GradientComputation, CorrectsRootsThatSinglePrecisionMisses)
{
    // At the first pixel, a float32 root rounds one too low in this image, or in its transpose if
    // the squares are added the other way round. Few images in a million do that.
    const std::string too_low = "uint16([[0, 3666], [61621, 6838]])";
    Check({Gradient(too_low), Gradient(too_low + ".T"),
           Gradient("uint16([[0, 58293], [48346, 53289]])")}); // And one too high.
}

TEST(Convolution, EqualsSciPyForEveryTypeAndShapeOfKernel)
{
    Cases cases = {Convolution("noise(uint8, 1, 1)"),
                   Convolution("noise(uint8, 7, 301)", "noise(float32, 1, 9)"),
                   Convolution("noise(float32, 21, 19)", "noise(float32, 13, 1)"),
                   Convolution("noise(float32, 5, 6)", "noise(float32, 11, 15)")};
    for (const std::string &type : kTypes)
        cases.push_back(Convolution("noise(" + type + ", 23, 30)", "noise(" + type + ", 5, 3)"));
    Check(Vary(OnNetworks(cases, kNetworks), {"--pes 32"}));
}

TEST(GetWindow, EqualsNumPyForEveryTypeAndSize)
{
    Cases cases = {Window("noise(uint8, 1, 1)"), Window("noise(uint8, 7, 301)", 1),
                   Window("noise(uint16, 9, 10)", 9)};
    for (const std::string &type : kTypes)
        cases.push_back(Window("noise(" + type + ", 23, 30)"));
    Check(Vary(OnNetworks(cases, kNetworks), {"--pes 32"}));
}

TEST(LocalPrimitives, RunInPassesWhenTheImageDoesNotFit)
{
    const std::string image = "noise(uint16, 301, 200)";
    for (const Report &report : Check(Vary({Smooth(image, 5), Gradient(image), Window(image),
                                            Convolution(image, "noise(float32, 5, 3)")},
                                           {"--machine 1,2,2"})))
        EXPECT_GT(report.tasks, 1U);
}

TEST(LocalPrimitives, PassInLockstep)
{
    CheckInLockstep(
        Vary(OnNetworks({Smooth("noise(float32, 5, 9)", 7), Gradient("noise(float32, 5, 9)"),
                         Convolution("noise(uint8, 5, 9)"), Window("noise(uint8, 5, 9)")},
                        kNetworks),
             kSmall));
}

TEST(LocalPrimitives, RefuseWhatTheyCannotTake)
{
    CheckRefused({
        {"Image-Smooth(X, Y, size=4);", {{"X", "noise(uint8, 9, 9)"}}, "odd"},
        {"Get-Window(X, 0, Y);", {{"X", "noise(uint8, 9, 9)"}}, "odd"},
        {"Convolution(X, X, Y);", {{"X", "noise(uint8, 3, 4)"}}, "odd"},
        {"Gradient-Computation(X, Y);", {{"X", "noise(int32, 9, 9)"}}, "too large for int32"},
    });
}

TEST(LocalPrimitives, KeepTheirLanesBusyOnAPhoto)
{
    if (!HavePhotos())
        GTEST_SKIP() << "no photos";
    CheckLaneUse(Vary(OnNetworks({Smooth("photo()"), Gradient("photo()"), Convolution("photo()"),
                                  Window("photo()")},
                                 kNetworks),
                      kDefault),
                 0.98);
}

TEST(LocalPrimitives, KeepLanesTogetherWhenTheLastBlocksAreSmaller)
{
    const std::string image = "noise(uint8, 303, 383)";
    CheckLaneUse(Vary({Smooth(image), Smooth(image, 5), Gradient(image), Convolution(image),
                       Convolution(image, "noise(float32, 5, 5)"), Window(image), Window(image, 5)},
                      {"--pes 128 --network mesh", "--pes 128 --network cube"}),
                 0.75);
}

TEST(ImageSmooth, RetiresAtMost25InstructionsPerPixel)
{
    for (const Report &report : Check(Vary({Smooth("noise(uint8, 512, 512)")},
                                           {"", "--pes 128", "--machine 4,8,2 --pes 1024"}))) {
        printf("%.1f instructions per pixel\n", double(report.pe_instructions) / 512 / 512);
        EXPECT_LE(report.pe_instructions, 25U * 512 * 512);
    }
}

TEST(LocalPrimitives, RunTwelveTimesFasterOn1024PesThanOn64)
{
    const std::string image = "noise(uint8, 512, 512)";
    const Cases cases =
        Vary({Smooth(image), Convolution(image), Gradient(image)}, {"--machine 4,8,2"});

    const auto reports = Check(Vary(cases, {"--pes 64", "--pes 1024"}));

    for (size_t i = 0; i < cases.size(); i++) {
        const double speedup = double(reports[2 * i].run_cycles) / reports[2 * i + 1].run_cycles;
        printf("speed-up %.1f: %s\n", speedup, cases[i].program.c_str());
        EXPECT_GE(speedup, 12);
    }
}

} // namespace
} // namespace bh_test
