// Unicorn as an independent judge of one floating-point instruction.
#pragma once
#include <algorithm>
#include <stdexcept>
#include <vector>

#include <unicorn/unicorn.h>

extern "C" {
#include "csim/core/bh_fpu.h"
}
#include "tests/fpu/operands.h"

namespace bh_test
{

class UnicornFpu
{
public:
    // An instruction must have these as rd and rs1, and another register as rs2.
    static constexpr uint32_t kRegisters = 10 << 7 | 11 << 15;

    UnicornFpu()
    {
        Check(uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &unicorn_));
        Check(uc_mem_map(unicorn_, kCode, 0x1000, UC_PROT_ALL));
        Check(uc_mem_map(unicorn_, kData, kDataBytes, UC_PROT_READ | UC_PROT_WRITE));
    }
    ~UnicornFpu() { uc_close(unicorn_); }
    UnicornFpu(const UnicornFpu &) = delete;
    UnicornFpu &operator=(const UnicornFpu &) = delete;

    // The instruction's result for each set of operands. The loop runs inside Unicorn, for speed.
    std::vector<bh_fpu_result_t> Execute(uint32_t instruction, uint32_t frm,
                                         const std::vector<Operands> &cases)
    {
        std::vector<Record> records;
        records.reserve(cases.size());
        for (const Operands &operands : cases)
            records.push_back({operands});
        const uint32_t bytes = records.size() * sizeof(Record);
        Check(uc_mem_write(unicorn_, kData, records.data(), bytes));
        Set(UC_RISCV_REG_X5, kData);
        Set(UC_RISCV_REG_X6, kData + bytes);
        Set(UC_RISCV_REG_X7, frm << 5);
        Set(UC_RISCV_REG_X8, kUntouched);

        std::vector<bh_fpu_result_t> results(cases.size());
        if (!RunLoop(instruction))
            return results;
        Check(uc_mem_read(unicorn_, kData, records.data(), bytes));
        for (size_t i = 0; i < records.size(); i++) {
            const Record &record = records[i];
            const bool to_integer = record.x != kUntouched;
            results[i] = {true, to_integer, to_integer ? record.x : record.f, record.flags};
            Amend(instruction, cases[i], results[i]);
        }
        return results;
    }

private:
    static constexpr uint32_t kCode = 0x1000, kData = 0x100000, kDataBytes = 0x1000000;
    // Too many significant bits for a conversion to make it; a move could, one time in 2^32.
    static constexpr uint32_t kUntouched = 0x5A3C96E7;

    struct Record {
        Operands operands;
        uint32_t f, x, flags;
    };

    static void Check(uc_err error)
    {
        if (error != UC_ERR_OK)
            throw std::runtime_error(uc_strerror(error));
    }

    // Unicorn 2.0 departs from today's RISC-V manual in two cases; QEMU 7 no longer does.
    static void Amend(uint32_t instruction, const Operands &operands, bh_fpu_result_t &result)
    {
        const uint32_t a = operands.a & 0x7FFFFFFF, b = operands.b & 0x7FFFFFFF;
        const uint32_t infinity = 0x7F800000;
        const bool is_fused = (instruction & 0x73) == 0x43;
        const bool is_min_or_max = !is_fused && instruction >> 25 == 0x14;
        // Infinity times zero is invalid even when a quiet NaN is added to it.
        if (is_fused && std::min(a, b) == 0 && std::max(a, b) == infinity)
            result.flags |= 0x10;
        // A number wins against a signalling NaN too.
        if (is_min_or_max && (a > infinity) != (b > infinity))
            result.result = a > infinity ? operands.b : operands.a;
    }

    void Set(int reg, uint64_t value) { Check(uc_reg_write(unicorn_, reg, &value)); }

    // False if the instruction is illegal.
    bool RunLoop(uint32_t instruction)
    {
        const uint32_t rs2 = instruction >> 20 & 31, rs3 = instruction >> 27;
        const uint32_t code[] = {
            0x000064B7,            // lui  x9, 6
            0x3004A073,            // csrs mstatus, x9: turns the FPU on
            0x0082A007 | rs3 << 7, // 1: flw rs3, 8(x5)
            0x0042A007 | rs2 << 7, // flw  rs2, 4(x5)
            0x0002A587,            // flw  f11, 0(x5)
            0x00C2A583,            // lw   x11, 12(x5)
            0x00040513,            // mv   x10, x8
            0x00339073,            // csrw fcsr, x7
            instruction,           //
            0x001024F3,            // csrr x9, fflags
            0x00A2A827,            // fsw  f10, 16(x5)
            0x00A2AA23,            // sw   x10, 20(x5)
            0x0092AC23,            // sw   x9, 24(x5)
            0x01C28293,            // addi x5, x5, 28
            0xFC6298E3,            // bne  x5, x6, 1b
        };
        Check(uc_mem_write(unicorn_, kCode, code, sizeof code));
        Check(uc_ctl_remove_cache(unicorn_, uint64_t{kCode}, uint64_t{kCode + sizeof code}));
        const uc_err error = uc_emu_start(unicorn_, kCode, kCode + sizeof code, 0, 0);
        if (error == UC_ERR_EXCEPTION || error == UC_ERR_INSN_INVALID)
            return false;
        Check(error);
        return true;
    }

    uc_engine *unicorn_ = nullptr;
};

} // namespace bh_test
