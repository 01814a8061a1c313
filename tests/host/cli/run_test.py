import os
import pty
import re
import shlex
import signal
import subprocess

import numpy as np
from PIL import Image

from command_case import BANYAN, EXAMPLES, CommandCase, edges, noise, smooth, threshold

EDGES = (EXAMPLES / "edges.ban").read_text()
PHOTO = np.array(Image.open(EXAMPLES / "camera.png"))
SMALL = np.array(Image.open(EXAMPLES / "camera-small.png"))


class Examples(CommandCase):
    def run_example(self, name):
        """Runs the commands that the file's opening comment gives."""
        (self.folder / "examples").symlink_to(EXAMPLES)
        commands = re.findall(r"^[# *]+banyan (.*?)(?: \*/)?$", (EXAMPLES / name).read_text(), re.M)
        return [self.banyan(*shlex.split(command)) for command in commands][-1]

    def test_edges_equal_scipys_and_their_total_is_printed(self):
        result = self.run_example("edges.ban")
        np.testing.assert_array_equal(Image.open(self.folder / "edges.png"), edges(PHOTO))
        self.assertEqual((result.stdout, result.stderr), (f"total = {edges(PHOTO).sum()}\n", ""))

    def test_bright_thresholds_at_the_mean(self):
        self.run_example("bright.ban")
        np.testing.assert_array_equal(Image.open(self.folder / "bright.png"),
                                      threshold(PHOTO, PHOTO.mean()))

    def test_spectrum_equals_numpys(self):
        self.run_example("spectrum.ban")
        wanted = np.fft.fft2(SMALL)
        np.testing.assert_allclose(self.load("spectrum.npy"), wanted, atol=1e-5 * abs(wanted).max())

    def test_multiply_equals_numpys(self):
        self.run_example("multiply.ban")
        a, b, product = (np.loadtxt(self.folder / name, delimiter=",")
                         for name in ("examples/a.csv", "examples/b.csv", "product.csv"))
        np.testing.assert_array_equal(product, a @ b)

    def test_the_small_machine_gives_the_same_total_in_passes(self):
        result = self.run_example("machine.yaml")
        self.assertEqual(result.stdout, f"total = {edges(PHOTO).sum()}\n")
        self.assertRegex(result.stderr, r"Gradient-Computation 2/\d+ +\w+ +simd +24 +0-2 x \*\*\* ")

    def test_each_pe_of_the_ring_hears_from_the_one_before(self):
        self.assertCountEqual(self.run_example("ring.c").stdout.splitlines(),
                              [f"PE {i} of 4 heard from PE {(i - 1) % 4}" for i in range(4)])


class Run(CommandCase):
    def check_edges(self, photo, *options):
        return self.check_program(EDGES, {"photo": photo}, {"edges": edges(photo)}, *options)

    def test_edges_are_exact_for_awkward_sizes_on_every_machine_and_network(self):
        for machine in ("1,3,2", "3,3,2", "4,5,2", "3,2,4"):
            for rows, columns in ((1, 1), (7, 301), (303, 384)):
                for network in ("mesh", "cube", "ring", "tree"):
                    with self.subTest(machine=machine, size=(rows, columns), network=network):
                        self.check_edges(PHOTO[100:100 + rows, :columns], "--machine", machine,
                                         "--network", network)

    def test_the_report_accounts_for_every_task(self):
        report = self.check_edges(SMALL, "--machine", "3,3,2")
        self.assertEqual((report["format"], report["engine"]), (1, "csim"))
        self.assertEqual([report["machine"][key] for key in ("h", "k", "s", "pes")], [3, 3, 2, 24])
        self.assertRegex(report["state_hash"], "^[0-9a-f]{16}$")
        tasks = report["tasks"]
        self.assertEqual([task["primitive"] for task in tasks],
                         ["Image-Smooth", "Gradient-Computation", "Threshold", "Summing"])
        self.assertEqual(sum(task["pe_instructions"] for task in tasks), report["pe_instructions"])
        for task, next_start in zip(tasks, [t["start"] for t in tasks[1:]] + [report["cycles"]]):
            self.assertEqual(task["end"] - task["start"],
                             task["load_cycles"] + task["run_cycles"] + task["unload_cycles"])
            self.assertLessEqual(task["end"], next_start)
            self.assertGreater(task["predicted_cycles"], 0)
            self.assertTrue(0 < task["lane_use"] <= 1)

    def test_every_engine_gives_the_same_cycles_and_hash(self):
        reports = [self.check_edges(SMALL[:9, :11], "--machine", "2,1,2", *options) for options in (
            ["--engine", "rtl"], ["--engine", "lockstep", "--lockstep-seed", 3], [],
            ["--twin-path", "portable"], ["--twin-path", "plain"])]
        self.assertEqual(len({(report["cycles"], report["state_hash"]) for report in reports}), 1)

    def test_overrides_apply_wherever_a_primitive_offers_the_choice(self):
        tasks = self.check_edges(SMALL, "--network", "ring", "--pes", 12, "--mode", "mimd")["tasks"]
        self.assertEqual({(task["pes"], task["mode"]) for task in tasks}, {(12, "mimd")})
        self.assertEqual(tasks[0]["network"], "ring")
        self.assertNotEqual(tasks[3]["network"], "ring")

    def test_a_waveform_picks_the_rtl_and_keeps_to_its_window(self):
        report = self.check_edges(SMALL[:4, :4], "--machine", "1,1,2", "--wave", "run.vcd",
                                  "--wave-from", 100, "--wave-to", 120)
        self.assertEqual(report["engine"], "rtl")
        self.assertTrue(21 <= (self.folder / "run.vcd").read_text().count("\n#") <= 44)

    def test_a_machine_file_may_be_saved_in_any_ordinary_way(self):
        text = "# Größe\n---\nformat: 1\nh: 2 # zwölf\n\t\nk: 1\n\t# PEs\ns: 4\n"
        for encoding, line_end in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"),
                                   ("cp1252", "\r\n"), ("mac-roman", "\r")):
            path = self.write("My Machine.YML", text.replace("\n", line_end).encode(encoding))
            self.assertIn("BH(2,1,4)", self.banyan("topo", "--machine", path).stdout)

    def test_several_names_may_follow_one_option(self):
        self.banyan("run", "-i", "X=" + self.save("x.npy", SMALL), "level=99", "-o", "S=s.npy",
                    "Y=y.npy", self.write("a=b.ban", "Image-Smooth(X, S); Threshold(S, level, Y);"))
        np.testing.assert_array_equal(self.load("y.npy"), threshold(self.load("s.npy"), 99))

    def test_a_number_can_be_an_input(self):
        self.check_program("Image-Smooth(X, S, size=2*reach+1); Threshold(S, level, Y);",
                           {"X": SMALL}, {"Y": threshold(smooth(SMALL, 5), 99.5)},
                           "-i", "reach=2", "-i", "level=99.5")

    def test_a_table_of_one_row_or_column_serves_as_a_vector_and_as_a_matrix(self):
        row, column = np.float32([[1, 2, 4]]), np.float32([[3], [5], [9]])
        self.check_program(
            "Matrix-Multiply(R, C, I); Matrix-Multiply(C, R, O); Vector-Add(R, C, S);", {},
            {"I": row @ column, "O": column @ row, "S": np.int64([4, 7, 13])},
            "-i", "R=" + self.write("r.csv", "1,2,4"), "-i", "C=" + self.write("c.csv", "3\n5\n9"))

    def test_an_array_that_is_neither_read_nor_saved_gets_a_note(self):
        result = self.banyan("run", self.write("p.ban", "Image-Smooth(X, Y);"),
                             "-i", "X=" + self.save("x.npy", SMALL))
        self.assertIn("'Y' was computed but not saved; add -o Y=FILE", result.stderr)

    def test_values_that_a_picture_cannot_hold_need_scale_and_no_file_is_saved_without(self):
        ramp = np.arange(12, dtype=np.float32).reshape(3, 4) - 5.5
        words = ["run", self.write("p.ban", "Image-Smooth(X, Y, size=1); Summing(Y, s);"),
                 "-i", "X=" + self.save("x.npy", ramp), "-o", "s=s.npy", "-o", "Y=y.png"]
        self.refused(words, "y.png", "--scale")
        self.banyan(*words, "--scale")
        picture = np.array(Image.open(self.folder / "y.png"))
        self.assertTrue(picture[0, 0] == 0 and (np.diff(picture.ravel().astype(int)) > 0).all())


class Limits(CommandCase):
    def setUp(self):
        super().setUp()
        self.words = ["run", str(EXAMPLES / "edges.ban"), "--report", "r.json",
                      "-i", "photo=" + self.save("x.npy", noise(512, 512)),
                      "-o", "edges=" + self.write("e.png", "an earlier result")]

    def test_max_cycles_ends_the_run_and_saves_nothing(self):
        self.refused(self.words + ["--max-cycles", 5000], "5000", status=4)

    def test_timeout_ends_the_run_and_saves_nothing(self):
        self.refused(self.words + ["--engine", "rtl", "--timeout", 0.05], "0.05", status=4)

    def test_a_terminal_shows_progress_and_ctrl_c_saves_nothing(self):
        before = self.files()
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([BANYAN, *self.words, "--engine", "rtl"], cwd=self.folder,
                              stderr=terminal) as process:
            os.close(terminal)
            shown = os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            while not shown.endswith(b"\n"):
                shown += os.read(screen, 1000)
        self.assertEqual(process.returncode, 4)
        self.assertRegex(shown, rb"^\rcycle \d+, .*banyan: error: interrupted at cycle \d+")
        self.assertEqual(self.files(), before)
