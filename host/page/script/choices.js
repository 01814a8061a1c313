// The table of tasks, and why the selected one got its topology and size.
import {GREY, addChart, axis, clear, isNarrow, pale, tooltip} from "./charts.js";
import {add, addNote, addSection, element, swatch} from "./elements.js";
import {distinct} from "./lists.js";
import {addTable} from "./table.js";
import {boxName, cyclesOf, distributionName, gridName, taskName, wayName} from "./tasks.js";
import {clip, counted, isGiven, percent, spell} from "./text.js";

const STAGES = [
  ["wait_cycles", "wait for PEs", "#d9dde3"],
  ["move_cycles", "move arrays", GREY],
  ["load_cycles", "load", pale("#2f7ebc")],
  ["run_cycles", "run", "#2f7ebc"],
  ["unload_cycles", "unload", "#8fcfb8"],
  ["afterwards_cycles", "cost to later tasks", "#f0c58c"],
];

function waitOf(task) {
  return isGiven(task.ready) ? task.start - task.ready : null;
}

// A column that no task has a value for is left out.
function taskColumns(report, colours) {
  const number = (title, cell) => ({title, cell, style: "number"});
  const several = (report.programs || []).length > 1;
  return [
    number("#", (task, index) => index + 1),
    {title: "Task", cell: (task) => [swatch(colours.get(task.primitive)), taskName(task),
      task.failed && element("span.failed", " failed")]},
    number("Program", (task) => several ? task.program + 1 : null),
    number("Line", (task) => task.line),
    {title: "Network", cell: (task) => task.network},
    {title: "Mode", cell: (task) => task.mode},
    number("PEs", (task) => task.pes),
    {title: "Grid", cell: gridName},
    {title: "Distribution", cell: distributionName},
    {title: "Partition", cell: (task) =>
      task.box ? boxName(task.box, report.machine) : `CP ${task.cp || 0}`},
    number("Waited", waitOf),
    number("Predicted", (task) => task.predicted_cycles),
    number("Measured", cyclesOf),
    number("Lane use", (task) => isGiven(task.lane_use) ? percent(task.lane_use) : null),
  ].filter((column) => report.tasks.some((task, index) => isGiven(column.cell(task, index))));
}

function explainChoice(task, scheduling) {
  const {choice} = task;
  const overrides = Object.entries(scheduling.overrides || {});
  const arrays = (verb, names) => names && names.length &&
    `It ${verb} ${distinct(names).join(", ")}.`;
  return [
    choice && `Chosen from ${counted(choice.ways, "way")}: ${choice.reason}.`,
    overrides.length &&
      `The ways were narrowed by ${overrides.map((pair) => `--${pair.join(" ")}`).join(", ")}.`,
    waitOf(task) !== null && `It was ready in cycle ${spell(task.ready)}, and its CP took it up ` +
      `${counted(waitOf(task), "cycle")} later.`,
    arrays("loaded", task.loaded),
    arrays("found in the PEs", task.resident),
    arrays("unloaded", task.unloaded),
    task.subtasks && `It started ${counted(task.subtask_count, "sub-task")}.`,
  ].filter(Boolean).join(" ");
}

function levelsName({levels, first_levels: firsts}) {
  return counted(levels, "level") + (Array.isArray(firsts) ? ` from ${firsts.join(" or ")}` : "");
}

function describeWay(way) {
  const stages = STAGES.filter(([key]) => way[key]);
  return [
    clip(wayName(way), 48),
    ...way.pes ? [`on ${levelsName(way)}`] : [],
    ...way.redistributions ? [counted(way.redistributions, "redistribution")] : [],
    `${spell(way.predicted_cycles)} cycles predicted`,
    ...stages.map(([key, name]) => `${name}: ${spell(way[key])}`),
  ];
}

function addRivals(parent, {chosen, rivals}) {
  const cost = (way) => way.predicted_cycles + (way.afterwards_cycles || 0);
  const ways = [chosen, ...rivals || []].sort((a, b) => cost(a) - cost(b));
  const isChosen = ({index}) => ways[index] === chosen;
  const datasets = STAGES.filter(([key]) => ways.some((way) => way[key]))
    .map(([key, label, backgroundColor]) =>
      ({label, backgroundColor, data: ways.map((way) => way[key])}));
  const labels = ways.map((way) => {
    const hasTwin = ways.some((other) => wayName(other) === wayName(way) &&
      levelsName(other) !== levelsName(way));
    const name = wayName(way) + (hasTwin ? `, ${levelsName(way)}` : "");
    const words = ((way === chosen ? "✓ " : "") + clip(name, 64)).split(", ");
    const lines = isNarrow() ? [words.slice(0, 2), words.slice(2)] : [words];
    return lines.map((line) => line.join(", ")).filter(Boolean);
  });
  addChart(parent, "The predicted cycles of each way", 90 + (isNarrow() ? 36 : 26) * ways.length, {
    type: "bar",
    data: {labels, datasets},
    options: {
      indexAxis: "y",
      scales: {
        x: axis("predicted cycles", {stacked: true}),
        y: {stacked: true, grid: {display: false},
          ticks: {autoSkip: false, font: (tick) => ({weight: isChosen(tick) ? "bold" : ""})}},
      },
      plugins: {tooltip: tooltip((_, item) => describeWay(ways[item.dataIndex]))},
    },
  });
}

function showChoice(panel, report, index) {
  const task = report.tasks[index];
  clear(panel);
  add(panel, "h3", `${index + 1}. ${taskName(task)}: ${wayName(task)}`);
  add(panel, "p", explainChoice(task, report.scheduling || {}));
  if (task.choice && task.choice.chosen) {
    addRivals(panel, task.choice);
    addNote(panel, "The way that was chosen and its nearest rivals, as the scheduler saw them when",
      "the task started. \"In place\" runs where an input lies already.",
      "For every way, see banyan plan --all.");
  } else if (task.choice) {
    addNote(panel, "A long run keeps rivals only for early tasks, and each primitive's first.");
  } else if (isGiven(task.predicted_cycles)) {
    addNote(panel, "This report holds no rivals. Run the program again to record them.");
  } else {
    addNote(panel, "Nothing was chosen: banyan exec takes the whole machine, or one CP.");
  }
}

// Returns a function that selects a task by its index.
export function addChoices(parent, report, colours) {
  const section = addSection(parent, "choices", "Why each task got its topology and size");
  const panel = element("div.choice");
  const select = addTable(section, taskColumns(report, colours), report.tasks,
    (index) => showChoice(panel, report, index));
  section.append(panel);
  select(0);
  return select;
}
