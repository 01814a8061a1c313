"""Each mistake gets one message that names it, status 2, and leaves every file alone."""
import re

from command_case import EXAMPLES, ROOT, CommandCase, noise

MACHINE = "format: 1\nh: 2\nk: 2\ns: 2\n"


class BadInput(CommandCase):
    def setUp(self):
        super().setUp()
        self.write("edges.png", "an earlier result")
        self.write("edges.ban", (EXAMPLES / "edges.ban").read_text())
        self.save("x.npy", noise(20, 30))

    def edges_refused(self, words, *phrases, photo="x.npy"):
        self.refused(["run", "edges.ban", "-i", f"photo={photo}", "-o", "edges=edges.png", *words],
                     *phrases)

    def program_refused(self, text, *phrases, words=()):
        self.refused(["run", self.write("p.ban", text), "-i", "X=x.npy", "-o", "Y=edges.png",
                      *words], *phrases)

    def test_a_missing_or_broken_file(self):
        self.refused(["run", "absent.ban"], "absent.ban", "No such file")
        self.refused(["run", EXAMPLES / "camera-small.png"], "camera-small.png", "text")
        self.edges_refused([], "absent.png", "No such file", photo="absent.png")
        self.write("cut.png", (EXAMPLES / "camera.png").read_bytes()[:5000])
        self.edges_refused([], "cut.png", photo="cut.png")

    def test_an_unknown_primitive(self):
        self.program_refused("\n  Image-Smoth(X, Y);", "p.ban:2:3: ",
                             "did you mean 'Image-Smooth'?",
                             "\n      Image-Smoth(X, Y);\n      ^\n")

    def test_wrong_arguments(self):
        self.program_refused("Threshold(X, Y);", "p.ban:1:1", "Threshold(in X, in level, out Y)")
        self.program_refused("Image-Smooth(X, Y, size=4);", "p.ban:1:1", "size must be odd")

    def test_a_dependence_cycle(self):
        self.program_refused("Summing(X, s);\nImage-Smooth(A, Y);\nImage-Smooth(Y, A);",
                             "p.ban:2:14",
                             "cycle: 'A' needs 'Y' (line 3), which needs 'A' (line 2)")

    def test_names_that_the_program_does_not_have(self):
        self.refused(["run", "edges.ban"], "edges.ban:3:14", "-i photo=FILE")
        self.edges_refused(["-i", "foto=x.npy"], "no input 'foto'; use photo")
        self.edges_refused(["-o", "edge=e.png"], "no result 'edge'", "slope, edges or total")
        self.edges_refused(["-i", "photo=x.npy"], "'photo' is given twice")
        self.edges_refused(["-i", "x.npy"], "NAME=FILE")
        self.refused(["run", "edges.ban", "-i", "photo", "x.npy"], "-i photo: write NAME=FILE")
        self.refused(["run", "edges.ban", "photo=x.npy"], "put -i or -o before it")

    def test_overwriting_an_input_is_a_cycle(self):
        self.program_refused("Image-Smooth(X, X); Threshold(X, 9, Y);", "p.ban:1:14", "cycle",
                             "give a new value a new name")

    def test_an_input_and_a_result_are_told_apart(self):
        self.edges_refused(["-i", "slope=absent.npy"], "edges.ban writes 'slope'", "use -o")
        self.edges_refused(["-o", "photo=p.npy"], "nothing in edges.ban writes 'photo'", "use -i")

    def test_a_hyphen_in_a_name_is_explained(self):
        self.refused(["run", self.write("p.ban", "Summing(my-x, s);"), "-i", "my-x=x.npy"],
                     "letters, digits and _")

    def test_a_parameter_cannot_be_given_like_an_option(self):
        self.program_refused("Threshold(X, level=9, Y);", "p.ban:1:14", "without 'level='")

    def test_the_report_replaces_nothing_that_the_run_reads(self):
        self.edges_refused(["--report", "./edges.ban"], "--report ./edges.ban would replace")
        self.edges_refused(["--report", "x.npy"], "would replace x.npy")

    def test_outputs_that_cannot_be_written_are_found_before_the_run(self):
        for words, phrase in ((["-o", "slope=absent/s.npy"], "absent"),
                              (["-o", "slope=s.gif"], "s.gif"),
                              (["-o", "slope=./edges.png"], "two outputs"),
                              (["--report", "absent/r.json"], "absent"),
                              (["--report", "edges.png"], "two outputs"),
                              (["--wave", "absent/w.fst"], "absent")):
            self.edges_refused([*words, "--max-cycles", 1], phrase)

    def test_an_impossible_machine(self):
        for machine, phrase in (("5,2,2", "h can be at most k + 1"), ("2,2,3", "s must be"),
                                ("4,20,2", "too large"), ("0,1,2", "at least 1"),
                                ("4,5", "give H,K,S"), ("absent.yaml", "absent.yaml")):
            self.edges_refused(["--machine", machine], phrase)

    def test_a_bad_machine_file(self):
        for text, phrase in ((MACHINE + "slot: 2", "m.yaml:5: unknown key 'slot'"),
                             (MACHINE + "slots: 9", "m.yaml: a machine has 1 to 8 bus slots"),
                             (MACHINE + "pe_memory_kib: 65", "m.yaml:5: a PE has at most 64"),
                             (MACHINE + "queue_depth: deep", "m.yaml:5: queue_depth must be a"),
                             (MACHINE + "h: 1", "m.yaml:5: 'h' is given twice"),
                             (MACHINE + "slots: [1", "not valid YAML"),
                             (MACHINE + "slots: &a [*a]", "nest"),
                             (MACHINE + "slots: " + "[" * 40, "m.yaml:5: a YAML file may nest 32"),
                             (MACHINE + "#" * 2 ** 20, "larger than the limit"),
                             (MACHINE + "---\nslots: 2", "m.yaml:5: a second document"),
                             (MACHINE.encode() + b"gr\xf6\xdfe: 2", "save it as UTF-8"),
                             (MACHINE.replace("1", "2"), "reads format 1, not 2"),
                             (MACHINE.replace("format: 1", ""), "add 'format: 1'"),
                             (MACHINE.replace("s: 2", ""), "needs the key 's'"),
                             ("", "m.yaml is empty")):
            self.edges_refused(["--machine", self.write("m.yaml", text)], phrase)

    def test_a_size_that_no_box_or_alternative_offers(self):
        self.edges_refused(["--pes", 100], "96 and 128")
        self.edges_refused(["--pes", 129], "nearest size is 128")
        self.edges_refused(["--pes", 96, "--network", "cube"], "powers of two", "64 and 128")

    def test_data_that_cannot_fit_names_a_machine_on_which_it_does(self):
        self.add_primitive("Whole", "return 0;")
        words = ["run", self.write("p.ban", "Whole(X, Y);"), "--kb", "kb",
                 "-i", "X=" + self.save("x.npy", noise(400, 400))]
        self.refused(words + ["--machine", "1,1,2"], "p.ban:1:1", "400x400 uint8 does not fit",
                     "--machine 2,2,2")
        self.banyan(*words, "--machine", "2,2,2")
        self.refused(words + ["--pes", 2], "it fits with --pes 6")

    def test_the_machine_that_is_named_holds_the_later_statements_too(self):
        self.add_primitive("Whole", "return 0;")
        words = ["run", self.write("p.ban", "Whole(X, Y); Get-Window(Y, 3, W); Whole(Z, V);"),
                 "--kb", "kb", "-i", "X=" + self.save("x.npy", noise(300, 300)),
                 "-i", "Z=" + self.save("z.npy", noise(600, 600))]
        message = self.banyan(*words, "--machine", "1,1,2", status=2).stderr
        self.banyan(*words, "--machine", re.search(r"300x300.*--machine (\S+)", message)[1])

    def test_a_window_that_no_machine_can_hold(self):
        self.program_refused("Image-Smooth(X, Y, size=1001);", "even in passes", "no machine")

    def test_options_that_are_wrong_or_would_do_nothing(self):
        for words, phrase in ((["--engin=x"], "csim, rtl, lockstep or systemc"),
                              (["--netwrok", "mesh"], "did you mean --network?"),
                              (["--max-cycles", "-1"], "whole number"),
                              (["--timeout", "0"], "above 0"),
                              (["--pes"], "needs a value"),
                              (["--scale=1"], "takes no value"),
                              (["--wave-from", 5], "need --wave"),
                              (["--wave", "w.fst", "--engine", "csim"], "no signals"),
                              (["--wave", "w.fst", "--wave-from", 9, "--wave-to", 3], "before"),
                              (["--wave", "w.txt"], "w.txt"),
                              (["--engine", "rtl", "--twin-path", "plain"], "--twin-path needs"),
                              (["--lockstep-seed", 1], "needs --engine lockstep"),
                              (["--arrivals", "1,2"], "one for each program"),
                              (["--kb", "absent"], "absent")):
            self.edges_refused(words, phrase)

    def test_a_wrong_command(self):
        self.refused([], "banyan --help")
        self.refused(["rnu"], "did you mean 'run'?")
        self.refused(["kb", "shwo"], "list, show")
        self.refused(["run"], "PROGRAM.ban")
        self.refused(["kb", "list", "extra"], "'extra'")


class Help(CommandCase):
    def test_the_version_is_the_projects(self):
        version = re.search(r'BH_VERSION "(.*)"', (ROOT / "include/banyan.h").read_text())[1]
        self.assertEqual(self.banyan("--version").stdout, f"banyan {version}\n")

    def test_every_command_has_help_and_the_manual_has_every_option(self):
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        commands = re.findall(r"^  (\w+(?: \w+)?)  ", self.banyan("--help").stdout, re.M)
        self.assertLessEqual({"run", "exec", "cc", "kb list", "kb show", "kb new"}, set(commands))
        for command in commands:
            text = self.banyan(*command.split(), "--help").stdout
            self.assertTrue(text.startswith(f"Usage: banyan {command} "))
            self.assertEqual(self.banyan("help", *command.split()).stdout, text)
            for option in re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M):
                self.assertTrue(option in manual, f"the docs lack {command} {option}")
