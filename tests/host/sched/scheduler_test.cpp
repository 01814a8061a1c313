// The scheduler through its C interface: worked cases, then seeded properties.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

extern "C" {
#include "host/sched/bh_efficiency.h"
#include "host/sched/bh_scheduler.h"
}

namespace
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Candidates = std::vector<bh_candidate_t>;
using Words = std::vector<std::pair<const char *, const char *>>;

bh_candidate_t Way(uint32_t levels, uint32_t dimensions, double duration, uint32_t alternative = 0)
{
    return {.alternative = alternative, .shape = {levels, dimensions}, .duration = duration};
}

bh_candidate_t Pinned(bh_box_t box, double duration)
{
    return {.duration = duration, .pinned = true, .box = box};
}

class Scheduler
{
public:
    Scheduler(bh_machine_t machine, const Words &words)
    {
        bh_sched_options_t options = {};
        for (const auto &[name, value] : words)
            EXPECT_EQ(bh_sched_options_set(&options, name, value, nullptr), BH_OK);
        EXPECT_EQ(bh_scheduler_create(&raw, &machine, &options, nullptr), BH_OK);
    }
    ~Scheduler() { bh_scheduler_destroy(raw); }

    void Submit(uint64_t id, const Candidates &ways, double priority = 0, uint32_t group = 0)
    {
        const bh_job_t job = {id, now, group, priority, ways.data(), ways.size()};
        ASSERT_EQ(bh_scheduler_submit(raw, &job, nullptr), BH_OK);
    }

    void Occupy(uint64_t id, bh_box_t box, double duration)
    {
        uint32_t slot;
        ASSERT_TRUE(bh_scheduler_claim(raw, now, id, box, duration, &slot));
    }

    // The ids of the jobs that start now, in order.
    std::vector<uint64_t> Start()
    {
        std::vector<uint64_t> ids;
        for (bh_start_t start; bh_scheduler_choose(raw, now, &start);) {
            bh_scheduler_start(raw, now, &start);
            started[start.id] = start;
            ids.push_back(start.id);
        }
        return ids;
    }

    bh_scheduler_t *raw = nullptr;
    double now = 0;
    std::map<uint64_t, bh_start_t> started;
};

const bh_machine_t kCube16 = {1, 4, 2, 8}, kDefault = {4, 5, 2, 4};
const bh_box_t kLowerHalf = {0, 1, 0, 7};

TEST(Allocator, TwoPartitionsShareLevelsInDifferentSlots)
{
    Scheduler scheduler(kDefault, {});
    scheduler.Submit(1, {Way(4, 4, 10)});
    scheduler.Submit(2, {Way(4, 4, 10)});

    EXPECT_THAT(scheduler.Start(), ElementsAre(1, 2));
    EXPECT_TRUE(bh_box_equal(scheduler.started[1].box, {0, 4, 0, 15}));
    EXPECT_TRUE(bh_box_equal(scheduler.started[2].box, {0, 4, 16, 15}));
    EXPECT_NE(scheduler.started[1].slot, scheduler.started[2].slot);
}

TEST(Allocator, ALevelServesNoMorePartitionsThanItHasSlots)
{
    Scheduler scheduler({1, 4, 2, 2}, {});
    for (uint64_t id : {1, 2, 3})
        scheduler.Submit(id, {Way(1, 0, 10)});

    EXPECT_THAT(scheduler.Start(), ElementsAre(1, 2));
    EXPECT_TRUE(bh_scheduler_finish(scheduler.raw, 1));
    EXPECT_THAT(scheduler.Start(), ElementsAre(3));
}

TEST(Allocator, TakesTheTightestHole)
{
    Scheduler scheduler(kCube16, {});
    scheduler.Occupy(9, {0, 1, 12, 1}, 10);
    scheduler.Submit(1, {Way(1, 1, 10)});

    scheduler.Start();

    EXPECT_EQ(scheduler.started[1].box.base, 14);
}

TEST(Allocator, UsesAnAvoidedBoxOnlyWhenNothingElseFits)
{
    Scheduler scheduler(kCube16, {});
    ASSERT_EQ(bh_scheduler_avoid(scheduler.raw, &kLowerHalf, 1, nullptr), BH_OK);
    scheduler.Submit(1, {Way(1, 3, 10)});
    scheduler.Submit(2, {Way(1, 3, 10)});

    EXPECT_THAT(scheduler.Start(), ElementsAre(1, 2));
    EXPECT_EQ(scheduler.started[1].box.base, 8);
    EXPECT_EQ(scheduler.started[2].box.base, 0);
}

TEST(Allocator, RefusesAJobThatFitsNoOfferedShape)
{
    Scheduler scheduler(kDefault, {{"allocator", "buddy"}});
    const bh_candidate_t three_levels = Way(3, 5, 10);
    const bh_job_t job = {7, 0, 0, 0, &three_levels, 1};
    bh_error_t err;

    EXPECT_EQ(bh_scheduler_submit(scheduler.raw, &job, &err), BH_ERR_INPUT);
    EXPECT_THAT(err.message, HasSubstr("job 7 fits no partition that the buddy allocator"));
}

TEST(Policy, OrdersTheQueueByItsName)
{
    const std::map<std::string, std::vector<uint64_t>> orders = {
        {"fcfs", {1, 2, 3}}, {"scf", {3, 1, 2}}, {"lcf", {2, 1, 3}}};
    for (const auto &[policy, order] : orders) {
        Scheduler scheduler(kCube16, {{"policy", policy.c_str()}});
        scheduler.Submit(1, {Way(1, 1, 10)});
        scheduler.Submit(2, {Way(1, 2, 10)});
        scheduler.Submit(3, {Way(1, 0, 10)});

        EXPECT_EQ(scheduler.Start(), order) << policy;
    }
}

// The candidate with which a job starts when a quarter of the machine is free, or -1.
int ChoiceInAQuarter(const Words &words, const Candidates &ways, double busy_for = 1000)
{
    Scheduler scheduler(kCube16, words);
    scheduler.Occupy(8, kLowerHalf, busy_for);
    scheduler.Occupy(9, {0, 1, 8, 3}, busy_for);
    scheduler.Submit(1, ways);
    return scheduler.Start().empty() ? -1 : int(scheduler.started[1].candidate);
}

TEST(Policy, FoldsOnlyWhenAskedAndWithinTheLimit)
{
    const Candidates ways = {Way(1, 4, 10), Way(1, 3, 20), Way(1, 2, 40), Way(1, 1, 80)};

    EXPECT_EQ(ChoiceInAQuarter({{"policy", "scf"}}, ways), -1);
    EXPECT_EQ(ChoiceInAQuarter({{"policy", "scf"}, {"fold", nullptr}}, ways), 2);
    EXPECT_EQ(ChoiceInAQuarter({{"policy", "scf"}, {"fold-limit", "4"}}, ways), 2);
    EXPECT_EQ(ChoiceInAQuarter({{"policy", "scf"}, {"fold-limit", "2"}}, ways), -1);
}

TEST(Policy, AsPrintedStopsAtTheFirstImprovementWhereFoldTakesTheBest)
{
    const Candidates ways = {Way(1, 4, 5), Way(1, 2, 100), Way(1, 2, 90, 1), Way(1, 2, 10, 2)};

    EXPECT_EQ(ChoiceInAQuarter({{"policy", "scf"}, {"as-printed", nullptr}}, ways), 2);
    EXPECT_EQ(ChoiceInAQuarter({{"policy", "scf"}, {"fold", nullptr}}, ways), 3);
}

TEST(Policy, EasyBackfillsOnlyWhatCannotDelayTheFirstJob)
{
    Scheduler scheduler(kCube16, {{"policy", "easy"}});
    scheduler.Occupy(9, kLowerHalf, 100);
    scheduler.Submit(1, {Way(1, 4, 10)});
    scheduler.Submit(2, {Way(1, 0, 101)});
    scheduler.Submit(3, {Way(1, 0, 100)});

    EXPECT_THAT(scheduler.Start(), ElementsAre(3));
}

TEST(Policy, EasyStartsALongJobBesideTheReservedBox)
{
    Scheduler scheduler(kCube16, {{"policy", "easy"}});
    scheduler.Occupy(8, {0, 1, 0, 3}, 100);
    scheduler.Occupy(9, {0, 1, 8, 3}, 500);
    scheduler.Submit(1, {Way(1, 3, 10)});
    scheduler.Submit(2, {Way(1, 2, 1000)});
    scheduler.Submit(3, {Way(1, 2, 1000)});

    EXPECT_THAT(scheduler.Start(), ElementsAre(2));
    EXPECT_EQ(scheduler.started[2].box.base, 12);
}

TEST(Predictive, WaitsForAShortJobAndFoldsBehindALongOne)
{
    const Candidates ways = {Way(1, 4, 100), Way(1, 2, 400)};

    EXPECT_EQ(ChoiceInAQuarter({}, ways, 10), -1);
    EXPECT_EQ(ChoiceInAQuarter({}, ways, 1000), 1);
}

TEST(Predictive, StopsWaitingForAJobThatIsLongOverdue)
{
    Scheduler scheduler(kCube16, {});
    scheduler.Occupy(9, kLowerHalf, 1);
    scheduler.Submit(1, {Way(1, 4, 100), Way(1, 3, 200)});
    ASSERT_THAT(scheduler.Start(), IsEmpty());

    scheduler.now = 1000;

    EXPECT_THAT(scheduler.Start(), ElementsAre(1));
}

TEST(Predictive, RunsWhereItsInputLiesIfThatIsCheaper)
{
    Scheduler scheduler(kCube16, {});
    scheduler.Submit(1, {Way(1, 4, 100), Pinned({0, 1, 8, 7}, 60)});

    scheduler.Start();

    EXPECT_TRUE(bh_box_equal(scheduler.started[1].box, {0, 1, 8, 7}));
}

TEST(Predictive, SplitsTheMachineBetweenJobsThatGainLittleFromAllOfIt)
{
    const Candidates ways = {Way(1, 4, 100), Way(1, 3, 130)};
    Scheduler alone(kCube16, {}), together(kCube16, {});
    alone.Submit(1, ways);
    together.Submit(1, ways);
    together.Submit(2, ways);

    EXPECT_THAT(alone.Start(), ElementsAre(1));
    EXPECT_EQ(bh_box_size(alone.started[1].box), 16);
    EXPECT_THAT(together.Start(), ElementsAre(1, 2));
}

TEST(Predictive, FavoursTheCriticalPathWithinAProgramAndTheShorterOfTwoPrograms)
{
    Scheduler one_program(kCube16, {}), two_programs(kCube16, {});
    one_program.Submit(1, {Way(1, 4, 100)});
    one_program.Submit(2, {Way(1, 4, 50)}, 500);
    two_programs.Submit(2, {Way(1, 4, 50)}, 500, 0);
    two_programs.Submit(1, {Way(1, 4, 100)}, 0, 1);

    EXPECT_THAT(one_program.Start(), ElementsAre(2));
    EXPECT_THAT(two_programs.Start(), ElementsAre(1));
}

TEST(Predictive, AJobThatHasWaitedGoesBeforeAShorterNewcomer)
{
    Scheduler scheduler(kCube16, {});
    scheduler.Submit(1, {Way(1, 4, 100)}, 0, 1);
    scheduler.now = 100;
    scheduler.Submit(2, {Way(1, 4, 50)}, 0, 2);

    EXPECT_THAT(scheduler.Start(), ElementsAre(1));
}

TEST(Predictive, AStreamOfSmallJobsCannotStarveOneThatNeedsTheWholeMachine)
{
    Scheduler scheduler(kCube16, {});
    scheduler.Occupy(1, kLowerHalf, 2);
    scheduler.Submit(0, {Way(1, 4, 1)});

    // Each small job starts before the last one ends, so the machine is never idle by itself.
    for (uint32_t id = 2; id < 1000 && !scheduler.started.count(0); id++) {
        scheduler.now++;
        bh_scheduler_finish(scheduler.raw, id - 2);
        scheduler.Submit(id, {Way(1, 0, 2)}, 0, id);
        scheduler.Start();
    }

    EXPECT_TRUE(scheduler.started.count(0));
}

// Random jobs on a random machine, checked against a plain map of PEs and slots.
class RandomRun
{
public:
    RandomRun(unsigned seed, const Words &words, bh_allocator_kind_t kind)
        : random_(seed), machine_(RandomMachine()), scheduler_(machine_, words), kind_(kind)
    {
        shapes_.resize(bh_offered_shapes(&machine_, kind, shapes_.data()));
    }

    void Check(uint64_t jobs)
    {
        for (uint64_t next = 0; next < jobs || !ends_.empty();) {
            if (next < jobs && (ends_.empty() || Below(2)))
                SubmitRandom(next++);
            else
                FinishFirst();
            for (uint64_t id : scheduler_.Start())
                Record(scheduler_.started[id]);
            CheckFreeShape(shapes_[Below(shapes_.size())]);
        }
        EXPECT_EQ(scheduler_.started.size(), jobs);
        EXPECT_EQ(bh_scheduler_queued(scheduler_.raw) + bh_scheduler_running(scheduler_.raw), 0);
        const bh_candidate_t whole = Pinned(bh_box_whole(&machine_), 1);
        EXPECT_EQ(bh_scheduler_wait(scheduler_.raw, scheduler_.now, &whole), 0);
    }

private:
    uint32_t Below(size_t limit) { return random_() % limit; }

    bh_machine_t RandomMachine()
    {
        const bh_machine_t machines[] = {{1, 5, 2}, {3, 3, 2}, {4, 4, 2}, {3, 2, 4}, {5, 4, 2}};
        bh_machine_t machine = machines[Below(std::size(machines))];
        machine.slots = 1 + Below(BH_MAX_SLOTS);
        return machine;
    }

    bh_box_t RandomBox()
    {
        const uint32_t first = Below(machine_.h), width = 1U << bh_machine_dimensions(&machine_);
        const uint32_t mask = Below(width);
        return {first, 1 + Below(machine_.h - first), Below(width) & ~mask, mask};
    }

    void SubmitRandom(uint64_t id)
    {
        for (uint32_t i = Below(5); i < 5; i++) {
            const bh_box_shape_t shape = shapes_[Below(shapes_.size())];
            ways_[id].push_back(Below(6) ? Way(shape.levels, shape.dimensions, Below(99), Below(3))
                                         : Pinned(RandomBox(), Below(99)));
        }
        scheduler_.Submit(id, ways_[id], Below(2) * Below(200), Below(3));
        const bh_box_t avoided = RandomBox();
        ASSERT_EQ(bh_scheduler_avoid(scheduler_.raw, &avoided, Below(2), nullptr), BH_OK);
    }

    // PEs are numbered from 0 and slots from -1 down.
    std::vector<int> Resources(bh_box_t box, uint32_t slot) const
    {
        std::vector<int> resources;
        for (uint32_t rank = 0; rank < bh_box_size(box); rank++)
            resources.push_back(int(bh_box_node(box, &machine_, rank)));
        for (uint32_t i = 0; i < box.levels; i++)
            resources.push_back(-1 - int((box.first_level + i) * BH_MAX_SLOTS + slot));
        return resources;
    }

    void Record(const bh_start_t &start)
    {
        const bh_candidate_t way = ways_[start.id].at(start.candidate);
        ASSERT_TRUE(bh_box_fits(start.box, &machine_));
        ASSERT_LT(start.slot, machine_.slots);
        ASSERT_TRUE(way.pinned ? bh_box_equal(start.box, way.box)
                               : start.box.levels == way.shape.levels &&
                                     start.box.free_mask == (1U << way.shape.dimensions) - 1);
        for (int resource : Resources(start.box, start.slot))
            ASSERT_TRUE(taken_.insert(resource).second) << "job " << start.id << ", " << resource;
        // The prediction is wrong by up to a factor of two.
        ends_.emplace(scheduler_.now + way.duration * (0.5 + Below(4) / 2.0), start.id);
    }

    void FinishFirst()
    {
        const auto [end, id] = *ends_.begin();
        ends_.erase(ends_.begin());
        scheduler_.now = end;
        EXPECT_TRUE(bh_scheduler_finish(scheduler_.raw, id));
        for (int resource : Resources(scheduler_.started[id].box, scheduler_.started[id].slot))
            taken_.erase(resource);
    }

    void CheckFreeShape(bh_box_shape_t shape)
    {
        const uint32_t width = 1U << shape.dimensions;
        const uint32_t step = kind_ == BH_ALLOCATOR_BUDDY ? shape.levels : 1;
        const auto is_taken = [&](int resource) { return taken_.count(resource); };
        bool exists = false;
        for (uint32_t first = 0; first + shape.levels <= machine_.h; first += step)
            for (uint32_t base = 0; base >> bh_machine_dimensions(&machine_) == 0; base += width)
                for (uint32_t slot = 0; slot < machine_.slots && !exists; slot++) {
                    const auto wanted = Resources({first, shape.levels, base, width - 1}, slot);
                    exists = std::none_of(wanted.begin(), wanted.end(), is_taken);
                }
        const bh_candidate_t way = Way(shape.levels, shape.dimensions, 1);
        EXPECT_EQ(bh_scheduler_wait(scheduler_.raw, scheduler_.now, &way) == 0, exists);
    }

    std::mt19937 random_;
    bh_machine_t machine_;
    Scheduler scheduler_;
    bh_allocator_kind_t kind_;
    std::vector<bh_box_shape_t> shapes_{BH_MAX_BOX_SHAPES};
    std::map<uint64_t, Candidates> ways_;
    std::set<std::pair<double, uint64_t>> ends_;
    std::set<int> taken_;
};

TEST(Property, NothingIsSharedNoFreeBoxIsMissedAndEveryJobFinishes)
{
    const Words foldings[] = {{}, {{"fold", ""}}, {{"fold-limit", "3"}}, {{"as-printed", ""}}};
    unsigned seed = 0;
    for (const char *policy : {"predictive", "fcfs", "scf", "lcf", "easy"})
        for (bh_allocator_kind_t kind : {BH_ALLOCATOR_BOX, BH_ALLOCATOR_BUDDY})
            for (size_t i = 0; i < 12 && !HasFailure(); i++) {
                Words words = foldings[i % (policy == std::string("predictive") ? 3 : 4)];
                words.insert(words.end(),
                             {{"policy", policy}, {"allocator", bh_allocator_name(kind)}});
                SCOPED_TRACE("seed " + std::to_string(++seed));
                RandomRun(seed, words, kind).Check(100);
            }
}

TEST(Levels, ACandidateStartsOnlyWhereItMayBeginAndWaitsForThat)
{
    Scheduler scheduler(bh_machine_of(4, 3, 2), {});
    bh_candidate_t way = Way(2, 3, 10);
    way.first_levels = 0b0110;
    scheduler.Occupy(9, {1, 1, 0, 0}, 5);

    scheduler.Submit(1, {way});
    ASSERT_THAT(scheduler.Start(), ElementsAre(1));

    EXPECT_EQ(scheduler.started[1].box.first_level, 2U);
    way = Way(1, 3, 10);
    way.first_levels = 0b0110;
    EXPECT_EQ(bh_scheduler_wait(scheduler.raw, 0, &way), 5); // Though level 0 is free.
}

TEST(Chains, EveryPolicyTakesASlowerWayThatSavesLaterJobsMore)
{
    for (const char *policy : {"predictive", "fcfs", "scf", "lcf", "easy"}) {
        Scheduler scheduler(bh_machine_of(4, 3, 2), {{"policy", policy}});
        bh_candidate_t selfish = Way(4, 3, 10);
        selfish.afterwards = 5;

        scheduler.Submit(1, {selfish, Way(2, 3, 12)});
        scheduler.Start();

        EXPECT_EQ(scheduler.started[1].candidate, 1U) << policy;
    }
}

// Barbosa, Tavares and Padilha's machines, in Mflop/s, and their times in seconds.
TEST(Efficiency, GivesTheFiguresOfThePaper)
{
    const bh_pe_group_t machines[] = {{1, 244}, {1, 244}, {1, 161}, {1, 161},
                                      {1, 60},  {1, 50},  {1, 49}};
    const double equivalent[] = {1, 2, 2.660, 3.320, 3.566, 3.770, 3.971};
    for (size_t p = 1; p <= 7; p++)
        EXPECT_NEAR(bh_equivalent_machines(machines, p, 244), equivalent[p - 1], 5e-4);

    const bh_gain_t unequal = bh_gain_of(1621.7, 615.8, bh_equivalent_machines(machines, 6, 244));
    EXPECT_NEAR(unequal.speedup, 2.6335, 5e-5);
    EXPECT_NEAR(unequal.efficiency, 0.6984, 5e-5);

    const bh_pe_group_t equal = {6, 140};
    EXPECT_NEAR(bh_gain_of(697, 290, bh_equivalent_machines(&equal, 1, 140)).efficiency, 0.4006,
                5e-5);
}

} // namespace
