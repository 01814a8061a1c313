// `banyan sched`, as a user runs it.
#include <gmock/gmock.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "tests/support/json.h"
#include "tests/support/workspace.h"

namespace bh_test
{
namespace
{
using testing::HasSubstr;
using Row = std::vector<double>;

std::string Record(int job, double submit, double run, int pes, int status = -1, int asked = -1)
{
    std::ostringstream line;
    line << job << ' ' << submit << " -1 " << run << ' ' << pes << " -1 -1 " << asked << " -1 -1 "
         << status << " 1 1 -1 -1 -1 -1 -1\n";
    return line.str();
}

std::vector<Row> ReadCsv(const std::string &path)
{
    std::ifstream file(path);
    std::vector<Row> rows;
    std::string line, cell;
    for (std::getline(file, line); std::getline(file, line);) {
        rows.emplace_back();
        for (std::istringstream cells(line); std::getline(cells, cell, ',');)
            rows.back().push_back(std::stod(cell));
    }
    return rows;
}

class SchedCommand : public testing::Test
{
protected:
    Outcome Sched(const std::string &words)
    {
        std::vector<std::string> arguments = {"sched"};
        std::istringstream stream(words);
        for (std::string word; stream >> word;)
            arguments.push_back(word);
        return work_.Banyan(arguments);
    }

    Json Figures(const std::string &words)
    {
        const Outcome outcome = Sched(words + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json(outcome.out);
    }

    double Turnaround(const std::string &words)
    {
        return Figures(words)["mean_turnaround"].Number();
    }

    void ExpectRefusal(const std::string &words, const std::string &message)
    {
        const Outcome outcome = Sched(words);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }

    std::string WriteGzipped(const std::string &name, const std::string &text)
    {
        gzFile file = gzopen(work_.Path(name).c_str(), "wb");
        gzputs(file, text.c_str());
        gzclose(file);
        return work_.Read(name);
    }

    // Replays the schedule on a map of the PEs of BH(4,5,2).
    void ExpectNoPeIsShared(const std::string &schedule, size_t jobs)
    {
        enum { kSubmit = 1, kStart, kEnd, kPes, kFirstLevel, kLevels, kBase, kFreeMask };
        std::vector<Row> rows = ReadCsv(work_.Path(schedule));
        ASSERT_EQ(rows.size(), jobs);
        std::sort(rows.begin(), rows.end(), [](const Row &a, const Row &b) {
            return std::tie(a[kStart], a[kEnd]) < std::tie(b[kStart], b[kEnd]);
        });
        double busy_until[128] = {};
        for (const Row &row : rows) {
            const int first = int(row[kFirstLevel]), base = int(row[kBase]);
            const int fixed = 31 & ~int(row[kFreeMask]), end = first + int(row[kLevels]);
            int held = 0;
            bool clash = row[kStart] < row[kSubmit];
            for (int pe = first * 32; pe < std::min(end * 32, 128); pe++)
                if ((pe & fixed) == base) {
                    clash |= busy_until[pe] > row[kStart];
                    busy_until[pe] = row[kEnd];
                    held++;
                }
            ASSERT_TRUE(!clash && held == row[kPes]) << "job " << row[0];
        }
    }

    Workspace work_;
    // On four PEs, the second job must wait for the first or fold by two.
    const std::string two_jobs_ = Record(1, 0, 100, 2) + Record(2, 10, 10, 4);
};

TEST_F(SchedCommand, GivesTheFiguresOfACaseWorkedByHand)
{
    work_.Write("log.swf", two_jobs_);

    const Json figures = Figures("--trace log.swf --machine 1,2,2 --policy fcfs --schedule s.csv");

    EXPECT_EQ(figures["mean_turnaround"].Number(), 100);
    EXPECT_EQ(figures["mean_wait"].Number(), 45);
    EXPECT_NEAR(figures["utilisation"].Number(), 240.0 / 440, 1e-9);
    EXPECT_EQ(work_.Read("s.csv"), "job,submit,start,end,pes,first_level,levels,base,free_mask\n"
                                   "1,0,0,100,2,0,1,0,1\n"
                                   "2,10,100,110,4,0,1,0,3\n");
}

TEST_F(SchedCommand, AFoldedJobStretchesByTheDefaultFormulaOrTheOneGiven)
{
    work_.Write("log.swf", two_jobs_);
    const std::string words = "--trace log.swf --machine 1,2,2 --policy fcfs --fold";

    EXPECT_NEAR(Turnaround(words), (100 + 10 * (1.6 + 0.2 * std::sqrt(2))) / 2, 1e-9);
    EXPECT_EQ(Turnaround(words + " --stretch f^2"), (100 + 40) / 2);
    ExpectRefusal(words + " --stretch 1/f", "folding cannot shorten a job");
    ExpectRefusal(words + " --stretch g", "'g' means nothing here");
}

TEST_F(SchedCommand, HeedsSlotsOnlyWhenAskedTo)
{
    work_.Write("log.swf", Record(1, 0, 10, 1) + Record(2, 0, 10, 1));

    EXPECT_EQ(Turnaround("--trace log.swf --machine 1,2,2"), 10);
    EXPECT_EQ(Turnaround("--trace log.swf --machine 1,2,2 --slots 1"), 15);
}

TEST_F(SchedCommand, ReadsALogHoweverItWasSaved)
{
    work_.Write("windows.swf",
                "\xEF\xBB\xBF; Computer: \xE9\r\n\r\n"
                "2\t10.0\t-1\t1e1\t-1 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1 ; out of order\r\n"
                "   0 0 -1 100 2 3.5 -1 -1 -1 -1 1 ann 1 -1 -1 -1 -1 -1");
    WriteGzipped("packed.swf", two_jobs_);

    EXPECT_EQ(Turnaround("--machine 1,2,2 --policy fcfs --trace windows.swf"), 100);
    EXPECT_EQ(Turnaround("--machine 1,2,2 --policy fcfs --trace packed.swf"), 100);
}

TEST_F(SchedCommand, CountsAndExplainsEachSkippedJob)
{
    work_.Write("log.swf", Record(1, 0, 0, 1) + Record(2, 0, -1, 1) + Record(3, 0, 5, -1) +
                               Record(4, 0, 5, 129) + Record(5, -1, 5, 1) + Record(6, 0, 0, 1, 5) +
                               Record(7, 0, 5, 1, 2));

    const Json figures = Figures("--trace log.swf");

    EXPECT_EQ(figures["jobs"].Number(), 1);
    EXPECT_EQ(figures["skipped"].Number(), 6);
    std::vector<std::string> reasons;
    for (const Json &skip : figures["skipped_jobs"].Items())
        reasons.push_back(skip["reason"].Text());
    EXPECT_THAT(reasons, testing::ElementsAre("no run time", "no number of processors",
                                              HasSubstr("larger than"), "no submit time",
                                              HasSubstr("cancelled"), HasSubstr("one part")));
    EXPECT_THAT(Sched("--trace log.swf").out, HasSubstr("no run time: line 2\n"));
}

TEST_F(SchedCommand, RefusesADamagedLogAndWritesNothing)
{
    work_.Write("short.swf", two_jobs_ + "3 20 -1 5\n");
    work_.Write("comma.swf", "1 0 -1 2,5 1 -1 -1 -1 -1 -1 1 1 1 -1 -1 -1 -1 -1\n");
    work_.Write("empty.swf", "; Version: 2.2\n");
    const std::string packed = WriteGzipped("cut.gz", two_jobs_);
    work_.Write("cut.gz", packed.substr(0, packed.size() - 6));

    ExpectRefusal("--schedule s.csv --trace short.swf", "short.swf:3: a record has 18 fields");
    ExpectRefusal("--schedule s.csv --trace comma.swf", "comma.swf:1: field 4, the run time");
    ExpectRefusal("--schedule s.csv --trace empty.swf", "empty.swf holds no jobs");
    ExpectRefusal("--schedule s.csv --trace cut.gz", "cut.gz: its gzip data is cut short");
    ExpectRefusal("--schedule s.csv --trace none.swf", "none.swf: No such file");
    EXPECT_FALSE(work_.Has("s.csv"));
}

TEST_F(SchedCommand, RefusesOptionsThatMakeNoSense)
{
    work_.Write("log.swf", two_jobs_);

    ExpectRefusal("", "exactly one of");
    ExpectRefusal("--jobs 5 --policy sjf", "no policy 'sjf'");
    ExpectRefusal("--jobs 5 --fold-limit 0.5", "at least 1");
    ExpectRefusal("--jobs 5 --as-printed", "give --policy");
    ExpectRefusal("--trace log.swf --schedule ./log.swf", "would replace the log");
}

TEST_F(SchedCommand, GeneratesTheLoadThatIsAskedFor)
{
    for (const std::string mix : {"a", "b", "any"})
        EXPECT_NEAR(Figures("--jobs 20000 --load 0.4 --mix " + mix)["utilisation"].Number(), 0.4,
                    0.015);
    EXPECT_EQ(Sched("--jobs 99 --seed 7").out, Sched("--jobs 99 --seed 7").out);
    EXPECT_NE(Sched("--jobs 99 --seed 7").out, Sched("--jobs 99 --seed 8").out);
}

// The comparison that scripts/experiments makes over 500 seeds. Fewer do where the margin is wide;
// at load 0.6 it is within the noise of SCF over 100.
TEST_F(SchedCommand, PredictiveBeatsThePapersPoliciesAndTheirRivals)
{
    const std::pair<std::string, double> targets[] = {{"--jobs 238 --load 0.3 --seeds 100", 1.02},
                                                      {"--jobs 476 --load 0.6 --seeds 500", 0.85},
                                                      {"--jobs 713 --load 0.9 --seeds 100", 0.55}};
    for (const auto &[workload, most] : targets) {
        SCOPED_TRACE(workload);
        const std::string words = workload + " --machine 1,9,2 --policy ";
        const Json predictive = Figures(words + "predictive");
        const Json capped = Figures(words + "scf --fold-limit 4");
        const double turnaround = predictive["mean_turnaround"].Number();

        for (const char *policy : {"scf", "lcf", "scf --fold", "lcf --fold"})
            EXPECT_LE(turnaround, most * Turnaround(words + policy)) << policy;
        EXPECT_LT(turnaround, Turnaround(words + "easy"));
        EXPECT_LT(turnaround, capped["mean_turnaround"].Number());
        EXPECT_LE(predictive["worst_turnaround"].Number(), capped["worst_turnaround"].Number());
    }
    EXPECT_GE(Figures(targets[2].first + " --machine 1,9,2")["utilisation"].Number(), 0.85);
}

TEST_F(SchedCommand, ReplaysRealLogsUnderEveryPolicyWithNoPeShared)
{
    const std::string nasa = SharedPath("data/swf/NASA-iPSC-1993-3.1-cln.swf.gz");
    if (nasa.empty())
        GTEST_SKIP() << "the job logs are absent";
    const std::string evalys = SharedPath("data/swf/easy_mediumWL_smallPF.swf");

    for (const auto &[log, jobs] : {std::pair{nasa, 18239}, {evalys, 800}})
        for (const char *policy : {"predictive", "predictive --allocator buddy", "fcfs", "easy",
                                   "scf", "lcf", "fcfs --fold", "scf --fold", "lcf --as-printed"}) {
            SCOPED_TRACE(log + " " + policy);
            Figures("--schedule s.csv --trace " + log + " --policy " + policy);
            ExpectNoPeIsShared("s.csv", jobs);
        }
}

TEST_F(SchedCommand, ARequestOfTwentyIdlesTwelveInACubeFourInASubBhAndNoneInABox)
{
    EXPECT_THAT(Sched("--fragmentation 20 --machine 5,5,2").out,
                testing::ContainsRegex("\n +20 +12 +4 +0\n"));
}

TEST_F(SchedCommand, FragmentationMatchesTheReference)
{
    const std::string reference = SharedPath("reference/fragmentation.csv");
    if (reference.empty())
        GTEST_SKIP() << "the reference figures are absent";
    enum { kRequest = 0, kBhWaste = 4, kCubeWaste = 6 };

    const Json idle = Figures("--fragmentation 90 --machine 11,10,2")["idle_pes"];

    const std::vector<Row> rows = ReadCsv(reference);
    ASSERT_EQ(rows.size(), 9);
    for (const Row &row : rows) {
        EXPECT_EQ(idle["sub_bh"].Items().at(row[kRequest] - 1).Number(), row[kBhWaste]);
        EXPECT_EQ(idle["cube"].Items().at(row[kRequest] - 1).Number(), row[kCubeWaste]);
    }
}

} // namespace
} // namespace bh_test
