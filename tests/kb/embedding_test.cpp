// The embeddings and layouts, compiled for the host and measured on the machine's own graph.
#include <gtest/gtest.h>

#include <vector>

extern "C" {
#include "base/bh_box.h"
#include "firmware/include/bh_layout.h"
}

namespace
{

struct Partition {
    bh_machine_t machine;
    bh_box_t box;
    bh_shape_t shape;

    uint32_t Size() const { return bh_box_size(box); }

    // The links that a packet crosses between two ranks.
    uint32_t Hops(uint32_t from, uint32_t to) const
    {
        const uint32_t goal = bh_box_node(box, &machine, to);
        uint32_t hops = 0;
        for (uint32_t node = bh_box_node(box, &machine, from); node != goal; hops++) {
            const uint32_t port = bh_route(bh_machine_dimensions(&machine),
                                           bh_machine_digit_bits(&machine), node, goal);
            node = bh_machine_neighbour(&machine, node, port);
        }
        return hops;
    }
};

// Every run of levels with every choice of free bits, in machines of both spreads.
std::vector<Partition> Partitions()
{
    std::vector<Partition> all;
    for (const bh_machine_t &machine : {bh_machine_of(5, 4, 2), bh_machine_of(3, 2, 4)}) {
        const uint32_t bits = bh_box_whole(&machine).free_mask;
        for (uint32_t first = 0; first < machine.h; first++) {
            for (uint32_t levels = 1; first + levels <= machine.h; levels++) {
                for (uint32_t mask = 0; mask <= bits; mask++) {
                    Partition one = {machine, {first, levels, 0x5 & ~mask, mask}, {}};
                    one.shape.levels = levels;
                    one.shape.dimensions = bh_box_dimensions(one.box);
                    all.push_back(one);
                }
            }
        }
    }
    return all;
}

TEST(Embedding, EveryMeshHoldsEachRankOnceWithNeighboursOneLinkApart)
{
    for (const Partition &one : Partitions()) {
        for (uint32_t bits = 0; bits <= one.shape.dimensions; bits++) {
            const uint32_t rows = one.Size() >> bits;
            for (uint32_t rank = 0; rank < one.Size(); rank++) {
                const bh_place_t place = bh_mesh_place(one.shape, bits, rank);
                ASSERT_LT(place.row, rows);
                ASSERT_LT(place.column, 1U << bits);
                ASSERT_EQ(bh_mesh_rank(one.shape, bits, place), rank);

                const bool returns_through_levels =
                    place.row == rows - 1 && bits == one.shape.dimensions;
                ASSERT_EQ(one.Hops(rank, bh_torus_rank(one.shape, bits, place, 1, 0)),
                          returns_through_levels ? rows - 1 : 1);
                ASSERT_EQ(one.Hops(rank, bh_torus_rank(one.shape, bits, place, 0, -1)),
                          bits ? 1U : 0U);
            }
        }
    }
}

TEST(Embedding, TheTreeLeadsEveryRankToZeroOneLinkAtATime)
{
    for (const Partition &one : Partitions()) {
        for (uint32_t start = 0; start < one.Size(); start++) {
            uint32_t depth = 0;
            for (uint32_t rank = start; rank; rank = bh_tree_parent(one.shape, rank), depth++)
                ASSERT_EQ(one.Hops(rank, bh_tree_parent(one.shape, rank)), 1U);
            ASSERT_LE(depth, one.box.levels - 1 + one.shape.dimensions);
        }
    }
}

TEST(Embedding, TheCubeStretchesOnlyAcrossLevels)
{
    for (const Partition &one : Partitions()) {
        if (one.Size() & (one.Size() - 1))
            continue;
        for (uint32_t bit = 1; bit < one.Size(); bit *= 2)
            for (uint32_t rank = 0; rank < one.Size(); rank++)
                ASSERT_EQ(one.Hops(rank, rank ^ bit), std::max(1U, bit >> one.shape.dimensions));
    }
}

// How many PEs hold each cell.
std::vector<uint32_t> Holders(bh_shape_t shape, const bh_operand_t &array)
{
    std::vector<uint32_t> holders(array.rows * array.columns);
    for (uint32_t rank = 0; rank < bh_shape_size(shape); rank++) {
        const bh_block_t block = bh_layout_block(shape, &array, rank);
        EXPECT_LE(block.rows, array.block_rows);
        EXPECT_LE(block.columns * array.depth * bh_bytes_of(array.element), array.pitch);
        for (uint32_t y = 0; y < block.rows; y++)
            for (uint32_t x = 0; x < block.columns; x++)
                holders.at((block.first_row + y * block.row_step) * array.columns +
                           block.first_column + x)++;
    }
    return holders;
}

TEST(Layout, GivesEachCellToOnePeOrToAll)
{
    const std::vector<std::vector<uint32_t>> arrays = {{}, {1}, {50}, {1, 1}, {7, 31}, {29, 2, 3}};
    bh_shape_t shape = {};
    for (shape.levels = 1; shape.levels <= 4; shape.levels++) {
        for (shape.dimensions = 0; shape.dimensions <= 4; shape.dimensions++) {
            for (int layout = BH_LAYOUT_TILES; layout <= BH_LAYOUT_ROOT; layout++) {
                for (const auto &lengths : arrays) {
                    const bh_operand_t array =
                        bh_layout_operand(shape, bh_layout_t(layout), BH_ELEMENT_UINT16,
                                          lengths.size(), lengths.data());
                    const std::vector<uint32_t> holders = Holders(shape, array);
                    const uint32_t expected =
                        layout == BH_LAYOUT_REPLICATED ? bh_shape_size(shape) : 1;
                    ASSERT_EQ(holders, std::vector<uint32_t>(holders.size(), expected)) << layout;
                }
            }
        }
    }
}

} // namespace
