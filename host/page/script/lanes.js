// How much of what the sequencers broadcast the PEs executed.
import {addChart, axis, tooltip} from "./charts.js";
import {addNote, addSection} from "./elements.js";
import {groupBy, sum} from "./lists.js";
import {clip, counted, isGiven, percent} from "./text.js";

function simdTasks(tasks) {
  return tasks.filter((task) => isGiven(task.lane_use));
}

// NaN if none ran in SIMD mode.
export function laneUse(tasks) {
  const offered = (task) => task.broadcasts * task.pes;
  return sum(simdTasks(tasks), (task) => task.pe_instructions) / sum(simdTasks(tasks), offered);
}

export function addLanes(parent, report, colours) {
  const section = addSection(parent, "lanes", "Lane use");
  const groups = groupBy(simdTasks(report.tasks), (task) => task.primitive);
  if (!groups.length) {
    const subtasks = report.tasks.flatMap((task) => task.subtasks || []);
    addNote(section, subtasks.some((task) => task.mode === "simd") ?
      "Only sub-tasks ran in SIMD mode, and their lanes are not counted." :
      "No task ran in SIMD mode, so there are no lanes to count.");
    return;
  }
  const describe = ([name, tasks]) =>
    [clip(name, 48), `${percent(laneUse(tasks))} in ${counted(tasks.length, "task")}`];
  addChart(section, "Lane use by primitive", Math.max(320, 60 + 18 * groups.length), {
    type: "bar",
    data: {
      labels: groups.map(([name]) => clip(name, 24)),
      datasets: [{
        data: groups.map(([, tasks]) => laneUse(tasks)),
        backgroundColor: groups.map(([name]) => colours.get(name)),
        maxBarThickness: 32,
      }],
    },
    options: {
      indexAxis: "y",
      scales: {
        x: axis("lanes that executed an instruction", {min: 0, max: 1,
          ticks: {stepSize: 0.25, callback: (part) => `${100 * part}%`}}),
        y: {grid: {display: false}, ticks: {autoSkip: false}},
      },
      plugins: {
        legend: {display: false},
        tooltip: tooltip((_, item) => describe(groups[item.dataIndex])),
      },
    },
  });
  addNote(section, "In SIMD mode every instruction goes to all PEs of a partition. Those that took",
    "another branch, or have run out of data, sit it out. MIMD and serial tasks are left out, and",
    "so are sub-tasks.");
}
