#include "tests/sim/random_program.h"

#include <random>

#include "bh_spec.h"

namespace bh_test
{
namespace
{

enum Register : uint32_t { kZero = 0, kRa = 1, kSp = 2, kData = 8, kA0 = 10, kA7 = 17 };
constexpr uint32_t kFirstCounter = 19, kScratch = 31, kOtherScratch = 30;
constexpr uint32_t kFree[] = {3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29};
constexpr uint32_t kDataOffset = 0x3000, kDataWords = 128, kFunctions = 3, kMaxNesting = 3;

constexpr uint32_t kFenceI = 0x0000100F;

enum Opcode : uint32_t {
    kLoad = 0x03,
    kLoadFloat = 0x07,
    kCustom = 0x0b,
    kOpImm = 0x13,
    kAuipc = 0x17,
    kStore = 0x23,
    kStoreFloat = 0x27,
    kOp = 0x33,
    kLui = 0x37,
    kFused = 0x43,
    kOpFloat = 0x53,
    kBranch = 0x63,
    kJalr = 0x67,
    kJal = 0x6f,
    kSystem = 0x73,
};

uint32_t R(Opcode opcode, uint32_t funct3, uint32_t funct7, uint32_t rd, uint32_t rs1, uint32_t rs2)
{
    return funct7 << 25 | rs2 << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
}

uint32_t I(Opcode opcode, uint32_t funct3, uint32_t rd, uint32_t rs1, uint32_t immediate)
{
    return immediate << 20 | R(opcode, funct3, 0, rd, rs1, 0);
}

uint32_t S(Opcode opcode, uint32_t funct3, uint32_t rs1, uint32_t rs2, uint32_t immediate)
{
    return R(opcode, funct3, immediate >> 5 & 0x7F, immediate & 31, rs1, rs2);
}

uint32_t B(uint32_t funct3, uint32_t rs1, uint32_t rs2, uint32_t offset)
{
    return R(kBranch, funct3, (offset >> 12 & 1) << 6 | (offset >> 5 & 0x3F),
             (offset & 0x1E) | (offset >> 11 & 1), rs1, rs2);
}

uint32_t J(uint32_t rd, uint32_t offset)
{
    return (offset >> 20 & 1) << 31 | (offset >> 1 & 0x3FF) << 21 | (offset >> 11 & 1) << 20 |
           (offset & 0xFF000) | rd << 7 | kJal;
}

class Writer
{
public:
    explicit Writer(const ProgramOptions &options) : options_(options), random_(options.seed) {}

    Program Write()
    {
        Emit(I(kSystem, 2, kRankRegister, 0, BH_CSR_RANK));
        Emit(I(kSystem, 2, kSizeRegister, 0, BH_CSR_SIZE));
        const uint32_t skip = Emit(0);
        for (uint32_t i = 0; i < kFunctions; i++)
            Function();
        code_[skip / 4] = J(kZero, Here() - skip);

        if (options_.mostly_alike)
            CountedLoop();
        SeedRegisters();
        for (uint32_t i = 0; i < 60 && Here() < kDataOffset - 0x1000; i++)
            Statement(0);
        Emit(I(kOpImm, 0, kA0, kZero, 0));
        Emit(I(kOpImm, 0, kA7, kZero, BH_ECALL_EXIT));
        const uint32_t exit = Emit(kSystem);

        code_.resize(kDataOffset / 4);
        for (uint32_t i = 0; i < kDataWords; i++)
            code_.push_back(Value());
        return {code_, kDataOffset, exit};
    }

private:
    uint32_t Below(uint32_t limit) { return random_() % limit; }
    template <size_t N> uint32_t OneOf(const uint32_t (&choices)[N]) { return choices[Below(N)]; }
    uint32_t Target() { return Below(30) ? OneOf(kFree) : kZero; }
    uint32_t Source()
    {
        return Below(6)
                   ? OneOf(kFree)
                   : OneOf({kZero, options_.mostly_alike ? kSizeRegister : kRankRegister, kData});
    }
    uint32_t Float() { return Below(8); }
    uint32_t Here() const { return code_.size() * 4; }

    uint32_t Emit(uint32_t word)
    {
        code_.push_back(word);
        return Here() - 4;
    }

    // Read as integers or as floats, these are edge cases, ordinary numbers or noise.
    uint32_t Value()
    {
        switch (Below(4)) {
        case 0:
            return OneOf({0, 0, 1, 0xFFFFFFFF, 0x80000000, 0x7FFFFFFF, 0x7F800000, 0xFF800000,
                          0x7FC00000, 0x00800000, 0x007FFFFF, 0x7F7FFFFF, 0x4F000000, 0xCF000000,
                          0x0D800000, 0x3F000000});
        case 1: return (random_() & 0x80700000) | (125 + Below(8)) << 23;
        case 2: return (random_() & 0x807FFFFF) | (110 + Below(40)) << 23;
        default: return random_();
        }
    }

    // Leaves in kScratch an address in the data that depends on the lane.
    void LaneAddress(uint32_t bytes)
    {
        Emit(I(kOpImm, 7, kScratch, Source(), (kDataWords * 2 - 1) & -bytes));
        Emit(R(kOp, 0, 0, kScratch, kScratch, kData));
    }

    // All lanes take it together, and in each turn a register is first common and then not.
    void CountedLoop()
    {
        Emit(I(kOpImm, 0, kOtherScratch, kZero, 40 + Below(4)));
        const uint32_t top = Emit(I(kOpImm, 0, kScratch, kZero, 0));
        Emit(R(kOp, 0, 0, kScratch, kScratch, kRankRegister));
        Emit(I(kOpImm, 0, kOtherScratch, kOtherScratch, -1U));
        Emit(B(1, kOtherScratch, kZero, top - Here()));
        Emit(B(0, kScratch, kZero, 8));
        Emit(I(kOpImm, 0, kRa, kScratch, 0));
    }

    void SeedRegisters()
    {
        Emit((BH_LOCAL_BASE + kDataOffset) | kData << 7 | kLui);
        for (const uint32_t target : kFree) {
            Emit(I(kOpImm, 0, kScratch, kZero,
                   (Below(options_.mostly_alike ? 12 : 2) == 0) * 4 * (1 + Below(40))));
            Emit(R(kOp, 0, 1, kScratch, kScratch, kRankRegister));
            Emit(I(kOpImm, 7, kScratch, kScratch, 0xFC));
            Emit(R(kOp, 0, 0, kScratch, kScratch, kData));
            Emit(I(kLoad, 2, target, kScratch, 4 * Below(64)));
            if (options_.floats)
                Emit(I(kLoadFloat, 2, target % 8, kScratch, 4 * Below(64)));
        }
    }

    void Arithmetic()
    {
        const uint32_t funct3 = Below(8), rd = Target(), rs1 = Source();
        const uint32_t alternate = (funct3 == 0 || funct3 == 5) && Below(2) ? 0x20 : 0;
        switch (Below(8)) {
        case 0: Emit((random_() & 0xFFFFF000) | rd << 7 | OneOf({kLui, kAuipc})); break;
        case 1:
        case 2: Emit(R(kOp, funct3, 1, rd, rs1, Source())); break;
        case 3:
        case 4:
            Emit(I(kOpImm, funct3, rd, rs1,
                   funct3 % 4 == 1 ? Below(32) | alternate << 5 : Below(4096)));
            break;
        default: Emit(R(kOp, funct3, alternate, rd, rs1, Source()));
        }
    }

    // The twin copies a register by sharing its row, so what follows often changes the original.
    void Move()
    {
        const uint32_t from = OneOf(kFree), from_float = Float();
        Emit(Below(2) ? I(kLoad, 2, from, kData, 4 * Below(4))
                      : R(kOp, 0, 0, from, from, Source()));
        Emit(I(kOpImm, 0, Target(), from, 0));
        if (options_.floats)
            Emit(R(kOpFloat, 0, 0x10, Float(), from_float, from_float));
        Emit(Below(2) ? S(kStore, 2, kData, Source(), 4 * Below(4)) : I(kOpImm, 4, from, from, 1));
    }

    // The lanes' words lie up to 8 KiB apart, in the code or in the data.
    void FarLoad()
    {
        Emit(I(kOpImm, 7, kScratch, Source(), 2));
        Emit(I(kOpImm, 1, kScratch, kScratch, 12));
        Emit(R(kOp, 0, 0x20, kScratch, kData, kScratch));
        Emit(I(kLoad, 2, Target(), kScratch, 4 * Below(kDataWords)));
    }

    void Memory()
    {
        const bool floats = options_.floats && Below(4) == 0;
        const uint32_t width = floats ? 2 : Below(3), bytes = 1U << width;
        const uint32_t base = Below(2) ? kData : kScratch, offset = Below(kDataWords * 2) & -bytes;
        if (base == kScratch)
            LaneAddress(bytes);
        if (Below(2))
            Emit(
                S(floats ? kStoreFloat : kStore, width, base, floats ? Float() : Source(), offset));
        else if (floats)
            Emit(I(kLoadFloat, 2, Float(), base, offset));
        else
            Emit(I(kLoad, width | (width < 2 ? 4 * Below(2) : 0), Target(), base, offset));
    }

    void FloatArithmetic()
    {
        const uint32_t rounding = Below(6) ? 7 : Below(5), a = Float(), b = Float(), rd = Float();
        switch (Below(14)) {
        case 0: Emit(R(kOpFloat, rounding, 0x2C, rd, a, 0)); break;
        case 1: Emit(R(kOpFloat, Below(3), 0x10, rd, a, b)); break;
        case 2: Emit(R(kOpFloat, Below(2), options_.float_extremes ? 0x14 : 0x10, rd, a, b)); break;
        case 3: Emit(R(kOpFloat, Below(3), 0x50, Target(), a, b)); break;
        case 4: Emit(R(kOpFloat, Below(2) ? 1 : rounding, 0x60, Target(), a, Below(2))); break;
        case 5: Emit(R(kOpFloat, rounding, 0x68, rd, Source(), Below(2))); break;
        case 6:
            Emit(Below(2) ? R(kOpFloat, Below(2), 0x70, Target(), a, 0)
                          : R(kOpFloat, 0, 0x78, rd, Source(), 0));
            break;
        case 7:
            // Swap fflags for zero, so that later flags show; rarely, change the rounding.
            Emit(Below(8) ? I(kSystem, 5, Target(), 0, 1) : I(kSystem, 5, Target(), Below(5), 2));
            break;
        case 8:
        case 9:
        case 10: Emit(R(Opcode(kFused + 4 * Below(4)), rounding, Float() << 2, rd, a, b)); break;
        default: Emit(R(kOpFloat, rounding, 4 * Below(4), rd, a, b));
        }
    }

    // Bursts to one PE fill the queues, so that senders are blocked.
    void Messages()
    {
        if (Below(4) == 0) {
            Emit(R(kCustom, BH_FUNCT3_BARRIER, 0, 0, 0, 0));
            return;
        }
        LaneAddress(4);
        Emit(R(kOp, 7, 1, kOtherScratch, Below(3) ? Source() : kData, kSizeRegister));
        for (uint32_t i = Below(3) ? 1 : 6; i > 0; i--)
            Emit(R(kCustom, Below(2), kOtherScratch << 2, 0, kScratch, Source()));
    }

    static uint32_t Fork(uint32_t arm) { return I(kCustom, BH_FUNCT3_FORK, 0, arm, 0); }
    static uint32_t Meet(uint32_t operation) { return I(kCustom, BH_FUNCT3_MEET, 0, 0, operation); }

    // Now and then the lanes meet for different operations, or have no operand but zero.
    void Reduction()
    {
        Emit(I(kOpImm, 7, kA0, Source(), OneOf({-1U, -1U, 1, 0})));
        if (Below(4) == 0) {
            Emit(B(4, Source(), Source(), 8));
            Emit(Meet(BH_OPERATION_OR + Below(BH_OPERATION_PICK)));
        }
        Emit(Meet(BH_OPERATION_OR + Below(BH_OPERATION_PICK)));
        Emit(S(kStore, 2, kData, kA0, 4 * Below(kDataWords)));
    }

    void Region(uint32_t nesting)
    {
        Emit(I(kOpImm, 7, kScratch, Below(2) ? Source() : kRankRegister, OneOf({1, 3, 3, 7, 14})));
        Emit(Fork(kScratch));
        if (Below(2))
            IfElse(nesting);
        if (Below(3) == 0 && MayNestRegion(nesting + 1))
            Region(nesting + 1);
        else
            Block(nesting);
        Emit(Meet(BH_OPERATION_JOIN));
    }

    // A function may be called from the deepest nesting, and has room for one more region.
    bool MayNestRegion(uint32_t nesting) const
    {
        return options_.regions && nesting < (in_function_ ? 1 : kMaxNesting);
    }

    void Trap()
    {
        Emit(I(kOpImm, 7, kScratch, Source(), 7));
        Emit(B(1, kScratch, kZero, 8));
        if (options_.regions && Below(2)) {
            Emit(OneOf({Fork(Source()), Fork(kZero), Meet(BH_OPERATION_JOIN),
                        Meet(BH_OPERATION_NONE), I(kCustom, 5 + Below(3), 0, 0, 0)}));
            return;
        }
        Emit(OneOf({I(kLoad, 2, Target(), Source(), 0), S(kStore, 1, kData, Source(), 1),
                    R(kCustom, 0, Source() << 2, 0, kData, 0), I(kJalr, 0, kRa, kZero, Below(8)),
                    I(kSystem, 0, 0, 0, Below(2)), I(kSystem, 1, Target(), 0, 0x305),
                    R(kOpFloat, 5, 0, 0, 0, 0), R(kOp, 1, 0x20, 3, 3, 3), kFenceI, 0}));
    }

    // Rewrites the immediate of an instruction just ahead, differently in each lane or not.
    void ChangeCode()
    {
        Emit(I(kOpImm, 1, kOtherScratch, Source(), 20));
        const uint32_t add = I(kOpImm, 0, 3, 0, 0);
        Emit(I(kOpImm, 6, kOtherScratch, kOtherScratch, add));
        const uint32_t anchor = Emit(kScratch << 7 | kAuipc), gap = Below(4);
        Emit(S(kStore, 2, kScratch, kOtherScratch, Here() - anchor + 8 + 4 * gap));
        Emit(kFenceI);
        for (uint32_t i = 0; i < gap; i++)
            Emit(Below(2) ? J(kZero, 4) : I(kOpImm, 0, 4, 3, 1));
        Emit(add);
    }

    void Block(uint32_t nesting)
    {
        for (uint32_t i = 1 + Below(6); i > 0; i--)
            Statement(nesting + 1);
    }

    void IfElse(uint32_t nesting)
    {
        const uint32_t funct3 = OneOf({0, 1, 4, 5, 6, 7}), rs1 = Source(), rs2 = Source();
        const uint32_t branch = Emit(0);
        Block(nesting);
        const uint32_t jump = Below(2) ? Emit(0) : 0;
        code_[branch / 4] = B(funct3, rs1, rs2, Here() - branch);
        if (jump) {
            Block(nesting);
            code_[jump / 4] = J(kZero, Here() - jump);
        }
    }

    void Loop(uint32_t nesting)
    {
        const uint32_t counter = kFirstCounter + nesting + (in_function_ ? kMaxNesting : 0);
        Emit(Below(2) ? I(kOpImm, 7, counter, Source(), 3)
                      : I(kOpImm, 0, counter, kZero, Below(4)));
        const uint32_t top = Here();
        Block(nesting);
        Emit(I(kOpImm, 0, counter, counter, -1U));
        Emit(B(5, counter, kZero, top - Here()));
    }

    // A function has two entries, one word apart.
    void Function()
    {
        in_function_ = true;
        functions_.push_back(Emit(I(kOpImm, 0, OneOf(kFree), Source(), 1)));
        Block(0);
        Emit(I(kJalr, 0, kZero, kRa, 0));
        in_function_ = false;
    }

    void Call()
    {
        const uint32_t function = functions_[Below(kFunctions)];
        if (Below(2)) {
            Emit(J(kRa, function - Here()));
            return;
        }
        Emit(I(kOpImm, 7, kScratch, Source(), 4));
        Emit((BH_LOCAL_BASE + ((function + 0x800) & ~0xFFFU)) | kOtherScratch << 7 | kLui);
        Emit(R(kOp, 0, 0, kScratch, kScratch, kOtherScratch));
        Emit(I(kJalr, 0, kRa, kScratch, function & 0xFFF));
    }

    void Statement(uint32_t nesting)
    {
        const uint32_t pick = Below(100);
        if (pick < 10 && nesting < kMaxNesting)
            IfElse(nesting);
        else if (pick < 16 && nesting < kMaxNesting)
            Loop(nesting);
        else if (pick < 20 && !in_function_)
            Call();
        else if (pick >= 20 && pick < 30 && options_.messages)
            Messages();
        else if (pick >= 30 && pick < 55 && options_.floats)
            FloatArithmetic();
        else if (pick == 55 && options_.traps)
            Trap();
        else if (pick == 56 && options_.changes_code)
            ChangeCode();
        else if (pick >= 76 && pick < 79)
            Move();
        else if (pick == 79)
            FarLoad();
        else if (pick >= 57 && pick < 61 && MayNestRegion(nesting))
            Region(nesting);
        else if (pick >= 61 && pick < 65 && options_.regions)
            Reduction();
        else if (pick >= 80)
            Memory();
        else
            Arithmetic();
    }

    ProgramOptions options_;
    std::mt19937 random_;
    std::vector<uint32_t> code_, functions_;
    bool in_function_ = false;
};

} // namespace

Program RandomProgram(const ProgramOptions &options)
{
    return Writer(options).Write();
}

} // namespace bh_test
