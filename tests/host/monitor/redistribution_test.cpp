// Arrays are loaded in one layout, moved by the redistribution kernel, and unloaded in the other.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

extern "C" {
#include "firmware/include/bh_layout.h"
#include "host/monitor/bh_launch.h"
}

namespace
{
using Words = std::vector<uint32_t>;
using Layouts = std::vector<bh_placed_t>;

bh_array_type_t Floats(uint32_t rows, uint32_t columns = 0, uint32_t depth = 0)
{
    return {BH_ELEMENT_FLOAT32, 1U + (columns > 0) + (depth > 0), {rows, columns, depth}};
}

class Redistribution : public testing::Test
{
protected:
    void Start(uint32_t k, const Words &frames, bh_engine_kind_t engine = BH_ENGINE_CSIM)
    {
        planner_.machine = bh_machine_of(frames.size(), k, 2);
        for (size_t level = 0; level < frames.size(); level++)
            planner_.machine.levels[level].frames = frames[level];
        const bh_driver_options_t options = {.engine = {planner_.machine, engine}};
        ASSERT_EQ(bh_kb_open(&planner_.kb, nullptr, 0, &error_), BH_OK) << error_.message;
        ASSERT_EQ(bh_driver_create(&launcher_.driver, &options, &error_), BH_OK) << error_.message;
    }

    void TearDown() override
    {
        bh_driver_destroy(launcher_.driver);
        bh_arena_release(&launcher_.arena);
        bh_kb_close(planner_.kb);
    }

    bh_placed_t Dealt(bh_box_t box, const bh_array_type_t &type, bh_dealing_t dealing) const
    {
        const bh_speeds_t speeds =
            bh_speeds_of(&planner_.machine, box.first_level, bh_box_shape_of(box), BH_MODE_MIMD);
        return {box, bh_dealing_operand(&dealing, &speeds, &type)};
    }

    // Each distribution on the grids with so many rows, and each of the other layouts.
    Layouts AllLayouts(bh_box_t box, const bh_array_type_t &type, const Words &grid_rows) const
    {
        Layouts all;
        for (const uint32_t rows : grid_rows)
            for (const auto kind : {BH_DISTRIBUTION_BLOCK, BH_DISTRIBUTION_CYCLIC,
                                    BH_DISTRIBUTION_BLOCK_CYCLIC, BH_DISTRIBUTION_GROUP_BLOCK})
                all.push_back(Dealt(box, type, {rows, bh_box_size(box) / rows, kind, 3}));
        for (uint32_t layout = 0; layout < BH_LAYOUT_DISTRIBUTED; layout++)
            all.push_back({box, bh_layout_operand(bh_embedding_shape(bh_box_shape_of(box)),
                                                  bh_layout_t(layout), type.element,
                                                  type.dimensions, type.extent)});
        return all;
    }

    // Returns the prediction's error. The source must come through unharmed too.
    double Move(bh_placed_t from, bh_placed_t to)
    {
        from.operand.address = BH_LOCAL_BASE + 8192;
        to.operand.address = from.operand.address + bh_operand_bytes(&from.operand);
        Words words(size_t(from.operand.rows) * bh_row_bytes(&from.operand) / 4);
        std::generate(words.begin(), words.end(), std::ref(random_));
        Transfer(from, words, false);

        bh_redistribution_t plan;
        EXPECT_EQ(bh_redistribution_plan(&plan, &planner_, &from, &to, &error_), BH_OK);
        bh_launch_t launch = {.box = plan.box};
        EXPECT_EQ(bh_launch_redistribution(&launcher_, &launch, &plan, &from, &to, &error_), BH_OK);
        const bh_driver_event_t event = Wait();
        bh_launch_release(&launcher_, &launch);
        EXPECT_EQ(event.task.load_count + event.task.unload_count, 0U) << "DMA moved something";
        EXPECT_GE(event.pe_instructions, words.size());

        const Words blank(words.size());
        EXPECT_TRUE(Transfer(from, blank, true) == words) << "the source has changed";
        EXPECT_TRUE(Transfer(to, blank, true) == words) << Describe(from) << " to " << Describe(to);
        if (to.operand.layout == BH_LAYOUT_REPLICATED) { // That was the last rank's copy.
            to.operand.layout = BH_LAYOUT_ROOT;
            EXPECT_TRUE(Transfer(to, blank, true) == words) << Describe(from) << " to rank 0";
        }
        return plan.cost.run / double(event.completion.ran - event.completion.loaded) - 1;
    }

    void MoveBetween(const Layouts &sources, const Layouts &targets)
    {
        for (const bh_placed_t &from : sources)
            for (const bh_placed_t &to : targets)
                if (!HasFailure())
                    errors_.push_back(std::abs(Move(from, to)));
    }

    bool IsPossible(const bh_placed_t &from, const bh_placed_t &to)
    {
        bh_redistribution_t plan;
        EXPECT_EQ(bh_redistribution_plan(&plan, &planner_, &from, &to, &error_), BH_OK);
        return plan.possible;
    }

    // The error that this share of the predictions so far stays within.
    double ErrorOf(double share)
    {
        std::sort(errors_.begin(), errors_.end());
        return errors_.at(size_t(share * double(errors_.size() - 1)));
    }

    bh_box_t Whole() const { return bh_box_whole(&planner_.machine); }

private:
    static std::string Describe(const bh_placed_t &placed)
    {
        const bh_operand_t &array = placed.operand;
        return std::string(bh_layout_names[array.layout]) + " on " +
               std::to_string(array.grid_rows) + "x" + std::to_string(array.grid_columns) +
               " in shares of " + testing::PrintToString(array.shares);
    }

    bh_driver_event_t Wait()
    {
        bh_driver_event_t event = {};
        EXPECT_EQ(bh_driver_wait(launcher_.driver, BH_FOREVER, &event, &error_), BH_OK)
            << error_.message;
        EXPECT_EQ(bh_driver_explain(launcher_.driver, &event, &error_), BH_OK) << error_.message;
        return event;
    }

    uint32_t Store(const void *data, size_t bytes)
    {
        uint32_t address = 0;
        EXPECT_EQ(bh_driver_allocate(launcher_.driver, bytes, &address, &error_), BH_OK);
        bh_driver_write(launcher_.driver, address, data, bytes);
        return address;
    }

    // Runs a task without code, and returns what system memory then holds in place of `words`.
    Words Transfer(const bh_placed_t &placed, Words words, bool unload)
    {
        const bh_system_array_t array = {Store(words.data(), 4 * words.size()), 0,
                                         placed.operand.rows, nullptr};
        bh_transfers_t list = {};
        bh_arena_t arena = {};
        EXPECT_EQ(bh_transfers_add(&list, &arena, bh_box_shape_of(placed.box), &placed.operand,
                                   &array, unload, &error_),
                  BH_OK);
        bh_descriptor_t task = {.kind = BH_MESSAGE_RUN};
        task.first_level = placed.box.first_level;
        task.levels = placed.box.levels;
        task.base = placed.box.base;
        task.free_mask = placed.box.free_mask;
        task.loads = task.unloads = Store(list.items, list.count * sizeof *list.items);
        (unload ? task.unload_count : task.load_count) = list.count;
        bh_arena_release(&arena);
        EXPECT_EQ(bh_driver_submit(launcher_.driver, &task, &error_), BH_OK) << error_.message;
        Wait();
        bh_driver_read(launcher_.driver, array.address, words.data(), 4 * words.size());
        bh_driver_free(launcher_.driver, array.address);
        bh_driver_free(launcher_.driver, task.loads);
        return words;
    }

    bh_planner_t planner_ = {};
    bh_launcher_t launcher_ = {};
    bh_error_t error_ = {};
    std::mt19937 random_{1};
    std::vector<double> errors_;
};

TEST_F(Redistribution, MovesARaggedMatrixBetweenAnyTwoLayoutsOnUnequalLevels)
{
    Start(2, {1, 2, 3});
    const Layouts layouts = AllLayouts(Whole(), Floats(17, 11), {1, 2, 3, 4});
    MoveBetween(layouts, layouts);
    EXPECT_LT(ErrorOf(0.5), 0.1);
    EXPECT_LT(ErrorOf(0.9), 0.25);
}

TEST_F(Redistribution, MovesVectorsDeepCellsAndMatricesThatLeaveMostPEsEmpty)
{
    Start(2, {2, 1, 1});
    for (const bh_array_type_t &type : {Floats(1, 1), Floats(2, 3, 3), Floats(14)}) {
        const Layouts layouts = AllLayouts(Whole(), type, {6});
        MoveBetween(layouts, layouts);
    }
}

TEST_F(Redistribution, MovesIntoAndOutOfAnInnerBox)
{
    Start(3, {3, 1, 2, 1});
    const bh_box_t outer = {1, 3, 0, 7}, inner = {2, 2, 2, 5};
    const Layouts large = AllLayouts(outer, Floats(9, 13), {8});
    const Layouts small = AllLayouts(inner, Floats(9, 13), {2});
    MoveBetween(large, small);
    MoveBetween(small, large);
}

TEST_F(Redistribution, PredictsTheMovesOfALargeMatrixOnSixUnequalLevels)
{
    Start(5, {2, 2, 3, 3, 8, 10});
    const bh_box_t box = {0, 6, 8, 7};
    const bh_array_type_t type = Floats(150, 150);
    const Layouts layouts = {Dealt(box, type, {6, 8, BH_DISTRIBUTION_GROUP_BLOCK}),
                             Dealt(box, type, {48, 1, BH_DISTRIBUTION_BLOCK}),
                             Dealt(box, type, {16, 3, BH_DISTRIBUTION_BLOCK_CYCLIC, 4})};
    MoveBetween(layouts, layouts);
    EXPECT_LT(ErrorOf(1), 0.25);
}

TEST_F(Redistribution, AgreesWithTheRtl)
{
    Start(1, {1, 2}, BH_ENGINE_LOCKSTEP);
    const bh_array_type_t type = Floats(7, 5);
    Move(Dealt(Whole(), type, {2, 2, BH_DISTRIBUTION_GROUP_BLOCK, 2}),
         Dealt(Whole(), type, {1, 4, BH_DISTRIBUTION_BLOCK}));
    Move(Dealt(Whole(), type, {4, 1, BH_DISTRIBUTION_CYCLIC}),
         Dealt({1, 1, 0, 1}, type, {1, 2, BH_DISTRIBUTION_BLOCK_CYCLIC, 2}));
}

TEST_F(Redistribution, IsNotOfferedForBoxesThatDoNotNestOrCellsUnderAWord)
{
    Start(2, {1, 1, 1});
    const bh_dealing_t dealing = {2, 2, BH_DISTRIBUTION_BLOCK};
    const bh_array_type_t floats = Floats(8, 8), bytes = {BH_ELEMENT_UINT8, 2, {8, 8}};
    const bh_placed_t low = Dealt({0, 2, 0, 1}, floats, dealing);
    EXPECT_TRUE(IsPossible(low, low));
    EXPECT_FALSE(IsPossible(low, Dealt({1, 2, 0, 1}, floats, dealing)));
    EXPECT_FALSE(IsPossible(low, Dealt({0, 2, 2, 1}, floats, dealing)));
    EXPECT_FALSE(IsPossible(low, Dealt({0, 2, 0, 2}, floats, dealing)));
    EXPECT_FALSE(IsPossible(Dealt(low.box, bytes, dealing), Dealt(low.box, bytes, dealing)));
}
} // namespace
