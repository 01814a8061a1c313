"""The tools see the sub-tasks of a high-level task, which the monitor does not."""
import json

import yaml

from command_case import noise
from debug_case import DebugCase

BOSS = """#include <bh_high_level.h>
int bh_kernel(const bh_arguments_t *arguments) {
    const bh_operand_t *X = &arguments->operands[0], *Y = &arguments->operands[1];
    for (uint32_t round = 0; round < 2; round++) {
        bh_subtask_start(&(bh_subtask_t){0, 1, {X->address, Y->address}});
        bh_subtask_wait();
    }
    return 0;
}"""


class Subtasks(DebugCase):
    def command(self, body, *options):
        """Boss starts Worker twice, on the second of its two levels. `body` is its line 4."""
        self.add_primitive("Worker", body + " return 0;")
        start = {"name": "work", "primitive": "Worker",
                 "arguments": {"X": {"type": "uint8", "shape": ["M", "N"]}}}
        self.write("kb/boss/boss.c", BOSS)
        self.write("kb/boss/primitive.yaml", yaml.safe_dump({
            "format": 1, "name": "Boss", "summary": "For a test.",
            "parameters": [
                {"name": "X", "direction": "in", "types": ["uint8"], "shape": ["M", "N"]},
                {"name": "Y", "direction": "out", "type": "uint8", "shape": "X"}],
            "alternatives": [{"mode": "high-level", "code": "boss.c", "pes": 8, "time": "2 * work",
                              "starts": [start]}]}, sort_keys=False))
        return ["run", self.write("p.ban", "Boss(X, Y);"), "--kb", "kb", "--machine", "2,2,2",
                "--pes", 8, "-i", "X=" + self.save("x.npy", noise(8, 8)), *options]

    def test_the_profile_trace_and_timeline_name_them(self):
        for engine in ("csim", "rtl"):
            self.banyan(*self.command("for (volatile int i = 0; i < 9; i++);", "--engine", engine),
                        "--profile", "profile", "--trace", "trace", "--trace-cores", 5,
                        "--timeline", "timeline", "--report", "report.json")
            self.assertIn("Worker/kernel.c", self.read("profile"))
            self.assertIn("\tbh_kernel\n", self.read("trace"))
            slices = [(event["ts"], event["ts"] + event["dur"])
                      for event in json.loads(self.read("timeline"))["traceEvents"]
                      if event["ph"] == "X" and event["name"] == "Worker"]
            (task,) = self.read_report()["tasks"]
            self.assertEqual(slices, [(each["start"], each["end"]) for each in task["subtasks"]])

    def test_their_races_are_found(self):
        body = "static uint32_t box; bh_put(bh_rank() ^ 1, &box, 1); %s *(volatile int *)&box = 2;"
        self.refused(self.command(body % "", "--check-races"), "in Worker", "(kernel.c:4)",
                     status=1)
        self.banyan(*self.command(body % "bh_barrier();", "--check-races"))

    def test_their_hangs_are_proved_and_explained(self):
        self.refused(self.command("static volatile int flag; while (bh_rank() == 2 && !flag);",
                                  "--task-cycles", 10**8),
                     "Boss hangs", "Worker, on 4 PEs under CP 1", "PE 2: spinning", "(kernel.c:4)",
                     "upper CP: asleep", status=4)

    def test_their_stacks_are_guarded(self):
        self.refused(self.command("volatile char big[bh_rank() == 1 ? 2000 : 1]; big[0] = 1;"),
                     "PE 5", "stack overflow", "(kernel.c:4)", status=3)
