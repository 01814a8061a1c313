// Which task held which PEs, and when.
import {GREY, INK, axis, pale, withTicks} from "./charts.js";
import {add, addNote, addSection, element, swatch} from "./elements.js";
import {distinct, upTo} from "./lists.js";
import {addPatchChart} from "./patches.js";
import {boxName, cyclesOf, levelSize, taskName, wayName} from "./tasks.js";
import {clip, counted, spell} from "./text.js";

const FINEST_ROWS = 512; // Gaps in a box that are narrower than such a row are closed.
const LEAST_WIDTH = 8;
const LEAST_DRAG = 8; // Pixels.

// The addresses of each level that get a row: all, unless the tasks keep to a small part of them.
function widthInUse(machine, tasks) {
  const used = tasks.reduce((bits, {box}) => box ? bits | box.base | box.free_mask : bits, 0);
  let width = levelSize(machine);
  while (width > LEAST_WIDTH && used < width / 2) width /= 2;
  return width;
}

function spansOfBox(box, levels, width) {
  const grain = levels * width / FINEST_ROWS;
  const spans = [];
  const end = Math.min(box.first_level + box.levels, levels) * width;
  for (let row = box.first_level * width; row < end; row++) {
    if (((row % width) ^ box.base) & ~box.free_mask) continue;
    const last = spans[spans.length - 1];
    if (last && row - last[1] < grain) last[1] = row + 1;
    else spans.push([row, row + 1]);
  }
  return spans;
}

function levelName({levels = []}, level) {
  const frames = levels.map((each) => each.frames_per_instruction);
  if (distinct(frames).length < 2) return `level ${level}`;
  return [`level ${level}`, counted(frames[level], "frame")];
}

// PEs lie in the order of their numbers, and each CP that ran a task has a row below them.
function layOutRows(machine, tasks) {
  const cps = distinct(tasks.filter((task) => !task.box).map((task) => task.cp || 0));
  cps.sort((a, b) => a - b);
  const width = widthInUse(machine, tasks);
  const thickness = machine.h * width / 16;
  const cpSpan = (index) => [-(index + 1) * thickness, -index * thickness];
  const known = new Map();
  const spansOf = ({box, cp}) => {
    if (!box) return [cpSpan(cps.indexOf(cp || 0))];
    const key = JSON.stringify(box);
    if (!known.has(key)) known.set(key, spansOfBox(box, machine.h, width));
    return known.get(key);
  };
  const rows = [
    ...cps.map((cp, index) => [`CP ${cp}`, cpSpan(index)]).reverse(),
    ...upTo(machine.h).map((level) =>
      [levelName(machine, level), [level * width, (level + 1) * width]]),
  ];
  const scale = withTicks(
    axis("", {min: -cps.length * thickness, max: machine.h * width, grid: {display: false},
      ticks: {autoSkip: false}}),
    rows.map(([, [from, to]]) => (from + to) / 2), rows.map(([name]) => name));
  const rules = rows.slice(1).map(([, [from]]) => from);
  return {spansOf, scale, rules, width, cpCount: cps.length};
}

function phases(task, colour) {
  const loaded = task.start + task.load_cycles;
  const ran = loaded + task.run_cycles;
  const isPale = Boolean(task.subtasks); // They are drawn on top of it.
  return [
    {from: task.start, to: loaded, colour: pale(colour), isPale: true},
    {from: loaded, to: ran, colour: isPale ? pale(colour, 0.75) : colour, isPale},
    {from: ran, to: task.end, colour: pale(colour), isPale: true},
  ];
}

function moveKey(move) {
  return move.kind === "redistribute" ? ["redistribution", INK] : ["unloading only", GREY];
}

function describeTask(name, task, machine) {
  return [
    clip(name, 48) + (task.failed ? " (did not succeed)" : ""),
    ...task.from && task.to ? [`from ${wayName(task.from)}`, `to ${wayName(task.to)}`] :
      [clip(wayName(task), 48)],
    ...task.box ? [`partition ${boxName(task.box, machine)}`] : [],
    `${spell(cyclesOf(task))} cycles from ${spell(task.start)}`,
    `load ${spell(task.load_cycles)}, run ${spell(task.run_cycles)}, ` +
      `unload ${spell(task.unload_cycles)}`,
  ];
}

// Dragging shows a stretch of time, and a button the whole again.
function allowZoom(chart, controls) {
  const {canvas} = chart;
  const whole = [chart.options.scales.x.min, chart.options.scales.x.max];
  const band = add(canvas.parentNode, "div.band");
  const button = add(controls, "button", "Show the whole run");
  const show = ([min, max]) => {
    Object.assign(chart.options.scales.x, {min, max});
    button.hidden = min === whole[0] && max === whole[1];
    chart.update();
  };
  let anchor = null;
  let wasDragged = false;
  const stretch = ({offsetX}) => [anchor, offsetX].sort((a, b) => a - b)
    .map((x) => Math.min(Math.max(x, chart.chartArea.left), chart.chartArea.right));
  canvas.addEventListener("pointerdown", (event) => {
    anchor = event.offsetX;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (anchor === null) return;
    const [left, right] = stretch(event);
    Object.assign(band.style, {left: `${left}px`, width: `${right - left}px`,
      top: `${chart.chartArea.top}px`, height: `${chart.chartArea.height}px`});
  });
  canvas.addEventListener("pointerup", (event) => {
    if (anchor === null) return;
    const pixels = stretch(event);
    const [from, to] = pixels.map((x) => chart.scales.x.getValueForPixel(x));
    wasDragged = pixels[1] - pixels[0] >= LEAST_DRAG;
    if (wasDragged) show([Math.floor(from), Math.ceil(to)]);
  });
  // A drag ends in a click, which must not select a task.
  canvas.parentNode.addEventListener("click", (event) => wasDragged && event.stopPropagation(),
    {capture: true});
  canvas.addEventListener("lostpointercapture", () => {
    anchor = null;
    band.style.width = "0";
  });
  button.addEventListener("click", () => show(whole));
  button.hidden = true;
}

// `onPick` gets the index of a task that is clicked.
export function addTimeline(parent, report, colours, onPick) {
  const section = addSection(parent, "timeline", "Partitions over time");
  const {machine, moves = []} = report;
  const all = [
    ...report.tasks.flatMap((task, index) => [task, ...task.subtasks || []].map((part) =>
      ({task: part, index, name: taskName(part), colour: colours.get(part.primitive)}))),
    ...moves.map((task) =>
      ({task, name: `${task.kind || "unload"} ${task.array}`, colour: moveKey(task)[1]})),
  ];
  const rows = layOutRows(machine, all.map(({task}) => task));
  const patches = all.map(({task, index, name, colour}) => ({
    task: index,
    label: task.subtasks ? "" : name,
    edge: colour,
    parts: phases(task, colour),
    spans: rows.spansOf(task),
    lines: () => describeTask(name, task, machine),
  })).filter((patch) => patch.spans.length);

  const height = Math.max(330, 60 + 38 * machine.h) + 18 * rows.cpCount;
  const chart = addPatchChart(section, "The tasks, by PE and cycle", height, {
    patches,
    scales: {x: axis("cycle", {min: 0, max: report.cycles}), y: rows.scale},
    rules: {y: rows.rules},
    onPick: (patch) => patch.task !== undefined && onPick(patch.task),
  });
  const key = [...colours, ...new Map(moves.map(moveKey))];
  allowZoom(chart, add(section, "div.key",
    key.map(([name, colour]) => element("span", swatch(colour), name))));
  addNote(section,
    `Each level has ${spell(levelSize(machine))} PEs, in the order of their addresses, so one`,
    "partition may show as several stripes.",
    rows.width < levelSize(machine) &&
      `Only the first ${spell(rows.width)} are drawn, since no task used the others.`,
    Array.isArray(levelName(machine, 0)) && "A level's frames are its time for an instruction.",
    "A task is pale while it loads and unloads, and dark while it runs.",
    report.tasks.some((task) => task.subtasks) && "A high-level task lies behind its sub-tasks.",
    "Drag across the chart to zoom, and click a task to select it below.");
}
