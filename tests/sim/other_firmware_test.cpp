// Users write their own firmware, so the twin must equal the RTL however the contexts are driven.
#include <gtest/gtest.h>

#include <memory>

#include "tests/sim/random_program.h"
#include "tests/sim/simulation.h"
#include "tests/support/workspace.h"

namespace bh_test
{
namespace
{

// Each level CP starts tasks at random paces, and with a chance of CHAOS in 256 for each step does
// something else instead: writes noise to a register, or goes on without waiting.
constexpr char kFirmware[] = R"(
#include "bh_spec.h"
#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CONTEXT(offset) REGISTER(BH_CONTEXT_BASE + BH_CONTEXT_STRIDE * slot + (offset))
#define CHAOS REGISTER(BH_SYSTEM_BASE + 4)
static uint32_t state, slot;

static uint32_t below(uint32_t limit) {
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}
static void command(uint32_t which) {
    if (below(256) < CHAOS) CONTEXT(4 * below(22)) = below(2) ? below(18) : state;
    CONTEXT(BH_CONTEXT_COMMAND) = which;
    for (uint32_t polls = 0; polls < 40 && !CONTEXT(BH_CONTEXT_DONE); polls++) {
        if (below(256) < CHAOS) return;
        for (volatile uint32_t i = below(60); i; i--) ;
    }
    CONTEXT(BH_CONTEXT_STOP) = 1;
    for (uint32_t polls = 0; polls < 2000 && !CONTEXT(BH_CONTEXT_DONE); polls++) ;
}
static void word(uint32_t kind, uint32_t rank, uint32_t data) {
    CONTEXT(BH_CONTEXT_WORD_KIND) = kind;
    CONTEXT(BH_CONTEXT_WORD_RANK) = rank;
    CONTEXT(BH_CONTEXT_WORD_ADDRESS) = 0;
    CONTEXT(BH_CONTEXT_WORD_DATA) = data;
    command(BH_COMMAND_WORD);
}
static void copy(uint32_t direction, uint32_t offset, uint32_t bytes) {
    const bh_transfer_t transfer = {.target = {.direction = direction},
        .system_address = BH_SYSTEM_BASE + 16 + offset, .local = {offset}, .size = {bytes, 1}};
    for (int i = 0; i < BH_TRANSFER_WORDS; i++) CONTEXT(BH_CONTEXT_TRANSFER + 4 * i) = transfer.words[i];
    command(BH_COMMAND_TRANSFER);
}
__attribute__((used)) static void run(void) {
    const uint32_t id = REGISTER(BH_CP_BASE + BH_CP_ID), pace = REGISTER(BH_SYSTEM_BASE + 8);
    while (id == BH_MAX_LEVELS) asm("wfi");
    state = REGISTER(BH_SYSTEM_BASE) + 77 * id;
    for (;;) {
        slot = below(2);
        CONTEXT(BH_CONTEXT_CORNER) = bh_box_corner_bits((bh_box_corner_t){0, 3, id});
        const uint32_t levels = 1 + (below(256) < 4 * CHAOS), spare_slots = below(16) & (CHAOS ? 15 : 12);
        CONTEXT(BH_CONTEXT_EXTENT) = bh_extent_bits((bh_extent_t){levels, spare_slots});
        word(BH_WORD_ENROL, -1, 0);
        CONTEXT(BH_CONTEXT_PACE) = pace;
        word(BH_WORD_PACE, -1, pace);
        const uint32_t mode = below(2) ? BH_COMMAND_SIMD : BH_COMMAND_MIMD;
        if (below(3) == 0) word(BH_WORD_PACE, 1, below(3));
        copy(mode == BH_COMMAND_SIMD ? BH_DIRECTION_CODE : BH_DIRECTION_BROADCAST, 0, 0x1000);
        copy(BH_DIRECTION_BROADCAST, 0x3000, 0x200);
        word(BH_WORD_START, -1, 0);
        command(mode);
        word(BH_WORD_HALT, -1, 0);
        command(BH_COMMAND_SIMD);
        word(BH_WORD_LEAVE, -1, 0);
    }
}
asm(".section .init, \"ax\"\n.globl _start\n_start: li sp, 0x10010000\ncall run");
)";

std::string CompileFirmware()
{
    const Workspace workspace;
    workspace.Write("firmware.c", kFirmware);
    workspace.Write(
        "firmware.ld",
        "ENTRY(_start) SECTIONS { . = 0x10000000; .all : { *(.init) *(.text* .*data* .*bss*) } }");
    const Outcome compiled =
        workspace.Run({"riscv64-unknown-elf-gcc", "-march=rv32imf", "-mabi=ilp32f",
                       "--specs=picolibc.specs", "-O1", "-nostartfiles", "-Tfirmware.ld",
                       "-I" + BuildPath("generated"), "firmware.c", "-o", "elf"});
    EXPECT_EQ(compiled.status, 0) << compiled.err;
    workspace.Run({"riscv64-unknown-elf-objcopy", "-O", "binary", "elf", "image"});
    return workspace.Read("image");
}

// Gives the instructions that the tuned path retired.
uint64_t RunInLockstep(const std::string &firmware, uint32_t seed, uint32_t chaos)
{
    bh_engine_options_t options = {bh_machine_of(3, 2, 2), BH_ENGINE_LOCKSTEP, BH_TWIN_FASTEST,
                                   seed};
    if (seed % 4 >= 2) // The firmware does not know, and asks too much of this level.
        options.machine.levels[1] = {.frames = 2, .pe_bytes = BH_PE_MIN_BYTES};
    bh_engine_t *engine = nullptr;
    bh_error_t err = {};
    if (bh_engine_create(&engine, &options,
                         {reinterpret_cast<const uint8_t *>(firmware.data()), firmware.size()},
                         &err) != BH_OK)
        throw Failure(BH_ERR_INPUT, err);
    const std::unique_ptr<bh_engine_t, decltype(&bh_engine_destroy)> owner(engine,
                                                                           bh_engine_destroy);
    const uint32_t settings[4] = {seed, chaos, seed % 3};
    const Program program = RandomProgram({.seed = seed, .regions = seed % 2 == 0});
    engine->ops->write_memory(engine, BH_SYSTEM_BASE, settings, sizeof settings);
    engine->ops->write_memory(engine, BH_SYSTEM_BASE + sizeof settings, program.image.data(),
                              program.image.size() * 4);

    uint32_t signals = 0;
    EXPECT_TRUE(engine->ops->advance(engine, 50000, 0, &signals, &err) == BH_OK &&
                engine->ops->settle(engine, &err) == BH_OK)
        << "seed " << seed << ": " << err.message;
    EXPECT_EQ(signals & BH_SIGNAL_TRAP, 0U);
    return engine->tuned_instructions;
}

TEST(OtherFirmware, TheTunedPathEqualsTheRtlAtEveryPace)
{
    const std::string firmware = CompileFirmware();
    for (uint32_t seed = 0; seed < Seeds(6); seed++)
        EXPECT_GT(RunInLockstep(firmware, seed, 0), 0U);
}

TEST(OtherFirmware, TheTwinEqualsTheRtlWhenPartitionsOverlapAndRegistersGetNoise)
{
    const std::string firmware = CompileFirmware();
    for (uint32_t seed = 100; seed < 100 + Seeds(12); seed++)
        RunInLockstep(firmware, seed, 4 << seed % 4);
}

} // namespace
} // namespace bh_test
