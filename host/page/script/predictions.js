// Each task's predicted cycles against those that it took.
import {GREY, addChart, logAxis, tooltip} from "./charts.js";
import {addNote, addSection} from "./elements.js";
import {extent, groupBy} from "./lists.js";
import {cyclesOf, predictedTasks, predictionError, taskName} from "./tasks.js";
import {clip, percent, spell} from "./text.js";

function describePrediction({task}) {
  const error = predictionError(task);
  return [
    clip(taskName(task), 48),
    `${spell(task.predicted_cycles)} predicted, ${spell(cyclesOf(task))} measured`,
    `${percent(Math.abs(error))} too ${error > 0 ? "high" : "low"}`,
  ];
}

export function addPredictions(parent, report, colours) {
  const tasks = predictedTasks(report);
  if (!tasks.length) return;
  const section = addSection(parent, "predictions", "Predicted against measured cycles");
  const range = extent(tasks.flatMap((task) => [task.predicted_cycles, cyclesOf(task)]));
  const scales = {x: logAxis("measured cycles", range), y: logAxis("predicted cycles", range)};
  const datasets = groupBy(tasks, (task) => task.primitive).map(([name, group]) => ({
    label: name,
    data: group.map((task) => ({x: cyclesOf(task), y: task.predicted_cycles, task})),
    backgroundColor: colours.get(name),
    borderColor: "#fff",
    pointRadius: 5,
    pointHoverRadius: 7,
  }));
  const diagonal = {
    data: [scales.x.min, scales.x.max].map((value) => ({x: value, y: value})),
    showLine: true,
    borderColor: GREY,
    borderDash: [4, 4],
    borderWidth: 1,
    pointRadius: 0,
    pointHoverRadius: 0,
  };
  addChart(section, "Predicted against measured cycles, a point for each task", 320, {
    type: "scatter",
    data: {datasets: [...datasets, diagonal]},
    options: {
      scales,
      interaction: {mode: "nearest"},
      plugins: {
        legend: {display: false},
        tooltip: tooltip(describePrediction, {filter: (item, index) => !index && item.raw.task}),
      },
    },
  });
  const worst = tasks.reduce((a, b) =>
    Math.abs(predictionError(b)) > Math.abs(predictionError(a)) ? b : a);
  addNote(section, "A point for each task, in its primitive's colour. Above the line it was",
    `quicker than predicted. The farthest off is ${taskName(worst)}, by`,
    `${percent(Math.abs(predictionError(worst)))}.`);
}
