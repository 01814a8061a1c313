"""banyan traffic, judged by arithmetic on the cube and by BookSim's figures."""
import collections
import csv
import unittest

from command_case import EXAMPLES, ROOT
from network_case import FAULTS, SOAK, NetworkCase

BOOKSIM = ROOT.parent / "shared" / "reference" / "booksim_hypercube.csv"
# BookSim 2's knees on cubes of 6 and 8 dimensions, where a link carries at most 0.8 flits a cycle.
BOOKSIM_KNEES = {(6, "transpose"): 0.16, (6, "bitrev"): 0.2, (8, "transpose"): 0.08,
                 (8, "bitrev"): 0.1}
BOOKSIM_LINK_CAP = 0.8


def cube_route(source, destination):
    for bit in range(source.bit_length() + destination.bit_length()):
        if (source ^ destination) >> bit & 1:
            yield source, source ^ 1 << bit
            source ^= 1 << bit


class Patterns(NetworkCase):
    def test_each_permutation_of_bits_uses_the_links_of_its_routes(self):
        partners = {"transpose": lambda bits: bits[2:] + bits[:2],
                    "shuffle": lambda bits: bits[1:] + bits[:1],
                    "bitrev": lambda bits: bits[::-1],
                    "bitcomp": lambda bits: bits.translate(str.maketrans("01", "10"))}
        for pattern, partner in partners.items():
            routes = collections.Counter(link for node in range(16) for link in
                                         cube_route(node, int(partner(f"{node:04b}"), 2)))
            used = self.link_use("1,4,2", "--pattern", pattern, "--rate", 0.2, "--cycles", 5000)
            self.assertEqual(used.keys(), routes.keys(), pattern)
            for link, count in routes.items():
                self.assertAlmostEqual(used[link] / count, 1000, delta=120)

    def test_tornado_and_neighbor_move_along_both_axes_of_the_mesh(self):
        # On an axis of 8 in Gray code, one step changes one bit; three change 1 or 3, as often.
        for pattern, hops in ("neighbor", 2), ("tornado", 4):
            run = self.traffic("1,6,2", "--pattern", pattern, "--rate", 1, "--cycles", 20)
            self.assertEqual(run["mean_hops"], hops, pattern)

    def test_randperm_keeps_one_partner_that_the_seed_picks(self):
        words = "1,4,2", "--pattern", "randperm", "--rate", 0.1, "--cycles"
        first = self.link_use(*words, 500).keys()
        self.assertEqual(self.link_use(*words, 2000).keys(), first)
        self.assertNotEqual(self.link_use(*words, 500, "--seed", 2).keys(), first)

    def test_a_hotspot_takes_one_packet_in_each_cycle(self):
        words = "1,4,2", "--pattern", "hotspot", "--hotspot", 5, "--rate", 0.2, "--cycles", 1000
        self.assertEqual(self.traffic(*words)["accepted_rate"], 1 / 16)
        self.assertNotIn(5, [sender for sender, _ in self.link_use(*words)])
        self.assertEqual(self.traffic(*words, "--hotspot-share", 0.1)["state"], "stable")


class Figures(NetworkCase):
    def test_a_packet_alone_takes_a_cycle_for_each_link_and_one_more(self):
        run = self.traffic("1,5,2", "--pattern", "bitcomp", "--rate", 1, "--cycles", 100)
        expected = {"injected": 3200, "accepted_rate": 1, "mean_hops": 5, "mean_latency": 6,
                    "p50_latency": 6, "max_latency": 6, "mean_link_use": 1, "state": "stable"}
        self.assertEqual({key: run[key] for key in expected}, expected)

    def test_latency_includes_the_wait_at_the_source(self):
        log = self.write("log.csv", "cycle,event,from,to\n" + "7,send,0,1\n" * 100)
        run = self.traffic("1,1,2", "--replay", log)
        self.assertEqual([run[f"{name}_latency"] for name in ("mean", "p50", "p90", "p99", "max")],
                         [51.5, 51, 91, 100, 101])

    def test_the_cube_of_256_accepts_seven_tenths_under_uniform_traffic(self):
        run = self.traffic("1,8,2", "--rate", 1, "--cycles", 500, "--warm-up", 300)
        self.assertGreaterEqual(run["accepted_rate"], 0.70)
        self.assertAlmostEqual(run["mean_hops"], 4, delta=0.02)
        self.assertEqual(run["state"], "saturated")

    def test_even_a_short_run_tells_overload_from_a_light_load(self):
        for words in ["--cycles", 20, "--pattern", "hotspot"], ["--cycles", 50, "--valiant"]:
            runs = self.traffic("1,4,2", "--rate", "0.03,1", *words)
            self.assertEqual([run["state"] for run in runs], ["stable", "saturated"])

    def test_the_figures_say_what_ran(self):
        machine = self.machine(1, 2, queue_depth=2, paths="mesh", bit_error_rate=0.001)
        run = self.traffic(machine, "--cycles", 10, "--seed", 7)
        self.assertEqual([run[key] for key in ("queue_depth", "paths", "bit_error_rate", "seed")],
                         [2, "mesh", 0.001, 7])

    def test_a_replay_is_on_the_logs_machine_unless_another_is_named(self):
        for mark in ",;":
            text = "# banyan packet log, format 1, machine 3,2,2,,\ncycle,event,from,to\n0,send,0,8"
            words = "traffic", "--replay", self.write("log.csv", text.replace(",", mark))
            self.assertEqual(self.json(*words)["mean_hops"], 2)
            self.assertEqual(self.json(*words, "--machine", "1,4,2")["mean_hops"], 1)

    def test_the_seed_picks_the_bit_errors_of_a_replay_on_the_logs_machine(self):
        title = "# banyan packet log, format 1, machine 2,2,2\ncycle,event,from,to\n"
        log = self.write("log.csv", title + "".join(f"{i},send,0,7\n" for i in range(300)))
        words = "traffic", "--replay", log, "--bit-error-rate", 0.3, "--seed", 2
        self.assertEqual(self.json(*words), self.json(*words, "--machine", "2,2,2"))

    def test_transpose_and_bitrev_saturate_where_booksim_does_and_with_valiant_later(self):
        for (n, pattern), rate in BOOKSIM_KNEES.items():
            knee = rate / BOOKSIM_LINK_CAP
            words = f"1,{n},2", "--pattern", pattern, "--cycles", 2000, "--rate"
            below, above = self.traffic(*words, f"{0.88 * knee},{1.12 * knee}")
            self.assertEqual([below["state"], above["state"]], ["stable", "saturated"])
            spread = self.traffic(*words, 0.35, "--valiant")
            self.assertEqual(spread["state"], "stable")
            self.assertAlmostEqual(spread["mean_hops"], n, delta=0.05)

    @unittest.skipUnless(BOOKSIM.exists(), "needs BookSim's figures")
    def test_hops_agree_with_booksim(self):
        with open(BOOKSIM, newline="") as file:
            theirs = {(row["n"], row["traffic"]): float(row["link_hops"])
                      for row in csv.DictReader(file) if row["mode"] == "latency"}
        self.assertEqual(len(theirs), 8)
        for (n, pattern), hops in theirs.items():
            run = self.traffic(f"1,{n},2", "--pattern", pattern, "--rate", 0.05, "--cycles", 1000)
            self.assertAlmostEqual(run["mean_hops"], hops, delta=0.1)

    def test_a_sweep_has_a_row_for_each_rate_that_equals_the_run_alone(self):
        self.traffic("2,2,2", "--rate", "0.1:0.3:0.1,0", "--cycles", 200, "--csv", "sweep.csv")
        rows = self.rows("sweep.csv")
        self.assertEqual([float(row["rate"]) for row in rows], [0.1, 0.2, 0.3, 0])
        alone = self.traffic("2,2,2", "--rate", 0.3, "--cycles", 200)
        alone.update(alone.pop("machine"))
        self.assertEqual(rows[2], {key: str(value) for key, value in alone.items()})

    def test_a_replay_takes_as_long_for_each_packet_as_the_run_did(self):
        self.banyan("cc", EXAMPLES / "ring.c", "-o", "ring.elf")
        self.banyan("exec", "ring.elf", "--machine", "3,2,2", "--packet-log", "log.csv")
        rows = list(csv.DictReader((self.folder / "log.csv").read_text().splitlines()[1:]))
        cycles = {event: [int(row["cycle"]) for row in rows if row["event"] == event]
                  for event in ("send", "hop", "arrive")}
        run, packets = self.traffic("3,2,2", "--replay", "log.csv"), len(cycles["send"])
        self.assertEqual(run["injected"], packets)
        self.assertAlmostEqual(run["mean_hops"], len(cycles["hop"]) / packets)
        self.assertAlmostEqual(run["mean_latency"],
                               (sum(cycles["arrive"]) - sum(cycles["send"])) / packets)


class Engines(NetworkCase):
    def test_every_engine_gives_the_same_figures(self):
        words = "3,2,2", "--rate", 0.4, "--cycles", 200, "--valiant", "--bit-error-rate", 0.05
        runs = [{**self.traffic(*words, "--engine", engine), "engine": ""}
                for engine in ("csim", "rtl", "lockstep", "systemc")]
        self.assertEqual(runs[1:], runs[:-1])

    def test_retries_keep_every_packet_at_any_error_rate_and_queue_depth(self):
        for depth, rate in (1, 0.3), (2, 0.9), (4, 0), (4, 0.1), (8, 0.5):
            machine = self.machine(2, 1, 4, queue_depth=depth, bit_error_rate=rate)
            run = self.traffic(machine, "--rate", 1, "--cycles", 300, "--warm-up", 0,
                               "--engine", "lockstep")
            transfers = run["mean_hops"] * run["delivered"] + run["retries"]
            self.assertAlmostEqual(run["retries"] / transfers, rate, delta=0.03)

    def test_the_seed_picks_the_errors(self):
        words = "2,2,2", "--rate", 1, "--cycles", 500, "--bit-error-rate", 0.2, "--bit-error-seed"
        first, again, other = (self.traffic(*words, seed) for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first["retries"], other["retries"])

    def test_the_seed_of_the_packets_moves_that_of_the_errors(self):
        def retries(*words, **settings):
            return self.traffic(self.machine(1, 2, bit_error_rate=0.2, **settings), "--rate", 1,
                                "--pattern", "bitcomp", "--cycles", 500, *words)["retries"]

        self.assertEqual(retries("--seed", 1), retries())
        self.assertNotEqual(retries("--seed", 2), retries())
        self.assertNotEqual(retries("--seed", 2, bit_error_seed=5), retries("--seed", 2))

    def test_a_soak_at_saturation_with_errors_harms_no_packet(self):
        for engine, packets in [("csim", 10 ** 8 if SOAK else 500_000),
                                ("lockstep", 10 ** 6 if SOAK else 20_000)]:
            run = self.traffic("4,4,2", "--rate", 1, "--cycles", -(-packets // 64), "--warm-up", 0,
                               "--bit-error-rate", 0.001, "--engine", engine)
            self.assertGreaterEqual(run["delivered"], packets)
            self.assertEqual(run["state"], "saturated")
            self.assertAlmostEqual(run["retries"] / run["mean_hops"] / packets, 0.001, delta=4e-4)


class Checker(NetworkCase):
    """Each count that should stay 0 rises when a bit of the RTL is turned over."""

    def faults(self, machine, packets, flip, *options):
        log = self.write("log.csv", "cycle,event,from,to\n" + "0,send,0,1\n" * packets)
        run = self.json("traffic", "--machine", machine, "--replay", log, "--flip", flip,
                        "--max-cycles", 10 ** 6, *options, status=5)
        return {fault for fault in FAULTS if run[fault]}

    def test_a_changed_flit_is_corrupt_and_its_packet_lost(self):
        self.assertEqual(self.faults("1,1,2", 1, "tile:0.0,u_router.out_flits_q,69,1"),
                         {"corrupted", "lost"})

    def test_a_flit_that_never_passes_the_parity_check_is_given_up(self):
        self.assertEqual(self.faults("1,1,2", 1, "tile:0.0,u_router.out_flits_q,69,1",
                                     "--bit-error-rate", 1e-9), {"lost"})

    def test_a_needless_retry_duplicates_a_flit(self):
        self.assertEqual(self.faults("1,1,2", 9, "tile:0.1,u_router.out_retry_q,1,4",
                                     "--bit-error-rate", 1e-9), {"duplicated"})

    def test_a_short_cut_reorders_flits(self):
        self.write("paths.yaml", "{format: 1, next: {0: [0, 2, 2, 1]}}")
        self.assertEqual(self.faults(self.machine(1, 2, paths="paths.yaml"), 8000,
                                     "tile:0.0,u_router.has_paths_q,0,7000"), {"reordered"})


class BadInput(NetworkCase):
    def test_options_that_make_no_sense_are_refused(self):
        for words, phrase in [(["--rate", "1.5"], "from 0 to 1"), (["--rate", "0.1:0.5"], "--rate"),
                              (["--rate", "0:1:0"], "--rate"), (["--rate", "0:1:1e-6"], "1000"),
                              (["--bit-error-rate", "1"], "0.99"),
                              (["--hotspot", "3"], "--pattern hotspot"),
                              (["--pattern", "hotspot", "--hotspot", "128"], "0 to 127"),
                              (["--replay", "log.csv", "--rate", "1"], "leave out --rate"),
                              (["--csv", "a.csv", "--links", "a.csv"], "two outputs")]:
            self.refused(["traffic", *words], phrase)

    def test_a_faulty_log_is_refused_with_its_line(self):
        header = "cycle,event,from,to\n"
        for text, phrase in [(header + "1,send,0,1\n2,send,0,128\n", "log.csv:3: 'to' is '128'"),
                             (header + "x,send,0,1\n", "log.csv:2: a cycle"),
                             (header + "1,sent,0,1\n", "'sent'"), (header, "no send"),
                             ("1,send,0,1\n", "no header"),
                             ("# banyan packet log, format 1, machine 9,1,2\n", "no machine"),
                             ("# banyan packet log, format 2\n" + header, "format 1")]:
            self.refused(["traffic", "--replay", self.write("log.csv", text)], phrase)

    def test_no_output_replaces_an_input(self):
        tables = self.write("paths.yaml", "{format: 1, next: {0: [0, 1]}}")
        machine = self.machine(1, 1, paths=tables)
        log = self.write("log.vcd", "cycle,event,from,to\n0,send,0,1\n")
        for option in "--csv", "--wave":
            self.refused(["traffic", "--replay", log, option, log], "name another")
        for words in (["traffic", "--links"], ["paths", "-o"], ["topo", "--dot"],
                      ["sched", "--jobs", 1, "--schedule"],
                      ["plan", EXAMPLES / "edges.ban", "--graph"]):
            for file in machine, tables:
                self.refused([*words, file, "--machine", machine], "another output")

    def test_a_limit_ends_the_run_and_writes_nothing(self):
        self.refused(["traffic", "--max-cycles", 50, "--csv", "a.csv"], "50 cycles", status=4)
