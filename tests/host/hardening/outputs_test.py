"""A full disk or a kill leaves every file as it was, and no other behind."""
import resource
import signal
import subprocess

from command_case import BANYAN, EXAMPLES, CommandCase, noise

SMALL = ("--machine", "2,1,2")
RUN = ("run", EXAMPLES / "edges.ban", "-i", "photo=photo.npy", *SMALL)
TRAFFIC = ("traffic", "--pattern", "uniform", "--rate", 0.1, "--cycles", 100, *SMALL)
RECORDS = {"--trace": "trace.txt", "--packet-log": "packets.csv", "--profile": "profile.out",
           "--timeline": "timeline.json", "--report": "report.json", "--junit": "junit.xml"}
WRITERS = [
    *((*RUN, option, name) for option, name in RECORDS.items()),
    (*RUN, "--wave-cycles", 50, "--wave", "wave.fst"),
    (*RUN, "--wave-cycles", 50, "--wave", "wave.vcd"),
    ("plan", *RUN[1:], "--graph", "graph.dot"),
    ("cc", EXAMPLES / "ring.c", "-o", "ring.elf"),
    ("topo", *SMALL, "--dot", "topo.dot"),
    ("sched", "--jobs", 20, "--load", 0.5, "--seed", 1, "--schedule", "schedule.csv"),
    (*TRAFFIC, "--csv", "traffic.csv"),
    (*TRAFFIC, "--links", "links.csv"),
]

# Mounts a small disk that only this shell sees, and shows what the command leaves on it.
ON_A_SMALL_DISK = """mount -t tmpfs -o size=64k none disk && echo old > disk/out.npy || exit
                     "$@"; echo $? $(ls -A disk) $(cat disk/out.npy)"""


class Outputs(CommandCase):
    def setUp(self):
        super().setUp()
        self.save("photo.npy", noise(8, 8))

    def test_every_writer_that_runs_out_of_room_says_so_and_keeps_the_old_file(self):
        for words in WRITERS:
            with self.subTest(words[-1]):
                self.banyan(*words)
                before = self.files()
                room = len(before[self.folder / words[-1]]) * 9 // 10
                result = subprocess.run(
                    [BANYAN, *map(str, words)], cwd=self.folder, capture_output=True, text=True,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
                self.assertEqual(result.returncode, 2, result.stderr)
                self.assertRegex(result.stderr, "File (too large|size limit exceeded)")
                self.assertEqual(self.files(), before)

    def test_a_disk_that_really_fills_up_is_left_as_it_was(self):
        (self.folder / "disk").mkdir()

        def on_a_small_disk(*words):
            return subprocess.run(
                ["unshare", "--map-root-user", "--mount", "sh", "-c", ON_A_SMALL_DISK, "sh",
                 *map(str, words)], cwd=self.folder, capture_output=True, text=True)

        if on_a_small_disk("true").returncode:
            self.skipTest("this user may not mount a file system")
        for output in (("-o", "edges=disk/out.npy"), ("--wave", "disk/wave.vcd"),
                       ("--wave", "disk/wave.fst"), ("--trace", "disk/trace.txt")):
            # A writer may keep all until it closes, so each run must get to its end.
            self.save("photo.npy", noise(300, 300) if output[0] == "-o" else noise(4, 4))
            result = on_a_small_disk(BANYAN, *RUN, *output)
            self.assertIn("No space left on device", result.stderr)
            self.assertEqual(result.stdout.split()[-3:], ["2", "out.npy", "old"])

    def test_a_kill_in_the_middle_of_writing_leaves_nothing(self):
        self.write("p.c", '#include <stdio.h>\nint main(void) { for (;;) puts("running"); }')
        self.banyan("cc", "p.c", "-o", "p.elf")
        self.write("trace.txt", "old")
        before = self.files()
        for wave in ("wave.fst", "wave.vcd"):
            with subprocess.Popen(
                    [BANYAN, "exec", "p.elf", *SMALL, "--wave", wave, *sum(RECORDS.items(), ())],
                    cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
                self.assertEqual(process.stdout.readline(), b"running\n")
                process.kill()
            self.assertEqual(process.returncode, -signal.SIGKILL)
            self.assertEqual(self.files(), before)
