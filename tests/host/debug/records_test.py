"""The instruction trace, the packet log, the profile and the timeline."""
import collections
import csv
import json
import re
import signal
import subprocess
import time

from command_case import BANYAN, EXAMPLES, noise
from debug_case import SMALL, DebugCase

FILES = {"--trace": "trace", "--packet-log": "packets", "--profile": "profile",
         "--timeline": "timeline"}
ALL_FILES = [word for pair in FILES.items() for word in pair]
BUSY = """uint32_t sum, inbox[8]; volatile float x = 2;
__attribute__((noinline)) void lonely(void) { for (volatile int i = 0; i < 40; i++); }
int main(void) {
    x = __builtin_sqrtf(x) / (float)(bh_rank() + 1);
    if (bh_rank() == 1)
        lonely();
    bh_barrier();
    """ + "bh_add(0, &sum, bh_rank());" * 12 + """
    for (unsigned to = 0; to < bh_size(); to++) bh_put(to, &inbox[bh_rank()], to);
    bh_barrier();
    if (bh_rank() == 0) putchar('\\n'); }"""
ARMS = """#include <bh_streams.h>
volatile uint32_t box;
int main(void) {
    bh_put(bh_rank() ^ 1, (uint32_t *)&box, 5);
    { BH_REGION(bh_rank() % 2); for (volatile unsigned i = 0; i < bh_rank(); i++); }
    return box != 5; }"""
EIGHT = ("--machine", "2,2,2")


class Records(DebugCase):
    def rows(self, name, delimiter):
        lines = self.read(name).splitlines()
        self.assertRegex(lines[0], r"^# banyan .*, format 1, machine \d,\d,\d$")
        return list(csv.DictReader(lines[1:], delimiter=delimiter))

    def test_every_engine_writes_the_same_files_and_they_change_no_cycle(self):
        self.write("m.yaml", "{format: 1, h: 2, k: 2, s: 2, slots: 1, queue_depth: 1}")
        for options in ([*EIGHT], ["--machine", "m.yaml", "--mode", "mimd"],
                        [*SMALL, "--on", "cp"]):
            program = self.compile('int main(void) { puts("x"); }' if "cp" in options else BUSY)
            command = ["exec", program, *options, "--report", "report.json"]
            self.banyan(*command)
            undisturbed, written = self.identity(), []
            for engine in (("--engine", "csim"), ("--engine", "rtl"), ("--rtl-from", 3000)):
                self.banyan(*command, *ALL_FILES, *engine)
                self.assertEqual(self.identity(), undisturbed)
                written.append([self.read(name) for name in FILES.values()])
            self.assertTrue(written[0] == written[1] == written[2])
            on_pes = [row for row in self.rows("trace", "\t") if row["core"].startswith("PE")]
            self.assertEqual(len(on_pes), undisturbed[1])

    def test_the_tools_follow_streams_and_damaged_links(self):
        program = self.compile(ARMS)
        self.banyan("exec", program, *EIGHT, "--streams", 2, "--bit-error-rate", 0.4, *ALL_FILES,
                    "--check-races", "--report", "report.json")
        on_pes = [row for row in self.rows("trace", "\t") if row["core"].startswith("PE")]
        self.assertEqual(len(on_pes), self.read_report()["pe_instructions"])
        events = collections.Counter(row["event"] for row in self.rows("packets", ","))
        self.assertEqual(events, {"send": 8, "hop": 8, "arrive": 8})

    def test_the_trace_agrees_with_objdump_and_shows_effects(self):
        program = self.compile('volatile short half; int main(void) { half = -2;'
                               'printf("%g\\n", half * 0.3f); }')
        self.banyan("exec", program, *SMALL, "--trace", "trace", "--trace-cores", "2")
        listing = subprocess.check_output(["riscv64-unknown-elf-objdump", "-d", "-M", "no-aliases",
                                           program],
                                          cwd=self.folder, text=True)
        expected = {pc: (word, " ".join(text.split())) for pc, word, text in
                    re.findall(r"^(\w{8}):\t(\w{8}) +\t([^<#\n]*)", listing, re.M)}
        rows = self.rows("trace", "\t")
        self.assertEqual({row["core"] for row in rows}, {"PE 2"})
        for row in rows:
            self.assertEqual((row["word"], row["instruction"]), expected[row["pc"]])
        in_main = " ".join(row["effect"] for row in rows if row["function"] == "main")
        self.assertRegex(in_main, r"(\[8000\w{4}\])=fffe .*=0000fffe \1 .*=bf19999a")

    def test_a_window_is_a_part_of_the_whole_trace(self):
        command = ["exec", self.compile(BUSY), *EIGHT, "--trace", "trace", "--trace-cores",
                   "0-2,cp0,upper"]
        self.banyan(*command)
        whole = self.rows("trace", "\t")
        self.assertEqual({row["core"] for row in whole},
                         {"PE 0", "PE 1", "PE 2", "CP 0", "upper CP"})
        first, last = (int(whole[len(whole) * part // 4]["cycle"]) for part in (2, 3))
        self.banyan(*command, "--trace-from", first, "--trace-to", last)
        self.assertEqual(self.rows("trace", "\t"),
                         [row for row in whole if first <= int(row["cycle"]) <= last])

    def test_the_packet_log_follows_each_packet_over_links_to_its_goal(self):
        self.banyan("exec", self.compile(BUSY), *EIGHT, "--mode", "mimd", "--packet-log", "packets")
        packets = collections.defaultdict(list)
        for row in self.rows("packets", ","):
            packets[row["packet"]].append(row)
        self.assertEqual(len(packets), 8 * (12 + 8))
        for send, *hops, arrive in packets.values():
            self.assertEqual([send["event"], arrive["event"]], ["send", "arrive"])
            self.assertEqual([send["from"], *(hop["to"] for hop in hops)],
                             [*(hop["from"] for hop in hops), send["to"]])
            self.assertEqual((arrive["from"], arrive["to"]), (send["from"], send["to"]))
            self.assertEqual(int(send["data"], 16),
                             int(send["from" if send["kind"] == "add" else "to"]))
            cycles = [int(row["cycle"]) for row in (send, *hops, arrive)]
            self.assertEqual(cycles, sorted(set(cycles)))
            # In BH(2,2,2) a cube's link flips a bit, and one between levels at most bit 0.
            for hop in hops:
                self.assertIn(int(hop["from"]) ^ int(hop["to"]), (1, 2, 4, 5))

    def annotate(self):
        """The costs of each function and of each source line, as callgrind_annotate reads them."""
        result = subprocess.run(["callgrind_annotate", "--show-percs=no", "--threshold=100",
                                 "profile"],
                                cwd=self.folder, text=True, capture_output=True, check=True)
        self.assertEqual(result.stderr, "")
        names = re.search(r"Events shown: +(.*)", result.stdout)[1].split()
        return {what.strip(): dict(zip(names, map(int, numbers.replace(",", "").split())))
                for numbers, what in re.findall(r"^((?: *[\d,]+ ){8})(.*)", result.stdout, re.M)}

    def cost(self, costs, phrase):
        return next(found for what, found in costs.items() if phrase in what)

    def test_the_profile_splits_the_cycles_of_functions_and_lines(self):
        self.banyan("exec", self.compile(BUSY), *EIGHT, "--profile", "profile", "--report",
                    "report.json")
        costs = self.annotate()
        lonely = self.cost(costs, "p.c:lonely")
        self.assertEqual(lonely["Compute"], 4 * lonely["Instructions"])
        self.assertEqual(lonely["Masked"], 7 * lonely["Compute"])
        self.assertGreater(lonely["Vote"], 0)
        self.assertGreater(self.cost(costs, "__builtin_sqrtf")["Compute"], 8 * 4 * 16)
        self.assertGreater(self.cost(costs, ":run_partition_task")["Compute"], 0)
        total = self.cost(costs, "PROGRAM TOTALS")
        self.assertEqual(total["Cycles"],
                         sum(total.values()) - total["Cycles"] - total["Instructions"])

        self.write("m.yaml", "{format: 1, h: 2, k: 2, s: 2, slots: 1, queue_depth: 1}")
        self.banyan("exec", "p.elf", "--machine", "m.yaml", "--mode", "mimd", "--profile",
                    "profile")
        costs = self.annotate()
        main, lonely = self.cost(costs, "p.c:main"), self.cost(costs, "p.c:lonely")
        self.assertGreater(main["Barrier"], 7 * lonely["Compute"])
        self.assertGreater(self.cost(costs, "bh_add(0")["Network"], 0)
        self.assertEqual(main["Masked"] + main["Vote"], 0)

    def test_the_profile_accounts_for_every_frame_of_a_kernel(self):
        program = self.compile("int main(void) { for (volatile unsigned i = 0; "
                               "i < 900 * bh_rank(); i++); bh_barrier(); }")
        self.banyan("exec", program, *SMALL, "--profile", "profile", "--report", "report.json")
        (task,) = self.read_report()["tasks"]
        part = next(part for part in self.read("profile").split("\nob=") if "p.elf\n" in part)
        lines = [line.split() for line in part.splitlines() if line.startswith("0x")]
        self.assertEqual(sum(int(line[-1]) for line in lines), task["pe_instructions"])
        self.assertAlmostEqual(sum(int(line[2]) for line in lines) / 4 / task["run_cycles"], 1,
                               delta=0.01)

    def test_the_timeline_shows_what_the_report_says(self):
        self.banyan("run", EXAMPLES / "edges.ban", "-i", "photo=" +
                    self.save("x.npy", noise(24, 24)),
                    *EIGHT, "--timeline", "timeline", "--report", "report.json")
        events, report = json.loads(self.read("timeline"))["traceEvents"], self.read_report()
        slices = [(event["name"], event["ts"], event["dur"]) for event in events
                  if event["ph"] == "X"]
        for task in report["tasks"]:
            self.assertIn((task["primitive"], task["start"], task["end"] - task["start"]), slices)
            self.assertIn(("run", task["start"] + task["load_cycles"], task["run_cycles"]), slices)
            self.assertTrue(any(name == "firmware" and start <= task["start"] < start + length
                                for name, start, length in slices))
        names = {event["args"]["name"] for event in events if event["ph"] == "M"}
        self.assertLessEqual({"Tasks", "Partitions", "CPs", "CP 1", "upper CP"}, names)
        self.assertGreater(report["tuned_instructions"], 0)

    def test_the_files_are_whole_after_a_failure_and_names_stay_text(self):
        self.compile("int main(void) { for (;;) bh_barrier(); }")
        name = 'a "b\\\nc.elf'
        (self.folder / "p.elf").rename(self.folder / name)
        self.banyan("exec", name, *SMALL, *ALL_FILES, "--max-cycles", 5000, status=4)
        begun = [event for event in json.loads(self.read("timeline"))["traceEvents"]
                 if event["ph"] == "b"]
        self.assertEqual([(event["name"], event["args"]["outcome"]) for event in begun],
                         [(name, "unfinished")])
        self.assertGreater(self.cost(self.annotate(), "p.c:main")["Barrier"], 0)
        self.assertGreater(int(self.rows("trace", "\t")[-1]["cycle"]), 4950)

    def test_the_files_are_whole_after_a_closed_pipe_a_hangup_and_an_echoed_signal(self):
        program = self.compile('int main(void) { for (;;) puts("on"); }')
        for signals, status in (([], -signal.SIGPIPE), ([signal.SIGHUP], 4),
                                ([signal.SIGTERM, signal.SIGTERM], 4)):
            with subprocess.Popen([BANYAN, "exec", program, *SMALL, "--timeline", "timeline"],
                                  cwd=self.folder, stdout=subprocess.PIPE,
                                  stderr=subprocess.DEVNULL) as machine:
                machine.stdout.readline()
                for number in signals:
                    machine.send_signal(number)
                    time.sleep(0.002)
                machine.stdout.read() if signals else machine.stdout.close()
            self.assertEqual(machine.returncode, status)
            json.loads(self.read("timeline"))
            (self.folder / "timeline").unlink()
            self.assertEqual({path.name for path in self.files()}, {"p.c", "p.elf"})

    def test_bad_options_are_refused(self):
        command = ["exec", self.compile("int main(void) { }"), *SMALL]
        for cores in ("4", "cp2", "1-0", "0,", "pe x", "-1", "99999999999999999999"):
            self.refused([*command, "--trace", "t", "--trace-cores", cores], "--trace-cores", cores)
        self.refused([*command, "--trace-cores", "0"], "needs --trace")
        self.refused([*command, "--trace-to", 5], "need --trace")
        self.refused([*command, "--trace", "t", "--trace-from", 9, "--trace-to", 5], "swap")
        self.refused([*command, "--trace", "t", "--profile", "./t"], "two outputs")
        self.refused([*command, "--timeline", "t", "--report", "t"], "two outputs")
        self.refused([*command, "--profile", "p.elf"], "would replace")
        self.refused([*command, "--packet-log", "absent/p.csv"], "absent")
