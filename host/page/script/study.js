// The page of many runs: a sweep's database, or what `banyan traffic --json` printed.
import {add, addHeader, addNote, addSection} from "./elements.js";
import {distinct, extent, groupBy} from "./lists.js";
import {addPlots, commandTitle} from "./plots.js";
import {groupBySettings, settingText, valuesOf} from "./series.js";
import {addTable} from "./table.js";
import {machineName, spell} from "./text.js";

const TRAFFIC_SETTINGS = ["machine", "pattern", "hotspot", "hotspot_share", "routing", "paths",
  "queue_depth", "bit_error_rate", "warm_up", "cycles", "engine", "seed", "rate"];

function namesIn(points, part) {
  return distinct(points.flatMap((point) => Array.from(point[part].keys())));
}

function varying(points, names) {
  return names.filter((name) => valuesOf(points, name).length > 1);
}

function pointColumn(points, part, name, write) {
  const isNumeric = points.some((point) => Number.isFinite(point[part].get(name)));
  return {title: name, cell: (point) => write(point[part].get(name)), style: isNumeric && "number"};
}

function settingColumns(points, axes) {
  return axes.map((name) => pointColumn(points, "settings", name, settingText));
}

function addPoints(parent, command, points, axes) {
  const section = addSection(parent, `points-${command}`, `${commandTitle(command)}: every point`);
  const outcome = {title: "outcome", cell: (point) => point.outcome};
  const isRepeated = (name) => points.every((point) => !point.figures.has(name) ||
    point.figures.get(name) === point.settings.get(name));
  addTable(section, [
    ...settingColumns(points, axes),
    ...points.some((point) => point.outcome !== "done") ? [outcome] : [],
    ...namesIn(points, "figures").filter((name) => !isRepeated(name))
      .map((name) => pointColumn(points, "figures", name, spell)),
  ], points);
  const common = namesIn(points, "settings").filter((name) => !axes.includes(name))
    .map((name) => `${name} ${settingText(points[0].settings.get(name))}`);
  if (common.length) addNote(section, `All have ${common.join(", ")}.`);
}

function addFailedPoints(parent, command, points, axes) {
  const failed = points.filter((point) => !["done", "pending"].includes(point.outcome));
  if (!failed.length) return;
  const section = addSection(parent, `failures-${command}`, `${commandTitle(command)}: failures`);
  addTable(section, [
    ...settingColumns(points, axes),
    {title: "status", cell: (point) => point.status, style: "number"},
    {title: "error", cell: (point) => point.error || point.outcome, style: "prose"},
  ], failed);
  addNote(section, "These points are in no chart and no mean.");
}

// Each command has settings and figures of its own, so each gets its own charts and tables.
function addStudy(main, points, axes) {
  const [charts, tables] = [add(main, "div"), add(main, "div")];
  for (const [command, group] of groupBy(points, (point) => point.command)) {
    const done = group.filter((point) => point.outcome === "done");
    if (done.length) addPlots(charts, command, done, varying(done, axes));
    addFailedPoints(tables, command, group, varying(group, axes));
    addPoints(tables, command, group, varying(group, axes));
  }
  if (!charts.firstChild) add(charts, "section", "No point is done, so there is nothing to plot.");
}

function mapOf(object) {
  return new Map(Object.entries(object || {}));
}

// Where no packet was timed, traffic writes 0 for each latency, which no packet could have.
function figuresOf(object) {
  const figures = mapOf(object);
  if (figures.get("mean_latency") !== 0) return figures;
  return new Map(Array.from(figures,
    ([name, value]) => [name, name.endsWith("_latency") ? null : value]));
}

export function drawSweep(main, title, sweep) {
  const points = sweep.points.map((point) =>
    ({...point, settings: mapOf(point.settings), figures: figuresOf(point.figures)}));
  const subtitle = groupBy(points, (point) => point.command).map(([command, group]) =>
    [command, varying(group, sweep.axes).join(", ")].filter(Boolean).join(" by "));
  addHeader(main, "sweep", title, subtitle.join(" · "), [
    ["Points", spell(sweep.planned)],
    ["Done", spell(sweep.done)],
    ["Failed", spell(sweep.failed)],
    ["Pending", spell(sweep.pending)],
  ]);
  addStudy(main, points, sweep.axes);
}

function trafficPoint(result) {
  const figures = figuresOf({...result, machine: machineName(result.machine)});
  const settings = new Map(TRAFFIC_SETTINGS.filter((name) => figures.has(name))
    .map((name) => [name, figures.get(name)]));
  for (const name of ["format", "file", ...TRAFFIC_SETTINGS]) figures.delete(name);
  return {command: "traffic", outcome: "done", settings, figures};
}

export function drawTraffic(main, title, results) {
  const points = results.map(trafficPoint);
  if (groupBySettings(points, TRAFFIC_SETTINGS).length < points.length) {
    points.forEach((point, index) => point.settings.set("file", results[index].file));
  }
  const rangeOf = (figure) => {
    const values = points.map((point) => point.figures.get(figure)).filter(Number.isFinite);
    return values.length ? extent(values) : [];
  };
  const subtitle = ["machine", "pattern"].map((name) => valuesOf(points, name).join(", "));
  addHeader(main, "traffic", title, subtitle.join(" · "), [
    ["Points", spell(points.length)],
    ["Saturated or deadlocked", spell(results.filter(({state}) => state !== "stable").length)],
    ["Highest accepted rate", spell(rangeOf("accepted_rate")[1])],
    ["Lowest mean latency", spell(rangeOf("mean_latency")[0])],
  ]);
  addStudy(main, points, varying(points, ["file", ...TRAFFIC_SETTINGS]));
}
