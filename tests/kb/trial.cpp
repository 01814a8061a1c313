#include "tests/kb/trial.h"

#include <gtest/gtest.h>
#include <jansson.h>

#include <sstream>

namespace bh_test
{
namespace
{

std::string FileOf(size_t index, const std::string &name)
{
    return std::to_string(index) + "-" + name + ".npy";
}

std::string Describe(const Case &one)
{
    std::string text = one.program + " " + one.flags;
    for (const auto &[name, source] : one.inputs)
        text.append(", ").append(name).append(" = ").append(source);
    return text;
}

// The flags as option and value, without those that a later one overrules.
std::map<std::string, std::string> Options(const Case &one)
{
    std::map<std::string, std::string> options;
    std::istringstream words(one.flags);
    for (std::string option, value; words >> option >> value;)
        options[option] = value;
    return options;
}

json_t *AsJson(const Case &one)
{
    json_t *inputs = json_object(), *outputs = json_array();
    for (const auto &[name, source] : one.inputs)
        json_object_set_new(inputs, name.c_str(), json_string(source.c_str()));
    for (const std::string &name : one.outputs)
        json_array_append_new(outputs, json_string(name.c_str()));
    return json_pack("{s:o, s:o, s:s, s:s}", "inputs", inputs, "outputs", outputs, "check",
                     one.check.c_str(), "title", Describe(one).c_str());
}

void RunPython(const Workspace &workspace, const char *job)
{
    const Outcome outcome =
        workspace.Python({SourcePath("tests/kb/trial.py"), job, SharedPath("data/images")});
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

void MakeInputs(const Workspace &workspace, const Cases &cases)
{
    ASSERT_FALSE(cases.empty());
    json_t *list = json_array();
    for (const Case &one : cases)
        json_array_append_new(list, AsJson(one));
    EXPECT_EQ(json_dump_file(list, workspace.Path("cases.json").c_str(), 0), 0);
    json_decref(list);
    RunPython(workspace, "make");
}

Outcome RunCase(const Workspace &workspace, const Case &one, size_t index)
{
    Words command = {"run", workspace.Write("case.ban", one.program), "--report", "report.json"};
    for (const auto &input : one.inputs)
        command.insert(command.end(), {"-i", input.first + "=" + FileOf(index, input.first)});
    for (const std::string &name : one.outputs)
        command.insert(command.end(), {"-o", name + "=" + FileOf(index, name)});
    for (const auto &[option, value] : Options(one))
        command.insert(command.end(), {option, value});
    return workspace.Banyan(command);
}

uint64_t Number(const json_t *object, const char *key)
{
    EXPECT_TRUE(json_is_integer(json_object_get(object, key))) << "the report lacks " << key;
    return json_integer_value(json_object_get(object, key));
}

std::string Text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    EXPECT_NE(text, nullptr) << "the report lacks " << key;
    return text ? text : "";
}

Report ReadReport(const Workspace &workspace)
{
    json_t *root = json_load_file(workspace.Path("report.json").c_str(), 0, nullptr);
    const json_t *tasks = json_object_get(root, "tasks");
    Report report;
    report.cycles = Number(root, "cycles");
    report.pe_instructions = Number(root, "pe_instructions");
    report.state_hash = Text(root, "state_hash");
    report.tasks = json_array_size(tasks);
    report.network = Text(json_array_get(tasks, 0), "network");
    report.pes = Number(json_array_get(tasks, 0), "pes");
    uint64_t offered = 0;
    for (size_t i = 0; i < report.tasks; i++) {
        const json_t *task = json_array_get(tasks, i);
        report.run_cycles += Number(task, "run_cycles");
        offered += Number(task, "broadcasts") * Number(task, "pes");
    }
    report.lane_use = offered ? double(report.pe_instructions) / double(offered) : 0;
    json_decref(root);
    return report;
}

void ExpectAsAsked(const Case &one, const Report &report)
{
    const auto options = Options(one);
    if (options.count("--network")) {
        EXPECT_EQ(report.network, options.at("--network"));
    }
    if (options.count("--pes")) {
        EXPECT_EQ(std::to_string(report.pes), options.at("--pes"));
    }
}

} // namespace

Cases Vary(const Cases &cases, const Words &flags)
{
    Cases varied;
    for (const Case &one : cases) {
        for (const std::string &more : flags) {
            varied.push_back(one);
            varied.back().flags += " " + more;
        }
    }
    return varied;
}

Cases OnNetworks(const Cases &cases, const Words &networks)
{
    Words flags;
    for (const std::string &network : networks)
        flags.push_back("--network " + network);
    return Vary(cases, flags);
}

Cases OnWholeMachines(const Cases &cases, const Words &networks)
{
    const Words boxes = {"8", "24", "128", "48"}, cubes = {"8", "16", "128", "32"};
    Words flags;
    for (const std::string &network : networks)
        for (size_t i = 0; i < kMachines.size(); i++)
            flags.push_back(kMachines[i] + " --network " + network + " --pes " +
                            (network == "cube" ? cubes : boxes)[i]);
    return Vary(cases, flags);
}

std::vector<Report> Check(const Cases &cases)
{
    const Workspace workspace;
    MakeInputs(workspace, cases);
    std::vector<Report> reports(cases.size());
    for (size_t i = 0; i < cases.size(); i++) {
        SCOPED_TRACE(Describe(cases[i]));
        const Outcome outcome = RunCase(workspace, cases[i], i);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        if (outcome.status == 0) {
            reports[i] = ReadReport(workspace);
            ExpectAsAsked(cases[i], reports[i]);
        }
    }
    RunPython(workspace, "judge");
    return reports;
}

void CheckInLockstep(const Cases &cases)
{
    const auto reports = Check(Vary(cases, {"--engine lockstep", "--engine csim"}));
    for (size_t i = 0; i < cases.size(); i++) {
        SCOPED_TRACE(Describe(cases[i]));
        EXPECT_EQ(reports[2 * i].cycles, reports[2 * i + 1].cycles);
        EXPECT_EQ(reports[2 * i].state_hash, reports[2 * i + 1].state_hash);
    }
}

void CheckLaneUse(const Cases &cases, double floor)
{
    const auto reports = Check(cases);
    for (size_t i = 0; i < cases.size(); i++) {
        printf("lane use %.2f: %s\n", reports[i].lane_use, Describe(cases[i]).c_str());
        EXPECT_GE(reports[i].lane_use, floor) << Describe(cases[i]);
    }
}

void CheckRefused(const Cases &cases)
{
    const Workspace workspace;
    MakeInputs(workspace, cases);
    for (size_t i = 0; i < cases.size(); i++) {
        SCOPED_TRACE(Describe(cases[i]));
        const Outcome outcome = RunCase(workspace, cases[i], i);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_NE(outcome.err.find(cases[i].check), std::string::npos) << outcome.err;
        EXPECT_FALSE(workspace.Has(FileOf(i, cases[i].outputs.front())));
    }
}

bool HavePhotos()
{
    return !SharedPath("data/images").empty();
}

} // namespace bh_test
