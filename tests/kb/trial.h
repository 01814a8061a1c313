// Runs programs through `banyan run`, and has NumPy, SciPy or scikit-image judge their results.
// Inputs and checks are Python, and may use every name of samples.py and of *_judges.py here.
#pragma once
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tests/support/workspace.h"

namespace bh_test
{

using Words = std::vector<std::string>;

struct Case {
    std::string program;                       // "Image-Smooth(X, Y);"
    std::map<std::string, std::string> inputs; // {"X", "noise(uint8, 7, 301)"}
    std::string check;                         // "exact(Y, smooth(X, 3))"
    std::string flags = "";                    // "--machine 3,3,2"; of two alike, the later counts.
    Words outputs = {"Y"};
};
using Cases = std::vector<Case>;

struct Report {
    uint64_t cycles = 0, pe_instructions = 0;
    std::string state_hash;
    // Of all tasks together.
    uint64_t tasks = 0, run_cycles = 0;
    double lane_use = 0; // The share of broadcast instructions that PEs executed.
    // Of the first task.
    std::string network;
    uint64_t pes = 0;
};

// Machines of one level and of several, with both spreads.
inline const Words kMachines = {"--machine 1,3,2", "--machine 3,3,2", "--machine 4,5,2",
                                "--machine 3,2,4"};

// Each case once with each of the flags added.
Cases Vary(const Cases &cases, const Words &flags);

// Each case once on each network.
Cases OnNetworks(const Cases &cases, const Words &networks);

// Each case on each network, with all the PEs that the network can use of each of kMachines.
Cases OnWholeMachines(const Cases &cases, const Words &networks);

// Expects every case to succeed and to pass its check, and on the network and number of PEs that
// its flags ask for. Python starts twice, however many cases there are.
std::vector<Report> Check(const Cases &cases);

// As Check, in lockstep and on the twin alone, and expects the same cycles and state of both.
// Keep these small: the RTL is slow.
void CheckInLockstep(const Cases &cases);

// As Check, and expects at least this lane use of each case. Prints what it finds.
void CheckLaneUse(const Cases &cases, double floor);

// Expects status 2 of every case, no output, and its `check` as part of the message.
void CheckRefused(const Cases &cases);

// Whether the samples that come from real photos can be had.
bool HavePhotos();

} // namespace bh_test
