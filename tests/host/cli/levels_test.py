"""Machines whose levels differ in speed and memory."""
from command_case import EXAMPLES, CommandCase, edges, noise

MODES = ("simd", "mimd")
KINDS = ((1, 64), (3, 16), (5, 40))  # Frames per instruction and KiB, from level 0 up.

COUNTING = """
    int main(void) {
        for (volatile int i = 0; i < ROUNDS; i++)
            ;
        return 0;
    }"""


class LevelsTest(CommandCase):
    def machine(self, kinds=KINDS, k=2):
        levels = ", ".join(f"{{frames_per_instruction: {frames}, pe_memory_kib: {kib}}}"
                           for frames, kib in kinds)
        return self.write("m.yaml", f"{{format: 1, h: {len(kinds)}, k: {k}, s: 2,"
                                    f" levels: [{levels}]}}")

    def compile(self, source, *flags):
        self.write("p.c", "#include <bh_kernel.h>\n#include <stdio.h>\n" + source)
        self.banyan("cc", "p.c", "-o", "p.elf", *flags)

    def words(self, mode, kinds=KINDS, engine="lockstep"):
        return ["exec", "p.elf", "--machine", self.machine(kinds), "--mode", mode,
                "--engine", engine]

    def figures(self, mode, kinds):
        self.banyan(*self.words(mode, kinds, "csim"), "--report", "report.json")
        return self.read_report()["tasks"][0]

    def test_a_kernel_learns_each_ranks_speed_and_memory_and_starts_in_the_smallest(self):
        self.compile("""int main(void) {
            if (bh_rank() == 11)
                for (unsigned rank = 0; rank < bh_size(); rank += 3)
                    printf("%u %u\\n", bh_frames_per_instruction(rank),
                           bh_memory_bytes(rank) / 1024);
            return ((uint32_t)__builtin_frame_address(0) - 1) / 1024 != 0x80000000 / 1024 + 15;
        }""")
        for mode in MODES:
            self.assertEqual(self.banyan(*self.words(mode, engine="csim")).stdout,
                             "1 64\n1 64\n3 16\n5 40\n")

    def test_in_mimd_mode_each_pe_counts_at_its_own_speed(self):
        self.compile("""volatile uint32_t stop; uint32_t counts[12];
            int main(void) {
                uint32_t count = 0;
                bh_barrier();
                if (bh_rank() == 0) {
                    for (volatile int i = 0; i < 2000; i++)
                        ;
                    for (unsigned rank = 0; rank < bh_size(); rank++)
                        bh_put(rank, (uint32_t *)&stop, 1);
                }
                while (!stop)
                    count++;
                bh_put(0, &counts[bh_rank()], count);
                bh_barrier();
                if (bh_rank() == 0)
                    printf("%lu %lu %lu\\n", counts[3], counts[7], counts[11]);
            }""")
        fast, middle, slow = map(int, self.banyan(*self.words("mimd")).stdout.split())
        self.assertAlmostEqual(fast / middle, 3, delta=0.03)
        self.assertAlmostEqual(fast / slow, 5, delta=0.05)

    def test_the_tuned_path_ends_as_the_plain_one_after_messages_into_data_and_code(self):
        self.compile("""volatile uint32_t inbox, turns; volatile float sink;
            __attribute__((noinline, noipa)) int patched(void) { return 0; }
            int main(void) {
                float x = 1e-36f * bh_rank(), y = 0.1f;
                for (int round = 0; round < 3; round++) {
                    for (int i = 0; i < 2000; i++) {  /* Long enough to go back to vectors. */
                        x = x * 1.13f + (i % 2 ? y : -y) * inbox;
                        y = y * 0.99f - patched();
                    }
                    for (uint32_t i = 0; i < 40; i++) {
                        bh_add((bh_rank() + i) % bh_size(), (uint32_t *)&inbox, inbox + 1);
                        if (i == bh_rank() && round == 1)  /* Adds 1 to what li loads. */
                            bh_add((i + 5) % bh_size(), (uint32_t *)patched, 1 << 20);
                        sink = sink + x * patched();
                        turns++;  /* A store that a recalled lane must take back. */
                    }
                    bh_barrier();
                }
                return patched() != 1;
            }""")
        ends = []
        for path in ("plain", "fastest"):
            self.banyan("exec", "p.elf", "--machine", self.machine([(1, 16), (2, 64)], k=4),
                        "--mode", "mimd", "--twin-path", path, "--report", "report.json")
            report = self.read_report()
            ends.append([report[key] for key in ("cycles", "pe_instructions", "state_hash")])
        self.assertEqual(*ends)
        self.assertGreater(report["tuned_instructions"], 0.99 * report["pe_instructions"])

    def test_in_simd_mode_every_instruction_takes_the_slowest_members_frames(self):
        self.compile(COUNTING, "-DROUNDS=100")
        even = self.figures("simd", [(1, 64)] * 3)
        for frames in ((1, 3, 5), (16, 1, 2), (2, 2, 2)):
            task = self.figures("simd", [(each, 64) for each in frames])
            self.assertEqual(task["pe_instructions"], even["pe_instructions"])
            self.assertAlmostEqual(task["run_cycles"] - even["run_cycles"],
                                   4 * (max(frames) - 1) * even["broadcasts"], delta=8)

    def test_an_address_beyond_the_memory_that_it_is_for_traps(self):
        source = "int main(void) { uint32_t *far = (uint32_t *)0x80004000; ACCESS; bh_barrier(); }"
        for access, error in (("if (bh_rank() / 4 != 1) *(volatile uint32_t *)far = 1", None),
                              ("bh_put(8, far, 1)", None),
                              ("*(volatile uint32_t *)far", "PE 4"),
                              ("if (bh_rank() == 2) bh_put(5, far, 1)", "PE 2")):
            self.compile(source.replace("ACCESS", access))
            for mode in MODES:
                result = self.banyan(*self.words(mode), status=3 if error else 0)
                if error:
                    self.assertRegex(result.stderr, f"(?s){error}\\b.*0x80004000")

    def test_a_program_must_fit_the_smallest_memory(self):
        self.compile("volatile char big[20000]; int main(void) { return big[0]; }")
        self.refused(self.words("mimd"), "p.elf", "16")
        self.banyan(*self.words("mimd", [(1, 64), (2, 24)], "csim"))

    def test_a_stack_that_outgrows_the_smallest_memory_is_caught(self):
        self.compile("int main(void) { volatile char big[20000]; return big[0] = 0; }")
        self.refused(self.words("simd", engine="csim"), "stack", status=3)

    def test_a_hang_with_barriers_is_found_at_the_slowest_pace(self):
        self.compile("volatile int never; int main(void) { while (!never) {"
                     " for (volatile int i = 0; i < 3; i++) ; bh_barrier(); } }")
        for mode in MODES:
            self.refused([*self.words(mode, [(1, 64), (16, 64)], "csim"), "--max-cycles", 10 ** 8],
                         "a loop that it cannot leave", status=4)

    def test_the_example_gives_the_usual_edges_and_reports_its_levels(self):
        photo = noise(40, 50)
        report = self.check_program((EXAMPLES / "edges.ban").read_text(), {"photo": photo},
                                    {"edges": edges(photo)}, "--machine", EXAMPLES / "unequal.yaml")
        self.assertEqual(report["machine"]["levels"],
                         [{"frames_per_instruction": frames, "pe_memory_kib": 64}
                          for frames in (2, 2, 3, 3, 8, 10)])

    def test_a_level_that_names_no_memory_has_the_machines(self):
        self.compile(COUNTING, "-DROUNDS=1")
        self.write("m.yaml", "{format: 1, h: 2, k: 1, s: 2, pe_memory_kib: 32,"
                             " levels: [{pe_memory_kib: 48}, {frames_per_instruction: 2}]}")
        self.banyan("exec", "p.elf", "--machine", "m.yaml", "--report", "report.json")
        levels = self.read_report()["machine"]["levels"]
        self.assertEqual([list(level.values()) for level in levels], [[1, 48], [2, 32]])

    def test_bad_levels_are_refused_with_their_line(self):
        for levels, phrase in (("[{}]", "'levels' lists 1, but h is 2"),
                               ("2", "list"),
                               ("[2, 3]", "write each level as {frames_per_instruction"),
                               ("[{}, {frames_per_instruction: 0}]", "1 to 16 frames"),
                               ("[{frames_per_instruction: 17}, {}]", "not 17"),
                               ("[{frames_per_instruction: 1.5}, {}]", "1.5"),
                               ("[{}, {pe_memory_kib: 15}]", "at least 16 KiB"),
                               ("[{}, {pe_memory_kib: 65}]", "at most 64 KiB"),
                               ("[{}, {speed: 2}]", "unknown key 'speed'")):
            self.write("m.yaml", f"format: 1\nh: 2\nk: 1\ns: 2\nlevels: {levels}\n")
            self.refused(["topo", "--machine", "m.yaml"], "m.yaml:5: ", phrase)
