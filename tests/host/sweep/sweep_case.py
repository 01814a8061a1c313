"""What the tests of sweeps share: the database, and sweeps that run in the background."""
import csv
import json
import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

from command_case import BANYAN, CommandCase

SWEEP = ["sweep", "sweep.yaml"]
QUICK = "command: sched\njobs: 10\n"
PATIENCE = 240


def status_of(pid):
    """The state and the parent of a process, or None if it has ended."""
    with suppress(OSError):
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
        return None if state in "ZX" else (state, int(parent))


def children(pid):
    pids = (int(name) for name in os.listdir("/proc") if name.isdigit())
    return [child for child in pids if (status_of(child) or (0, 0))[1] == pid]


def descendants(pid):
    return [each for child in children(pid) for each in (child, *descendants(child))]


def kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


class SweepCase(CommandCase):
    def grid(self, text, name="sweep.yaml"):
        return self.write(name, "format: 1\n" + text)

    def query(self, sql, *parameters, database="sweep.db"):
        with closing(sqlite3.connect(self.folder / database, timeout=PATIENCE)) as connection:
            with connection:
                return connection.execute(sql, parameters).fetchall()

    def column(self, expression, where="position IS NOT NULL"):
        rows = self.query(f"SELECT {expression} FROM points WHERE {where} ORDER BY position")
        return [row[0] for row in rows]

    def count(self, outcome):
        if not (self.folder / "sweep.db").exists() or not self.query("SELECT * FROM sqlite_master"):
            return 0
        return self.column("outcome").count(outcome)

    def table(self, name="sweep.csv"):
        with open(self.folder / name, newline="") as file:
            return list(csv.DictReader(file))

    def results(self, *options, status=0):
        return json.loads(self.banyan(*SWEEP, "--json", *options, status=status).stdout)

    def start(self, *options, launcher=()):
        process = subprocess.Popen([*launcher, BANYAN, *SWEEP, *options], cwd=self.folder,
                                   text=True, env=self.environment, start_new_session=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.addCleanup(self.stop, process)
        return process

    def stop(self, process):
        if process.poll() is None:
            kill([*descendants(process.pid), process.pid])
        process.stdout.close()
        process.stderr.close()
        process.wait()

    def finish(self, process, status):
        errors = process.communicate(timeout=PATIENCE)[1]
        self.assertEqual(process.returncode, status, errors)
        return errors

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline, "it never came about")
            time.sleep(0.05)
        return value

    def wait_for_end_of(self, pids):
        self.assertTrue(pids)
        try:
            self.wait_until(lambda: not any(map(status_of, pids)))
        finally:
            kill(filter(status_of, pids))

    def gate(self, point):
        """Makes a point with 'schedule: %p.csv' wait until it is killed, at a pipe nobody reads."""
        path = self.folder / f"{point}.csv"
        path.unlink()
        os.mkfifo(path)
        return path
