// A chart of rectangles, for the timeline and the map of links. A patch has:
//   parts  [{from, to, colour}], side by side along x
//   spans  [[from, to]] along y, in each of which the parts are repeated
//   lines  a function that gives its tooltip
//   label  perhaps, a text to write on it where there is room
//   edge   perhaps, a colour for its outline, and for all of it where its parts are too thin to see
// Later patches lie on top of earlier ones.
import {INK, addChart, tooltip} from "./charts.js";

const LABEL_HEIGHT = 14;

function reach({parts}) {
  return {from: parts[0].from, to: parts[parts.length - 1].to};
}

function frames(chart, patch) {
  const {x, y} = chart.scales;
  const left = x.getPixelForValue(reach(patch).from);
  const right = Math.max(x.getPixelForValue(reach(patch).to), left + 1);
  if (right < chart.chartArea.left || left > chart.chartArea.right) return [];
  return patch.spans.map((span) => {
    const [top, bottom] = span.map((value) => y.getPixelForValue(value)).sort((a, b) => a - b);
    return {left, top, width: right - left, height: Math.max(bottom - top, 1)};
  });
}

function widestPart(patch) {
  return patch.parts.reduce((a, b) => b.to - b.from > a.to - a.from ? b : a);
}

// The first that fits: level or else upright, on one line or else broken after each hyphen.
function fitLabel(ctx, label, width, height) {
  const fits = ({lines, isUpright}) =>
    lines.length * LABEL_HEIGHT <= (isUpright ? width : height) &&
    lines.every((line) => ctx.measureText(line).width + 8 <= (isUpright ? height : width));
  const forms = [[label], label.match(/[^-]*-|[^-]+/g)];
  return [false, true].flatMap((isUpright) => forms.map((lines) => ({lines, isUpright})))
    .find(fits);
}

function writeLabel(chart, patch, {top, height}) {
  const {ctx, chartArea} = chart;
  const widest = widestPart(patch);
  const from = Math.max(chart.scales.x.getPixelForValue(widest.from), chartArea.left);
  const to = Math.min(chart.scales.x.getPixelForValue(widest.to), chartArea.right);
  const form = fitLabel(ctx, patch.label, to - from, height);
  if (!form) return;
  ctx.save();
  ctx.translate((from + to) / 2, top + height / 2);
  if (form.isUpright) ctx.rotate(-Math.PI / 2);
  ctx.fillStyle = widest.isPale ? INK : "#fff";
  form.lines.forEach((line, index) =>
    ctx.fillText(line, 0, (index - (form.lines.length - 1) / 2) * LABEL_HEIGHT));
  ctx.restore();
}

function paint(chart, patch) {
  const {ctx, scales} = chart;
  const all = frames(chart, patch);
  const whole = {...reach(patch), colour: patch.edge};
  for (const frame of all) {
    const gap = frame.height > 6 ? 0.5 : 0;
    const end = Math.round(frame.left + frame.width) - (frame.width > 6 ? 1 : 0);
    const parts = patch.edge && frame.width < 3 ? [whole] : patch.parts;
    for (const part of parts.filter(({from, to}) => to > from)) {
      const left = Math.round(scales.x.getPixelForValue(part.from));
      const right = Math.min(Math.round(scales.x.getPixelForValue(part.to)), end);
      ctx.fillStyle = part.colour;
      ctx.fillRect(left, frame.top + gap, Math.max(right - left, 1), frame.height - 2 * gap);
    }
    if (patch.edge && Math.min(frame.width, frame.height) > 10) {
      const left = Math.round(frame.left) + 1;
      Object.assign(ctx, {strokeStyle: patch.edge, lineWidth: 2});
      ctx.strokeRect(left, frame.top + 1.5, end - 1 - left, frame.height - 3);
    }
  }
  if (patch.label && all.length) writeLabel(chart, patch, all[all.length - 1]);
}

// `rules` has values on the axes `x` and `y` at which to draw a line.
function painter(rules) {
  return {
    id: "patches",
    beforeDatasetsDraw(chart) {
      const {ctx, chartArea: area, scales} = chart;
      ctx.save();
      ctx.beginPath();
      ctx.rect(area.left, area.top, area.width, area.height);
      ctx.clip();
      ctx.fillStyle = "#f1f3f6";
      ctx.fill();
      ctx.fillStyle = "#cfd5dc";
      for (const value of rules.y || []) {
        ctx.fillRect(area.left, scales.y.getPixelForValue(value) - 0.5, area.width, 1);
      }
      Object.assign(ctx, {font: `600 12px ${Chart.defaults.font.family}`, textAlign: "center",
        textBaseline: "middle"});
      for (const patch of chart.data.datasets[0].data) paint(chart, patch);
      ctx.fillStyle = "#fff";
      for (const value of rules.x || []) {
        ctx.fillRect(scales.x.getPixelForValue(value) - 2, area.top, 3, area.height);
      }
      ctx.restore();
    },
  };
}

Chart.Interaction.modes.patch = (chart, {x, y}) => {
  const patches = chart.data.datasets[0].data;
  const holds = ({left, top, width, height}) =>
    x >= left - 1 && x <= left + width && y >= top && y <= top + height;
  for (let index = patches.length - 1; index >= 0; index--) {
    if (frames(chart, patches[index]).some(holds)) {
      return [{element: chart.getDatasetMeta(0).data[index], datasetIndex: 0, index}];
    }
  }
  return [];
};

Chart.Tooltip.positioners.pointer = (items, pointer) => items.length ? pointer : false;

// Chart.js keeps the axes and the tooltip, for which each patch is an invisible point.
export function addPatchChart(parent, description, height, {patches, scales, rules, onPick}) {
  const data = patches.map((patch) => ({x: patch.parts[0].from, y: patch.spans[0][0], ...patch}));
  return addChart(parent, description, height, {
    type: "scatter",
    data: {datasets: [{data, pointRadius: 0, pointHoverRadius: 0}]},
    plugins: [painter(rules)],
    options: {
      scales,
      interaction: {mode: "patch"},
      onClick: (event, [hit]) => hit && onPick && onPick(data[hit.index]),
      plugins: {
        legend: {display: false},
        tooltip: tooltip((patch) => patch.lines(), {position: "pointer"}),
      },
    },
  });
}
