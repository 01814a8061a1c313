// Waveforms, and what only the signals can show.
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "bh_spec.h"
#include "tests/support/workspace.h"

namespace bh_test
{
namespace
{

using testing::HasSubstr;

// The value in each cycle, from the first in the file, of the named signals of a VCD.
std::map<std::string, std::vector<uint64_t>> ReadVcd(const std::string &text,
                                                     const std::vector<std::string> &paths)
{
    std::istringstream in(text);
    std::multimap<std::string, std::string> path_of_code;
    std::string word, scope, code, name;
    while (in >> word && word != "$enddefinitions") {
        if (word == "$scope" && in >> word >> name)
            scope += "." + name;
        else if (word == "$upscope")
            scope.erase(scope.rfind('.'));
        else if (word == "$var" && in >> word >> word >> code >> name)
            path_of_code.emplace(code, scope.substr(1).append(".").append(name));
    }

    std::map<std::string, std::vector<uint64_t>> values;
    uint64_t cycle = UINT64_MAX;
    while (in >> word) {
        if (word[0] == '#') {
            const uint64_t next = std::stoull(word.substr(1));
            for (const std::string &path : paths) {
                std::vector<uint64_t> &series = values[path];
                series.insert(series.end(), cycle == UINT64_MAX ? 1 : next - cycle,
                              series.empty() ? 0 : series.back());
            }
            cycle = next;
        } else if (word[0] != '$') {
            const bool is_vector = word[0] == 'b' && in >> code;
            auto [match, end] = path_of_code.equal_range(is_vector ? code : word.substr(1));
            for (; match != end; ++match)
                if (values.count(match->second))
                    values[match->second].back() =
                        std::stoull(is_vector ? word.substr(1) : word.substr(0, 1), nullptr, 2);
        }
    }
    return values;
}

class WaveTest : public testing::Test
{
protected:
    Outcome RunTwoStatements(std::vector<std::string> options)
    {
        workspace.Write("two.ban", "Image-Smooth(photo, a);\nGradient-Computation(photo, b);\n");
        options.insert(options.begin(),
                       {"run", "two.ban", "-i", "photo=" + SourcePath("examples/camera-small.png"),
                        "-o", "a=a.npy", "-o", "b=b.npy", "--machine", "1,3,2", "--pes", "4"});
        return workspace.Banyan(options);
    }

    Workspace workspace;
};

TEST_F(WaveTest, TwoIndependentStatementsBroadcastInTurnsOnOneLevelBus)
{
    const Outcome run =
        RunTwoStatements({"--wave", "bus.vcd", "--wave-from", "20000", "--wave-to", "21999"});
    ASSERT_EQ(run.status, 0) << run.err;

    const std::string kind = "level0_bus0_0.word_o.kind", slot = "level0_bus0_0.word_o.slot";
    const std::string cycle = "upper.cycle_o";
    auto signals = ReadVcd(workspace.Read("bus.vcd"), {kind, slot, cycle});
    ASSERT_EQ(signals[cycle].size(), 2000U);
    EXPECT_EQ(signals[cycle].front(), 20000U);
    std::map<uint64_t, int> instructions_by_slot;
    int changes_of_slot = 0;
    uint64_t last_slot = 0;
    for (size_t i = 0; i < signals[kind].size(); i++) {
        if (signals[kind][i] != BH_WORD_EXECUTE)
            continue;
        // A word reaches the root stage three cycles after its turn.
        EXPECT_EQ(signals[slot][i], (signals[cycle][i] - 3) % 4);
        instructions_by_slot[signals[slot][i]]++;
        changes_of_slot += signals[slot][i] != last_slot;
        last_slot = signals[slot][i];
    }
    EXPECT_THAT(instructions_by_slot, testing::SizeIs(2));
    EXPECT_GT(changes_of_slot, 500) << "of at most 1000, in 500 frames";
}

TEST_F(WaveTest, GtkwavesConverterReadsAnFst)
{
    ASSERT_EQ(RunTwoStatements({"--wave", "w.fst", "--wave-to", "99"}).status, 0);

    const std::string pc = "upper.bh_upper_control.u_cp.u_core.pc_q";
    auto signals = ReadVcd(workspace.Run({"fst2vcd", "w.fst"}).out, {pc});

    ASSERT_EQ(signals[pc].size(), 100U);
    EXPECT_EQ(signals[pc][0], uint64_t{BH_FIRMWARE_BASE});
    EXPECT_EQ(signals[pc][1], uint64_t{BH_FIRMWARE_BASE} + 4);
}

TEST_F(WaveTest, ABadNameOrFolderIsRefusedBeforeTheRun)
{
    for (const char *path : {"w.txt", "nowhere/w.fst"}) {
        const Outcome run = RunTwoStatements({"--wave", path});
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr(path));
        EXPECT_FALSE(workspace.Has("a.npy"));
    }
}

} // namespace
} // namespace bh_test
