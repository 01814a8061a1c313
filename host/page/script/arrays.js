// The run's inputs and outputs, from the small likenesses that its report holds.
import {addChart, axis, colourAt} from "./charts.js";
import {add, addNote, addSection, element} from "./elements.js";
import {isGiven, spell} from "./text.js";

const WIDEST = 2; // Pictures are squeezed to lie between a square and this shape.
const FINE_COLUMNS = 128; // Fewer are shown as sharp blocks.

function addPicture(figure, array) {
  const rows = array.shape[0];
  const columns = array.shape.slice(1).reduce((a, b) => a * b, 1);
  const image = add(figure, Math.min(rows, columns) < FINE_COLUMNS ? "img.coarse" : "img");
  image.alt = array.name;
  image.src = `data:image/png;base64,${array.png}`;
  image.style.aspectRatio = Math.min(Math.max(columns / rows, 1), WIDEST);
}

function addCurve(figure, {name, means, shape}) {
  const step = Math.ceil(shape[0] / means.length);
  addChart(figure, name, 200, {
    type: "scatter",
    data: {datasets: [{
      data: means.map((y, cell) => ({x: cell * step, y})),
      showLine: true,
      borderColor: colourAt(0),
      backgroundColor: colourAt(0),
      borderWidth: 1.5,
      pointRadius: means.length > 32 ? 0 : 2,
    }]},
    options: {
      scales: {x: axis("", {min: 0, max: Math.max(shape[0] - 1, 1)}), y: axis("")},
      interaction: {mode: "nearest", axis: "x", intersect: false},
      plugins: {legend: {display: false}},
    },
  });
}

function caption(array, several) {
  const owner = several && isGiven(array.program) ? ` of program ${array.program + 1}` : "";
  const facts = [
    [array.shape.join(" × "), array.type].filter(Boolean).join(" "),
    isGiven(array.least) && `${spell(array.least)} to ${spell(array.greatest)}`,
  ];
  return element("figcaption", element("strong", array.name), ` ${array.role}${owner}`,
    element("div.faint", facts.filter(Boolean).join(", ")));
}

export function addArrays(parent, report) {
  if (!report.arrays || !report.arrays.length) return;
  const section = addSection(parent, "arrays", "Inputs and outputs");
  const gallery = add(section, "div.gallery");
  const isScalar = (array) => !array.shape.length;
  for (const array of [...report.arrays].sort((a, b) => isScalar(a) - isScalar(b))) {
    const figure = add(gallery, "figure");
    if (array.png) addPicture(figure, array);
    else if (array.means) addCurve(figure, array);
    else if (isGiven(array.value)) add(figure, "div.scalar", array.value);
    else add(figure, "div.scalar", element("span.faint", array.shape.includes(0) ? "empty" : "…"));
    figure.append(caption(array, (report.programs || []).length > 1));
  }
  addNote(section, "Arrays are averaged down to 256 cells a side at most, and pictures run from",
    "black for the least cell to white for the greatest. Complex numbers count by their magnitude,",
    "in pictures on a logarithmic scale. Tall or very wide arrays are squeezed to fit.");
}
