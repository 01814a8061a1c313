// The harness's blocks, numbered as csim/bh_state.h numbers them.
#pragma once
#include "sim/rtl/bh_harness.h"

namespace bh
{

// Calls visit(model, kind, instance) for each, from the upper control down to the tiles.
template <class Visitor> void ForEachInstance(Harness &harness, Visitor visit)
{
    const auto all = [&](auto &blocks, bh_block_kind_t kind) {
        for (uint32_t i = 0; i < blocks.Count(); i++)
            visit(blocks[i], kind, i);
    };
    visit(harness.upper, BH_BLOCK_UPPER_CONTROL, 0U);
    all(harness.levels, BH_BLOCK_LEVEL_CONTROL);
    all(harness.crossbar, BH_BLOCK_CROSSBAR);
    all(harness.stages, BH_BLOCK_BUS_STAGE);
    all(harness.tiles, BH_BLOCK_TILE);
}

} // namespace bh
