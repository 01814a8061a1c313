"""Several programs share the machine."""
import numpy as np

from command_case import CommandCase, noise, smooth


class SeveralPrograms(CommandCase):
    def setUp(self):
        super().setUp()
        self.image = noise(30, 40)
        self.save("x.npy", self.image)
        self.write("good.ban", "Image-Smooth(X, Y); Summing(Y, s);")
        self.total = smooth(self.image).sum()

    def test_each_starts_when_it_arrives_and_has_its_own_names(self):
        other = noise(9, 9, seed=1)
        result = self.banyan("run", "good.ban", "good.ban", "--arrivals", "70000,0",
                             "-i", "1.X=x.npy", "-i", "2.X=" + self.save("other.npy", other),
                             "-o", "2.Y=y.npy", "--report", "report.json")
        self.assertEqual(result.stdout, f"1.s = {self.total}\n2.s = {smooth(other).sum()}\n")
        np.testing.assert_array_equal(self.load("y.npy"), smooth(other))
        tasks = self.read_report()["tasks"]
        self.assertEqual([task["program"] for task in tasks], [1, 1, 0, 0])
        self.assertTrue(tasks[1]["end"] < 70000 <= tasks[2]["start"] < 75000)

    def test_an_output_that_two_programs_write_must_be_qualified(self):
        self.refused(["run", "good.ban", self.write("b.ban", "Image-Smooth(X, Y);"),
                      "-i", "X=x.npy", "-o", "Y=y.npy"], "say which, as in -o b.Y=FILE")

    def check_survival(self, body, status, phrase, *options):
        """The bad program takes the whole machine, so the good one needs its partition back."""
        self.add_primitive("Bad", body)
        self.write("bad.ban", "Bad(X, W); Threshold(W, 1, Z);")
        result = self.banyan("run", "bad.ban", "good.ban", "--kb", "kb", "--machine", "2,2,2",
                             "--pes", 8, "--arrivals", "0,100", "-i", "X=x.npy", "-o", "Y=y.npy",
                             "-o", "Z=z.npy", "--report", "report.json", *options, status=status)
        self.assertRegex(result.stderr, f"^banyan: error: bad.ban:1:1: Bad.*{phrase}")
        self.assertEqual(result.stdout, f"good.s = {self.total}\n")
        np.testing.assert_array_equal(self.load("y.npy"), smooth(self.image))
        self.assertFalse((self.folder / "z.npy").exists())
        report = self.read_report()
        self.assertEqual([item["status"] for item in report["programs"]], [status, 0])
        self.assertEqual(report["moves"], [])

    def test_the_others_finish_when_one_traps(self):
        self.check_survival("if (bh_rank() == 5) __builtin_trap(); return 0;", 3, "PE 5")

    def test_the_others_finish_when_one_hangs(self):
        for mode in ("simd", "mimd"):
            self.check_survival("for (;;) bh_put(0, bh_row(Y, 0), 1);", 4, "--task-cycles",
                                "--task-cycles", 100000, "--mode", mode)

    def test_a_trap_ends_the_programs_other_tasks(self):
        self.add_primitive("Trap", "__builtin_trap();")
        self.add_primitive("Spin", "for (;;);")
        self.refused(["run", self.write("p.ban", "Spin(X, A);\nTrap(X, B);"), "--kb", "kb",
                      "-i", "X=x.npy", "--pes", 2, "--max-cycles", 100000], "p.ban:2:1", status=3)
