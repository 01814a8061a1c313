"""Sweep files, and what a sweep makes of them."""
import itertools
import json
import os
import shutil
import subprocess

import numpy as np

from command_case import BANYAN, EXAMPLES, noise
from sweep_case import QUICK, SWEEP, SweepCase

SUM = "Threshold(X, level, Y); Summing(Y, total);"
RUN = "command: run\nmachine: 1,2,2\nprogram: sum.ban\n"


class Grids(SweepCase):
    def settings(self):
        return [point["settings"] for point in self.results()["points"]]

    def test_each_point_of_the_example_has_the_figures_of_its_own_command(self):
        self.banyan("sweep", EXAMPLES / "sweep.yaml", "--database", "sweep.db")

        table = self.table()
        self.assertEqual([row["outcome"] for row in table], ["done"] * 60)
        self.banyan("run", EXAMPLES / "edges.ban", "-i", f"photo={EXAMPLES}/camera-small.png",
                    "--machine", "2,3,2", "--mode", "mimd", "--report", "report.json")
        report = self.read_report()
        self.assertEqual(table[1]["state_hash"], report["state_hash"])
        self.assertEqual(int(table[1]["run_cycles"]), sum(t["run_cycles"] for t in report["tasks"]))
        for row, words, figure in (
                (14, "traffic --machine 2,3,2 --pattern tornado --rate 0.15 --cycles 500",
                 "mean_latency"),
                (-1, "sched --policy predictive --jobs 200 --load 0.8 --seed 2", "mean_wait")):
            alone = json.loads(self.banyan(*words.split(), "--json").stdout)
            self.assertEqual(float(table[row][figure]), alone[figure])
            self.assertEqual(self.column(f"figures ->> '{figure}'")[row], alone[figure])
        version = self.banyan("--version").stdout.split()[1]
        self.assertEqual(self.query("SELECT DISTINCT version FROM results"), [(version,)])

    def test_the_last_axis_varies_fastest_and_values_keep_their_types(self):
        self.grid(QUICK + "policy: [fcfs, scf]\nfold: [no, true]\n"
                  "load: {from: 0.1, to: 0.3, step: 0.1}\n")

        results = self.results()

        self.assertEqual(results["axes"], ["policy", "fold", "load"])
        self.assertEqual([point["settings"] for point in results["points"]], [
            {"jobs": 10, "policy": policy, "fold": fold, "load": load} for policy, fold, load
            in itertools.product(["fcfs", "scf"], [False, True], [0.1, 0.2, 0.3])])
        schedulers = [point["figures"]["scheduler"] for point in results["points"]]
        self.assertEqual(["no folding" in text for text in schedulers[::3]], [True, False] * 2)

    def test_a_grid_overrules_the_file_and_a_point_given_twice_runs_once(self):
        self.grid(QUICK + """estimate_error: 1
grids:
  - load: [0.5, 0.50, 5e-1, ~]
  - {load: 0.5, estimate-error: [1, 2], machine: [[1, 2, 2]]}
  - {load: .5}
""")
        self.assertEqual(self.banyan(*SWEEP, "--check").stdout, "4 points\n")
        self.assertEqual(list(self.files()), [self.folder / "sweep.yaml"])
        self.assertEqual([(s.get("load"), s["estimate_error"], s.get("machine"))
                          for s in self.settings()],
                         [(0.5, 1, None), (None, 1, None), (0.5, 1, "1,2,2"), (0.5, 2, "1,2,2")])

    def test_inputs_and_outputs_lie_beside_the_file(self):
        pictures = {name: noise(5, 6, seed=len(name)) for name in ("a.npy", "bb.npy")}
        self.write("study/sum.ban", SUM)
        for name, picture in pictures.items():
            self.save("study/" + name, picture)
        self.grid(RUN + "input: {X: [a.npy, bb.npy], level: {from: 50, to: 150, step: 100}}\n"
                  "output: {Y: y-%p.npy}\n", "study/sweep.yaml")

        self.banyan("sweep", "study/sweep.yaml")

        table = self.table("study/sweep.csv")
        self.assertEqual(len(table), 4)
        for row in table:
            bright = 255 * (pictures[row["input_X"]] > int(row["input_level"]))
            self.assertEqual(int(row["result_total"]), bright.sum())
            np.testing.assert_array_equal(self.load(f"study/y-{row['point']}.npy"), bright)

    def test_inputs_in_one_item_go_together_and_so_do_programs(self):
        self.write("sum.ban", SUM)
        self.write("-top.ban", "Maximum(X, top);")
        self.write("a.csv", "1,2\n3,4\n")
        self.write("b.csv", "5,6\n7,8\n")
        self.grid("command: run\nmachine: 1,2,2\nprogram: [[sum.ban, -top.ban]]\n"
                  "input: [{X: a.csv, level: 3}, {X: b.csv, level: 5}]\n")

        figures = [point["figures"] for point in self.results()["points"]]

        self.assertEqual([(f["result_sum.total"], f["result_-top.top"]) for f in figures],
                         [(255, 4), (765, 8)])

    def test_names_stay_text_in_the_database_and_in_a_spreadsheet(self):
        names = ["=1+1", "@a", "+b", "-c", "007", 'd,"e";\nf', "'); DROP TABLE points; --", "größe"]
        self.write("sum.ban", SUM)
        for name in names:
            self.write(name, "1,2\n3,4\n")
        self.grid(RUN + f"input: {{X: {json.dumps(names)}, level: -1}}\n")

        self.banyan(*SWEEP)

        self.assertEqual(self.column("settings ->> 'input_X'"), names)
        self.assertEqual([row["input_X"] for row in self.table()],
                         ["'" + name for name in names[:5]] + names[5:])
        self.assertEqual(self.table()[0]["input_level"], "-1")

    def test_a_faulty_file_is_refused_before_anything_runs(self):
        self.write("sum.ban", SUM)
        self.write("wrong.ban", "Suming(X, total);")
        self.write("a.csv", "1,2\n3,4\n")
        os.mkfifo(self.folder / "pipe")
        run = RUN + "input: {X: a.csv, level: 1}\n"
        for text, *phrases in (
                ("jobs: 1", ":1: ", "command: "),
                ("command: topo", ":2: ", "run, traffic or sched"),
                ("grids: []", ":2: ", "no grids"),
                (QUICK + "polcy: fcfs", ":4: ", "did you mean 'policy'"),
                (QUICK + "policy:\n- fcfs\n- fifo", ":6: ", "fifo"),
                (QUICK + "seed: [1, 2]\npolicy: fifo", ":5: ", "fifo"),
                (QUICK + "grids:\n- seed: 1\n- seed: -1", ":6: ", "-1"),
                (QUICK + "seed: []", ":4: ", "no values"),
                (QUICK + "seed:", ":4: ", "no value"),
                (QUICK + "fold: 2", ":4: ", "true or false"),
                (QUICK + "fold-limit: 2\nfold_limit: 4", ":5: ", "twice"),
                (QUICK + "machine: [4,5,2]", ":4: ", "in quotes"),
                (QUICK + "seed: {from: 3, to: 1}", ":4: ", "must rise"),
                (QUICK + "load: {from: 0.1, to: 0.9}", ":4: ", "'step'"),
                (QUICK + "seed: {from: 1, to: 1e14}", ":4: ", "100000 points"),
                (QUICK + "seed: {from: 1, to: 999}\nload: {from: 1, to: 999}", "100000 points"),
                (QUICK + "schedule: s.csv", ":4: ", "%p"),
                (QUICK + "json: true", ":4: ", "--json"),
                ("command: sched\ntrace: none.swf", ":3: ", "none.swf"),
                ("command: traffic\nrate: 0,1", ":3: ", "one rate"),
                ("command: traffic\nrate: [0.5, 1.5]", ":3: ", "1.5"),
                (RUN + "input: a.csv", ":5: ", "NAME: FILE"),
                (RUN + "input: {X: a.csv}", "'level'"),
                (RUN + "input: {X: [a.csv, b.csv], level: 1}", ":5: ", "b.csv"),
                (RUN + "input: {X: pipe, level: 1}", ":5: ", "pipe or a device"),
                (run + "pes: [2, 64]", ":6: ", "64"),
                (run + "gdb: 1234", ":6: ", "--gdb"),
                (run + "grids: [{}, {program: wrong.ban}]", ":6: ", "wrong.ban:1:1")):
            with self.subTest(text):
                self.grid(text)
                self.refused(SWEEP, "sweep.yaml", *phrases)

    def test_an_output_without_a_folder_is_refused_at_its_line(self):
        self.grid("command: sched\njobs: 10\nschedule: out/%p.csv\n")
        self.refused(SWEEP, "sweep.yaml:4: ", "folder does not exist")

    def test_the_export_replaces_no_other_file(self):
        self.write("sum.ban", SUM)
        self.write("a.csv", "1,2\n3,4\n")
        self.grid(RUN + "input: {X: a.csv, level: 1}\n")
        for name in ("a.csv", "sweep.yaml", "sweep.db"):
            self.refused([*SWEEP, "--csv", name], "would replace " + name)
        self.refused([*SWEEP, "--csv", "none/b.csv"], "folder does not exist")
        shutil.copy(self.folder / "a.csv", self.folder / "sweep.csv")
        self.refused(SWEEP, "sweep.csv is not the export of a sweep")

    def test_an_export_alone_spares_the_inputs_and_any_spares_other_databases(self):
        self.write("sum.ban", SUM)
        self.write("a.csv", "1,2\n3,4\n")
        self.grid(RUN + "input: {X: a.csv, level: 1}\n")
        self.banyan(*SWEEP, "--csv", self.write("old.csv", "Anything."))
        self.banyan(*SWEEP, "--export", "--csv", "old.csv")
        self.assertEqual(len(self.table("old.csv")), 1)
        self.refused([*SWEEP, "--export", "--csv", "a.csv"], "a.csv is not the export")
        self.refused([*SWEEP, "--database", "new.db", "--csv", "sweep.db"],
                     "sweep.db is not the export")

    def test_the_program_starts_without_sqlite_or_mpi(self):
        libraries = subprocess.check_output(["ldd", BANYAN], text=True)
        self.assertIn("libc.so", libraries)
        self.assertNotRegex(libraries, "libsqlite|libmpi")
