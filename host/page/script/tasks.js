// What the parts of a run's page agree on about its tasks.
import {colourAt} from "./charts.js";
import {distinct} from "./lists.js";
import {counted, isGiven} from "./text.js";

export function cyclesOf(task) {
  return task.end - task.start;
}

export function taskName(task) {
  if (task.calls > 1) return `${task.primitive} ×${task.calls}`;
  return task.pass ? `${task.primitive} ${task.pass}/${task.passes}` : task.primitive;
}

export function gridName({grid}) {
  return grid && grid.join("×");
}

export function distributionName({distribution, block}) {
  return block ? `${distribution} ${block}` : distribution;
}

// "mesh, 128 PEs", of a task or of one of the ways to run it.
export function wayName(way) {
  if (!way.pes) return isGiven(way.cp) ? `on CP ${way.cp}` : "on a CP";
  return [
    way.network !== "none" && (way.network || way.layout),
    way.grid ? `${gridName(way)} PEs` : counted(way.pes, "PE"),
    distributionName(way),
    way.in_place && "in place",
  ].filter(Boolean).join(", ");
}

// As `banyan run --verbose` writes it: "0-3 x 01***".
export function boxName(box, machine) {
  const last = box.first_level + box.levels - 1;
  let address = "";
  for (let bit = levelSize(machine) / 2; bit >= 1; bit /= 2) {
    address += box.free_mask & bit ? "*" : Number(Boolean(box.base & bit));
  }
  return `${box.first_level}${box.levels > 1 ? `-${last}` : ""} x ${address}`;
}

export function levelSize(machine) {
  return machine.s ** machine.k;
}

// Tasks that were cut short say nothing about their predictions.
export function predictedTasks(report) {
  return report.tasks.filter((task) =>
    task.predicted_cycles > 0 && cyclesOf(task) > 0 && !task.failed);
}

export function predictionError(task) {
  return task.predicted_cycles / cyclesOf(task) - 1;
}

// A Map from each primitive to its colour.
export function primitiveColours(report) {
  const all = report.tasks.flatMap((task) => [task, ...task.subtasks || []]);
  const names = distinct(all.map((task) => task.primitive));
  return new Map(names.map((name, index) => [name, colourAt(index)]));
}
