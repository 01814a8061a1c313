// Verilator recomputes what depends on a register only after a clock edge. Resettle(model) does it
// after the register was written directly, by running the pass that the model ran at its start.
#pragma once

#define BH_DECLARE_RESETTLE(Model)                                                                 \
    void Model##___024root___eval_settle(Model##___024root *root);                                 \
    namespace bh                                                                                   \
    {                                                                                              \
    inline void Resettle(Model &model)                                                             \
    {                                                                                              \
        Model##___024root___eval_settle(model.rootp);                                              \
        model.eval_step();                                                                         \
    }                                                                                              \
    }

#include "sim/rtl/bh_harness.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are Verilator's.
BH_DECLARE_RESETTLE(Vbh_tile)
BH_DECLARE_RESETTLE(Vbh_bus_stage)
BH_DECLARE_RESETTLE(Vbh_crossbar)
BH_DECLARE_RESETTLE(Vbh_level_control)
BH_DECLARE_RESETTLE(Vbh_upper_control)
// NOLINTEND(bugprone-reserved-identifier)
