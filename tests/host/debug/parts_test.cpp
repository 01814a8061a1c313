// Parts of the debugging tools that the program's own tests cannot reach in full.
#include <gtest/gtest.h>

#include <cstring>
#include <filesystem>
#include <random>
#include <sstream>

#include "tests/support/workspace.h"

extern "C" {
#include "csim/core/bh_fpu.h"
#include "csim/core/bh_isa.h"
#include "host/debug/bh_disassemble.h"
#include "host/driver/bh_code.h"
#include "sim/gdb/bh_gdb_packet.h"
#include "sim/observe/bh_stack_need.h"
}

namespace
{

std::string Packet(const std::string &body)
{
    unsigned sum = 0;
    for (const unsigned char byte : body)
        sum += byte;
    char trailer[4];
    snprintf(trailer, sizeof trailer, "#%02x", sum % 256);
    return "$" + body + trailer;
}

bh_gdb_request_t request;

TEST(GdbPacket, IsTakenOnlyOnceItIsWhole)
{
    const std::string packet = Packet("M80000010,2:beEF");
    for (size_t count = 0; count < packet.size(); count++)
        EXPECT_EQ(bh_gdb_parse(packet.data(), count, &request), 0U);

    EXPECT_EQ(bh_gdb_parse((packet + "$g").data(), packet.size() + 2, &request), packet.size());
    EXPECT_EQ(request.kind, BH_GDB_WRITE_MEMORY);
    EXPECT_EQ(request.arguments[0], 0x80000010U);
    EXPECT_STREQ(request.data, "\xbe\xef");
}

TEST(GdbPacket, ThatIsMalformedIsNotTakenForAnother)
{
    for (const char *body :
         {"m100000000,4", "m10", "m10,4x", "M0,1:a", "vCont;", "vCont;s:", "kk"}) {
        bh_gdb_parse(Packet(body).data(), Packet(body).size(), &request);
        EXPECT_EQ(request.kind, BH_GDB_UNKNOWN) << body;
    }
}

TEST(GdbPacket, AnyBytesAreUsedUpWithinBounds)
{
    const std::string seeds[] = {"vCont;S05:1f;c:-1", "M0,4:01020304", "vFile:open:2f61,0,1c0",
                                 "qRcmd," + std::string(BH_GDB_PACKET_BYTES - 12, '6')};
    std::mt19937 random(1);
    for (int round = 0; round < 4000; round++) {
        std::string body = seeds[round % 40 ? round % 3 : 3];
        for (unsigned edits = random() % 4; edits--;)
            body.replace(random() % body.size(), random() % 2, 1 + random() % 9,
                         "$#,:;-0f\3\xff"[random() % 11]);
        const std::string text = Packet(body);
        const std::vector<char> bytes(text.begin(), text.end() - random() % 2);

        const size_t used = bh_gdb_parse(bytes.data(), bytes.size(), &request);

        ASSERT_LE(used, bytes.size());
        ASSERT_TRUE(used || bytes.size() < BH_GDB_PACKET_BYTES);
        ASSERT_LT(request.data_bytes, sizeof request.data);
        ASSERT_EQ(request.data[request.data_bytes], '\0');
    }
}

// objdump knows none of the machine's own instructions, more CSRs, and fences with reserved fields.
std::vector<uint32_t> StandardInstructions()
{
    std::vector<uint32_t> words = {0x00000073, 0x00100073, 0x30200073, 0x10500073,
                                   0x0000100F, 0x0FF0000F, 0x0210000F};
    const uint32_t csrs[] = {1, 2, 3, 0x305, 0x340, 0x341, 0x342, 0x343, BH_CSR_RANK};
    std::mt19937 random(1);
    while (words.size() < 20000) {
        uint32_t word = random() | 3;
        if (random() % 2)
            word &= 0xF81FFFFF; // Makes the rare values of funct7 and rs2 common.
        const bh_op_t op = static_cast<bh_op_t>(bh_decode(word).op);
        if (op == BH_OP_CSR)
            words.push_back((word & 0xFFFFF) | csrs[random() % std::size(csrs)] << 20);
        else if (op == BH_OP_FLOAT ? bh_fpu_execute(word, 0, 0, 0, 0, 0).legal
                                   : op != BH_OP_ILLEGAL && op < BH_OP_FLOAT)
            words.push_back(word);
    }
    return words;
}

TEST(Disassembly, IsObjdumps)
{
    const std::vector<uint32_t> words = StandardInstructions();
    const bh_test::Workspace workspace;
    workspace.Write("code",
                    std::string(reinterpret_cast<const char *>(words.data()), 4 * words.size()));
    const std::string listing =
        workspace
            .Run({"riscv64-unknown-elf-objdump", "-D", "-b", "binary", "-m", "riscv:rv32", "-M",
                  "no-aliases", "--adjust-vma=0x10000000", "code"})
            .out;
    std::istringstream lines(listing.substr(listing.find("10000000:")));

    for (size_t i = 0; i < words.size(); i++) {
        std::string line, address, word, name, operands;
        std::getline(lines, line);
        std::istringstream(line) >> address >> word >> name >> operands;
        if (name == "jal" || name[0] == 'b') // Without symbols, objdump puts 0x before a target.
            operands.erase(operands.find("0x"), 2);
        if (!operands.empty())
            name.append(" ").append(operands);
        ASSERT_EQ(bh_disassemble(words[i], 0x10000000 + 4 * i).text, name) << word;
    }
}

// Otherwise their runs would be watched, and so be slow.
TEST(StackNeed, EveryBuiltInKernelProvablyFits)
{
    unsigned kernels = 0;
    for (const auto &file :
         std::filesystem::recursive_directory_iterator(bh_test::BuildPath("share/banyan/kb"))) {
        bh_code_t code;
        if (file.path().extension() != ".elf" ||
            bh_code_read(&code, file.path().c_str(), BH_PE_MAX_BYTES, nullptr) != BH_OK)
            continue;
        const bh_stack_need_t need = bh_stack_need(code.binary);
        if (bh_binary_symbol_named(code.binary, "bh_start_kernel")) {
            EXPECT_FALSE(need.recurses || need.varies) << file.path();
            EXPECT_LE(need.bytes, BH_KERNEL_STACK_BYTES) << file.path();
            kernels += need.bytes > 0;
        }
        bh_code_release(&code);
    }
    EXPECT_GT(kernels, 100U);
}

} // namespace
