// Turns a study's points into lines. A point has `settings` and `figures`, both Maps. A view has:
//   x       the setting along the horizontal axis, or undefined if none varies
//   others  a Map from each other setting to EACH, MEAN or one of its values
import {distinct, extent, groupBy, sum} from "./lists.js";
import {isGiven, spell} from "./text.js";

export const EACH = Symbol("a line for each");
export const MEAN = Symbol("the mean of all");

const MOST_LINES_AT_FIRST = 8;

// Settings are shown as they were given: a seed has no commas, and a rate is not rounded.
export function settingText(value) {
  return isGiven(value) ? String(value) : spell(value);
}

export function valuesOf(points, setting) {
  const values = distinct(points.map((point) => point.settings.get(setting)));
  return values.every(Number.isFinite) ? values.sort((a, b) => a - b) : values;
}

export function groupBySettings(points, names) {
  return groupBy(points, (point) => JSON.stringify(names.map((name) => point.settings.get(name))))
    .map(([, group]) => group);
}

// Seeds are averaged, and other settings get lines while those stay few.
export function viewAlong(points, axes, x) {
  const others = new Map();
  const split = [];
  for (const name of axes.filter((axis) => axis !== x)) {
    if (name === "seed") {
      others.set(name, MEAN);
    } else if (!split.length ||
               groupBySettings(points, [...split, name]).length <= MOST_LINES_AT_FIRST) {
      others.set(name, EACH);
      split.push(name);
    } else {
      others.set(name, points[0].settings.get(name));
    }
  }
  return {x, others};
}

// The rate if it varies, else the numeric setting with the most values, else the first.
export function firstView(points, axes) {
  const merit = (name) => {
    const values = valuesOf(points, name);
    if (name === "rate") return Infinity;
    if (name === "seed") return -1;
    return values.every(Number.isFinite) ? values.length : 0;
  };
  return viewAlong(points, axes, [...axes].sort((a, b) => merit(b) - merit(a))[0]);
}

function summarise(group, x, figure) {
  const values = group.map((point) => point.figures.get(figure));
  return {
    x: group[0].settings.get(x),
    y: sum(values) / values.length,
    range: extent(values),
    count: values.length,
    state: group.map((point) => point.figures.get("state"))
      .find((state) => state && state !== "stable"),
  };
}

// Each line has `data`, a `number` that is the same for every figure, and as `settings` the pairs
// of name and value that set it apart.
export function linesOf(points, {x, others}, figure) {
  const chosen = points.filter((point) => Array.from(others).every(([name, choice]) =>
    choice === EACH || choice === MEAN || point.settings.get(name) === choice));
  const split = Array.from(others.keys()).filter((name) => others.get(name) === EACH);
  return groupBySettings(chosen, split).map((group, number) => ({
    number,
    settings: split.map((name) => [name, group[0].settings.get(name)])
      .filter(([, value]) => isGiven(value)),
    data: groupBySettings(group.filter((point) => Number.isFinite(point.figures.get(figure))), [x])
      .map((alike) => summarise(alike, x, figure)),
  })).filter((line) => line.data.length);
}
