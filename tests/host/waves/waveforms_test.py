import re
import resource
import signal
import subprocess

import numpy as np

from command_case import BANYAN, EXAMPLES, noise
from wave_case import BUILD, CORE, CYCLE, MACHINE, WaveCase, spec


class Waveforms(WaveCase):
    def check_whole(self, last_cycle):
        wave = self.read_wave()
        self.assertEqual(wave.cycles[-1], last_cycle)
        np.testing.assert_array_equal(wave[CYCLE], wave.cycles)
        return wave

    def address_of(self, function, elf):
        symbols = subprocess.check_output(["riscv64-unknown-elf-nm", self.folder / elf], text=True)
        return int(re.search(rf"(\w+) T {function}\n", symbols)[1], 16)

    def test_both_formats_hold_the_window_and_the_same_signals(self):
        for name in ("w.fst", "w.vcd"):
            self.execute("--wave", name, "--wave-from", 100, "--wave-to", 160)
        fst, vcd = self.read_wave("w.fst"), self.read_wave("w.vcd")
        np.testing.assert_array_equal(fst[CYCLE], np.arange(100, 161))
        self.assertEqual(fst.registers(), vcd.registers())

    def test_a_scope_picks_blocks(self):
        for scopes, blocks in (
                (["tile:1.0"], "level1_tile0"),
                (["tile:0-1.1,cp:upper"], "level0_tile1 level1_tile1 upper"),
                (["tiles:0", "bus:1"], "level0_tile0 level0_tile1 level1_bus0_0"),
                (["cp"], "level0_control level1_control upper"),
                (["cp:1,crossbar"], "level1_control crossbar")):
            self.execute("--wave", "w.fst", "--wave-cycles", 1,
                         *(f"--wave-scope={scope}" for scope in scopes))
            self.assertCountEqual(self.read_wave().blocks, blocks.split())

    def test_tracing_changes_no_cycle(self):
        words = "exec", self.compile(), *MACHINE, "--mode", "mimd"
        for options in ([], ["--wave-scope", "tile:1", "--wave-trigger", "pc=greet"]):
            self.assertEqual(self.outcome(*words, "--wave", "w.fst", *options),
                             self.outcome(*words))

    def test_a_pc_trigger_starts_in_the_first_cycle_at_that_pc(self):
        self.execute("--wave", "w.fst", "--wave-scope", "tile:0.1,bus:0")
        whole = self.read_wave()
        address = self.address_of("greet", "p.elf")
        visits = whole.cycles[whole[CORE + "pc_q"] == address]
        later = visits[np.flatnonzero(np.diff(visits) > 1)[0] + 1]
        for pc, earliest, first in (("greet", 0, visits[0]), (hex(address), later - 1, later)):
            result = self.execute("--wave", "w.fst", "--wave-scope", "tile:0.1",
                                  "--wave-from", earliest, "--wave-trigger", f"pc={pc}",
                                  "--wave-cycles", 30)
            self.assertEqual(self.read_wave().cycles[0], first)
            self.assertIn(f"holds the cycles {first} to {first + 29}", result.stderr)

    def test_a_pc_trigger_finds_a_function_of_the_firmware(self):
        self.execute("--wave", "w.fst", "--wave-scope", "cp", "--wave-cycles", 1,
                     "--wave-trigger", "pc=run_partition_task")
        self.assertEqual(self.read_wave()["level0_control.bh_level_control.u_cp.u_core.pc_q"][0],
                         self.address_of("run_partition_task", BUILD / "share/banyan/layer3.elf"))

    def test_a_pc_trigger_finds_a_function_in_the_one_kernel_that_has_it(self):
        self.add_primitive("Mine", "int only_here(void); return only_here(); }"
                                   "__attribute__((noipa)) int only_here(void) { return 0;")
        words = ["run", self.write("p.ban", "Image-Smooth(X, S); Mine(S, Y);"), "--kb", "kb",
                 "-i", "X=" + self.save("p.npy", noise(4, 4)), *MACHINE, "--pes", 4,
                 "--wave", "w.fst", "--wave-scope", "tile:0.1", "--wave-trigger", "pc=only_here",
                 "--wave-cycles", 20, "--trace", "trace", "--trace-cores", 1]
        for engine in ("rtl", "lockstep"):
            self.banyan(*words, "--engine", engine)
            cycle, _, pc, *_ = next(line.split("\t") for line in
                                    (self.folder / "trace").read_text().splitlines()
                                    if line.endswith("only_here"))
            wave = self.read_wave()
            self.assertEqual(wave[CORE + "pc_q"][0], int(pc, 16))
            self.assertIn(int(cycle), wave.cycles)

    def test_a_task_trigger_starts_just_before_that_task(self):
        words = ["run", EXAMPLES / "edges.ban", "-i", "photo=" + self.save("p.npy", noise(4, 4)),
                 *MACHINE, "--wave", "w.fst", "--wave-scope", "cp:upper", "--wave-cycles", 20]
        for task in ("gradient-computation", 2):
            tasks = self.outcome(*words, "--wave-trigger", f"task={task}")[-1]
            wave = self.read_wave()
            self.assertTrue(tasks[0]["end"] < wave.cycles[0] < tasks[1]["start"])
            self.assertEqual(wave["upper.monitor_request_i.data"][0], spec("MESSAGE_RUN"))
        self.refused([*words, "--wave-trigger", "task=Treshold"], "did you mean 'Threshold'")

    def test_a_window_that_never_comes_is_noted(self):
        result = self.execute("--wave", "w.fst", "--wave-trigger", "pc=0x80009000")
        self.assertIn("w.fst is empty", result.stderr)

    def test_the_file_is_whole_after_ctrl_c(self):
        self.compile('#include <stdio.h>\n'
                     'int main(void) { puts("up"); for (volatile unsigned i = 1; i; i++); }')
        with subprocess.Popen([BANYAN, "exec", "p.elf", "--machine", "1,1,2", "--wave", "w.fst",
                               "--wave-scope", "cp:upper"], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            errors = process.communicate()[1]
        self.assertEqual(process.returncode, 4)
        cycle = int(re.search(r"interrupted at cycle (\d+)", errors)[1])
        self.assertTrue(errors.endswith(f" --max-cycles {cycle}\n"), errors)
        wave = self.check_whole(cycle - 1)
        self.assertEqual(wave["upper.bh_upper_control.u_cp.u_core.pc_q"][0], spec("FIRMWARE_BASE"))

    def test_the_file_shows_a_trap(self):
        self.compile("int main(void) { return *(volatile int *)4; }")
        self.execute("--wave", "w.fst", "--wave-scope", "tile:0.1", status=3)
        wave = self.read_wave()
        trapped = wave[CORE + "status_q"] == spec("CORE_TRAPPED")
        self.assertEqual(set(wave[CORE + "cause_q"][trapped]), {spec("CAUSE_LOAD_FAULT")})

    def test_an_assertion_is_an_error_that_says_how_to_see_it(self):
        result = self.execute(*self.overflow(), status=5)
        self.assertEqual(result.stdout, "")
        cycle = int(re.search(r"an assertion of the RTL failed in cycle (\d+)", result.stderr)[1])
        self.assertRegex(result.stderr, r"where: \w+\.sv:\d+: Assertion failed in level0_tile0\.")
        advice = re.search("see it: add (.*)", result.stderr)[1].replace("bug.fst", "w.fst")
        self.execute(*self.overflow(), *advice.split(), "--wave-scope", "cp:upper", status=5)
        self.assertNotEqual(self.check_whole(cycle + 1)["level0_tile0.in_valid_i"][-2], 0)

    def test_lockstep_names_the_difference_that_led_to_an_assertion(self):
        result = self.execute(*self.overflow(), status=5)
        failure = re.search(r"an assertion .* (\d+)", result.stderr)
        cycle = int(failure[1]) - 2
        result = self.execute(*self.overflow(cycle), "--engine", "lockstep", status=5)
        self.assertRegex(result.stderr,
                         f"(?s)differ at cycle {cycle}\n.*length_q.*later: {failure[0]}")

    def test_a_failed_write_is_an_error_and_keeps_the_earlier_file(self):
        self.compile()
        for name in ("w.fst", "w.vcd"):
            words = [BANYAN, "exec", "p.elf", *MACHINE, "--wave", name, "--wave-scope=cp:0,tile:0"]
            self.banyan(*words[1:])
            before = self.files()
            size = len(before[self.folder / name])
            for limit in (100, size // 7, size // 2, size - 2):
                result = subprocess.run(
                    words, cwd=self.folder, capture_output=True, text=True,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
                self.assertEqual(result.returncode, 2, (name, limit))
                self.assertRegex(result.stderr, f"error: .*{name}.*File too large")
                self.assertEqual(self.files(), before)

    def test_the_save_file_names_signals_of_the_waveform_and_their_states(self):
        self.execute("--wave", "w.fst", "--wave-cycles", 1)
        saved, wave = (self.folder / "w.gtkw").read_text(), self.read_wave()
        paths = re.findall(r"[ )](\w+\.bh_\S+?)(?:\[\d+:0\]|\[0\])?(?=\s)", saved)
        self.assertGreater(len(set(paths)), 200)
        self.assertLessEqual(set(paths), set(wave.codes))
        for group in ("level1_tile0", "u_pe.u_core", "port 0, the PE", "g_slot[3].u_context.u_dma"):
            self.assertEqual(saved.count(f"\n-{group}\n") % 2, 0)
            self.assertIn(f"\n-{group}\n", saved)
        names = re.search(rf"\^\d+ (.*)\n\+{{status_q}} {CORE}status_q", saved)[1]
        self.assertIn(f"{spec('CORE_BARRIER')} BARRIER\n", (self.folder / names).read_text())

    def test_a_save_file_that_the_user_saved_is_kept(self):
        self.write("w.gtkw", "[*]\n[*] GTKWave Analyzer\n")
        self.execute("--wave", "w.fst", "--wave-cycles", 1)
        self.assertEqual((self.folder / "w.gtkw").read_text(), "[*]\n[*] GTKWave Analyzer\n")

    def test_bad_options_are_refused(self):
        words = ["exec", self.compile(), *MACHINE, "--wave", "w.fst"]
        for options, phrase in (("--wave-scope tile:2", "levels 0 to 1"),
                                ("--wave-scope tile:0.1-99999999999999999999", "nodes 0 to 1"),
                                ("--wave-scope tile:1-0", "tile:2.3"),
                                ("--wave-scope bus,", "tile:2.3"),
                                ("--wave-trigger pc=0x80000002", "instruction's address"),
                                ("--wave-trigger pc=absent", "absent"),
                                ("--wave-trigger task=1", "only one task"),
                                ("--rtl-from 9 --wave-from 8", "lower --rtl-from"),
                                ("--rtl-from 9 --random-start 1", "use one of them"),
                                ("--flip tile,u_pe.slot_q,0,0", "one block"),
                                ("--flip tile:0.0,slot_q,0,0", "no register"),
                                ("--flip tile:0.0,u_pe.slot_q,3,0", "bits 0 to 2")):
            self.refused([*words, *options.split()], phrase)
