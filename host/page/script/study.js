// The page of many runs: a sweep's database, or what `banyan traffic --json` printed.
import {add, addFacts, addHeader, addNote, addSection, addTable, element} from "./elements.js";
import {distinct, extent, groupBy} from "./lists.js";
import {addPlots} from "./plots.js";
import {settingText, valuesOf} from "./series.js";
import {machineName, spell} from "./text.js";

const TRAFFIC_SETTINGS = ["machine", "pattern", "routing", "paths", "queue_depth", "bit_error_rate",
  "warm_up", "cycles", "engine", "seed", "rate"];

function namesIn(points, part) {
  return distinct(points.flatMap((point) => Array.from(point[part].keys())));
}

function varying(points, names) {
  return names.filter((name) => valuesOf(points, name).length > 1);
}

function addPoints(parent, points, axes) {
  const section = addSection(parent, "points", "Every point");
  const column = (part, write) => (name) => ({
    title: name,
    cell: (point) => write(point[part].get(name)),
    style: points.some((point) => Number.isFinite(point[part].get(name))) && "number",
  });
  const outcome = {title: "outcome", cell: (point) =>
    [element(point.error ? "span.failed" : "span", point.outcome)]};
  addTable(section, [
    ...axes.map(column("settings", settingText)),
    ...points.some((point) => point.outcome !== "done") ? [outcome] : [],
    ...namesIn(points, "figures").filter((name) => !axes.includes(name))
      .map(column("figures", spell)),
  ], points);
  const common = namesIn(points, "settings").filter((name) => !axes.includes(name));
  if (!common.length) return;
  addFacts(addSection(parent, "settings", "Settings of all points"),
    common.map((name) => [name, settingText(points[0].settings.get(name))]));
}

function addFailedPoints(parent, points, axes) {
  const failed = points.filter((point) => !["done", "pending"].includes(point.outcome));
  if (!failed.length) return;
  const section = addSection(parent, "failures", "Points that failed");
  addTable(section, [
    ...axes.map((name) => ({title: name, cell: (point) => settingText(point.settings.get(name))})),
    {title: "status", cell: (point) => point.status, style: "number"},
    {title: "error", cell: (point) => point.error || point.outcome, style: "prose"},
  ], failed);
  addNote(section, "These are in no chart and no mean.");
}

function addStudy(main, points, axes) {
  const done = points.filter((point) => point.outcome === "done");
  for (const [command, group] of groupBy(done, (point) => point.command)) {
    addPlots(main, command, group, varying(group, axes));
  }
  if (!done.length) add(main, "section", "No point is done, so there is nothing to plot.");
  addFailedPoints(main, points, axes);
  if (points.length) addPoints(main, points, axes);
}

function mapOf(object) {
  return new Map(Object.entries(object || {}));
}

export function drawSweep(main, title, sweep) {
  const points = sweep.points.map((point) =>
    ({...point, settings: mapOf(point.settings), figures: mapOf(point.figures)}));
  const subtitle = sweep.axes.map((name) => `${name} (${valuesOf(points, name).length})`);
  addHeader(main, "sweep", title, subtitle.join(" × "), [
    ["Points", spell(sweep.planned)],
    ["Done", spell(sweep.done)],
    ["Failed", spell(sweep.failed)],
    ["Pending", spell(sweep.pending)],
  ]);
  addStudy(main, points, sweep.axes);
}

function trafficPoint(result) {
  const figures = mapOf({...result, machine: machineName(result.machine)});
  const settings = new Map(TRAFFIC_SETTINGS.filter((name) => figures.has(name))
    .map((name) => [name, figures.get(name)]));
  for (const name of ["format", ...TRAFFIC_SETTINGS]) figures.delete(name);
  return {command: "traffic", outcome: "done", settings, figures};
}

export function drawTraffic(main, title, results) {
  const points = results.map(trafficPoint);
  const rangeOf = (figure) => extent(results.map((result) => result[figure]));
  const subtitle = ["machine", "pattern"].map((name) => valuesOf(points, name).join(", "));
  addHeader(main, "traffic", title, subtitle.join(" · "), [
    ["Points", spell(points.length)],
    ["Saturated or deadlocked", spell(results.filter(({state}) => state !== "stable").length)],
    ["Highest accepted rate", spell(rangeOf("accepted_rate")[1])],
    ["Lowest mean latency", spell(rangeOf("mean_latency")[0])],
  ]);
  addStudy(main, points, varying(points, TRAFFIC_SETTINGS));
}
