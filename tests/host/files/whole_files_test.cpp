// Files that are read whole and written whole, whatever their format.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "tests/support/workspace.h"

extern "C" {
#include "host/files/bh_array.h"
#include "host/files/bh_input_file.h"
#include "host/files/bh_output_file.h"
}

namespace bh_test
{
namespace
{
namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class OutputFileTest : public testing::Test, protected Workspace
{
protected:
    void TearDown() override { bh_outputs_discard(&outputs_); }

    void Stage(const std::string &name, const std::string &content)
    {
        FILE *stream = nullptr;
        ASSERT_EQ(bh_outputs_open(&outputs_, Path(name).c_str(), &stream, &err_), BH_OK)
            << err_.message;
        fputs(content.c_str(), stream);
    }

    // These two give the error, or "".
    std::string Commit() { return bh_outputs_commit(&outputs_, &err_) ? err_.message : ""; }
    std::string Check(const std::string &name)
    {
        return bh_output_file_check(Path(name).c_str(), &err_) ? err_.message : "";
    }

    std::vector<std::string> Listing() const
    {
        std::vector<std::string> names;
        for (const auto &entry : fs::directory_iterator(Path("")))
            names.push_back(entry.path().filename());
        return names;
    }

    bh_outputs_t outputs_ = {};
    bh_error_t err_ = {};
};

TEST_F(OutputFileTest, NothingChangesUntilTheCommit)
{
    Write("old", "before");
    Stage("old", "after");
    Stage("new", "fresh");
    EXPECT_EQ(Read("old"), "before");
    EXPECT_FALSE(Has("new"));

    EXPECT_EQ(Commit(), "");

    EXPECT_EQ(Read("old"), "after");
    EXPECT_EQ(Read("new"), "fresh");
    EXPECT_THAT(Listing(), UnorderedElementsAre("old", "new"));
}

TEST_F(OutputFileTest, CheckingAndDiscardingLeaveNoTrace)
{
    EXPECT_EQ(Check("checked"), "");
    Stage("staged", "text");

    bh_outputs_discard(&outputs_);

    EXPECT_THAT(Listing(), IsEmpty());
}

TEST_F(OutputFileTest, IfTheLastFileCannotMoveInTheOthersMoveBack)
{
    Write("old", "before");
    Stage("old", "after");
    Stage("new", "fresh");
    Stage("blocked", "text");
    fs::create_directory(Path("blocked"));

    EXPECT_THAT(Commit(), HasSubstr("blocked: Is a directory"));

    EXPECT_EQ(Read("old"), "before");
    EXPECT_THAT(Listing(), UnorderedElementsAre("old", "blocked"));
}

TEST_F(OutputFileTest, AFullDeviceFailsTheWholeCommit)
{
    const int full = open("/dev/full", O_WRONLY);
    Stage("new", "fresh");
    Stage("/dev/fd/" + std::to_string(full), "text");

    EXPECT_THAT(Commit(), HasSubstr("No space left on device"));

    EXPECT_THAT(Listing(), IsEmpty());
    close(full);
}

TEST_F(OutputFileTest, ALinkIsFollowedEvenToAFileThatDoesNotExistYet)
{
    fs::create_directory(Path("results"));
    fs::create_symlink("results/first", Path("latest"));
    Stage("latest", "text");

    EXPECT_EQ(Commit(), "");

    EXPECT_TRUE(fs::is_symlink(Path("latest")));
    EXPECT_EQ(Read("results/first"), "text");
}

TEST_F(OutputFileTest, AReplacedFileKeepsItsPermissionsAndANewOneFollowsTheUmask)
{
    const mode_t previous = umask(027);
    fs::permissions(Write("old", "before"), fs::perms(0664));
    Stage("old", "after");
    Stage("new", "fresh");
    umask(previous);

    EXPECT_EQ(Commit(), "");

    EXPECT_EQ(fs::status(Path("old")).permissions(), fs::perms(0664));
    EXPECT_EQ(fs::status(Path("new")).permissions(), fs::perms(0640));
}

TEST_F(OutputFileTest, AnOpenDescriptorIsAppendedToAndItsFileIsNotReplaced)
{
    const int log = open(Write("log", "earlier, ").c_str(), O_WRONLY | O_APPEND);
    Stage("/dev/fd/" + std::to_string(log), "later");

    EXPECT_EQ(Commit(), "");

    EXPECT_EQ(Read("log"), "earlier, later");
    close(log);
}

TEST_F(OutputFileTest, ANamedPipeIsWrittenInto)
{
    ASSERT_EQ(mkfifo(Path("pipe").c_str(), 0600), 0);
    const int reader = open(Path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    Stage("pipe", "text");

    EXPECT_EQ(Commit(), "");

    char received[8] = "";
    EXPECT_EQ(read(reader, received, sizeof received), 4);
    EXPECT_STREQ(received, "text");
    close(reader);
}

TEST_F(OutputFileTest, TwoSpellingsOfOneFileCollide)
{
    fs::create_symlink("result", Path("alias"));
    Stage("./result", "text");
    FILE *stream = nullptr;

    EXPECT_EQ(bh_outputs_open(&outputs_, Path("alias").c_str(), &stream, &err_), BH_ERR_INPUT);
    EXPECT_TRUE(bh_output_files_collide(Path("./result").c_str(), Path("alias").c_str()));
    EXPECT_FALSE(bh_output_files_collide(Path("result").c_str(), Path("other").c_str()));
}

TEST_F(OutputFileTest, TheCheckSaysWhyAPathCannotBeWritten)
{
    fs::create_symlink("loop", Path("loop"));
    Write("file", "");

    EXPECT_THAT(Check("absent/out"), HasSubstr("absent/out: its folder does not exist"));
    EXPECT_THAT(Check("."), HasSubstr("Is a directory"));
    EXPECT_THAT(Check("file/out"), HasSubstr("Not a directory"));
    EXPECT_THAT(Check("loop"), HasSubstr("symbolic links"));
    EXPECT_THAT(Check(std::string(300, 'n')), HasSubstr("too long"));
    EXPECT_THAT(Check(std::string(5000, 'n')), HasSubstr("too long"));
}

TEST_F(OutputFileTest, WhatIsReadOnlyIsRefused)
{
    if (geteuid() == 0)
        GTEST_SKIP() << "root may write anywhere";
    fs::permissions(Write("file", ""), fs::perms(0444));
    fs::create_directory(Path("folder"));
    fs::permissions(Path("folder"), fs::perms(0555));

    EXPECT_THAT(Check("file"), HasSubstr("Permission denied"));
    EXPECT_THAT(Check("folder/out"), HasSubstr("no file can be made in"));
}

// The text, or the error.
std::string ReadText(const std::string &path, size_t max_bytes = 100)
{
    bh_content_t content;
    bh_error_t err;
    if (bh_text_file_read(&content, path.c_str(), max_bytes, &err) != BH_OK)
        return err.message;
    std::string text(content.data, content.size);
    free(content.data);
    return text;
}

TEST(TextFileTest, ByteOrderMarksAndLineEndsMakeNoDifference)
{
    for (const std::string &content : {"\u00E9\n\nz"s, "\uFEFF\u00E9\r\n\r\nz"s, "\u00E9\r\rz"s,
                                       "\xFF\xFE\xE9\0\n\0\n\0z\0"s, "\xFE\xFF\0\xE9\0\n\0\n\0z"s})
        EXPECT_EQ(ReadText(Workspace().Write("text", content)), "\u00E9\n\nz");
}

TEST(TextFileTest, WhatIsNotTextIsRefused)
{
    EXPECT_THAT(ReadText(Workspace().Write("text", "ab\0"s)), HasSubstr("text: it is not text"));
    EXPECT_THAT(ReadText(Workspace().Write("text", "\xFF\xFEz")), HasSubstr("UTF-16 is broken"));
}

TEST(TextFileTest, TheLimitIsExactAndAlsoStopsAnEndlessFile)
{
    EXPECT_EQ(ReadText(Workspace().Write("text", "1234"), 4), "1234");
    EXPECT_THAT(ReadText(Workspace().Write("text", "12345"), 4), HasSubstr("limit of 4 bytes"));
    EXPECT_THAT(ReadText("/dev/zero", 1 << 20), HasSubstr("limit of 1048576 bytes"));
}

TEST(ArrayTest, AnInt64IsFormattedWithAllItsDigits)
{
    int64_t sum = INT64_MAX;
    const bh_array_t scalar = {.type = {BH_ELEMENT_INT64}, .data = &sum};

    EXPECT_STREQ(bh_array_format(&scalar, 0).text, "9223372036854775807");
    EXPECT_STREQ(bh_array_type_describe(&scalar.type).text, "scalar int64");
}

} // namespace
} // namespace bh_test
