"""Drives stock gdb-multiarch in batch mode."""
import re
import shutil
import signal
import socket
import subprocess

import numpy as np

from command_case import BANYAN, EXAMPLES, ROOT, noise, smooth, threshold
from debug_case import SMALL, DebugCase

ENGINES = ("csim", "rtl")
SQUARES = """uint32_t total, inbox;
__attribute__((noinline)) uint32_t square(uint32_t n)
{
    uint32_t result = n * n;
    total += result;
    return result;
}
int main(void)
{
    uint32_t mine = square(bh_rank() + 2);
    bh_put((bh_rank() + 1) % bh_size(), &inbox, mine);
    bh_barrier();
    printf("%u got %u\\n", bh_rank(), (unsigned)inbox);
}"""
SQUARES_OUTPUT = ["0 got 25", "1 got 4", "2 got 9", "3 got 16"]
DOUBLE = """const bh_block_t block = bh_my_block(X);
    for (uint32_t row = 0; row < block.rows; row++)
        for (uint32_t column = 0; column < block.columns; column++)
            ((uint8_t *)bh_row(Y, row))[column] = twice(((uint8_t *)bh_row(X, row))[column]);
    return 0; }
    __attribute__((noipa)) int twice(int pixel) {
        volatile int doubled = 2 * pixel;
        doubled += 1;
        return doubled;"""


class Gdb(DebugCase):
    def start(self, *arguments):
        machine = subprocess.Popen([BANYAN, *map(str, arguments), "--gdb", "0"], cwd=self.folder,
                                   env=self.environment, text=True, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.enterContext(machine)
        self.addCleanup(machine.kill)
        greeting = machine.stderr.readline() + machine.stderr.readline()
        self.assertIn("127.0.0.1:", greeting)
        return machine, int(re.search(r"127\.0\.0\.1:(\d+)", greeting)[1])

    def attach(self, port, commands):
        commands = ["set breakpoint pending on", f"target remote 127.0.0.1:{port}", *commands]
        words = [word for command in commands for word in ("-ex", command)]
        gdb = subprocess.Popen(["gdb-multiarch", "-nx", "-batch", *words], cwd=self.folder,
                               text=True,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.enterContext(gdb)
        self.addCleanup(gdb.kill)
        return gdb

    def debug(self, arguments, *commands, status=0):
        """Gives what gdb printed, and keeps the machine's lines in self.printed."""
        machine, port = self.start(*arguments)
        said = self.attach(port, commands).communicate(timeout=120)[0]
        output, errors = machine.communicate(timeout=120)
        self.assertEqual(machine.returncode, status, said + errors)
        self.printed = sorted(output.splitlines())
        return said

    def assert_in_order(self, text, *patterns):
        position = 0
        for pattern in patterns:
            found = re.compile(pattern).search(text, position)
            self.assertTrue(found, f"no {pattern!r} after {position} characters of\n{text}")
            position = found.end()

    def test_a_session_in_a_kernel_and_in_the_firmware_changes_nothing(self):
        self.add_primitive("Double", "int twice(int); " + DOUBLE)
        image = np.arange(16, dtype=np.uint8).reshape(4, 4) * 3
        run = ["run", self.write("p.ban", "Double(X, Y);"), "--kb", "kb", *SMALL, "--pes", 4, "-i",
               "X=" + self.save("x.npy", image), "-o", "Y=y.npy", "--report", "report.json"]
        self.banyan(*run)
        undisturbed = self.identity()
        for engine in ENGINES:
            (self.folder / "y.npy").unlink()
            said = self.debug(
                [*run, "--engine", engine], "tbreak run_partition_task", "continue",
                "print task->descriptor.levels", "watch -l task->completion.loaded", "continue",
                "delete", "break twice thread 4", "continue", "print $rank", "backtrace", "next",
                "print doubled", "watch -l doubled", "continue", "delete", "finish", "continue")
            self.assert_in_order(
                said, r'"CP 0" hit Temporary breakpoint 1, .*run_partition_task', r"\$1 = 2\n",
                r"Old value = 0\s+New value = [1-9]",
                r'"PE 3" hit Breakpoint 3, twice \(pixel=30\)',
                r"\$2 = 3\n", r"#1 .* in bh_kernel .*kernel.c:7", r"doubled \+= 1", r"\$3 = 60\n",
                r"Old value = 60\s+New value = 61", r"Value returned is \$4 = 61",
                "exited normally")
            np.testing.assert_array_equal(self.load("y.npy"), 2 * image + 1)
            self.assertEqual(self.identity(), undisturbed)

    def test_every_lane_reports_a_breakpoint_once(self):
        program = self.compile(SQUARES)
        for mode in ("simd", "mimd"):
            said = self.debug(["exec", program, *SMALL, "--mode", mode], "break square",
                              *["continue"] * 5)
            self.assertEqual(re.findall(r'"PE (\d)" hit Breakpoint 1, square \(n=(?:n@entry=)?(\d)',
                                        said),
                             [("0", "2"), ("1", "3"), ("2", "4"), ("3", "5")], said)
            self.assertIn("exited normally", said)
            self.assertEqual(self.printed, SQUARES_OUTPUT)

    def test_stepping_one_lane_is_not_disturbed_by_the_others(self):
        said = self.debug(["exec", self.compile(SQUARES, "-O0"), *SMALL], "break main", "continue",
                          "step", "finish", "step", "next", "next", "next", "print total",
                          "info threads")
        self.assertEqual(said.count("hit Breakpoint"), 1, said)
        self.assert_in_order(said, r"square \(n=2\)", r"\$2 = 4\n",
                             r'4 +Thread 4 "PE 3" \(rank 3 of',
                             r'"CP 1" \(asleep\)', '"upper CP"')
        self.assertEqual(self.printed, SQUARES_OUTPUT)

    def test_writes_take_effect_in_one_core(self):
        program = self.compile(SQUARES)
        for engine in ENGINES:
            self.debug(["exec", program, *SMALL, "--engine", engine], "break square if $rank == 2",
                       "continue", "set var n = 10", "delete", "break *square thread 4",
                       "continue", "stepi", "set $a0 = 7", "delete", "continue")
            self.assertEqual(self.printed, ["0 got 7", "1 got 4", "2 got 9", "3 got 100"])
            self.debug(["exec", program, "--on", "cp", *SMALL, "--engine", engine], "break *square",
                       "continue", "set $a0 = 6", "set var total = 1", "finish",
                       "set $pc = _exit", "set $a0 = total - 37", "continue")
        said = self.debug(["exec", program, *SMALL, "--engine", "lockstep"], "break square",
                          "continue", "set var total = 1", "detach")
        self.assertIn("Cannot access memory", said)

    def test_a_watchpoint_sees_a_remote_store_to_its_own_pe_only(self):
        said = self.debug(["exec", self.compile(SQUARES), *SMALL], "break main thread 3",
                          "continue",
                          "watch inbox", "continue", "rwatch inbox", "continue", "continue")
        self.assert_in_order(said, r'"PE 2" hit Hardware watchpoint 2',
                             r"Old value = 0\s+New value = 9",
                             r'"PE 2" hit Hardware read watchpoint 3', "Value = 9",
                             "exited normally")

    def test_symbols_follow_the_kernels_of_a_program(self):
        image = noise(12, 12)
        program = self.write("p.ban",
                             "Image-Smooth(X, A); Threshold(X, 99, B); Threshold(A, 9, C);")
        said = self.debug(
            ["run", program, *SMALL, "--pes", 2, "-i", "X=" + self.save("x.npy", image),
             "-o", "B=b.npy", "-o", "C=c.npy"], "break bh_kernel if $rank == 1",
            "break _exit if $rank == 1",
            *["continue", "backtrace"] * 6, "continue")
        stops = re.findall(r"hit Breakpoint 1, bh_kernel .*?(\w+\.c):", said, re.S)
        self.assertEqual(sorted(stops), ["smooth.c", "threshold.c", "threshold.c"], said)
        self.assertEqual(said.count("hit Breakpoint 2, _exit"), 3, said)
        np.testing.assert_array_equal(self.load("c.npy"), threshold(smooth(image), 9))

    def test_it_stops_in_a_high_level_task_and_in_its_subtasks(self):
        program = self.write("p.ban", "Hyper-Pyramid(X, 1, Y, bands=2);")
        said = self.debug(["run", program, *SMALL, "--pes", 4,
                           "-i", "X=" + self.save("x.npy", noise(8, 8))],
                          "break bh_kernel if $rank == 0", *["continue"] * 4)
        stops = re.findall(r'"([\w ]+)" hit Breakpoint 1, bh_kernel .*?(\w+)\.c:', said, re.S)
        self.assertEqual(stops, [("upper CP", "direct"), ("PE 0", "pyramid"), ("PE 2", "pyramid")])

    def test_backtraces_of_the_firmware_end_where_its_stacks_do(self):
        said = self.debug(["exec", self.compile(SQUARES), *SMALL], "tbreak run_partition_task",
                          "continue", "backtrace", "thread 7", "backtrace", "detach")
        self.assertRegex(said, r"in run_body .*\n[^#]")
        self.assertIn("in _start", said)
        self.assertNotIn("Backtrace stopped", said)

    def test_a_trap_stops_at_its_line(self):
        program = self.compile("int main(void) {\nif (bh_rank() == bh_size() - 1)\n"
                               "*(volatile int *)4096 = 1; }")
        for where, core in (("pe", "PE 3"), ("cp", "CP 0")):
            said = self.debug(["exec", program, *SMALL, "--on", where], "continue", "continue",
                              status=3)
            self.assert_in_order(said, f'"{core}" received signal SIGSEGV', r"main \(\) at p.c:5",
                                 "exited with code 03")

    def test_a_hang_stops_before_the_run_ends(self):
        program = self.compile("volatile int flag; int main(void) { while (!flag); }")
        said = self.debug(["exec", program, *SMALL], "continue", "print flag", "continue", status=4)
        self.assert_in_order(said, "the machine hangs", "SIGABRT", r"\$1 = 0",
                             "exited with code 04")

    def test_control_c_stops_a_running_machine(self):
        program = self.compile('volatile unsigned rounds;'
                               'int main(void) { puts("go"); for (;; rounds++) bh_barrier(); }')
        for engine in ENGINES:
            machine, port = self.start("exec", program, *SMALL, "--engine", engine)
            gdb = self.attach(port, ["continue", "backtrace", "monitor where", "kill"])
            for _ in range(4):
                self.assertEqual(machine.stdout.readline(), "go\n")
            gdb.send_signal(signal.SIGINT)
            self.assert_in_order(gdb.communicate(timeout=120)[0], "received signal SIGINT",
                                 r"#0 ", r"cycle \d+\n  p.elf, on 4 PEs")
            self.assertIn("gdb ended the run", machine.communicate(timeout=120)[1])
            self.assertEqual(machine.returncode, 4)

    def test_gdb_can_start_where_the_rtl_takes_over(self):
        exec_ = ["exec", self.compile(SQUARES), *SMALL, "--report", "report.json"]
        self.banyan(*exec_)
        undisturbed, (task,) = self.identity(), self.read_report()["tasks"]
        cycle = task["start"] + task["load_cycles"]
        said = self.debug([*exec_, "--rtl-from", cycle], "monitor cycle", "tbreak square",
                          "continue")
        self.assert_in_order(said, f"cycle {cycle}\n", r"square \(n=")
        self.assertEqual(self.identity(), undisturbed)

    def test_the_walk_through_goes_as_it_says(self):
        shutil.copytree(EXAMPLES / "roll", self.folder, dirs_exist_ok=True)
        page = (ROOT / "docs/debugging-a-kernel.md").read_text()
        run = re.search(r"^\$ banyan (run .*)", page, re.M)[1].split()
        said = self.debug(run, *re.findall(r"^\(gdb\) (.*)", page, re.M), status=4)
        self.assert_in_order(said, *map(re.escape, re.findall(r"^\$\d.*|^New value.*", page, re.M)))
        self.write("roll.c", self.read("roll.c").replace("(y, row - 1)", "(y, row)"))
        self.assertIn("in bh_clear_words", self.banyan(*run, "--check-races", status=1).stderr)
        self.write("roll.c",
                   self.read("roll.c").replace("bh_put_words", "bh_barrier(); bh_put_words"))
        self.banyan(*run, "--check-races")
        self.assertEqual(self.read("y.csv").split(), ["40,41", "10,11", "20,21", "30,31"])

    def test_a_port_in_use_is_refused_and_the_wait_can_be_interrupted(self):
        program = self.compile("int main(void) { }")
        machine, port = self.start("exec", program, *SMALL)
        self.refused(["exec", program, "--gdb", port, "--trace", "t"], f"127.0.0.1:{port}",
                     "in use")
        machine.send_signal(signal.SIGINT)
        self.assertEqual(machine.wait(timeout=120), 4)

    def test_a_client_that_talks_nonsense_and_leaves_does_not_spoil_the_run(self):
        machine, port = self.start("exec", self.compile(SQUARES), *SMALL)
        with socket.create_connection(("127.0.0.1",
                                       port)) as client, client.makefile("rb") as replies:
            for packet, reply in [(b"m0,4", b"E01"), (b"Hg999", b"E01"), (b"P20=01000000", b"E01"),
                                  (b"Z9,0,4", b"E01"), (b"vFile:open:702e63,0,0", b"F-1,2"),
                                  (b"x", b"")]:
                client.sendall(b"$%s#%02x" % (packet, sum(packet) % 256))
                self.assertEqual(replies.read(len(reply) + 5)[:-3], b"+$" + reply)
            client.sendall(b"$g#00")
            self.assertEqual(replies.read(1), b"-")
        self.assertEqual(sorted(machine.communicate(timeout=120)[0].splitlines()), SQUARES_OUTPUT)
