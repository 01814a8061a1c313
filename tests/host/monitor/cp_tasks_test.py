"""Primitives that run as MIMD with messages, on a level CP, and on the upper CP."""
import json
import re

import numpy as np
import yaml
from PIL import Image
from scipy.sparse.csgraph import dijkstra

from command_case import EXAMPLES, CommandCase, noise, smooth, threshold

LOCKSTEP = ("--engine", "lockstep", "--machine", "3,2,2")


def halved(image, times):
    for _ in range(times):
        even = np.pad(image, [(0, side % 2) for side in image.shape], mode="edge")
        sums = sum(even[y::2, x::2].astype(float) for y in (0, 1) for x in (0, 1))
        image = (sums / 4 if image.dtype == np.float32 else (sums + 2) // 4).astype(image.dtype)
    return image


def graph(size, dtype=np.int32):
    lengths = noise(size, size, seed=size) * (noise(size, size) < 40)
    lengths[:, -1] = 0
    return lengths.astype(dtype)


def distances(lengths, source):
    return dijkstra(lengths.astype(float), indices=source).astype(np.float32)


def overlap(one, other):
    return one["start"] < other["end"] and other["start"] < one["end"]


def pes_of(task):
    box = task["box"]
    return {(box["first_level"] + level, address) for level in range(box["levels"])
            for address in range(64) if address & ~box["free_mask"] == box["base"]}


class Mimd(CommandCase):
    def test_take_equals_numpy_even_when_simd_is_asked_for(self):
        index = noise(5, 9).astype(np.int32) - 128
        for table, options in ((noise(50), LOCKSTEP), (noise(1), ["--pes", 6]),
                               (noise(333) / np.float32(7), ["--mode", "simd", "--pes", 12]),
                               (noise(7).astype(np.uint16) << 8, ["--pes", 1])):
            report = self.check_program("Take(T, I, Y);", {"T": table, "I": index},
                                        {"Y": np.take(table, index, mode="wrap")}, *options)
            self.assertEqual(report["tasks"][0]["mode"], "mimd")


class Serial(CommandCase):
    def test_shortest_paths_equal_scipys_and_take_no_pe(self):
        for lengths, options in ((graph(13, np.uint8), LOCKSTEP), (graph(1), ["--pes", 8]),
                                 (graph(200, np.float32), ["--mode", "simd"])):
            task, = self.check_program("Shortest-Paths(W, 0, D);", {"W": lengths},
                                       {"D": distances(lengths, 0)}, *options)["tasks"]
            self.assertEqual([task[key] for key in ("mode", "pes", "pe_instructions")],
                             ["serial", 0, 0])

    def test_each_cp_takes_one_call_at_a_time_while_every_pe_is_busy(self):
        lengths, image = graph(40), noise(64, 64)
        for policy in ("predictive", "fcfs", "easy"):
            report = self.check_program(
                "Image-Smooth(X, Y); for i := 1 to 4 do Shortest-Paths(W, i, D[i]);",
                {"W": lengths, "X": image},
                {"D": distances(lengths, [1, 2, 3, 4]), "Y": smooth(image)},
                "--machine", "3,2,2", "--pes", 12, "--policy", policy)
            parallel, *serial = sorted(report["tasks"], key=lambda task: task["mode"] == "serial")
            self.assertCountEqual([task["cp"] for task in serial[:3]], [0, 1, 2])
            self.assertTrue(all(overlap(task, parallel) for task in serial[:3]))
            self.assertGreater(serial[3]["start"], min(task["end"] for task in serial[:3]))

    def test_its_cp_takes_up_a_partition_that_comes_later(self):
        self.banyan("run", self.write("long.ban", "Shortest-Paths(W, 0, D);"),
                    self.write("short.ban", "Summing(X, total);"), "--machine", "1,2,2",
                    "-i", "W=" + self.save("w.npy", graph(100)),
                    "X=" + self.save("x.npy", graph(4)), "--arrivals", "0,9000",
                    "--report", "report.json")
        serial, parallel = self.read_report()["tasks"]
        self.assertLess(serial["slot"], parallel["slot"])
        self.assertLess(parallel["end"], serial["end"] / 2)

    def test_arrays_pass_between_the_pes_and_a_cp(self):
        lengths = graph(12, np.uint8)
        self.check_program("Image-Smooth(W, S); Shortest-Paths(S, 2, D); Threshold(D, 30, Y);",
                           {"W": lengths}, {"Y": threshold(distances(smooth(lengths), 2), 30)},
                           "--machine", "2,2,2", "--pes", 1)

    def test_data_that_it_cannot_take_or_hold_is_refused(self):
        for lengths, phrase in ((-graph(9), "Shortest-Paths: an edge's length is negative"),
                                (graph(300), "a CP would need 356 KiB and has 256")):
            self.refused(["run", self.write("p.ban", "Shortest-Paths(W, 0, D);"), "-o", "D=d.npy",
                          "-i", "W=" + self.save("w.npy", lengths)], phrase)


class HyperPyramid(CommandCase):
    def check(self, image, level, bands, *options):
        return self.check_program(f"Hyper-Pyramid(X, {level}, Y, bands={bands});", {"X": image},
                                  {"Y": halved(image, level)}, *options)

    def test_it_equals_repeated_means_at_any_size_type_and_number_of_bands(self):
        for shape, level, bands, dtype in (((37, 21), 4, 4, np.uint8), ((1, 1), 3, 4, np.uint8),
                                           ((9, 1100), 2, 9, np.uint16), ((50, 7), 0, 7, np.int32),
                                           ((64, 8), 2, 1, np.float32), ((33, 5), 30, 3, np.int32)):
            with self.subTest(shape=shape):
                self.check(noise(*shape).astype(dtype), level, bands, "--machine", "3,3,2")

    def test_its_subtasks_suit_the_slowest_and_the_smallest_level_of_its_box(self):
        self.write("m.yaml", "{format: 1, h: 3, k: 2, s: 2, levels: [{pe_memory_kib: 64}, "
                             "{pe_memory_kib: 16}, {frames_per_instruction: 5}]}")
        task, = self.check(noise(96, 64), 2, 3, "--machine", "m.yaml", "--pes", 12)["tasks"]
        self.assertEqual({each["box"]["first_level"] for each in task["subtasks"]}, {0, 1, 2})
        self.assertAlmostEqual(task["predicted_cycles"] / (task["end"] - task["start"]), 1,
                               delta=0.3)

    def test_every_level_builds_a_band_at_once_in_lockstep(self):
        task, = self.check(noise(40, 48), 5, 5, *LOCKSTEP, "--pes", 12)["tasks"]
        first = sorted(task["subtasks"], key=lambda subtask: subtask["start"])[:3]
        self.assertEqual((task["mode"], task["subtask_count"]), ("high-level", 5))
        self.assertEqual([subtask["box"]["first_level"] for subtask in first], [0, 1, 2])
        self.assertTrue(overlap(first[0], first[2]))
        self.assertEqual(task["pe_instructions"], self.read_report()["pe_instructions"])

    def test_it_reads_what_the_pes_made_and_two_calls_take_turns(self):
        image = noise(32, 32)
        report = self.check_program(
            "Image-Smooth(X, S); Hyper-Pyramid(S, 4, A); Hyper-Pyramid(S, 1, B);"
            "Threshold(S, 128, T);", {"X": image},
            {"A": halved(smooth(image), 4), "B": halved(smooth(image), 1),
             "T": threshold(smooth(image), 128)}, "--machine", "2,3,2", "--pes", 8)
        self.assertFalse(overlap(*[task for task in report["tasks"] if "subtasks" in task]))

    def test_the_users_network_and_mode_go_to_the_subtasks(self):
        task, = self.check(noise(16, 16), 1, 2, "--network", "ring", "--mode", "mimd")["tasks"]
        self.assertEqual({(each["network"], each["mode"]) for each in task["subtasks"]},
                         {("ring", "mimd")})

    def test_no_band_is_given_a_level_with_a_dead_link(self):
        machine = self.write("m.yaml", "{format: 1, h: 2, k: 3, s: 2, dead_links: [[0, 1]]}")
        task, = self.check(noise(64, 64), 3, 4, "--machine", machine)["tasks"]
        self.assertFalse({(0, 0), (0, 1)} <= pes_of(task))

    def test_path_tables_alone_do_not_rule_out_the_whole_machine(self):
        machine = self.write("m.yaml", "{format: 1, h: 2, k: 2, s: 2, paths: mesh}")
        self.check(noise(16, 16), 2, 2, "--machine", machine, "--pes", 8)

    def test_the_example_halves_the_photo(self):
        photo = EXAMPLES / "camera.png"
        self.banyan("run", EXAMPLES / "hyper-pyramid.ban", "-o", "top=a.npy",
                    "-i", f"photo={photo}")
        np.testing.assert_array_equal(self.load("a.npy"), halved(np.array(Image.open(photo)), 8))

    def test_the_monitor_sends_one_descriptor_and_gets_one_completion(self):
        self.check(noise(24, 8), 3, 6, "--machine", "3,2,2", "--pes", 12,
                   "--trace", "trace", "--trace-cores", "upper")
        trace = (self.folder / "trace").read_text()
        taken_from_monitor, sent_to_monitor = r"\[20001080\]=", r"\[20001084\]="
        sent_to_a_level, taken_from_a_level = r"\[30000.80\]=", r"\[30000.84\]="
        stores = taken_from_monitor, sent_to_a_level, taken_from_a_level, sent_to_monitor
        self.assertEqual([len(re.findall(store, trace)) for store in stores], [1, 6, 6, 1])


# Copies its image, unless the first pixel tells it to do something else.
WORKER = r"""
    const uint8_t order = *(uint8_t *)bh_row(X, 0);
    if (order == 1) __builtin_trap();
    if (order == 2 || order == 3) return order;
    while (order == 4) __asm__ volatile("");
    if (order == 5 && bh_rank() == 1) write(1, "a PE speaks\n", 12);
    for (uint32_t i = 0; i < X->rows * X->pitch; i++)
        ((uint8_t *)Y->address)[i] = ((uint8_t *)X->address)[i];
    return 0;"""
ROW = {"type": "uint8", "shape": [1, "N"]}


class HighLevel(CommandCase):
    """A user's own, which is a folder and nothing else."""

    def add(self, body, *starts, **changes):
        self.add_primitive("Worker", "extern int write(int, const void *, unsigned);" + WORKER,
                           layout="replicated", more="failures: {2: the row is wrong}")
        self.write("kb/boss/boss.c", f"""#include <bh_high_level.h>
            #include <unistd.h>
            #define START(...) bh_subtask_start(&(bh_subtask_t){{__VA_ARGS__}})
            #define ROW(i) {{bh_row_address(X, i), bh_row_address(Y, i)}}
            int bh_kernel(const bh_arguments_t *arguments) {{
                const bh_operand_t *X = &arguments->operands[0], *Y = &arguments->operands[1];
                {body}
                return 0;
            }}""")
        first = {"name": "row", "primitive": "Worker", "arguments": {"X": ROW}, **changes}
        self.write("kb/boss/primitive.yaml", yaml.safe_dump({
            "format": 1, "name": "Boss", "summary": "For a test.",
            "parameters": [
                {"name": "X", "direction": "in", "types": ["uint8"], "shape": ["M", "N"]},
                {"name": "Y", "direction": "out", "type": "uint8", "shape": "X"}],
            "alternatives": [{"mode": "high-level", "code": "boss.c", "pes": 8, "scratch": 64,
                              "time": "row", "starts": [first, *starts]}]}, sort_keys=False))

    def command(self, *orders):
        rows = np.repeat(np.array(orders, np.uint8)[:, None], 6, axis=1)
        return ["run", self.write("p.ban", "Boss(X, Y);"), "--kb", "kb", "-o", "Y=y.npy",
                "-i", "X=" + self.save("x.npy", rows), "--machine", "2,2,2", "--pes", 8]

    def test_it_chains_primitives_with_a_scalar_that_it_worked_out_from_their_results(self):
        whole = {"X": {"type": "uint8", "shape": ["M", "N"]}}
        self.add("""float far[6];
                    START(1, 1, {X->address, arguments->scratch});
                    if (bh_subtask_wait() != 1 || bh_subtask_wait() != BH_NO_LEVEL) return 9;
                    bh_fetch(far, arguments->scratch, sizeof far);
                    START(2, 0, {X->address, Y->address}, {bh_real_value(far[5] + 0.5F)});""",
                 {"name": "paths", "primitive": "Shortest-Paths",
                  "arguments": {"W": whole["X"], "source": "M - 3"}},
                 {"name": "mark", "primitive": "Threshold", "levels": "box_levels",
                  "arguments": whole})
        image = noise(6, 6)
        task, = self.check_program("Boss(X, Y);", {"X": image},
                                   {"Y": threshold(image, distances(image, 3)[5])},
                                   "--kb", "kb", *LOCKSTEP, "--pes", 12)["tasks"]
        self.assertEqual([(each["primitive"], each["pes"]) for each in task["subtasks"]],
                         [("Shortest-Paths", 0), ("Threshold", 12)])

    def test_another_program_comes_and_goes_while_the_upper_cp_computes(self):
        self.add("""START(0, 0, ROW(0));
                    for (volatile int i = 0; i < 20000; i++);
                    bh_subtask_wait();
                    START(0, bh_box_levels() - 1, ROW(1));""")
        self.write("other.ban", "Image-Smooth(X, S); Threshold(S, 8, T); Summing(T, total);")
        result = self.banyan(*self.command(7, 9), "other.ban", "--arrivals", "0,9000",
                             "--engine", "lockstep", "--machine", "2,3,2",
                             "--report", "report.json")
        boss, *others = self.read_report()["tasks"]
        self.assertEqual(result.stdout, "other.total = 0\n")
        np.testing.assert_array_equal(self.load("y.npy"), self.load("x.npy"))
        self.assertGreaterEqual(len(others), 3)
        for other in others:
            self.assertTrue(boss["start"] < other["start"] and other["end"] < boss["end"])
            self.assertFalse(pes_of(other) & pes_of(boss))
        self.assertTrue(all(pes_of(each) <= pes_of(boss) for each in boss["subtasks"]))

    def test_a_serial_subtask_waits_for_a_cp_that_the_monitor_has_given_to_another(self):
        self.add("START(0, 1, {X->address, Y->address});", primitive="Shortest-Paths",
                 arguments={"W": {"type": "uint8", "shape": ["M", "N"]}, "source": 0})
        small, large = graph(8, np.uint8), graph(60)
        self.write("p.ban", "Shortest-Paths(W, 1, D); Boss(X, Y);")
        self.banyan("run", "p.ban", "--kb", "kb", "--machine", "2,2,2", "--pes", 8,
                    "-i", "X=" + self.save("x.npy", small), "W=" + self.save("w.npy", large),
                    "-o", "D=d.npy", "Y=y.npy", "--report", "report.json")
        boss, serial = sorted(self.read_report()["tasks"], key=lambda task: task["mode"])
        self.assertEqual(serial["cp"], boss["subtasks"][0]["cp"])
        self.assertTrue(overlap(serial, boss["subtasks"][0]))
        np.testing.assert_array_equal(self.load("d.npy"), distances(large, 1))
        np.testing.assert_array_equal(self.load("y.npy")[:4].view(np.float32).ravel(),
                                      distances(small, 0))

    def test_text_names_the_core_that_wrote_it(self):
        self.add('START(0, 1, ROW(0)); bh_subtask_wait(); write(1, "done\\n", 5);')
        self.assertRegex(self.banyan(*self.command(5), "--tag-output").stdout,
                         r"^.*PE 5\b.*a PE speaks\n.*the upper CP.*done\n$")

    def test_a_subtask_that_fails_is_named_and_takes_its_endless_sibling_with_it(self):
        self.add("START(0, 0, ROW(0)); START(0, 1, ROW(1)); bh_subtask_wait(); for (;;);")
        for order, status, phrase in ((1, 3, "PE 0 (level 1, address 0) trapped at pc"),
                                      (2, 2, "the row is wrong"), (3, 1, "ended with status 3")):
            with self.subTest(phrase):
                self.refused([*self.command(4, order), "--engine", "lockstep"], phrase,
                             "p.ban:1:1: Boss: its sub-task Worker, under CP 1: ", status=status)

    def test_a_failure_counts_even_if_the_task_did_not_wait_for_it(self):
        self.add("START(0, 0, ROW(0));")
        self.refused(self.command(2), "the row is wrong")

    def test_a_task_that_hangs_is_killed_and_its_box_serves_the_next_program(self):
        self.add("START(0, 0, ROW(0)); START(0, 1, ROW(0)); bh_subtask_wait();")
        self.write("other.ban", "Hyper-Pyramid(X, 1, H); Summing(H, total);")
        result = self.banyan(*self.command(4), "other.ban", "--arrivals", "0,1000",
                             "--task-cycles", 200000, status=4)
        self.assertIn("Boss seems to hang", result.stderr)
        self.assertEqual(result.stdout, "other.total = 12\n")

    def test_it_gets_nothing_but_its_box_and_its_arrays(self):
        cases = [("START(0, 2, ROW(0));", "level 2 would leave its box, which has levels 0 to 1"),
                 ("START(0, -1, ROW(0));", "would leave its box"),
                 ("START(1, 1, ROW(0));", "on level 1 would leave its box"),
                 ("START(0, 1, ROW(0)); START(1, 0, ROW(0));", "would meet another"),
                 ("START(2, 0, ROW(0));", "entry 2"),
                 ("START(0, 0, {X->address + 1, Y->address});", "within one of its arrays"),
                 ("START(0, 0, {X->address, X->address});", "within one of its outputs"),
                 ("bh_store(arguments->scratch - 1, Y, 4);", "within one of its outputs"),
                 ("bh_fetch((void *)Y, arguments->scratch, 65);", "within one of its arrays"),
                 ("bh_fetch((void *)BH_FIRMWARE_BASE, X->address, 4);", "0x10000000 is no place"),
                 ("bh_subtask_start((void *)X->address);", "is no place"),
                 ("*(volatile int *)BH_SHARED_BUS_BASE = 1;", "the upper CP trapped at pc")]
        self.add("uint8_t which; bh_fetch(&which, X->address, 1); switch (which - 10) {"
                 + "".join(f"case {i}: {code} break;" for i, (code, _) in enumerate(cases)) + "}",
                 {"name": "tall", "primitive": "Worker", "levels": 2, "arguments": {"X": ROW}})
        for i, (code, phrase) in enumerate(cases):
            with self.subTest(code):
                self.refused(self.command(10 + i), "Boss: the upper CP ", phrase, status=3)

    def test_a_mistake_under_starts_is_named_with_its_line(self):
        for changes, phrase in (({"primitive": "Wroker"}, "did you mean 'Worker'?"),
                                ({"primitive": "Boss"}, "Boss is composite or high-level"),
                                ({"name": "a row"}, "'a row' cannot name this entry"),
                                ({"arguments": {}}, "Worker needs the argument 'X'"),
                                ({"arguments": {"X": ROW, "Y": ROW}}, "no input array 'Y'"),
                                ({"arguments": {"X": ROW, "size": 3}}, "no whole number 'size'"),
                                ({"arguments": {"X": {**ROW, "type": "int32"}}}, "takes uint8"),
                                ({"arguments": {"X": {**ROW, "shape": [0, 1]}}}, "0 is no length"),
                                ({"levels": 0.5}, "0.5 is no number of levels")):
            with self.subTest(phrase):
                self.add("", **changes)
                self.refused(self.command(0), "kb/boss/primitive.yaml:", phrase)

    def test_the_plan_predicts_it_from_the_primitives_that_it_starts(self):
        self.save("x.npy", noise(256, 256))
        call = [self.write("p.ban", "Hyper-Pyramid(X, 8, Y);"), "-i", "X=x.npy"]
        predicted = json.loads(self.banyan("plan", *call, "--json").stdout)["predicted_cycles"]
        self.banyan("run", *call, "-o", "Y=y.npy", "--report", "report.json")
        self.assertAlmostEqual(predicted / self.read_report()["cycles"], 1, delta=0.15)
