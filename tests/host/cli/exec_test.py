import os
import subprocess

from command_case import BANYAN, CommandCase

SMALL = ("--machine", "2,1,2")


class Exec(CommandCase):
    def compile(self, body, *flags):
        self.write("my program.c", f"#include <bh_kernel.h>\n#include <stdio.h>\n{body}\n")
        self.banyan("cc", "my program.c", "-o", "p.elf", *flags)
        return "p.elf"

    def test_every_pe_runs_main_in_either_mode_and_flags_reach_the_compiler(self):
        program = self.compile('int main(void) { printf("%u\\n", STEP * bh_rank()); }', "-DSTEP=7")
        for mode in ("simd", "mimd"):
            result = self.banyan("exec", program, *SMALL, "--mode", mode, "--report", "report.json")
            self.assertCountEqual(result.stdout.split(), ["0", "7", "14", "21"])
            (task,) = self.read_report()["tasks"]
            self.assertEqual((task["mode"], task["pes"], task["broadcasts"] > 0),
                             (mode, 4, mode == "simd"))

    def test_lines_can_be_tagged_with_their_core_and_cycle(self):
        program = self.compile('int main(void) { puts("hello"); }')
        self.assertRegex(self.banyan("exec", program, *SMALL, "--tag-output").stdout,
                         r"^(\[PE \d, cycle \d+\] hello\n){4}$")
        self.assertRegex(self.banyan("exec", program, "--on", "cp", "--tag-output").stdout,
                         r"^\[CP 0, cycle \d+\] hello\n$")

    def test_both_streams_keep_their_order_in_one_pipe(self):
        program = self.compile('int main(void) { puts("1"); fputs("2\\n", stderr); puts("3"); }')
        self.assertEqual(subprocess.check_output([BANYAN, "exec", program, "--on", "cp"],
                                                 cwd=self.folder, stderr=subprocess.STDOUT),
                         b"1\n2\n3\n")

    def test_code_that_is_linked_by_hand_can_change_itself_except_in_simd_mode(self):
        self.write("p.S", """.globl _start
            _start: la t0, old; lw t1, new; sw t1, (t0); .insn i MISC_MEM, 1, x0, x0, 0
            old:    li a0, 7; li a7, 93; ecall
            new:    li a0, 0""")
        subprocess.run(["riscv64-unknown-elf-gcc", "-march=rv32im", "-mabi=ilp32", "-nostdlib",
                        "-Wl,-Ttext=0x80000000", "p.S", "-o", "p.elf"], cwd=self.folder, check=True)
        self.banyan("exec", "p.elf", *SMALL, "--mode", "mimd")
        self.banyan("exec", "p.elf", *SMALL, "--on", "cp")
        self.refused(["exec", "p.elf", *SMALL], "fence.i", status=3)

    def test_a_failed_link_keeps_the_earlier_program(self):
        program = self.compile("int main(void) { }")
        self.assertTrue(os.access(self.folder / program, os.X_OK))
        self.write("a.out", "an earlier program")
        source = self.write("bad.c", "int absent(void); int main(void) { return absent(); }")
        for output in (["-o", program], ["-o" + program], []):
            self.refused(["cc", source, *output], "absent")

    def test_objects_can_be_compiled_apart_and_linked_later(self):
        self.banyan("cc", "-c", "-MD", self.write("m.c", "int main(void) { }"), "-o", "m.o")
        self.assertTrue((self.folder / "m.d").read_text().startswith("m.o: m.c"))
        self.banyan("cc", "m.o")
        self.banyan("exec", "a.out", *SMALL)

    def test_no_output_replaces_what_it_is_made_from(self):
        program = self.compile("int main(void) { }")
        self.refused(["cc", "my program.c", "-o", "./my program.c"], "would replace")
        self.refused(["exec", program, "--report", program], "would replace")

    def test_one_failing_pe_is_status_1(self):
        program = self.compile("int main(void) { return bh_rank() == 2 ? 9 : 0; }")
        self.refused(["exec", program, *SMALL, "--report", "r.json"], "PE 2", "9", status=1)

    def test_a_trap_is_status_3_and_names_the_core_and_pc(self):
        program = self.compile("int main(void) { if (bh_rank() == 3) *(volatile int *)4096 = 1; }")
        self.refused(["exec", program, *SMALL], "PE 3", "store", "0x8000", status=3)

    def test_an_endless_program_meets_the_limit_with_status_4(self):
        program = self.compile("int main(void) { for (;;); }")
        self.refused(["exec", program, *SMALL, "--max-cycles", 30000], "30000", status=4)

    def test_a_program_must_fit_the_cores_memory(self):
        program = self.compile("volatile char big[30000]; int main(void) { return big[5]; }")
        self.write("m.yaml", "{format: 1, h: 1, k: 1, s: 2, pe_memory_kib: 16}")
        self.refused(["exec", program, "--machine", "m.yaml"], "p.elf")
        self.banyan("exec", program, "--machine", "m.yaml", "--on", "cp")

    def test_bad_usage_is_status_2(self):
        self.refused(["exec", self.write("p.elf", "no ELF file")], "p.elf")
        self.refused(["exec", "p.elf", "--on", "cp", "--mode", "mimd"], "--mode is for PEs")
        self.refused(["cc", self.write("bad.c", "int main(void) { return x; }"), "-o", "bad.elf"],
                     "bad.c:1", "the compiler failed")
