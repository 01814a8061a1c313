import re
import shutil
import subprocess
import sys

from command_case import ROOT, noise
from debug_case import SMALL, DebugCase


class Firmware(DebugCase):
    def build_layer3(self, at_start, function="run_layer3"):
        """Layer 3, with a statement at the start of one function."""
        shutil.copytree(ROOT / "firmware/layer3", self.folder / "mine", dirs_exist_ok=True)
        for path in (self.folder / "mine").glob("*.c"):
            text, found = re.subn(function + r"\(.*\)\n\{", lambda head: head[0] + at_start,
                                  path.read_text())
            path.write_text("#include <stdio.h>\n" * found + text)
        self.banyan("cc", "--firmware", *(self.folder / "mine").glob("*.[cS]"), "-o", "mine.elf")
        return "mine.elf"

    def test_the_register_manual_is_current(self):
        made = subprocess.check_output([sys.executable, "-B", ROOT / "spec/manual.py"], text=True)
        self.assertTrue(made == (ROOT / "docs/registers.md").read_text(),
                        "run: python3 spec/manual.py > docs/registers.md")

    def test_the_users_layer_3_runs_and_prints_whole_lines_from_every_cp(self):
        text = "a line that takes more than one message of the mailbox"
        firmware = self.build_layer3(f'printf("{text}: %d\\n", (int)mmio_read(BH_CP_BASE));')
        image = noise(8, 8)
        for engine in ("csim", "lockstep"):
            result = self.banyan("run", self.write("p.ban", "Summing(X, s);"), *SMALL,
                                 "--tag-output",
                                 "-i", "X=" + self.save("x.npy", image), "--firmware", firmware,
                                 "--engine", engine)
            self.assertCountEqual(
                re.sub(r", cycle \d+", "", result.stdout).splitlines(),
                [f"[firmware of CP 0] {text}: 0", f"[firmware of CP 1] {text}: 1",
                 f"[firmware of the upper CP] {text}: 11", f"s = {image.sum()}"])

    def test_a_kernel_of_the_knowledge_base_prints_whole_lines(self):
        self.add_primitive("Talk", 'int printf(const char *, ...); printf("%u is ", bh_rank());'
                                   'bh_barrier(); printf("here: %.1f\\n", 0.5); return 0;')
        result = self.banyan("run", self.write("p.ban", "Talk(X, Y);"), "--kb", "kb", *SMALL,
                             "--pes", 4,
                             "-i", "X=" + self.save("x.npy", noise(8, 8)), "--tag-output")
        self.assertCountEqual(re.sub(r", cycle \d+", "", result.stdout).splitlines(),
                              [f"[PE {rank}] {rank} is here: 0.5" for rank in range(4)])
        self.assertNotIn("stack", result.stderr)

    def test_a_trap_in_the_firmware_names_its_line(self):
        firmware = self.build_layer3("if (mmio_read(BH_CP_BASE) == 1) mmio_write(0x1234, 1);")
        self.refused(["exec", self.compile("int main(void) { }"), *SMALL, "--firmware", firmware],
                     "the firmware of CP 1 trapped", "in mmio_write (cp.h:",
                     "from run_layer3 (main.c:",
                     "store to unmapped address 0x00001234", status=3)

    def test_a_firmware_that_never_wakes_is_explained(self):
        firmware = self.build_layer3("if (mmio_read(BH_CP_BASE) == 0) sleep_until(0);")
        self.refused(["exec", self.compile("int main(void) { }"), *SMALL, "--firmware", firmware],
                     "every core is asleep", "CP 0: asleep at pc 0x1000",
                     "from run_layer3 (main.c:",
                     "with no interrupt enabled; a message for it lies unread", status=4)

    def test_an_overflow_of_any_stack_of_the_firmware_traps(self):
        program = self.compile("int main(void) { }")
        for function, size in (("run_partition_task", 1100), ("run_layer3", 60000)):
            firmware = self.build_layer3(f"volatile char big[{size}]; big[0] = 0;", function)
            self.refused(["exec", program, *SMALL, "--firmware", firmware], "CP 0 trapped",
                         f"in {function} (", "stack overflow", status=3)

    def test_what_is_no_firmware_is_refused(self):
        program = self.compile("int main(void) { }")
        self.refused(["exec", program, "--firmware", program], "p.elf", "banyan cc --firmware")
        self.refused(["exec", program, "--firmware", "p.c"], "p.c", "not an ELF file")
        self.refused(["exec", program, "--firmware", "absent.elf"], "absent.elf")
