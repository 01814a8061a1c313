"""The page, as Chromium shows it: what it draws is what the file says, and names stay text."""
import json
import os
import re
import shutil
import sys

import numpy as np
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from browser import start_browser
from command_case import EXAMPLES, ROOT, noise

sys.path.append(str(ROOT / "tests/host/monitor"))
from tuning_test import TuningCase  # noqa: E402

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)>\"'&amp;\u2028@DATA@"
CHARTS = """return Array.from(document.querySelectorAll(arguments[0] + " canvas"), (canvas) => {
  const {labels, datasets} = Chart.getChart(canvas).data;
  return JSON.parse(JSON.stringify({labels, datasets}));
})"""
# Where a cycle and a node lie on the timeline, from the middle of its canvas, and the colour there.
PROBE = """const canvas = document.querySelector("#timeline canvas");
const chart = Chart.getChart(canvas);
canvas.scrollIntoView({block: "center"});
const {data} = chart.ctx.getImageData(0, 0, canvas.width, canvas.height);
return arguments[0].map(([cycle, node]) => {
  const [x, y] = [chart.scales.x.getPixelForValue(cycle), chart.scales.y.getPixelForValue(node)];
  const [r, g, b] = data.subarray(4 * (Math.floor(y) * canvas.width + Math.floor(x)));
  return [Math.round(x - chart.width / 2), Math.round(y - chart.height / 2),
          `rgb(${r}, ${g}, ${b})`];
})"""
# Opens the tooltip of the first datum of every chart, and returns all that they say.
TOOLTIPS = """return Array.from(document.querySelectorAll("canvas"), (canvas) => {
  const chart = Chart.getChart(canvas);
  chart.tooltip.setActiveElements([{datasetIndex: 0, index: 0}], {x: 9, y: 9});
  chart.update();
  return [...chart.tooltip.title, ...chart.tooltip.body.flatMap((part) => part.lines)].join("|");
})"""


class Page(TuningCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def show(self, *names):
        """Opens the page of these files, made where nothing else lies and then moved."""
        self.banyan("report", *names, "-o", "page.html")
        (self.folder / "away").mkdir(exist_ok=True)
        page = (self.folder / "page.html").replace(self.folder / "away/page.html")
        self.browser.get_log("performance")
        self.browser.get(page.as_uri())
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        requests = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in requests if not url.startswith("data:")}, {page.as_uri()})
        self.assertEqual(self.browser.get_log("browser"), [])

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def texts(self, selector):
        return self.script("return Array.from(document.querySelectorAll(arguments[0]),"
                           " (element) => element.textContent)", selector)

    def sections(self):
        return self.script("return Array.from(document.querySelectorAll('section'), (s) => s.id)")

    def charts(self, selector):
        return self.script(CHARTS, selector)

    def marks(self, selector):
        """The data of the first dataset of the first chart there."""
        return self.charts(selector)[0]["datasets"][0]["data"]

    def run_edges(self, *options):
        shutil.copy(EXAMPLES / "edges.ban", self.folder)
        self.banyan("run", "edges.ban", "-i", "photo=" + self.save("photo.npy", noise(48, 64)),
                    "-o", "edges=edges.png", "--report", "report.json", *options)
        for name in ("edges.ban", "photo.npy", "edges.png"):
            (self.folder / name).unlink()
        return self.read_report()

    def test_a_run_is_drawn_as_its_report_says_after_its_files_have_gone(self):
        report = self.run_edges("--pes", 16)
        tasks, links = report["tasks"], report["links"]
        self.show("report.json")
        self.assertEqual(self.texts("header dd")[:3],
                         [f"{report['cycles']:,}", "4", f"{report['pe_instructions']:,}"])
        self.assertIn("narrowed by --pes 16", self.texts(".choice p")[0])
        points = [dataset["data"][0] for dataset in self.charts("#predictions")[0]["datasets"][:4]]
        self.assertEqual([(point["x"], point["y"]) for point in points],
                         [(t["end"] - t["start"], t["predicted_cycles"]) for t in tasks])
        np.testing.assert_allclose(self.marks("#lanes"),
                                   [task["lane_use"] for task in tasks], rtol=1e-9)
        self.assertEqual(
            [(cell["x"], cell["flits"]) for cell in self.marks("#links")],
            [(32 * row["level"] + address, flits) for row in links["rows"]
             for address, flits in enumerate(row["most"]) if flits])
        self.assertEqual(self.script("return Array.from(document.images, (image) =>"
                                     " [image.naturalHeight, image.naturalWidth])"), [[48, 64]] * 2)
        self.assertEqual(self.texts(".scalar"), [report["arrays"][2]["value"]])

        self.browser.set_window_size(500, 900)
        self.addCleanup(self.browser.set_window_size, 1280, 900)
        self.browser.refresh()
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 500)

    def test_the_timeline_paints_each_box_and_a_click_shows_that_tasks_rivals(self):
        report = self.run_edges("--machine", "3,3,2", "--pes", 8)
        self.show("report.json")
        task = report["tasks"][1]
        box, early = task["box"], task["start"] + task["load_cycles"] + task["run_cycles"] / 20
        inside = [0 <= node // 8 - box["first_level"] < box["levels"]
                  and node % 8 & ~box["free_mask"] == box["base"] for node in range(24)]
        probes = self.script(PROBE, [[early, node + 0.5] for node in range(24)])
        colour = self.script("return document.querySelectorAll('.key .swatch')[1].style.background")
        self.assertEqual([painted == colour for _, _, painted in probes], inside)

        canvas = self.browser.find_element(By.CSS_SELECTOR, "#timeline canvas")
        x, y, _ = probes[inside.index(True)]
        ActionChains(self.browser, 0).move_to_element_with_offset(canvas, x, y).click().perform()
        WebDriverWait(self.browser, 60, 0.05).until(
            lambda _: self.texts(".choice h3")[0].startswith("2. Gradient-Computation"))
        bars = self.charts(".choice")[0]
        ways = [task["choice"]["chosen"], *task["choice"]["rivals"]]
        runs = next(dataset["data"] for dataset in bars["datasets"] if dataset["label"] == "run")
        self.assertCountEqual(runs, [way["run_cycles"] for way in ways])
        self.assertEqual([run for run, label in zip(runs, bars["labels"]) if "✓" in label[0]],
                         [ways[0]["run_cycles"]])

        shown = "const {min, max} = Chart.getChart(arguments[0]).scales.x; return [min, max]"
        ActionChains(self.browser, 0).click_and_hold().move_by_offset(100, 0).release().perform()
        first, last = self.script(shown, canvas)
        self.assertTrue(task["start"] < first < last < first + report["cycles"] / 8)
        self.browser.find_element(By.CSS_SELECTOR, "#timeline button").click()
        self.assertEqual(self.script(shown, canvas), [0, report["cycles"]])

    def test_grids_redistributions_and_efficiency_are_shown(self):
        report = self.chain("Tall", "Wide", options=("--serial-cycles", 10**6))
        self.show("report.json")
        self.assertLessEqual({"16×1", "1×16", "block"}, set(self.texts("#choices td")))
        (move,) = report["moves"]
        self.assertEqual([self.marks("#timeline")[2][key] for key in ("label", "x")],
                         ["redistribute V1", move["start"]])
        lines = self.script("return Chart.getChart(document.querySelector('#timeline canvas'))"
                            ".data.datasets[0].data[2].lines()")
        self.assertRegex("|".join(lines), r"from distributed, 16×1 PEs, block\|to .* 1×16 PEs")
        figures = report["parallelism"]
        self.assertEqual(self.texts("#parallelism dd"), [
            "16", "16", "1,000,000", f"{figures['speedup']:.4g}",
            f"{figures['heterogeneous_efficiency']:.1%}"])
        self.assertIn("was given", self.texts("#parallelism .note")[0])

    def test_a_long_table_turns_to_the_rows_that_are_asked_for(self):
        report = self.run_edges()
        report["tasks"] *= 60
        self.show(self.write("long.json", json.dumps(report)))
        self.assertEqual(len(self.marks("#timeline")), 240)
        Select(self.browser.find_element(By.CSS_SELECTOR, "#choices select")) \
            .select_by_visible_text("201 to 240")
        self.assertEqual(self.texts("#choices td:first-child"), list(map(str, range(201, 241))))
        self.browser.find_elements(By.CSS_SELECTOR, "#choices tbody tr")[2].send_keys("\n")
        self.assertRegex(self.texts(".choice h3")[0], r"^203\. Threshold")

    def test_a_report_with_only_the_first_keys_opens(self):
        report = self.run_edges()
        old = {key: report[key] for key in ("format", "engine", "machine", "cycles",
                                            "pe_instructions", "state_hash")}
        old["tasks"] = [{key: task[key] for key in task if key not in ("choice", "ready")}
                        for task in report["tasks"]]
        self.show(self.write("old.json", json.dumps(old)))
        self.assertEqual(self.sections(), ["timeline", "choices", "predictions", "lanes", "record"])
        self.assertIn("holds no rivals", self.texts(".choice .note")[0])

    def test_a_report_of_exec_opens_whether_it_ran_on_the_pes_or_a_cp(self):
        self.banyan("cc", EXAMPLES / "tally.c", "-o", "tally.elf")
        self.banyan("exec", "tally.elf", "--machine", "1,3,2", "--report", "report.json")
        self.show("report.json")
        self.assertEqual(self.sections(), ["timeline", "choices", "lanes", "links", "record"])
        self.assertRegex(self.texts("#links .note")[0], "The busiest, from node 4 to 0,")
        self.banyan("cc", self.write("nothing.c", "int main(void) { return 0; }"), "-o", "cp.elf")
        self.banyan("exec", "cp.elf", "--on", "cp", "--report", "report.json")
        self.show("report.json")
        self.assertIn("CP 0", self.texts("#choices td"))

    def test_sub_tasks_are_drawn_and_a_failed_program_is_named_in_any_bytes(self):
        name = os.fsdecode(b"<img src=x onerror=alert(1)>\xff.ban")
        self.add_primitive("Bad", "__builtin_trap();")
        self.banyan("run", EXAMPLES / "hyper-pyramid.ban", self.write(name, "Bad(photo, W);"),
                    "--kb", "kb", "-i", "photo=" + self.save("photo.npy", noise(256, 256)),
                    "-o", "top=top.npy", "--report", "report.json", status=3)
        report = self.read_report()
        self.show("report.json")
        self.assertEqual(self.texts(".alarm h3"),
                         ["<img src=x onerror=alert(1)>?.ban failed with status 3"])
        self.assertEqual(self.texts(".alarm pre"), [report["programs"][1]["error"]])
        self.assertEqual(self.texts(".failed"), [" failed"])
        parts = [part for task in report["tasks"] for part in (task, *task.get("subtasks", ()))]
        self.assertGreater(len(parts), 5)
        self.assertEqual([patch["x"] for patch in self.marks("#timeline")],
                         [part["start"] for part in parts + report["moves"]])

    def test_what_is_not_known_of_sub_tasks_is_said_to_be_so(self):
        self.banyan("run", EXAMPLES / "hyper-pyramid.ban", "--report", "report.json",
                    "-i", "photo=" + self.save("photo.npy", noise(256, 256)))
        self.assertEqual(self.read_report()["tasks"][0]["subtasks"][0]["mode"], "simd")
        self.show("report.json")
        self.assertEqual(self.texts("#lanes .note"), ["Only sub-tasks ran in SIMD mode, and their "
                                                      "lanes are not counted."])
        self.assertIn("--serial-cycles", self.texts("#parallelism .note")[0])

    def check_that_it_stays_text(self):
        self.assertEqual(len(self.texts("script")), 3)
        self.assertEqual(self.texts("[onerror], [src=x]"), [])
        self.assertIn(HOSTILE, self.texts("main")[0])
        self.assertIn(HOSTILE[:20], self.script(TOOLTIPS)[0])

    def test_every_text_of_a_run_stays_text(self):
        def spoil(value, key=None):
            if isinstance(value, dict):
                return {key: spoil(item, key) for key, item in value.items()}
            if isinstance(value, list):
                return [spoil(item) for item in value]
            return HOSTILE + value if isinstance(value, str) and key != "png" else value

        report = spoil(self.run_edges("--pes", 16))
        report["programs"][0].update(status=1, error=HOSTILE)
        report["tasks"][1]["primitive"] = "__proto__"
        self.show(self.write("spoilt.json", json.dumps(report, ensure_ascii=False)))
        self.check_that_it_stays_text()
        self.assertEqual(self.texts(".alarm pre"), [HOSTILE])
        self.assertEqual(self.texts("#timeline .key > span")[:2],
                         [HOSTILE + "Image-Smooth", "__proto__"])

    def test_the_policy_stops_other_scripts_and_every_request(self):
        self.run_edges()
        self.show("report.json")
        self.write("away/other.js", "window.ran = true")
        self.script("""document.body.append(
            Object.assign(document.createElement("script"), {text: "window.ran = true"}),
            Object.assign(document.createElement("script"), {src: "other.js"}),
            Object.assign(new Image(), {src: "other.js"}));""")
        outcome = self.browser.execute_async_script(
            "fetch('data:,').then(() => 'fetched', () => 'refused').then(arguments[0])")
        self.assertEqual((outcome, self.script("return window.ran")), ("refused", None))
        log = " ".join(entry["message"] for entry in self.browser.get_log("browser"))
        self.assertLessEqual({"script-src", "img-src", "default-src"},
                             set(re.findall(r"\w+-src", log)))
        self.assertRegex(self.texts("script")[1], r"(?s)Permission is hereby.*\(c\).*Chart\.js")

    def test_traffic_files_are_drawn_as_a_curve_each(self):
        curves = []
        for pattern in ("uniform", "tornado"):
            text = self.banyan("traffic", "--machine", "2,3,2", "--pattern", pattern, "--rate",
                               "0.2:1:0.4", "--cycles", 200, "--json").stdout
            curves.append(json.loads(text))
            self.write(pattern + ".json", text)
        self.show("uniform.json", "tornado.json")
        for chart, figure in zip(self.charts("#plots-traffic"), ("mean_latency", "accepted_rate"),
                                 strict=True):
            self.assertEqual([[(mark["x"], mark["y"]) for mark in line["data"]]
                              for line in chart["datasets"]],
                             [[(point["rate"], point[figure]) for point in curve]
                              for curve in curves])
        self.show(self.write("one.json", json.dumps({**curves[0][0], "state": HOSTILE})))
        self.assertEqual(self.marks("#plots-traffic"),
                         [curves[0][0]["mean_latency"]])

    def traffic(self, name, *options):
        text = self.banyan("traffic", "--cycles", 50, "--json", *options).stdout
        self.write(name, text)
        return json.loads(text)

    def test_studies_that_differ_are_never_averaged(self):
        def check(labels, studies):
            self.show("a.json", "b.json")
            lines = self.charts("#plots-traffic")[0]["datasets"]
            self.assertEqual([(line["label"], line["data"][0]["y"]) for line in lines],
                             [(label, study[0]["mean_latency"])
                              for label, study in zip(labels, studies)])

        rates = "--rate", "0.3,0.4"
        check(["hotspot_share 0.1", "hotspot_share 0.9"],
              [self.traffic(name, *rates, "--machine", "1,3,2", "--pattern", "hotspot",
                            "--hotspot-share", share)
               for name, share in (("a.json", 0.1), ("b.json", 0.9))])
        # The figures do not say which link is dead.
        check(["file a.json", "file b.json"],
              [self.traffic(name, *rates, "--machine", self.write(
                  "m.yaml", f"{{format: 1, h: 1, k: 3, s: 2, dead_links: [[0, {node}]]}}"))
               for name, node in (("a.json", 1), ("b.json", 2))])

    def test_a_point_without_packets_has_no_latency(self):
        _, busy = self.traffic("a.json", "--machine", "1,3,2", "--rate", "0,0.2")
        self.show("a.json")
        latency, accepted = (chart["datasets"][0]["data"] for chart in self.charts("main"))
        self.assertEqual([[mark["x"] for mark in marks] for marks in (latency, accepted)],
                         [[0.2], [0, 0.2]])
        self.assertEqual(self.texts("header dd")[3], f"{busy['mean_latency']:.4g}")

    def test_a_legend_tells_its_lines_apart(self):
        folder = "a/folder/with/a/name/that/is/longer/than/a/legend/"
        points = [{"command": "run", "outcome": "done", "figures": {"cycles": 9},
                   "settings": {"pes": pes, **settings}} for pes in (2, 4)
                  for settings in ({}, {"input_A": folder + "a.csv", "mode": "simd"},
                                   {"input_A": folder + "b.csv"})]
        self.show(self.write("sweep.json", json.dumps(
            {"format": 1, "axes": ["pes", "input_A", "mode"], "points": points})))
        self.assertEqual([line["label"] for line in self.charts("main")[0]["datasets"]],
                         ["defaults", "input_A …ger/than/a/legend/a.csv, mode simd",
                          "input_A …ger/than/a/legend/b.csv"])

    def test_a_sweep_is_drawn_with_seeds_averaged_and_failures_apart(self):
        self.write("sweep.yaml", f"""
            format: 1
            machine: "2,3,2"
            grids:
              - {{command: traffic, pattern: uniform, rate: [0.3, 0.1], seed: [1, 2], cycles: 200}}
              - command: run
                program: {EXAMPLES / "edges.ban"}
                input: {{photo: {self.save("photo.npy", noise(8, 8))}}}
                pes: [2, 4]
              - {{command: run, program: {EXAMPLES / "edges.ban"}, input: {{photo: photo.npy}},
                  max-cycles: 9}}""")
        self.banyan("sweep", "sweep.yaml", "--database", "sweep.db", status=1)
        results = json.loads(self.banyan("sweep", "sweep.yaml", "--database", "sweep.db", "--json",
                                         status=1).stdout)

        def figures(figure, **settings):
            return [point["figures"][figure] for point in results["points"]
                    if settings.items() <= point["settings"].items()]

        def drawn(section):
            return [(mark["x"], mark["y"]) for mark in self.marks(section)]

        self.show("sweep.db")
        self.assertEqual(self.texts("header dd"), ["7", "6", "1", "0"])
        self.assertEqual(drawn("#plots-run"), [(n, *figures("cycles", pes=n)) for n in (2, 4)])
        self.assertEqual(self.texts("#failures-run .prose")[1], results["points"][-1]["error"])
        np.testing.assert_allclose(drawn("#plots-traffic"), [
            (rate, np.mean(figures("mean_latency", rate=rate))) for rate in (0.1, 0.3)])
        Select(self.browser.find_elements(By.CSS_SELECTOR, "#plots-traffic select")[1]) \
            .select_by_visible_text("2")
        np.testing.assert_allclose(drawn("#plots-traffic"), [
            (rate, *figures("mean_latency", rate=rate, seed=2)) for rate in (0.1, 0.3)])

        for number, point in enumerate(results["points"]):
            point["settings"][HOSTILE] = HOSTILE + str(number % 2)
            point["error"] = point["error"] and HOSTILE
        results["axes"].append(HOSTILE)
        self.show(self.write("sweep.json", json.dumps(results)))
        self.check_that_it_stays_text()
