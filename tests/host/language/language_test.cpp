#include <gmock/gmock.h>

#include <string>

#include "tests/support/workspace.h"

extern "C" {
#include "host/language/bh_program.h"
}

namespace bh_test
{
namespace
{
using testing::HasSubstr;

std::string Repeat(const std::string &text, int times)
{
    std::string all;
    while (times--)
        all += text;
    return all;
}

// Programs here have one input, X: 4x5 uint8.
class LanguageTest : public testing::Test
{
protected:
    void SetUp() override { ASSERT_EQ(bh_kb_open(&kb_, nullptr, 0, &err_), BH_OK); }

    void TearDown() override
    {
        bh_program_destroy(program_);
        bh_kb_close(kb_);
    }

    // Each call as "PRIMITIVE@DEPTH ", or else the error.
    std::string Expand(const std::string &text)
    {
        bh_program_destroy(program_);
        program_ = nullptr;
        const bh_binding_t input = {"X", &image_};
        const bh_bindings_t bindings = {&input, 1};
        const std::string path = workspace_.Write("p.ban", text);
        if (bh_program_load(&program_, kb_, path.c_str(), nullptr, &err_) != BH_OK ||
            bh_program_expand(program_, &bindings, &dataflow_, &err_) != BH_OK)
            return err_.message;
        std::string calls;
        for (size_t i = 0; i < dataflow_->call_count; i++)
            calls += dataflow_->calls[i].signature->primitive->name +
                     ("@" + std::to_string(dataflow_->calls[i].depth) + " ");
        return calls;
    }

    double Value(const std::string &formula)
    {
        const std::string calls = Expand("Threshold(X, " + formula + ", Y);");
        EXPECT_EQ(calls, "Threshold@1 ");
        return calls == "Threshold@1 " ? dataflow_->calls[0].signature->values[0] : 0;
    }

    void ExpectErrors(std::initializer_list<std::pair<std::string, std::string>> cases)
    {
        for (const auto &[text, message] : cases)
            EXPECT_THAT(Expand(text), HasSubstr(message)) << text.substr(0, 200);
    }

    Workspace workspace_;
    uint8_t pixels_[20] = {};
    bh_array_t image_ = {.type = {BH_ELEMENT_UINT8, 2, {4, 5}}, .data = pixels_};
    bh_kb_t *kb_ = nullptr;
    bh_program_t *program_ = nullptr;
    bh_dataflow_t *dataflow_ = nullptr;
    bh_error_t err_ = {};
};

TEST_F(LanguageTest, OrderComesFromDependenceAlone)
{
    EXPECT_EQ(Expand("Summing(B, s); Threshold(A, 1, B); Image-Smooth(X, A); Summing(X, t);"),
              "Image-Smooth@1 Summing@1 Threshold@2 Summing@3 ");
}

TEST_F(LanguageTest, OnlyScalarsThatNothingReadsArePrinted)
{
    ASSERT_EQ(Expand("Summing(X, a); Threshold(X, a, Y); Summing(X, b);"),
              "Summing@1 Threshold@2 Summing@1 ");

    ASSERT_EQ(dataflow_->result_count, 1U);
    EXPECT_STREQ(dataflow_->results[0].name, "b");
    ASSERT_EQ(dataflow_->unused_count, 1U);
    EXPECT_STREQ(dataflow_->unused[0], "Y");
}

TEST_F(LanguageTest, AnArrayWrittenInPartsTakesItsShapeFromThem)
{
    ASSERT_EQ(Expand("Summing(R, s); for i := 1 to 3 do Threshold(X[i], 1, R[4 - i]);"),
              "Threshold@1 Threshold@1 Threshold@1 Summing@2 ");

    const bh_array_type_t &type = dataflow_->calls[3].operands[0]->type;
    EXPECT_STREQ(bh_array_type_describe(&type).text, "3x5 uint8");
    EXPECT_EQ(dataflow_->calls[0].operands[1]->offset, 10U);
}

TEST_F(LanguageTest, IterationsMayDependOnEachOtherInEitherDirection)
{
    const std::string chain = "Summing@1 Summing@2 Summing@3 ";
    EXPECT_EQ(Expand("for i := 2 to 3 do Summing(S[i-1], S[i]); Summing(X, S[1]);"), chain);
    EXPECT_EQ(Expand("for i := 1 to 2 do Summing(S[i+1], S[i]); Summing(X, S[3]);"), chain);
}

TEST_F(LanguageTest, ANameUsedOnlyInALoopIsPrivateToEachIteration)
{
    EXPECT_EQ(Expand("for i := 1 to 2 do begin Summing(t, s[i]);"
                     "  for j := 1 to 2 do Summing(X[i][j], t[j]); end"),
              Repeat("Summing@1 ", 4) + Repeat("Summing@2 ", 2));
}

TEST_F(LanguageTest, CompositesNestTakeOptionsAndHideBuiltInNames)
{
    EXPECT_EQ(
        Expand("Outer(X, Y);"
               "primitive Outer(in A, out B) begin Summing(A, B, level=7); Summing(A, C); end "
               "primitive Summing(in A, out B, level=-2) begin Threshold(A, level, B); end"),
        "Threshold@1 Threshold@1 ");

    EXPECT_EQ(dataflow_->calls[0].signature->values[0], 7);
    EXPECT_EQ(dataflow_->calls[1].signature->values[0], -2);
}

TEST_F(LanguageTest, ReadsFilesAsEditorsSaveThem)
{
    const std::string text = "# note\r\nFOR i:=1 TO 1 DO\r\n\timage-smooth (X,Y, SIZE = 5) ;";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : text)
        utf16 += {letter, '\0'};

    EXPECT_EQ(Expand("\xEF\xBB\xBF" + text), "Image-Smooth@1 ");
    EXPECT_EQ(Expand(utf16), "Image-Smooth@1 ");
}

TEST_F(LanguageTest, FormulasFollowTheUsualPrecedence)
{
    EXPECT_EQ(Value("1 + 2 * 3 - 4 / 8 - 1"), 5.5);
    EXPECT_EQ(Value("-2 ^ 2 + 2 ^ 3 ^ 2 + 2 ^ -1"), 508.5);
    EXPECT_EQ(Value("-7 % 3 + (2 ^ 62) % 1000"), 2 + 904);
    EXPECT_EQ(Value("not 1 > 2 and 3 <= 3 or 1 / 0"), 1);
    EXPECT_EQ(Value("if(rows(X) != 4, 1 / 0, max(1, columns(X), 2)) + count(X[1])"), 10);
    EXPECT_EQ(Value("min(ceil(1.5), 9) + floor(.5) + sqrt(16) * log2(8) + 1e2"), 114);
}

TEST_F(LanguageTest, AnErrorShowsTheLineWithACaretUnderItsColumn)
{
    EXPECT_THAT(Expand("\n\tImage-Smooth(X, Y, sise=3);\n"),
                testing::EndsWith("p.ban:2:21: Image-Smooth(in X, out Y, size=3) has no option "
                                  "'sise'; did you mean 'size'?\n"
                                  "    \tImage-Smooth(X, Y, sise=3);\n"
                                  "    \t                   ^"));
}

TEST_F(LanguageTest, ExplainsBadSyntax)
{
    ExpectErrors({
        {"# nothing", "has no statement"},
        {"Summing(X, s)\nSumming(X, t);", ":1:14: expected ';' after the call"},
        {"Summing(X s);", ":1:11: expected ')' or ',' after the argument, not 's'"},
        {"Summing(X, );", ":1:12: expected a name or a number"},
        {"Summing(X,", "but the text ends"},
        {"Summing(“X”, s);", ":1:9: expected a name or a number, not '“'"},
        {"for i = 1 to 2 do Summing(X, s);", "expected ':='"},
        {"begin Summing(X, s);", ":1:1: this 'begin' has no 'end'"},
        {"Summing(X, s); end", ":1:16: expected a statement, not 'end'"},
        {"primitive P(A) begin end", "expected 'in NAME'"},
    });
}

TEST_F(LanguageTest, ExplainsBadCalls)
{
    ExpectErrors({
        {"Smooth(X, Y);", "did you mean 'Image-Smooth'?"},
        {"Image-Smooth(X, Y, 3);", "takes 2 arguments besides its options, not 3"},
        {"Image-Smooth(X, Y, size=3, size=5);", ":1:28: the option 'size' is given twice"},
        {"Image-Smooth(X, Y, size=2.5);", "size must be a whole number, not 2.5"},
        {"Image-Smooth(X, my-result);", ":1:17: Image-Smooth writes this argument"},
        {"Image-Smooth(X[1], Y);", ":1:14: Image-Smooth takes a matrix as X, not a vector"},
        {"Summing(5, s);", "takes an array as X, not the number 5"},
        {"Threshold(X, X, Y);", ":1:14: Threshold takes one real number as level"},
        {"Vector-Add(X, X[1], Y);", "one shape, but they are 4x5 uint8 and 5 uint8"},
        {"Matrix-Multiply(X, X, Y);", ":1:20: the shapes do not match"},
        {"FFT-1D(X, F); Image-Smooth(F, Y);", "as X, not complex64"},
        {"Summing(X, s); Image-Smooth(X, Y, size=s);", "must be known before the run"},
        {"Threshold(X, row(X), Y);", "no function 'row'; did you mean 'rows'?"},
        {"Threshold(X, rows(X[1]), Y);", "rows needs a matrix"},
    });
}

TEST_F(LanguageTest, ExplainsBadNamesAndIndexes)
{
    ExpectErrors({
        {"Image-Smooth(X, smooth); Summing(smoth, s);", "did you mean 'smooth'?"},
        {"Summing(X, s);\nSumming(X, s);", ":2:12: s is also written on line 1"},
        {"Summing(X, s[1]);\nSumming(X, s);", ":2:12: s is also written on line 1"},
        {"Summing(X, s);\nSumming(X, s[1]);", ":2:12: s[1] is also written on line 1"},
        {"for i := 1 to 2 do Summing(X[i], s);", "written by more than one iteration"},
        {"for i := 1 to 2 do Summing(X, i);", "'i' is a loop's counter"},
        {"Image-Smooth(A, A);", "dependence cycle: 'A' needs 'A' (line 1)"},
        {"for i := 1 to rows(R) do Summing(X, R[i]);", "dependence cycle"},
        {"Summing(X[0], s);", "indexes start at 1"},
        {"Summing(X[2, 6], s);", ":1:14: index 6 is out of range: X[2] is 5 uint8"},
        {"Summing(X[1, 1, 1], s);", "X[1, 1] is one number"},
        {"Summing(X, R[2]); Summing(R, s);", "R[1] is needed, but nothing writes it"},
        {"Summing(X, R[1]); Image-Smooth(X, R[2]); Summing(R, s);", "must be alike"},
    });
}

TEST_F(LanguageTest, ExplainsBadComposites)
{
    ExpectErrors({
        {"primitive P(in A, out B) begin Summing(A, C); end", "never writes its output 'B'"},
        {"primitive P(in A, out B) begin Summing(X, B); end", "'X' is no parameter of P"},
        {"primitive P(in A, out B) begin Summing(B, A); end", "'A' is an input"},
        {"primitive P(in A, out A) begin end", "two parameters are called 'A'"},
        {"primitive P(in A) begin end primitive p(in A) begin end", "already defined on line 1"},
        {"primitive P(in A, out B) begin Summing(A[9], B); end\nP(X, Y);", "called from"},
        {"primitive P(in A, out B) begin P(A, B); end P(X, Y);", "does P call itself"},
    });
}

TEST_F(LanguageTest, RefusesWhatIsPastItsLimits)
{
    ExpectErrors({
        {Repeat("begin ", 100000), "nest at most 64"},
        {"Threshold(X, " + Repeat("(", 100000), "nest at most 200"},
        {"Threshold(X, " + Repeat("1+", 100000), "nest at most 200"},
        {"Threshold(X, 1e999, Y);", "too large"},
        {"for i := 1 to 1e12 do Summing(X, s[i]);", "at most 2000000 calls"},
        {"for i := 1 to 1e300 do Summing(X, s[i]);", "too large"},
        {"Summing(X, s[200000000]);", "at most 2000000 parts"},
        {"for i := 1 to 1e4 do for j := 1 to 1e4 do Summing(X, s[i, j]);",
         ":1:1: a program may unroll"},
        {Repeat("Summing(X, s);\n", 100000), "p.ban"},
    });
}

} // namespace
} // namespace bh_test
