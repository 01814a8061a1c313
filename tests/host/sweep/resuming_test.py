"""Sweeps that fail in part, are cut short, or run again after a change."""
import os
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from command_case import BANYAN
from sweep_case import QUICK, SWEEP, SweepCase, children

ENDLESS = "command: traffic\nmachine: 1,2,2\ncycles: [10, 1000000000, 20]\n"
LOG = "1 0 0 {} 2 -1 -1 2 -1 -1 1 1 1 1 1 1 -1 -1\n"


class Resuming(SweepCase):
    def rerun(self, *options, status=0):
        """Runs the sweep again, and says of each point whether it ran."""
        self.query("UPDATE points SET host = 'earlier'")
        self.errors = self.banyan(*SWEEP, *options, status=status).stderr
        return [host != "earlier" for host in self.column("host")]

    def start_endless(self):
        """Returns the sweep and its endless point, once the other two are done."""
        self.grid(ENDLESS)
        sweep = self.start("--workers", "2")
        self.wait_until(lambda: self.count("done") == 2)
        (point,) = children(sweep.pid)
        return sweep, point

    def test_a_failed_point_is_recorded_and_runs_again_only_when_asked(self):
        self.write("sum.ban", "Summing(X, total);")
        self.write("a.csv", "1,2,3,4\n" * 8)
        self.grid("command: run\nprogram: sum.ban\ninput: {X: a.csv}\n"
                  "machine: ['1,2,2', '2,3,2']\npes: [8, 2]\n")

        results = self.results(status=1)

        self.assertEqual((results["done"], results["failed"]), (3, 1))
        self.assertEqual(self.column("status"), [2, 0, 0, 0])
        self.assertIn("--pes 8", self.table()[0]["error"])
        self.assertEqual(self.rerun(status=1), [False] * 4)
        self.assertIn("1 of 4 points failed", self.errors)
        self.assertEqual(self.rerun("--retry", status=1), [True, False, False, False])

    def test_a_point_that_overruns_is_ended(self):
        self.grid("command: traffic\nmachine: 1,2,2\ncycles: 1000000000\nseed: [1, 2]\n")
        self.banyan(*SWEEP, "--timeout", "0.05", "-j", "1", status=1)
        self.assertEqual(self.query("SELECT outcome, status FROM results"), [("timeout", 4)] * 2)

    def test_a_point_that_crashes_costs_no_other(self):
        sweep, point = self.start_endless()
        os.kill(point, signal.SIGUSR1)
        self.assertIn("1000000000", self.finish(sweep, status=1))
        self.assertEqual(self.column("outcome"), ["done", "crashed", "done"])
        self.assertIn(f"signal {signal.SIGUSR1.value}", self.column("error")[1])

    def test_a_point_that_was_killed_runs_again_by_itself(self):
        sweep, point = self.start_endless()
        os.kill(point, signal.SIGKILL)
        self.finish(sweep, status=1)
        self.assertEqual(self.column("outcome"), ["done", "killed", "done"])
        self.assertEqual(self.rerun("--timeout", "0.05", status=1), [False, True, False])

    def test_ctrl_c_keeps_what_is_done_and_records_no_failure(self):
        sweep, point = self.start_endless()
        os.kill(point, signal.SIGTERM)  # As a scheduler sends it to every process of a job.
        blocked = re.search(r"SigBlk:\s*(\w+)", Path(f"/proc/{point}/status").read_text())[1]
        self.assertTrue(int(blocked, 16) >> signal.SIGTERM - 1 & 1)
        os.killpg(sweep.pid, signal.SIGINT)
        self.assertIn("interrupted with 1 points to go", self.finish(sweep, status=4))
        self.wait_for_end_of([point])
        self.assertEqual(self.column("outcome"), ["done", "pending", "done"])

    def test_a_killed_sweep_takes_its_points_with_it(self):
        sweep, point = self.start_endless()
        sweep.kill()
        self.wait_for_end_of([point])

    def test_a_running_sweep_can_be_exported_but_not_joined(self):
        self.start_endless()
        self.refused(SWEEP, "another sweep is writing sweep.db")
        self.assertEqual(self.results("--export")["pending"], 1)
        self.assertEqual([row["outcome"] for row in self.table()], ["done", "pending", "done"])

    def test_a_sweep_waits_for_a_reader(self):
        sweep, point = self.start_endless()
        with closing(sqlite3.connect(self.folder / "sweep.db")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM points").fetchall()
            os.kill(point, signal.SIGKILL)
            self.assertTrue(any("waiting for another program" in line for line in sweep.stderr))
        self.finish(sweep, status=1)
        self.assertEqual(self.count("killed"), 1)

    def test_an_edited_grid_runs_only_its_new_points_and_loses_no_result(self):
        self.grid(QUICK + "seed: [1, 2, 3]\n")
        self.banyan(*SWEEP)
        first = self.table()

        self.grid("seed: [4, 3, 1]\nfold: false\n" + QUICK)
        self.assertEqual(self.rerun(), [True, False, False])
        self.assertEqual([row["seed"] for row in self.table()], ["4", "3", "1"])

        self.grid(QUICK + "seed: [1, 2, 3]\n")
        self.assertEqual(self.rerun(), [False] * 3)
        self.assertEqual(self.table(), first)

    def test_the_points_of_a_changed_file_run_again(self):
        self.write("a.swf", LOG.format(10))
        self.write("b.swf", LOG.format(20))
        self.grid("command: sched\ntrace: [a.swf, b.swf]\n")
        self.banyan(*SWEEP)

        self.write("a.swf", LOG.format(10))
        self.write("b.swf", LOG.format(30))

        self.assertEqual(self.rerun(), [False, True])
        self.assertIn("a file of theirs has changed", self.errors)
        self.assertEqual(self.column("figures ->> 'makespan'"), [10, 30])

    def test_path_tables_and_primitives_count_among_a_points_files(self):
        self.banyan("paths", "--machine", "1,2,2", "-o", "tables.yaml")
        self.write("machine.yaml", "{format: 1, h: 1, k: 2, s: 2, paths: tables.yaml}")
        self.add_primitive("Idle", "return 0;")
        self.write("sum.ban", "Summing(X, total);")
        self.write("a.csv", "1,2\n3,4\n")
        self.grid("command: run\nprogram: sum.ban\ninput: {X: a.csv}\n"
                  "grids: [{machine: machine.yaml}, {machine: '1,2,2', kb: kb}]\n")
        self.banyan(*SWEEP)

        for name, ran in (("tables.yaml", [True, False]), ("kb/Idle/kernel.c", [False, True])):
            self.write(name, (self.folder / name).read_text() + "\n")
            self.assertEqual(self.rerun(), ran)

    def test_what_a_kernel_includes_counts_among_a_points_files(self):
        self.add_primitive("Idle", "return 0;")
        names = [self.write("kb/Idle/" + name, "") for name in ("steps.inc", "parts/deep/table.h")]
        self.write("sum.ban", "Summing(X, total);")
        self.write("a.csv", "1,2\n3,4\n")
        self.grid("command: run\nprogram: sum.ban\ninput: {X: a.csv}\nmachine: '1,2,2'\nkb: kb\n")
        self.banyan(*SWEEP)

        for name in names:
            self.write(name, "\n")
            self.assertEqual(self.rerun(), [True], name)

    def test_another_runtime_makes_another_build(self):
        built = Path(BANYAN).parents[1] / "share/banyan"
        shutil.copytree(built / "runtime", self.folder / "home/runtime")
        (self.folder / "home/kb").symlink_to(built / "kb")
        self.environment = self.environment | {"BANYAN_HOME": str(self.folder / "home")}
        self.grid(QUICK)
        self.banyan(*SWEEP)

        for name in ("redistribute.elf", "libbh_runtime.a"):
            self.write("home/runtime/" + name, "another")
            self.assertEqual(self.rerun(), [True], name)

    def test_a_file_that_changes_during_the_sweep_stops_it(self):
        self.write("a.swf", LOG.format(10))
        self.grid("command: sched\ntrace: a.swf\nseed: [1, 2]\nschedule: '%p.csv'\n")
        self.banyan(*SWEEP, "--database", "first.db")
        gate = self.gate(self.table("first.csv")[0]["point"])
        sweep = self.start("--workers", "1")
        self.wait_until(lambda: self.count("pending") == 2)

        self.write("a.swf", LOG.format(300))
        gate.read_bytes()

        self.assertIn("a.swf changed during the sweep", self.finish(sweep, status=2))
        self.assertEqual(self.count("pending"), 2)

    def test_results_of_another_build_count_only_when_asked(self):
        other = self.folder / "bin/banyan"
        self.write("bin/banyan", Path(BANYAN).read_bytes() + b"another")
        shutil.copymode(BANYAN, other)
        (self.folder / "share").symlink_to(Path(BANYAN).parents[1] / "share")
        self.grid(QUICK + "seed: 1\n")
        subprocess.run([other, *SWEEP], cwd=self.folder, check=True, capture_output=True)
        self.grid(QUICK + "seed: [1, 2]\n")

        self.assertEqual(self.rerun("--any-version"), [False, True])
        self.assertEqual(self.rerun(), [True, False])
        self.assertIn("another build", self.errors)
        self.assertEqual(self.query("SELECT count(*), count(DISTINCT build) FROM points"), [(3, 2)])

    def test_a_file_that_is_no_sweeps_database_or_a_newer_one_is_left_alone(self):
        self.grid(QUICK)
        self.query("CREATE TABLE points (x, y)", database="other.db")
        self.write("short.db", "x")
        self.write("text.db", "Notes.\n" * 100)
        (self.folder / "folder.db").mkdir()
        for name in ("other.db", "short.db", "text.db", "folder.db"):
            self.refused([*SWEEP, "--database", name], name, "name another")
        self.refused([*SWEEP, "--export"], "cannot read sweep.db")

        self.banyan(*SWEEP)
        self.query("UPDATE points SET figures = '{'")
        self.refused([*SWEEP, "--export"], "position 1 is damaged")
        self.query("PRAGMA user_version = 2")
        self.refused(SWEEP, "format 2")

    def test_a_full_disk_stops_the_sweep_and_costs_no_point(self):
        self.grid(QUICK + "seed: {from: 1, to: 40}\n")
        self.banyan(*SWEEP, "--database", "whole.db")
        whole = (self.folder / "whole.db").stat().st_size

        for limit in (1000, whole // 2, whole - 4096):
            result = subprocess.run(
                [BANYAN, *SWEEP], cwd=self.folder, text=True, capture_output=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
            self.assertEqual(result.returncode, 2, result.stderr)
            self.assertIn("make room on the disk", result.stderr)
            self.assertFalse((self.folder / "sweep.csv").exists())

        self.banyan(*SWEEP)
        self.assertEqual(self.table(), self.table("whole.csv"))
