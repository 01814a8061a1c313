"""What a report holds for its page is true, and `banyan report` refuses what is no report."""
import base64
import collections
import csv
import io
import json

import numpy as np
from PIL import Image

from command_case import EXAMPLES, CommandCase, edges, noise

EDGES = EXAMPLES / "edges.ban"


def picture_in(array):
    return np.array(Image.open(io.BytesIO(base64.b64decode(array["png"], validate=True))))


def stretch(values):
    return (values - values.min()) * 255.0 / np.ptp(values)


class RunCase(CommandCase):
    def run_edges(self, *options, shape=(12, 16)):
        photo = noise(*shape)
        return self.check_program(EDGES.read_text(), {"photo": photo}, {"edges": edges(photo)},
                                  *options)


class Contents(RunCase):
    def test_the_map_of_links_counts_the_hops_of_the_packet_log(self):
        for h, k, pes, column_nodes in ((3, 3, 24, 1), (1, 9, 128, 2)):
            options = ("--machine", f"{h},{k},2", "--pes", pes)
            self.run_edges(*options, "--packet-log", "log.csv", shape=(32, 48))
            log = csv.DictReader((self.folder / "log.csv").read_text().splitlines()[1:])
            hops = collections.Counter((int(row["from"]), int(row["to"]))
                                       for row in log if row["event"] == "hop")
            links = self.run_edges(*options, shape=(32, 48))["links"]
            expected = collections.defaultdict(lambda: [0] * min(1 << k, 64))
            for (source, to), flits in hops.items():
                level, address, change = source >> k, source % (1 << k), (source ^ to) % (1 << k)
                way = {0: "cube", 1: "up", -1: "down"}[(to >> k) - level]
                index = change.bit_length() - 1 if way == "cube" else int(change != 0)
                cells, column = expected[level, way, index], address // column_nodes
                cells[column] = max(cells[column], flits)
            self.assertEqual({(row["level"], row["way"], row["index"]): row["most"]
                              for row in links["rows"]}, expected)
            self.assertEqual((links["flits"], links["used"], links["column_nodes"]),
                             (hops.total(), len(hops), column_nodes))
            self.assertEqual([hops[link["from"], link["to"]] for link in links["busiest"]],
                             sorted(hops.values(), reverse=True)[:8])
            topo = json.loads(self.banyan("topo", *options[:2], "--json").stdout)
            self.assertEqual(links["count"], 2 * topo["links"])

    def test_it_is_the_same_on_every_engine(self):
        for noisy in ((), ("--bit-error-rate", 0.2)):
            options = ("--machine", "2,1,2", "--pes", 4, *noisy)
            twin = self.run_edges(*options)
            self.assertGreater(twin["links"]["flits"], 0)
            for engine in (("--twin-path", "plain"), ("--engine", "lockstep"),
                           ("--rtl-from", twin["tasks"][1]["start"])):
                other = self.run_edges(*options, *engine)
                for key in ("links", "tasks", "arrays"):
                    self.assertEqual(other[key], twin[key], (key, engine))

    def test_the_first_choice_and_its_rivals_are_those_of_the_plan(self):
        report = self.run_edges("--mode", "simd", shape=(64, 64))
        self.assertEqual(report["scheduling"]["overrides"], {"mode": "simd"})
        planned = json.loads(self.banyan("plan", "program.ban", "-i", "photo=photo.npy", "-o",
                                         "edges=e.npy", "--mode", "simd", "--json").stdout)
        first, choice = planned["tasks"][0], report["tasks"][0]["choice"]
        self.assertEqual(choice["chosen"], {key: first[key] for key in choice["chosen"]})
        self.assertEqual((choice["reason"], choice["ways"]),
                         (first["reason"], len(first["rivals"]) + 1))
        self.assertEqual(len({json.dumps(rival) for rival in choice["rivals"]}), 7)
        for rival in choice["rivals"]:
            self.assertIn(rival, first["rivals"])
        self.assertEqual(min(rival["predicted_cycles"] for rival in choice["rivals"]),
                         min(rival["predicted_cycles"] for rival in first["rivals"]))
        for before, task in zip(report["tasks"], report["tasks"][1:]):
            self.assertTrue(before["end"] <= task["ready"] <= task["start"])

    def test_a_long_run_keeps_rivals_for_early_tasks_and_each_primitives_first(self):
        program = "Vector-Add(X, X, S0);"
        program += "".join(f"Vector-Add(S{i}, X, S{i + 1});" for i in range(259))
        report = self.check_program(program + "Summing(S259, s);", {"X": np.ones(4, np.int32)}, {})
        self.assertEqual(["rivals" in task["choice"] for task in report["tasks"]],
                         [True] * 256 + [False] * 4 + [True])

    def test_pictures_are_the_means_of_the_arrays_stretched_from_black_to_white(self):
        photo, result, total = self.run_edges(shape=(513, 40))["arrays"]
        cells = noise(513, 40).reshape(171, 3, 40).mean(axis=1)
        np.testing.assert_allclose(picture_in(photo), stretch(cells), atol=0.501)
        cells = edges(noise(513, 40)).reshape(171, 3, 40).mean(axis=1)
        np.testing.assert_allclose(picture_in(result), stretch(cells), atol=0.501)
        self.assertEqual([result[key] for key in ("role", "shape", "type", "least", "greatest")],
                         ["output", [513, 40], "uint8", 0, 255])
        self.assertEqual(total["value"], str(edges(noise(513, 40)).sum()))

    def test_a_vector_keeps_its_means_and_what_is_not_finite_is_null(self):
        values = np.arange(301, dtype=np.float32)
        values[2] = np.inf
        report = self.check_program("Vector-Add(X, X, Y);", {"X": values}, {"Y": 2 * values})
        self.assertEqual(report["arrays"][0]["means"], [0.5, None, *np.arange(4.5, 300, 2), 300])
        self.assertEqual(report["arrays"][1]["greatest"], 600)


class Refusals(RunCase):
    def setUp(self):
        super().setUp()
        self.report = self.run_edges()
        self.write("page.html", "an earlier page")

    def check(self, content, *phrases):
        text = content if isinstance(content, (str, bytes)) else json.dumps(content)
        self.refused(["report", self.write("bad.json", text), "-o", "page.html"], "bad.json",
                     *phrases)

    def test_a_file_of_another_kind_is_told_what_is_wanted(self):
        self.check("", "is empty", "banyan run --report")
        self.check(EDGES.read_text(), "neither JSON nor a database")
        self.check((EXAMPLES / "camera-small.png").read_bytes(), "neither JSON nor a database")
        for other in ([], {}, self.banyan("topo", "--json").stdout,
                      self.banyan("plan", EDGES, "-i", "photo=photo.npy", "--json").stdout):
            self.check(other, "other JSON")

    def test_a_file_that_is_cut_short_or_damaged_is_told_where(self):
        text = json.dumps(self.report)
        for length in (1, 5, len(text) // 2, len(text) - 1):
            self.check(text[:length], "cut short")
        self.check(text.encode().replace(b"Summing", b"Summ\xffng"), "bad.json:1", "0xff")
        self.check(b"SQLite format 3\0" + bytes(200))
        self.check({**self.report, "format": "1"}, "format is not a whole number")
        self.check({**self.report, "tasks": {}}, "tasks is not a list")
        self.check({**self.report, "machine": {**self.report["machine"], "k": 40}}, "no BH(h,k,s)")
        self.report["tasks"][2]["box"]["levels"] = "4"
        self.check(self.report, "tasks[2].box.levels is not a whole number")
        del self.report["tasks"][1]["end"]
        self.check(self.report, "tasks[1].end is missing")

    def test_a_newer_format_asks_for_a_newer_banyan(self):
        self.check({"format": 2}, "has format 2", "newer banyan")

    def test_the_page_replaces_only_a_page(self):
        self.write("other.json", (self.folder / "report.json").read_text())
        self.refused(["report", "-o", "other.json", "report.json"], "other.json is not a page")
        for name in (self.write("old.HTML", "Anything."), "page", "page"):
            self.banyan("report", "report.json", "-o", name)
            self.assertIn("state_hash", (self.folder / name).read_text())

    def test_the_page_needs_a_file_of_its_own(self):
        self.refused(["report", "report.json"], "-o PAGE.html")
        self.refused(["report", "report.json", "-o", "./report.json"], "would replace")
        self.refused(["report", "report.json", "report.json", "-o", "page.html"], "page of its own")
