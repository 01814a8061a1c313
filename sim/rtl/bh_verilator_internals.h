// What the harness needs of Verilator beyond its documented interface, and so differs between its
// versions. It is tested with 5.006 and 5.052.
#pragma once
#include "sim/rtl/bh_harness.h"
#include "verilated_fst_c.h"
#include "verilated_syms.h"

#define BH_FOR_EACH_MODEL(X)                                                                       \
    X(Vbh_tile) X(Vbh_bus_stage) X(Vbh_crossbar) X(Vbh_level_control) X(Vbh_upper_control)

// Verilator recomputes what depends on a register only after a clock edge. Resettle(model) does it
// after the register was written directly, by running the pass that the model ran at its start.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the names are Verilator's.
#if VERILATOR_VERSION_INTEGER < 5052000
#define BH_DECLARE_SETTLE(Model) void Model##___024root___eval_settle(Model##___024root *root);
#define BH_SETTLE(Model, root) Model##___024root___eval_settle(root)
#else
#define BH_DECLARE_SETTLE(Model)                                                                   \
    bool Model##___024root___eval_stl(Model##___024root *root, CData is_first);
#define BH_SETTLE(Model, root)                                                                     \
    for (bool is_first = true; Model##___024root___eval_stl(root, is_first);)                      \
    is_first = false
#endif

#define BH_DEFINE_RESETTLE(Model)                                                                  \
    BH_DECLARE_SETTLE(Model)                                                                       \
    namespace bh                                                                                   \
    {                                                                                              \
    inline void Resettle(Model &model)                                                             \
    {                                                                                              \
        BH_SETTLE(Model, model.rootp);                                                             \
        model.eval_step();                                                                         \
    }                                                                                              \
    }
BH_FOR_EACH_MODEL(BH_DEFINE_RESETTLE)
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

namespace bh
{

// Adds one model to a waveform.
template <class Model> void Trace(Model &model, VerilatedFstC *file)
{
#if VERILATOR_VERSION_INTEGER < 5026000
    model.trace(file, 99);
#else
    // model.trace() would add every model that the context ever had, even those that are gone.
    // This method is private, so the file that calls it is compiled with -fno-access-control.
    model.traceBaseModel(file, 99, 0);
#endif
}

// Readers refuse a file with no time in it. GTKWave's writer adds one by itself.
template <class File> void MarkTimeZero([[maybe_unused]] File *file)
{
#if __has_include("fstcpp/fstcpp.h")
    file->spTrace()->emitTimeChange(0); // Private, too.
#endif
}

// Frees the table of a scope's registers, and if possible its own name.
inline void ReleaseNames(VerilatedScope *scope)
{
#if VERILATOR_VERSION_INTEGER == 5006000
    // It is made again under a name that all share, because its model will destroy it once more.
    VerilatedSyms *symbols = scope->symsp();
    scope->~VerilatedScope();
    new (scope) VerilatedScope;
    scope->configure(symbols, "", "unnamed", "unnamed", 0, VerilatedScope::SCOPE_OTHER);
#else
    if (scope->varsp())
        scope->varsp()->clear();
#endif
}

} // namespace bh
