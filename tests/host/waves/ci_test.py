import hashlib
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import yaml

from command_case import BANYAN, EXAMPLES, ROOT, edges, noise
from wave_case import MACHINE, WaveCase

PHOTO = noise(9, 7)


class ContinuousIntegration(WaveCase):
    def setUp(self):
        super().setUp()
        self.words = ["run", self.write("e.ban", (EXAMPLES / "edges.ban").read_text()),
                      "-i", "photo=" + self.save("p.npy", PHOTO), *MACHINE]

    def verdicts(self):
        (suite,) = ElementTree.parse(self.folder / "j.xml").getroot()
        cases = {case.get("name"): case[0].tag if len(case) else "pass"
                 for case in suite.iter("testcase")}
        for tag, count in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
            self.assertEqual(int(suite.get(count)), list(cases.values()).count(tag))
        self.assertEqual(int(suite.get("tests")), len(cases))
        return cases

    def test_each_exit_status_has_its_message_and_verdict(self):
        for status, body, options, phrase in (
                (0, "", [], "^$"),
                (1, "return 7;", [], "PE 0 .*status 7"),
                (2, "static volatile char big[40000]; big[0] = 1;", ["--machine", "m.yaml"],
                 "does not fit"),
                (3, "*(volatile int *)4 = 0;", [], "PE 0 .*trapped.*unmapped"),
                (4, 'for (;;) __asm__("");', [], "the machine hangs"),
                (4, "", ["--max-cycles", 99], "limit of 99 cycles"),
                (4, "for (volatile unsigned i = 1; i; i++);", ["--timeout", 0.01], "0.01 seconds"),
                (5, "", ["--engine", "lockstep", "--flip", "cp:1,u_cp.u_core.depth_q,6,77"],
                 "first differ at cycle 77\n  where: level control 1, u_cp.u_core.depth_q"),
                (5, None, self.overflow(), "an assertion of the RTL failed")):
            with self.subTest(status=status, phrase=phrase):
                self.write("m.yaml", "{format: 1, h: 1, k: 1, s: 2, pe_memory_kib: 16}")
                self.compile(*[] if body is None else [f"int main(void) {{ {body} }}"])
                result = self.execute(*options, "--junit", "j.xml", status=status)
                self.assertRegex(result.stderr, phrase)
                self.assertEqual(result.stdout, "")
                self.assertEqual("\n  replay: " in result.stderr, status not in (0, 2))
                self.assertEqual(self.verdicts()["exec p.elf"],
                                 {0: "pass", 2: "error"}.get(status, "failure"))

    def test_a_shell_replays_a_failure_whatever_the_names(self):
        name = "it's $HOME `x` \"<&>\"\n*;\x01é\udcff.elf"
        (self.folder / self.compile("int main(void) { return 1; }")).rename(self.folder / name)
        first = subprocess.run([BANYAN, "exec", *MACHINE, name, "--junit", "j.xml"],
                               cwd=self.folder, capture_output=True)
        again = subprocess.run(["sh", "-c", first.stderr.partition(b"  replay: ")[2]],
                               cwd=self.folder, capture_output=True)
        self.assertEqual((again.returncode, again.stderr), (1, first.stderr))
        self.assertEqual(self.verdicts(), {"exec it's $HOME `x` \"<&>\"\n*;????.elf": "failure"})

    def test_a_report_records_the_command_and_what_was_read(self):
        self.add_primitive("Idle", "(void)X, (void)Y; return 0;")
        words = [*self.words[:4], "--machine", str(EXAMPLES / "machine.yaml"), "--kb", "kb",
                 "--report", "report.json"]
        self.banyan(*words)
        report = self.read_report()
        self.assertEqual(report["command"], words)
        self.assertEqual(f"banyan {report['version']}\n", self.banyan("--version").stdout)
        self.assertCountEqual(report["inputs"], [
            {"path": path, "sha256": hashlib.sha256((self.folder / path).read_bytes()).hexdigest()}
            for path in ("e.ban", "p.npy", words[5], "kb/Idle/kernel.c", "kb/Idle/primitive.yaml")])

    def test_expectations_pass_or_name_the_first_difference(self):
        right, total = edges(PHOTO), int(edges(PHOTO).sum())
        wrong = right.astype(np.int32)
        wrong[[2, 5], 3] += 1
        self.save("right.npy", right.astype(np.float32))
        self.banyan(*self.words, "--expect", "edges=right.npy", f"total={total}")
        result = self.banyan(*self.words, "--junit", "j.xml", "-o", "edges=got.npy", "--expect",
                             "edges=" + self.save("wrong.npy", wrong), f"total={total + 1}",
                             "edges=right.npy", "slope=" + self.save("t.npy", right.T), status=1)
        for phrase in (f"2 of 63 elements differ; the first, at [2, 3], is {right[2, 3]}, but "
                       f"{wrong[2, 3]} is expected", f"the result is {total}, but {total + 1}",
                       "the result is 9x7 int32, but 7x9 uint8 is expected"):
            self.assertIn(phrase, result.stderr)
        self.assertEqual(self.verdicts(), {
            "run e.ban": "pass", "expect edges=right.npy": "pass", "expect slope=t.npy": "failure",
            "expect edges=wrong.npy": "failure", f"expect total={total + 1}": "failure"})
        np.testing.assert_array_equal(self.load("got.npy"), right)

    def test_a_tolerance_allows_for_rounding_in_both_parts(self):
        signal = noise(24).astype(np.float32)
        words = ["run", self.write("f.ban", "Fourier-Transform(x, y);"), *MACHINE,
                 "-i", "x=" + self.save("x.npy", signal), "--expect", "y=y.npy"]
        self.save("y.npy", np.fft.fft(signal))
        self.refused(words, "--tolerance", status=1)
        self.banyan(*words, "--tolerance", 1e-4)
        for wrong in (np.fft.fft(signal).conj(), np.full(24, np.inf), np.full(24, np.nan)):
            self.save("y.npy", wrong)
            self.banyan(*words, "--tolerance", 1e-4, status=1)

    def test_a_budget_is_met_by_its_last_cycle_and_missed_by_one(self):
        words = [*self.words, "--junit", "j.xml", "--expect", f"total={edges(PHOTO).sum()}"]
        cycles = self.outcome(*words)[0]
        self.banyan(*words, "--max-cycles", cycles)
        self.assertEqual(list(self.verdicts().values()), ["pass"] * 3)
        self.banyan(*words, "--max-cycles", cycles - 1, status=4)
        self.assertEqual(self.verdicts(), {"run e.ban": "failure", f"expect {words[-1]}": "skipped",
                                           f"within {cycles - 1} cycles": "failure"})

    def test_options_that_would_lose_a_file_or_check_nothing_are_refused(self):
        for options, phrase in (("--junit p.npy", "would replace p.npy"),
                                ("--junit e.ban", "would replace e.ban"),
                                ("--junit r --report r", "two outputs"),
                                ("--expect edges=p.npy -o edges=p.npy", "the file of --expect"),
                                ("--expect edge=p.npy", "--expect edge=p.npy: "),
                                ("--expect edges=absent.npy", "absent.npy"),
                                ("--tolerance 1", "needs --expect")):
            self.refused([*self.words, *options.split()], phrase)

    def test_the_documented_workflow_passes(self):
        text = re.search("```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)[1]
        steps = yaml.safe_load(text)["jobs"]["simulate"]["steps"]
        (script,) = [step["run"] for step in steps if "--junit" in step.get("run", "")]
        self.write("edges.ban", (EXAMPLES / "edges.ban").read_text())
        self.save("photo.npy", PHOTO)
        self.save("edges.npy", edges(PHOTO))
        subprocess.run(["sh", "-ec", script.replace("banyan/build/bin/banyan", '"$BANYAN"')],
                       cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.assertEqual(len(list(self.folder.glob("*.xml"))), 2)
