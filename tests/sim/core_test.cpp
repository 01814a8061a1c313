// The core, in the RTL and in the twin, is held to Unicorn on random instruction streams.
#include <gtest/gtest.h>
#include <unicorn/unicorn.h>

#include <memory>

#include "tests/sim/random_program.h"
#include "tests/sim/simulation.h"

namespace bh_test
{
namespace
{

// x1 to x31, f0 to f7, fcsr, then the data.
using CoreState = std::vector<uint32_t>;
constexpr uint32_t kFloatRegisters = 8;

uint32_t UnicornRegister(uc_engine *unicorn, int which)
{
    uint64_t value = 0;
    EXPECT_EQ(uc_reg_read(unicorn, which, &value), UC_ERR_OK);
    return value;
}

CoreState RunOnUnicorn(const Program &program, uint64_t rank, uint64_t size)
{
    uc_engine *unicorn = nullptr;
    EXPECT_EQ(uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &unicorn), UC_ERR_OK);
    const std::unique_ptr<uc_engine, decltype(&uc_close)> closer(unicorn, uc_close);
    uc_mem_map(unicorn, BH_LOCAL_BASE, BH_PE_MAX_BYTES, UC_PROT_ALL);
    uc_mem_write(unicorn, BH_LOCAL_BASE, program.image.data(), program.image.size() * 4);
    const uint64_t fpu_on = 0x6000, boxed_zero = 0xFFFFFFFF00000000;
    uc_reg_write(unicorn, UC_RISCV_REG_MSTATUS, &fpu_on);
    for (uint32_t f = 0; f < kFloatRegisters; f++)
        uc_reg_write(unicorn, UC_RISCV_REG_F0 + f, &boxed_zero);
    const uint64_t top = BH_LOCAL_BASE + BH_PE_MAX_BYTES;
    uc_reg_write(unicorn, UC_RISCV_REG_SP, &top);
    uc_reg_write(unicorn, UC_RISCV_REG_X0 + kRankRegister, &rank);
    uc_reg_write(unicorn, UC_RISCV_REG_X0 + kSizeRegister, &size);
    EXPECT_EQ(uc_emu_start(unicorn, BH_LOCAL_BASE + kPortableOffset,
                           BH_LOCAL_BASE + program.exit_offset, 0, 0),
              UC_ERR_OK);

    CoreState state;
    for (uint32_t x = 1; x < 32; x++)
        state.push_back(UnicornRegister(unicorn, UC_RISCV_REG_X0 + x));
    for (uint32_t f = 0; f < kFloatRegisters; f++)
        state.push_back(UnicornRegister(unicorn, UC_RISCV_REG_F0 + f));
    state.push_back(UnicornRegister(unicorn, UC_RISCV_REG_FCSR));
    for (uint32_t offset = program.data_offset; offset < program.image.size() * 4; offset += 4)
        uc_mem_read(unicorn, BH_LOCAL_BASE + offset, &state.emplace_back(), 4);
    return state;
}

CoreState StateOfPe(Simulation &simulation, const Program &program, uint32_t node)
{
    CoreState state;
    for (uint32_t number = 1; number < 32 + kFloatRegisters; number++)
        state.push_back(simulation.Inspect(BH_BLOCK_TILE, node, "u_pe.u_core.registers_q", number));
    state.push_back(simulation.Inspect(BH_BLOCK_TILE, node, "u_pe.u_core.fcsr_q"));
    for (uint32_t index = program.data_offset / 4; index < program.image.size(); index++)
        state.push_back(simulation.Inspect(BH_BLOCK_TILE, node, "u_pe.memory_q", index));
    return state;
}

struct Way {
    const char *name;
    bh_engine_kind_t kind;
    bh_twin_path_t path;
    bh_mode_t mode;
};

class CoreTest : public testing::TestWithParam<Way>
{
};
INSTANTIATE_TEST_SUITE_P(
    Ways, CoreTest,
    testing::Values(Way{"RtlSimd", BH_ENGINE_RTL, BH_TWIN_PLAIN, BH_MODE_SIMD},
                    Way{"RtlMimd", BH_ENGINE_RTL, BH_TWIN_PLAIN, BH_MODE_MIMD},
                    Way{"PlainSimd", BH_ENGINE_CSIM, BH_TWIN_PLAIN, BH_MODE_SIMD},
                    Way{"TunedSimd", BH_ENGINE_CSIM, BH_TWIN_FASTEST, BH_MODE_SIMD},
                    Way{"TunedMimd", BH_ENGINE_CSIM, BH_TWIN_FASTEST, BH_MODE_MIMD}),
    [](const auto &info) { return info.param.name; });

TEST_P(CoreTest, AgreesWithUnicornOnRandomPrograms)
{
    const bh_machine_t machine = bh_machine_of(1, 3, 2);
    const uint32_t pes = bh_machine_pes(&machine);
    for (uint64_t seed = 0; seed < 40; seed++) {
        // Unicorn's fmin and fmax are wrong for signalling NaNs; tests/fpu judges those two.
        const Program program = RandomProgram(
            {.seed = seed, .floats = seed % 2 == 1, .float_extremes = false, .messages = false});
        Simulation simulation({machine, GetParam().kind, GetParam().path});

        const bh_driver_event_t end =
            simulation.Run(simulation.Task(simulation.Install(program.image), GetParam().mode));
        simulation.Finish();

        ASSERT_EQ(end.completion.outcome, BH_OUTCOME_SUCCESS) << "seed " << seed;
        for (uint32_t rank = 0; rank < pes; rank++) {
            const CoreState state = StateOfPe(simulation, program, rank);
            ASSERT_EQ(state, RunOnUnicorn(program, rank, pes))
                << "seed " << seed << ", rank " << rank;
        }
    }
}

} // namespace
} // namespace bh_test
