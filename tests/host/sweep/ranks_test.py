"""Sweeps under mpirun, with two ranks on this host that talk through shared memory."""
import os
import tempfile
from pathlib import Path

from sweep_case import QUICK, SWEEP, SweepCase, children, descendants, kill

# Four times: 2 runs, 16 loads of traffic, and 32 sets of jobs.
TWO_HUNDRED = "machine: ['1,2,2', '2,2,2']\ngrids:\n" + "".join(f"""
  - {{command: run, program: sum.ban, input: {{X: a.csv, level: {n}}}}}
  - {{command: traffic, cycles: 50, seed: {n}, rate: {{from: 0.1, to: 0.8, step: 0.1}}}}
  - {{command: sched, jobs: 20, seed: {n}, policy: [fcfs, scf, lcf, easy],
     load: [0.3, 0.5, 0.7, 0.9], schedule: '%p.csv'}}""" for n in range(4))


def rank_of(pid):
    variables = Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
    return int(dict(v.split(b"=", 1) for v in variables if b"=" in v)[b"OMPI_COMM_WORLD_RANK"])


class Ranks(SweepCase):
    def mpirun(self, *options):
        # A killed mpirun leaves its files behind.
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        settings = {"plm": "isolated", "oob_tcp_if_include": "lo", "pml": "ob1",
                    "btl": "self,vader", "btl_vader_backing_directory": scratch.name,
                    "orte_tmpdir_base": scratch.name, "odls_base_sigkill_timeout": "0"}
        launcher = ["mpirun", "-n", "2", "--host", "localhost:2", "--bind-to", "none"]
        launcher += [word for pair in settings.items() for word in ("--mca", *pair)]
        # Open MPI leaks, partly in plug-ins that are unloaded before a suppression could name them.
        launcher += ["-x", "LSAN_OPTIONS=detect_leaks=0"]
        launcher += ["--allow-run-as-root"] * (os.geteuid() == 0)
        return self.start("--workers", "1", *options, launcher=launcher)

    def test_200_points_killed_midway_and_resumed_have_the_rows_of_a_serial_sweep(self):
        self.write("sum.ban", "Threshold(X, level, Y); Summing(Y, total);")
        self.write("a.csv", "1,2\n3,4\n")
        self.grid(TWO_HUNDRED)
        self.banyan(*SWEEP, "--workers", "1", "--database", "serial.db")
        serial = self.query("SELECT * FROM results", database="serial.db")
        self.assertEqual(len(serial), 200)

        kept = []
        for stop, victims in ((40, lambda mpirun, ranks: descendants(mpirun)[::-1] + [mpirun]),
                              (90, lambda mpirun, ranks: ranks[:1]),
                              (140, lambda mpirun, ranks: ranks[1:]),
                              (190, lambda mpirun, ranks: [mpirun])):
            gates = [self.gate(row[0]) for row in serial[stop:stop + 2]]
            mpirun = self.mpirun().pid
            self.wait_until(lambda: self.count("done") > stop - 30)
            processes = descendants(mpirun)
            kill(victims(mpirun, sorted(children(mpirun), key=rank_of)))
            self.wait_for_end_of(processes + [mpirun])
            self.assertLess(self.count("done"), 200)
            kept += self.query("SELECT * FROM points WHERE outcome = 'done'")
            for gate in gates:
                gate.unlink()
        self.finish(self.mpirun(), status=0)

        self.assertEqual(self.query("SELECT * FROM results"), serial)
        self.assertEqual(self.query("SELECT count(*) FROM points"), [(200,)])
        self.assertEqual(self.table(), self.table("serial.csv"))
        self.assertLessEqual(set(kept), set(self.query("SELECT * FROM points")))

    def test_every_rank_works_and_a_failure_reaches_the_status(self):
        self.grid("command: traffic\nmachine: 1,2,2\ncycles: 1000000000\nseed: [1, 2]\n")
        mpirun = self.mpirun()
        self.wait_until(lambda: len(descendants(mpirun.pid)) == 4)
        kill([point for rank in children(mpirun.pid) for point in children(rank)])
        self.assertEqual(self.finish(mpirun, status=1).count("banyan: error: "), 1)
        self.assertEqual(self.column("rank"), [0, 1])

    def test_a_faulty_file_is_refused_once(self):
        self.grid(QUICK + "policy: fifo\n")
        self.assertEqual(self.finish(self.mpirun(), status=2).count("banyan: error: "), 1)
