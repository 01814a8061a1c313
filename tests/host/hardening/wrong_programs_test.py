"""Whatever the simulated cores do, banyan ends with one of its own statuses, and touches no file
that it was not asked to write. Under the sanitizers, a stray access fails these tests too."""
import collections
import os
import random
import re
import shutil
import struct
import subprocess

from command_case import BANYAN, EXAMPLES, ROOT, CommandCase, noise

SEEDS = range(12 * int(os.environ.get("BANYAN_SOAK", 1)))
MARK = 0x5EED5EED
DICE = f"""
    static volatile unsigned dice = {MARK};
    static unsigned roll(void)
    {{
        unsigned x = dice;
        x ^= x << 13, x ^= x >> 17, x ^= x << 5;
        return dice = x;
    }}
    /* Small numbers, single bits and near misses get further than noise. */
    static unsigned spoil(unsigned word)
    {{
        const unsigned choices[] = {{roll(), roll() % 8, word ^ 1U << roll() % 32, word + 1, -1}};
        return choices[roll() % 5];
    }}"""
TOOLS = {"--trace": "trace.txt", "--packet-log": "packets.csv", "--profile": "profile.out",
         "--timeline": "timeline.json"}


class WrongPrograms(CommandCase):
    def setUp(self):
        super().setUp()
        self.statuses = collections.Counter()
        self.save("photo.npy", noise(8, 8))

    def survive(self, seed, *words):
        """Runs with a seeded choice of engines and tools."""
        dice = random.Random(seed)
        tools = sum(TOOLS.items(), ("--check-races", "--check-stack"))
        more = dice.choice([("--timeline", "timeline.json"), ("--threads", 2), tools,
                            ("--twin-path", "portable")] * 4 + [("--engine", "lockstep")])
        words = [BANYAN, *words, *more, "--report", "report.json", "--junit", "junit.xml",
                 "--machine", "2,1,2", "--max-cycles", 150000]
        result = subprocess.run(map(str, words), cwd=self.folder, capture_output=True, text=True,
                                errors="replace", env=self.environment)
        with self.subTest(seed=seed, words=words[1:]):
            self.assertIn(result.returncode, range(5), result.stderr)
            self.assertEqual("banyan: error: " in result.stderr, result.returncode != 0)
        self.statuses[result.returncode] += 1

    def assert_that_they_went_wrong_in_several_ways(self):
        self.assertGreater(len(self.statuses), 1, self.statuses)

    def reseed(self, name, seed):
        image, mark = (self.folder / name).read_bytes(), struct.pack("<I", MARK)
        self.assertIn(mark, image)
        return self.write("seeded.elf", image.replace(mark, random.Random(seed).randbytes(4)))

    def mutate(self, name, seed, flips):
        """Turns over bits of the first segment that has code."""
        image, dice = bytearray((self.folder / name).read_bytes()), random.Random(seed)
        table, count = struct.unpack_from("<I", image, 28)[0], image[44]
        segments = struct.iter_unpack("<8I", image[table:table + 32 * count])
        start, size = next((s[1], s[4]) for s in segments if s[0] == 1 and s[6] & 1)
        for _ in range(flips):
            image[start + dice.randrange(size)] ^= 1 << dice.randrange(8)
        return self.write("mutant.elf", bytes(image))

    def test_no_system_call_of_linux_reaches_a_file(self):
        self.write("private.txt", "private")
        self.write("p.c", """int main(void) {
            static char path[] = "private.txt";
            register long a0 __asm__("a0") = FIRST, a1 __asm__("a1") = (long)path,
                          a2 __asm__("a2") = 11, a7 __asm__("a7") = CALL;
            __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
            return a0 >= 0; }""")
        unlinkat, openat, read, write, here = 35, 56, 63, 64, -100
        for call, first, status in ((unlinkat, here, 3), (openat, here, 3), (read, 0, 3),
                                    *((write, descriptor, 0) for descriptor in (0, 3, 4, 5))):
            self.banyan("cc", "p.c", f"-DCALL={call}", f"-DFIRST={first}", "-o", "p.elf")
            for core in ("pe", "cp"):
                result = self.banyan("exec", "p.elf", "--on", core, "--machine", "1,1,2",
                                     "--trace", "trace.txt", status=status)
                self.assertNotIn("private", result.stdout + (self.folder / "trace.txt").read_text())
        self.assertEqual((self.folder / "private.txt").read_text(), "private")

    def test_programs_with_damaged_code(self):
        self.banyan("cc", EXAMPLES / "ring.c", "-o", "ring.elf")
        self.banyan("cc", ROOT / "tests/firmware/messages/calls.c", "-o", "calls.elf")
        for seed in SEEDS:
            self.survive(seed, "exec", self.mutate("ring.elf", seed, 60), "--streams", 2)
            self.survive(seed, "exec", self.mutate("ring.elf", seed, 60), "--on", "cp")
            self.survive(seed, "exec", self.mutate("calls.elf", seed, 10), "--mode", "mimd")
        self.assert_that_they_went_wrong_in_several_ways()

    def test_kernels_that_scribble_on_their_own_memory_and_their_neighbours(self):
        self.add_primitive("Scribble", DICE.replace("static unsigned", "unsigned") + """
            dice += *(uint8_t *)X->address + bh_rank();
            for (int i = 0; i < 20; i++) {
                uint32_t *where = roll() % 2 ? (uint32_t *)arguments + roll() % 64 - 32
                                             : (uint32_t *)0x80000000 + roll() % 1024;
                bh_put(roll() % bh_size(), where, spoil(*where));
                if (roll() % 64 == 0)
                    bh_barrier();
            }
            return 0;""")
        program = self.write("p.ban", "Scribble(X, Y); Scribble(Y, Z); Summing(Z, s);")
        for seed in SEEDS:
            self.survive(seed, "run", program, "--kb", "kb", "--mode", ("simd", "mimd")[seed % 2],
                         "-i", "X=" + self.save("x.npy", noise(8, 8, seed=seed)))
        self.assert_that_they_went_wrong_in_several_ways()

    def survive_firmware(self, seed, firmware):
        self.survive(seed, "run", EXAMPLES / "bright.ban", "-i", "photo=photo.npy",
                     "--firmware", firmware)
        self.survive(seed, "run", self.write("top.ban", "Hyper-Pyramid(photo, 1, top);"), "-v",
                     "-i", "photo=photo.npy", "-o", "top=top.npy", "--firmware", firmware)

    def compile_layer3(self, change):
        shutil.copytree(ROOT / "firmware/layer3", self.folder / "mine")
        header = self.folder / "mine/cp.h"
        header.write_text(change(header.read_text()))
        self.banyan("cc", "--firmware", *(self.folder / "mine").glob("*.[cS]"), "-o", "mine.elf")
        return "mine.elf"

    def test_firmware_with_damaged_code(self):
        firmware = self.compile_layer3(lambda text: text)
        for seed in SEEDS:
            self.survive_firmware(seed, self.mutate(firmware, seed, 4))
        self.assert_that_they_went_wrong_in_several_ways()

    def survive_lies(self, lie):
        """`lie` runs before each write of `value` to a device's `address`."""
        firmware = self.compile_layer3(lambda text: re.sub(
            r"static inline void mmio_write\(.*\n\{", lambda head: DICE + head[0] + lie, text))
        for seed in SEEDS:
            self.survive_firmware(seed, self.reseed(firmware, seed))
        self.assert_that_they_went_wrong_in_several_ways()

    def test_firmware_that_lies_to_the_hardware_and_scribbles_on_system_memory(self):
        self.survive_lies("""
            if (roll() % 128 == 0)
                value = spoil(value);
            unsigned *word = (unsigned *)BH_SYSTEM_BASE + roll() % 16384;
            if (roll() % 64 == 0)
                *word = spoil(*word);""")

    def test_firmware_that_lies_to_the_monitor(self):
        self.survive_lies("""
            const bh_descriptor_t *task = (void *)(BH_MAILBOX_BASE + BH_MAILBOX_DOWN);
            if (mmio_read(BH_CP_BASE + BH_CP_ID) == BH_MAX_LEVELS &&
                address - BH_MAILBOX_BASE - BH_MAILBOX_UP < 4 * BH_MESSAGE_WORDS) {
                if (address % 64 > 4 && roll() % 4 == 0)
                    value = spoil(value);
                unsigned *word = &((bh_commission_t *)task->loads)->ended + roll() % 60;
                if (task->kind == BH_MESSAGE_RUN_ON_UPPER_CP && roll() % 2)
                    *word = spoil(*word);
            }""")
