"""The programs in messages/ check their own results, and end with a status other than 0."""
import os
import runpy
from pathlib import Path

from command_case import BANYAN, EXAMPLES, ROOT, CommandCase

PROGRAMS = Path(__file__).parent / "messages"
TIGHT = "{format: 1, h: 3, k: 2, s: 2, slots: 1, queue_depth: 1}"


class Messages(CommandCase):
    def run_on(self, source, *machines, lockstep):
        self.banyan("cc", "-Wall", "-Wextra", "-Werror", source, "-o", "a.elf")
        self.write("tight.yaml", TIGHT)
        command = ["exec", "a.elf", "--mode", "mimd", "--max-cycles", 10 ** 9, "--machine"]
        for machine in machines:
            with self.subTest(machine):
                self.banyan(*command, machine)
        return self.banyan(*command, lockstep, "--engine", "lockstep")

    def test_each_call_runs_once_with_its_own_arguments_however_callers_collide(self):
        more = ["4,5,2", "4,8,2"] if os.environ.get("BANYAN_SOAK") else []
        self.run_on(PROGRAMS / "calls.c", "1,1,2", "1,2,2", "3,3,2", "2,2,4", *more,
                    lockstep="tight.yaml")

    def test_bytes_arrive_at_any_length_and_alignment_and_touch_nothing_else(self):
        self.run_on(PROGRAMS / "bytes.c", "1,2,2", "tight.yaml", lockstep="1,1,2")

    def test_a_senders_messages_keep_their_order_and_senders_take_turns(self):
        self.run_on(PROGRAMS / "gather.c", "1,1,2", "3,3,2", lockstep="tight.yaml")

    def test_a_write_once_variable_keeps_its_first_value_and_wakes_every_reader(self):
        self.run_on(PROGRAMS / "once.c", "1,1,2", "3,3,2", lockstep="tight.yaml")

    def test_the_example_counts_the_primes(self):
        self.banyan("cc", EXAMPLES / "primes.c", "-o", "a.elf")
        result = self.banyan("exec", "a.elf", "--mode", "mimd", "--machine", "2,2,2")
        self.assertEqual(result.stdout, "1229 primes below 10000\n")

    def test_a_remote_call_costs_at_most_three_local_ones_and_120_frames(self):
        benchmark = runpy.run_path(ROOT / "experiments" / "message_costs.py")
        costs, frame = benchmark["measure"](BANYAN, "4,5,2")
        self.assertEqual({cost.total for cost in costs["Call", 5, False]}, {(5 + 1 + 20) * frame})
        for cost in costs["Call", 5, True]:
            self.assertLessEqual(cost.total, min(3 * 26, 120) * frame)
            self.assertEqual(cost.handler, 20 * frame)
        self.assertIn(benchmark["table"](costs), (ROOT / "docs" / "messages.md").read_text())

    def test_a_misuse_is_named_and_traps(self):
        for body, mode, phrase in (
                ("bh_messages_open();", "simd", "needs --mode mimd"),
                ("bh_call(0, nest);", "mimd", "call bh_messages_open before"),
                ('bh_send(0, "", 1);', "mimd", "call bh_messages_open before"),
                ("bh_messages_open(); bh_call(bh_rank(), nest);", "mimd", "a handler may not wait"),
                ("bh_messages_open(); bh_call(2, nest);", "mimd", "rank 2, which is outside"),
                ("bh_messages_open(); bh_probe(2);", "mimd", "a rank outside the partition"),
                ("bh_messages_open_in(room + bh_rank());", "mimd", "one address on every PE"),
                ("bh_messages_open(); for (int i = 0; i < 256; i++)"
                 " bh_send_begin(many + i, 0, 0, 0);", "mimd", "255 are on offer")):
            with self.subTest(body):
                self.write("a.c", f"""#include <bh_message.h>
                    uint32_t room[8];
                    bh_sending_t many[256];
                    uint32_t nest(void) {{ return bh_read_word(0, room); }}
                    int main(void) {{ {body} }}""")
                self.banyan("cc", "a.c", "-o", "a.elf")
                self.refused(["exec", "a.elf", "--machine", "1,1,2", "--mode", mode], phrase,
                             status=3)
