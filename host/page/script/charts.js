// What all charts share: colours, axes, and a place on the page. Chart.js draws them on canvases,
// legends and tooltips too, so nothing in a chart can become markup.
import {add} from "./elements.js";
import {abridge} from "./text.js";

const NARROW_PIXELS = 600; // As in page.css.
const COLOURS = [
  "#2f7ebc", "#e08a1e", "#2e9470", "#c9484d", "#8464b8", "#1b9aaa", "#c7609e", "#8c9a2b",
  "#96664a", "#33508f", "#b85c12", "#1d6644", "#8c2740", "#5a3a86", "#b59410", "#476a75",
];
export const GREY = "#8b95a1";
export const INK = "#1c2530";

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.color = "#5b6775";
Chart.defaults.borderColor = "#e8ebef";
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.plugins.legend.position = "bottom";
Object.assign(Chart.defaults.plugins.legend.labels, {boxWidth: 10, boxHeight: 10});

export function isNarrow() {
  return window.innerWidth <= NARROW_PIXELS;
}

export function colourAt(index) {
  return COLOURS[index % COLOURS.length];
}

// A part `share` of the way from one "#rrggbb" to another.
export function blend(from, to, share) {
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => channel(from, at) * (1 - share) + channel(to, at) * share);
  return `#${mixed.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

export function pale(colour, share = 0.55) {
  return blend(colour, "#ffffff", share);
}

export function axis(title, more = {}) {
  return {
    type: "linear",
    title: {display: Boolean(title), text: title},
    ticks: {callback: abridge, maxRotation: 0, autoSkipPadding: 16, includeBounds: false},
    ...more,
  };
}

// From a round number at or below `least` to one at or above `most`, which are positive.
export function logAxis(title, [least, most]) {
  const [first, last] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
  const digits = last - first > 4 ? [1] : [1, 2, 5];
  const round = [];
  for (let power = first - 1; power <= last + 1; power++) {
    round.push(...digits.map((digit) => Number(`${digit}e${power}`)));
  }
  const min = round.filter((value) => value < least).pop();
  const max = round.find((value) => value > most);
  const values = round.filter((value) => value >= min && value <= max);
  return withTicks(axis(title, {type: "logarithmic", min, max}), values);
}

// Ticks at those values only, and perhaps with labels of their own.
export function withTicks(scale, values, labels) {
  const afterBuildTicks = (built) => {
    built.ticks = values.map((value) => ({value}));
  };
  const callback = labels ? (value) => labels[values.indexOf(value)] : abridge;
  return {...scale, afterBuildTicks, ticks: {...scale.ticks, callback}};
}

// A tooltip whose lines come from the datum; the first is its title.
export function tooltip(linesOf, more = {}) {
  return {
    displayColors: false,
    callbacks: {
      title: (items) => items.length ? linesOf(items[0].raw, items[0])[0] : "",
      label: (item) => linesOf(item.raw, item).slice(1),
    },
    ...more,
  };
}

// `description` is for those who cannot see the canvas.
export function addChart(parent, description, height, config) {
  const frame = add(parent, "div.chart");
  frame.style.height = `${height}px`;
  const canvas = add(frame, "canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", description);
  return new Chart(canvas, config);
}

// Empties an element that may hold charts.
export function clear(parent) {
  for (const canvas of parent.querySelectorAll("canvas")) Chart.getChart(canvas).destroy();
  parent.replaceChildren();
}
