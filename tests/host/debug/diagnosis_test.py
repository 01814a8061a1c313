"""What a run says when it traps, hangs, overflows its stack or races."""
import random
import signal
import subprocess

from command_case import BANYAN, EXAMPLES, ROOT, noise
from debug_case import SMALL, DebugCase

HANDSHAKE = """volatile uint32_t flag; unsigned spins;
int main(void) {
    if (bh_rank() == 0)
        while (!flag) spins++;
    else if (bh_rank() == 1)
        bh_put(0, (uint32_t *)&flag, 1);
    bh_barrier();
    }"""
RECURSION = """int calls;
int dive(int n) { volatile int room[25]; room[0] = n; return n ? dive(n - 1) + room[0] : 0; }
int main(void) { return dive(bh_rank() == bh_size() - 1 ? DEPTH : 3) < 0; }
char ballast[9000] __attribute__((used, retain));"""


class Diagnosis(DebugCase):
    def run_kernel(self, body, *options):
        self.add_primitive("Mine", body)
        return ["run", self.write("p.ban", "Mine(X, Y);"), "--kb", "kb", *SMALL, "--pes", 4,
                "-i", "X=" + self.save("x.npy", noise(8, 8)), *options]

    def test_a_trap_names_core_cause_address_function_and_line(self):
        program = self.compile("static int peek(int *p) {\nreturn *(volatile int *)p; }\n"
                               "int main(void) {\nreturn bh_rank() == bh_size() - 1 &&"
                               " peek((int *)64); }")
        place = "in peek (p.c:4) from main (p.c:6): load from unmapped address 0x00000040"
        self.refused(["exec", program, *SMALL], "PE 3 (level 1, address 1) trapped", place,
                     status=3)
        self.refused(["exec", program, "--on", "cp"], "CP 0 trapped", place, status=3)
        self.refused(self.run_kernel("bh_put(9, bh_row(Y, 0), 1); return 0;"), "Mine: PE 0",
                     "from bh_kernel (kernel.c:4)", "rank 9", status=3)

    def test_damaged_symbols_cost_only_the_names(self):
        program = self.compile("int main(void) { __builtin_trap(); }")
        whole = (self.folder / program).read_bytes()
        start, chance = whole.index(b"GCC: "), random.Random(1)
        for _ in range(40):
            damaged = bytearray(whole)
            for _ in range(60):
                damaged[chance.randrange(start - 6000, len(whole))] = chance.randrange(256)
            self.write(program, bytes(damaged))
            result = subprocess.run([BANYAN, "exec", program, *SMALL, "--profile", "profile"],
                                    cwd=self.folder, capture_output=True)
            self.assertIn(result.returncode, (2, 3), result.stderr)

    def test_a_lane_that_spins_in_simd_mode_is_named_as_the_cause(self):
        program = self.compile(HANDSHAKE, "-O1")
        for limit, reason in [((), "the machine hangs"), (("--max-cycles", 30000), "--max-cycles"),
                              (("--max-cycles", 9000, "--engine", "rtl"), "--max-cycles")]:
            self.refused(["exec", program, *SMALL, *limit], reason, "PE 0: spinning at",
                         "main (p.c:6)",
                         "(flag) is no longer 0", "waiting for a turn", "no packet is under way",
                         "the cause: PE 0 spins in SIMD mode, so PE 1 never gets its turn",
                         status=4)
        self.banyan("exec", program, *SMALL, "--mode", "mimd", "--max-cycles", 30000)

    def test_a_long_endless_loop_is_found_and_a_longer_finite_one_is_let_be(self):
        source = ("volatile int left = ROUNDS;"
                  "int main(void) { if (bh_rank() == 2) while (left) {\n"
                  "for (volatile int i = 0; i < 500; i++);\nleft -= STEP; }\nbh_barrier(); }")
        for mode in ("simd", "mimd"):
            self.banyan("exec", self.compile(source, "-DROUNDS=200", "-DSTEP=1"), *SMALL, "--mode",
                        mode)
            self.refused(["exec", self.compile(source, "-DROUNDS=1", "-DSTEP=0"), *SMALL, "--mode",
                          mode],
                         "the machine hangs", "PE 2: spinning", status=4)
        self.refused(["exec", "p.elf", *SMALL, "--mode", "mimd"],
                     "PEs 0-1, 3: waiting at the barrier",
                     "from main (p.c:6)", "until a message comes down or the command of slot 0",
                     status=4)

    def test_a_spin_that_another_pe_will_end_is_no_hang(self):
        late = HANDSHAKE.replace("else if", "for (volatile int i = 0; i < 200000; i++); if")
        self.banyan("exec", self.compile(late), *SMALL, "--mode", "mimd")

    def test_a_serial_task_that_spins_is_a_hang(self):
        self.refused(["exec", self.compile(HANDSHAKE), *SMALL, "--on", "cp"], "the machine hangs",
                     "CP 0: spinning", "(flag)", status=4)

    def test_every_limit_tells_of_the_packets(self):
        program = self.compile("uint32_t sum; int main(void) { for (;;) {" +
                               "bh_add(0, &sum, 7);" * 20 + "} }")
        for limit in (("--max-cycles", 20000), ("--timeout", 0.3)):
            self.refused(["exec", program, "--machine", "2,3,2", "--mode", "mimd", *limit],
                         limit[0],
                         "packet: add 7 to 0x8000", "(sum) of PE 0", "more packets", status=4)

    def test_control_c_tells_where_the_run_was(self):
        # It counts, or the run could end as a hang before the signal comes.
        program = self.compile('volatile unsigned rounds;'
                               'int main(void) { puts("go"); for (;; rounds++) bh_barrier(); }')
        with subprocess.Popen([BANYAN, "exec", program, *SMALL], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as machine:
            machine.stdout.readline()
            machine.send_signal(signal.SIGINT)
            self.assertRegex(machine.communicate()[1], r"interrupted at cycle \d+\n  p.elf, on 4")
        self.assertEqual(machine.returncode, 4)

    def test_a_kernel_that_hangs_says_where(self):
        self.refused(self.run_kernel("if (bh_rank() == 1) for (;;) bh_put(0, bh_row(Y, 0), 1);\n"
                                     "return 0;", "--task-cycles", 20000, "--mode", "mimd"),
                     "--task-cycles", "PEs 0, 2-3: ended", "PE 1: running", "(kernel.c:4)",
                     status=4)
        self.refused(self.run_kernel("while (*(volatile uint8_t *)bh_row(X, 0)); return 0;"),
                     "Mine hangs", "spinning", "(kernel.c:4)", status=4)

    def test_a_kernel_that_overflows_its_stack_traps(self):
        sparse = "volatile char big[2000]; big[0] = 1; return big[0] - 1;"
        variable = "volatile char big[bh_rank() * %d + 1]; big[0] = 1; return big[0] - 1;"
        self.refused(self.run_kernel(sparse), "stack overflow", "1024 bytes", "bh_kernel", status=3)
        self.refused(self.run_kernel(variable % 400), "PE 3", "stack overflow", status=3)
        self.assertIn("may need any amount of stack",
                      self.banyan(*self.run_kernel(variable % 99)).stderr)

    def test_recursion_into_the_programs_data_traps_and_recursion_that_fits_stays_fast(self):
        self.write("m.yaml", "{format: 1, h: 1, k: 1, s: 2, pe_memory_kib: 16}")
        for depth in (70, 1000):  # The first comes back, having overwritten only the ballast.
            for options in (("--mode", "simd"), ("--mode", "mimd"), ("--check-stack",)):
                self.refused(["exec", self.compile(RECURSION, f"-DDEPTH={depth}"), "--machine",
                              "m.yaml",
                              *options], "PE 1", "stack overflow", "in dive (p.c:4)", status=3)
        self.refused(["exec", self.compile(RECURSION, "-DDEPTH=9000"), *SMALL, "--on", "cp"],
                     "CP 0",
                     "stack overflow", status=3)
        self.banyan("exec", self.compile(RECURSION, "-DDEPTH=45"), "--machine", "m.yaml",
                    "--report", "report.json")
        self.assertGreater(self.read_report()["tuned_instructions"], 0)

    def test_a_variable_length_array_that_covers_the_variables_traps(self):
        program = self.compile("volatile int n = 16000, table[1000] = {1};\n"
                               "int main(void) { volatile int x[n]; x[0] = table[0]; }")
        self.refused(["exec", program, *SMALL], "stack overflow", "main (p.c:4)", status=3)

    def test_recursion_through_a_pointer_traps(self):
        program = self.compile("int dive(int n); int (*volatile next)(int) = dive;\n"
                               "int dive(int n) { return next(n + 1) + n; }\n"
                               "int main(void) { return dive(0); }")
        self.refused(["exec", program, *SMALL], "stack overflow", "dive (p.c:4)", status=3)

    def test_a_function_inlined_into_itself_is_named_once(self):
        program = self.compile("int dive(int n) { volatile int x = n; return dive(n + 1) + x; }\n"
                               "int main(void) { return dive(0); }")
        errors = self.banyan("exec", program, *SMALL, status=3).stderr
        self.assertEqual(errors.count("from dive"), 1, errors)

    def test_a_barrier_on_a_cp_is_explained(self):
        self.refused(["exec", self.compile("int main(void) { bh_barrier(); }"), "--on", "cp"],
                     "a CP has no barriers", status=3)

    def test_a_jump_table_or_a_kept_return_address_is_no_overflow(self):
        source = """void *volatile caller;
            __attribute__((noipa)) int dive(int depth) {
                volatile char room[2000];
                caller = KEPT;
                switch (room[0] = depth) {
                case 5: dive(0); case 4: dive(0); case 3: dive(0);
                case 2: dive(0); case 1: dive(0);
                }
                return room[0] - depth; }
            int main(void) { volatile char room[BYTES]; room[0] = 0; return dive(5) + room[0]; }"""
        for flags in (("-DBYTES=1", "-DKEPT=__builtin_return_address(0)"),
                      ("-DBYTES=40000", "-DKEPT=0")):
            self.banyan("exec", self.compile(source, *flags), *SMALL)

    def test_a_heap_that_grows_over_old_frames_is_no_overflow(self):
        source = RECURSION.replace("int main(void) { return", "int first(void) { return") + """
            void *malloc(size_t);
            int main(void) { return first() || !malloc(40000 + 4 * bh_rank()); }"""
        self.banyan("exec", self.compile(source.replace("bh_size() - 1", "bh_rank()"),
                                         "-DDEPTH=300", "-fno-builtin"), "--machine", "1,5,2")

    def test_a_stack_that_meets_the_heap_traps(self):
        source = RECURSION.replace("return dive(bh",
                                   "void *malloc(size_t); return !malloc(40000) || dive(bh")
        for options in (SMALL, (*SMALL, "--check-stack")):
            self.banyan("exec", self.compile(source, "-DDEPTH=50", "-fno-builtin"), *options)
            self.refused(["exec", self.compile(source, "-DDEPTH=200", "-fno-builtin"), *options],
                         "PE 3", "stack overflow", status=3)

    def test_a_race_is_reported_whichever_side_comes_first_and_a_barrier_cures_it(self):
        put = "bh_put(bh_rank() ^ 1, (uint32_t *)&box, 1);"
        for first, second in [(put, "(void)box;"), ("box = 2;", put)]:
            source = f"volatile uint32_t box; int main(void) {{\n{first}\nBETWEEN;\n{second} }}"
            for mode in ("simd", "mimd"):
                checked = [*SMALL, "--mode", mode, "--check-races"]
                self.refused(["exec", self.compile(source, "-DBETWEEN="), *checked],
                             "1 pair of instructions races", "(box) of PE", "puts to it", "(p.c:4)",
                             "(p.c:6)", status=1)
                self.banyan("exec", self.compile(source, "-DBETWEEN=bh_barrier()"), *checked)

    def test_primitives_that_communicate_have_no_race(self):
        program = self.write("p.ban", "Threshold(X, 99, T); Connected-Components(T, A); Sort(X, B);"
                                      "Matrix-Transpose(X, C); Fourier-Transform(X, D);")
        self.banyan("run", program, "-i", "X=" + self.save("x.npy", noise(12, 16)),
                    "--machine", "2,2,2", "--pes", 8, "--check-races")

    def test_the_message_layer_is_exempt_but_the_code_beside_it_is_not(self):
        checked = ["exec", "p.elf", "--machine", "1,1,2", "--mode", "mimd", "--check-races"]
        for name in ("calls", "bytes", "gather", "once"):
            self.banyan("cc", ROOT / f"tests/firmware/messages/{name}.c", "-o", "p.elf")
            self.banyan(*checked)
        self.compile("""#include <bh_message.h>
            uint32_t box;
            int main(void) {
                bh_messages_open(); bh_put(0, &box, 1); box = bh_read_word(0, &box);
                bh_messages_barrier(); }""")
        self.refused(checked, "(box) of PE 0", status=1)

    def test_the_edge_program_has_no_race(self):
        self.banyan("run", EXAMPLES / "edges.ban", "-i", "photo=" +
                    self.save("x.npy", noise(24, 24)),
                    "--machine", "2,2,2", "--check-races", "--check-stack")
