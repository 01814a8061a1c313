// Two charts of a study's figures against one of its settings, with the controls that pick them.
import {addChart, axis, clear, colourAt, isNarrow, logAxis, tooltip, withTicks}
  from "./charts.js";
import {add, addNote, addSection, addSelect} from "./elements.js";
import {distinct, extent} from "./lists.js";
import {EACH, MEAN, firstView, linesOf, settingText, valuesOf, viewAlong} from "./series.js";
import {clip, clipStart, spell} from "./text.js";

const WIDE_RANGE = 30; // Values that span more than this factor get a logarithmic axis.
const MOST_IN_A_LEGEND = 16;

const COMMANDS = new Map([
  ["run", {title: "Programs", figures: ["cycles", "pe_instructions"]}],
  ["sched", {title: "Scheduling", figures: ["mean_turnaround", "utilisation"]}],
  ["traffic", {title: "Traffic", figures: ["mean_latency", "accepted_rate"],
    note: "Rates are in packets per node and cycle, and latencies in cycles, with the wait at " +
      "the source. A hollow point is saturated, so that its latency grows with the length of " +
      "the run, or deadlocked."}],
]);

function isWide(values) {
  const [least, most] = extent(values);
  return least > 0 && most > WIDE_RANGE * least;
}

function numberAxis(title, values, linear) {
  return isWide(values) ? logAxis(title, extent(values)) : axis(title, linear);
}

function settingAxis(name, values) {
  if (!values.every(Number.isFinite)) {
    return {type: "category", title: {display: Boolean(name), text: name}, grid: {display: false}};
  }
  if (name === "rate") return axis("offered rate", {beginAtZero: true});
  const scale = numberAxis(name, values, {grace: "5%"});
  return values.length <= 10 ? withTicks(scale, values) : scale;
}

function nameSetting([name, value], length) {
  return `${clip(name)} ${clipStart(settingText(value), length)}`;
}

function describeMark(mark, line, x, figure) {
  return [
    ...[...x ? [[x, mark.x]] : [], ...line.settings].map((setting) => nameSetting(setting, 48)),
    `${clip(figure)}: ${spell(mark.y)}`,
    mark.count > 1 && `mean of ${mark.count}, from ${mark.range.map(spell).join(" to ")}`,
    mark.state && clip(String(mark.state)),
  ].filter(Boolean);
}

function addPlot(parent, points, view, figure) {
  const lines = linesOf(points, view, figure);
  const values = valuesOf(points, view.x);
  const isNumeric = values.every(Number.isFinite);
  const marks = lines.map(({data}) => isNumeric ? data.sort((a, b) => a.x - b.x) :
    values.map((x) => data.find((mark) => mark.x === x)));
  const datasets = lines.map(({settings, number}, index) => ({
    label: settings.map((setting) => nameSetting(setting, 24)).join(", ") || "defaults",
    data: marks[index].map((mark) => isNumeric ? mark : mark && mark.y),
    showLine: true,
    clip: isNumeric ? 8 : 0,
    borderColor: colourAt(number),
    backgroundColor: colourAt(number),
    pointBackgroundColor: marks[index].map((mark) =>
      mark && mark.state ? "#fff" : colourAt(number)),
    borderWidth: isNumeric ? 2 : 0,
    pointRadius: 3.5,
    maxBarThickness: 56,
  }));
  const labels = isNumeric ? [] : values.map((value) => clipStart(settingText(value), 24));
  const heights = lines.flatMap(({data}) => data.map((mark) => mark.y));
  const hasLegend = lines.length > 1 && lines.length <= MOST_IN_A_LEGEND;
  const height = 330 + hasLegend * lines.length * (isNarrow() ? 22 : 11);
  addChart(parent, `${figure} by ${view.x || "point"}`, height, {
    type: isNumeric ? "scatter" : "bar",
    data: {labels, datasets},
    options: {
      scales: {
        x: settingAxis(view.x, values),
        y: isNumeric ? numberAxis(figure, heights, {beginAtZero: true}) : axis(figure),
      },
      interaction: {mode: "nearest"},
      plugins: {
        legend: {display: hasLegend},
        tooltip: tooltip((_, {datasetIndex, dataIndex}) =>
          describeMark(marks[datasetIndex][dataIndex], lines[datasetIndex], view.x, figure)),
      },
    },
  });
}

function addViewControls(controls, points, axes, view, onChange) {
  if (axes.length > 1) {
    addSelect(controls, "Along", axes, axes.indexOf(view.x),
      (index) => onChange(viewAlong(points, axes, axes[index])));
  }
  for (const [name, choice] of view.others) {
    const values = valuesOf(points, name);
    const choices = [EACH, MEAN, ...values];
    addSelect(controls, name, ["each", "mean of all", ...values.map(settingText)],
      choices.indexOf(choice),
      (index) => onChange({x: view.x, others: new Map(view.others).set(name, choices[index])}));
  }
}

export function commandTitle(command) {
  return COMMANDS.has(command) ? COMMANDS.get(command).title : command;
}

// The points are all of one command, and have figures. `axes` are the settings that vary in them.
export function addPlots(parent, command, points, axes) {
  const {figures: usual = [], note} = COMMANDS.get(command) || {};
  const numeric = distinct(points.flatMap((point) =>
    Array.from(point.figures.keys()).filter((name) => Number.isFinite(point.figures.get(name)))));
  const likeliest = usual.filter((name) => numeric.includes(name));
  const shown = distinct([...likeliest, ...numeric]).slice(0, 2);
  const section = addSection(parent, `plots-${command}`, commandTitle(command));
  const body = add(section, "div");
  const draw = (view) => {
    const selects = () => Array.from(body.querySelectorAll("select"));
    const focused = selects().indexOf(document.activeElement);
    clear(body);
    addViewControls(add(body, "div.controls"), points, axes, view, draw);
    const pair = add(body, "div.pair");
    shown.forEach((figure, side) => {
      const half = add(pair, "div");
      addSelect(add(half, "div.controls"), "Figure", numeric, numeric.indexOf(figure), (index) => {
        shown[side] = numeric[index];
        draw(view);
      });
      addPlot(half, points, view, figure);
    });
    if (focused >= 0) selects()[focused].focus();
  };
  draw(firstView(points, axes));
  addNote(section, note,
    axes.length > 1 && "Any setting can run along the charts; each of the others gets a line for " +
      "each value, is averaged, or is held at one value.",
    "Point at a mark for its value, and for the range behind a mean.");
}
