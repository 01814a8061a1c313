// The twin's FPU against Unicorn, and the RTL's against the twin's, on the same operands.
// For a longer run, with new operands each time: fpu_test --gtest_shuffle --gtest_repeat=100
#include <cstdio>
#include <string>

#include <gtest/gtest.h>

#include "Vbh_fpu.h"
#include "tests/fpu/unicorn_fpu.h"

namespace bh_test
{
namespace
{

constexpr uint32_t kDynamic = 7;
const std::vector<Operands> kAnyCase = {{0x40490FDB, 0xC02DF854, 0x3FB504F3, 123456789}};

struct Instruction {
    const char *name;
    uint32_t word; // With b in f12 and c in f13.
    int sources;
    bool rounds;
};

constexpr Instruction Operation(const char *name, uint32_t funct7, uint32_t rs2, int funct3 = -1)
{
    const uint32_t word = funct7 << 25 | rs2 << 20 | UnicornFpu::kRegisters | 0x53;
    return {name, funct3 < 0 ? word : word | funct3 << 12, rs2 == 12 ? 2 : 1, funct3 < 0};
}

constexpr Instruction Fused(const char *name, uint32_t opcode)
{
    return {name, 13U << 27 | 12 << 20 | UnicornFpu::kRegisters | opcode, 3, true};
}

constexpr Instruction kInstructions[] = {
    Fused("fmadd", 0x43),
    Fused("fmsub", 0x47),
    Fused("fnmsub", 0x4B),
    Fused("fnmadd", 0x4F),
    Operation("fadd", 0x00, 12),
    Operation("fsub", 0x04, 12),
    Operation("fmul", 0x08, 12),
    Operation("fdiv", 0x0C, 12),
    Operation("fsqrt", 0x2C, 0),
    Operation("fsgnj", 0x10, 12, 0),
    Operation("fsgnjn", 0x10, 12, 1),
    Operation("fsgnjx", 0x10, 12, 2),
    Operation("fmin", 0x14, 12, 0),
    Operation("fmax", 0x14, 12, 1),
    Operation("fle", 0x50, 12, 0),
    Operation("flt", 0x50, 12, 1),
    Operation("feq", 0x50, 12, 2),
    Operation("fcvt_w_s", 0x60, 0),
    Operation("fcvt_wu_s", 0x60, 1),
    Operation("fcvt_s_w", 0x68, 0),
    Operation("fcvt_s_wu", 0x68, 1),
    Operation("fmv_x_w", 0x70, 0, 0),
    Operation("fclass", 0x70, 0, 1),
    Operation("fmv_w_x", 0x78, 0, 0),
};

bool Same(const bh_fpu_result_t &a, const bh_fpu_result_t &b)
{
    return a.legal == b.legal && a.to_integer == b.to_integer && a.result == b.result &&
           a.flags == b.flags;
}

std::string Show(const bh_fpu_result_t &result)
{
    char text[64];
    std::snprintf(text, sizeof text, "%c[rd] = %08x, flags %02x", result.to_integer ? 'x' : 'f',
                  result.result, result.flags);
    return result.legal ? text : "illegal";
}

bh_fpu_result_t ExecuteOnRtl(bool enable, uint32_t word, uint32_t frm, Operands operands)
{
    static Vbh_fpu *const rtl = [] {
        Verilated::threadContextp()->threads(1);
        return new Vbh_fpu;
    }();
    rtl->enable_i = enable;
    rtl->instruction_i = word;
    rtl->frm_i = frm;
    rtl->a_i = operands.a;
    rtl->b_i = operands.b;
    rtl->c_i = operands.c;
    rtl->x_i = operands.x;
    rtl->eval();
    return {rtl->legal_o != 0, rtl->to_integer_o != 0, rtl->result_o, rtl->flags_o};
}

class FpuTest : public testing::Test
{
protected:
    testing::AssertionResult AllAgree(uint32_t word, uint32_t frm,
                                      const std::vector<Operands> &cases)
    {
        const std::vector<bh_fpu_result_t> expected = unicorn_.Execute(word, frm, cases);
        for (size_t i = 0; i < cases.size(); i++) {
            const auto [a, b, c, x] = cases[i];
            const bh_fpu_result_t twin = bh_fpu_execute(word, frm, a, b, c, x);
            const bh_fpu_result_t rtl = ExecuteOnRtl(true, word, frm, cases[i]);
            if (Same(twin, expected[i]) && Same(rtl, twin))
                continue;
            char inputs[96];
            std::snprintf(inputs, sizeof inputs, "%08x with frm %u on %08x %08x %08x, x %08x", word,
                          frm, a, b, c, x);
            return testing::AssertionFailure()
                   << inputs << "\n  Unicorn: " << Show(expected[i])
                   << "\n  twin:    " << Show(twin) << "\n  RTL:     " << Show(rtl);
        }
        return testing::AssertionSuccess();
    }

    // Each mode is named by the instruction, while frm names another, and then by frm.
    void ExpectAgreementInEveryMode(const Instruction &instruction,
                                    const std::vector<Operands> &cases)
    {
        SCOPED_TRACE(instruction.name);
        if (!instruction.rounds) {
            EXPECT_TRUE(AllAgree(instruction.word, 0, cases));
            return;
        }
        for (uint32_t mode = 0; mode < 5; mode++) {
            EXPECT_TRUE(AllAgree(instruction.word | mode << 12, 7 - mode, cases));
            EXPECT_TRUE(AllAgree(instruction.word | kDynamic << 12, mode, cases));
        }
    }

private:
    UnicornFpu unicorn_;
};

TEST_F(FpuTest, AgreesWithUnicornOnEveryCombinationOfEdgeOperands)
{
    for (const Instruction &instruction : kInstructions) {
        const std::vector<uint32_t> edges = instruction.sources == 3 ? ClassEdges() : AllEdges();
        const std::vector<uint32_t> unused = {0x12345678};
        std::vector<Operands> cases;
        for (const uint32_t a : edges)
            for (const uint32_t b : instruction.sources >= 2 ? edges : unused)
                for (const uint32_t c : instruction.sources >= 3 ? edges : unused)
                    cases.push_back({a, b, c, a ^ 0x80000000});
        ExpectAgreementInEveryMode(instruction, cases);
    }
}

TEST_F(FpuTest, AgreesWithUnicornOnRandomOperands)
{
    const bool shuffled = GTEST_FLAG_GET(shuffle);
    RandomOperands random(shuffled ? testing::UnitTest::GetInstance()->random_seed() : 0);
    for (const Instruction &instruction : kInstructions) {
        std::vector<Operands> cases(10000);
        for (Operands &operands : cases)
            operands = random.Next();
        ExpectAgreementInEveryMode(instruction, cases);
    }
}

TEST_F(FpuTest, RefusesTheRoundingModesThatUnicornRefuses)
{
    for (const Instruction &instruction : kInstructions)
        for (uint32_t funct3 = 0; funct3 < 8; funct3++)
            for (uint32_t frm = 0; frm < 8; frm++)
                ASSERT_TRUE(AllAgree((instruction.word & ~0x7000U) | funct3 << 12, frm, kAnyCase));
}

// Unicorn also has double precision, which sets bit 25 except in fcvt.s.d.
bool IsDoublePrecision(uint32_t funct7)
{
    return (funct7 & 3) == 1 || funct7 == 0x20;
}

TEST_F(FpuTest, RefusesTheEncodingsThatUnicornRefuses)
{
    for (uint32_t funct7 = 0; funct7 < 128; funct7++) {
        if (IsDoublePrecision(funct7))
            continue;
        for (const uint32_t rs2 : {0, 1, 2, 3, 4, 8, 16}) {
            for (uint32_t funct3 = 0; funct3 < 8; funct3++) {
                const uint32_t word = Operation("", funct7, rs2, funct3).word;
                ASSERT_TRUE(AllAgree(word, 0, kAnyCase));
            }
        }
    }
}

TEST_F(FpuTest, RefusesOtherPrecisionsAndOtherOpcodes)
{
    for (uint32_t opcode = 0; opcode < 128; opcode++) {
        const bool is_ours =
            opcode == 0x53 || (opcode >= 0x43 && opcode <= 0x4F && opcode % 4 == 3);
        for (uint32_t funct7 = 0; funct7 < 128; funct7++) {
            const bool is_fcvt_s_d = opcode == 0x53 && funct7 == 0x20;
            if (is_ours && funct7 % 4 == 0 && !is_fcvt_s_d)
                continue;
            const uint32_t word = funct7 << 25 | 1 << 20 | opcode;
            ASSERT_TRUE(Same(bh_fpu_execute(word, 0, 1, 2, 3, 4), {})) << std::hex << word;
            ASSERT_TRUE(Same(ExecuteOnRtl(true, word, 0, {1, 2, 3, 4}), {})) << std::hex << word;
        }
    }
}

TEST_F(FpuTest, RtlOutputsAreZeroWhileDisabled)
{
    for (const Instruction &instruction : kInstructions) {
        EXPECT_TRUE(ExecuteOnRtl(true, instruction.word, 0, kAnyCase[0]).legal);
        EXPECT_TRUE(Same(ExecuteOnRtl(false, instruction.word, 0, kAnyCase[0]), {}));
    }
}

} // namespace
} // namespace bh_test
