// The map of link load: a row for each of a router's links, and the nodes from left to right.
import {axis, blend, withTicks} from "./charts.js";
import {add, addNote, addSection, element} from "./elements.js";
import {upTo} from "./lists.js";
import {addPatchChart} from "./patches.js";
import {levelSize} from "./tasks.js";
import {counted, percent, spell} from "./text.js";

const RAMP = ["#fdf0c8", "#f6b352", "#e0603a", "#a3234d", "#3f1450"];

function heat(share) {
  const at = Math.min(share, 1) * (RAMP.length - 1);
  const step = Math.min(Math.floor(at), RAMP.length - 2);
  return blend(RAMP[step], RAMP[step + 1], at - step);
}

function linkNames(machine) {
  const named = (way, count) => upTo(count).map((index) => `${way} ${index}`);
  const banyan = machine.h > 1 ? machine.s : 0;
  return [...named("cube", Math.log2(levelSize(machine))), ...named("up", banyan),
    ...named("down", banyan)];
}

// The addresses of each level that the map covers, from 0.
function mapWidth({rows, column_nodes: nodes}) {
  return rows[0].most.length * nodes;
}

function cellsOfRow(report, row, names) {
  const name = `${row.way} ${row.index}`;
  const width = report.links.column_nodes;
  const busiest = Math.max(report.links.busiest[0].flits, 1);
  return row.most.map((flits, column) => {
    const first = row.level * levelSize(report.machine) + column * width;
    const from = row.level * mapWidth(report.links) + column * width;
    return {
      flits,
      parts: [{from, to: from + width, colour: heat(flits / busiest)}],
      spans: [[names.indexOf(name), names.indexOf(name) + 1]],
      lines: () => [
        width > 1 ? `Nodes ${first} to ${first + width - 1}` : `Node ${first}`,
        `level ${row.level}, link ${name}`,
        `${counted(flits, "flit")}${width > 1 ? " on the busiest" : ""}`,
        `in use in ${percent(flits / report.cycles)} of the cycles`,
      ],
    };
  }).filter((cell) => cell.flits);
}

function addMap(section, report) {
  const {machine, links} = report;
  const [names, size, levels] = [linkNames(machine), mapWidth(links), upTo(machine.h)];
  const plain = {grid: {display: false}, min: 0};
  addPatchChart(section, "Flits on each link", 50 + 20 * names.length, {
    patches: links.rows.flatMap((row) => cellsOfRow(report, row, names)),
    scales: {
      x: withTicks(axis("", {...plain, max: machine.h * size}),
        levels.map((level) => (level + 0.5) * size), levels.map((level) => `level ${level}`)),
      y: withTicks(axis("", {...plain, max: names.length, reverse: true, ticks: {autoSkip: false}}),
        names.map((_, row) => row + 0.5), names),
    },
    rules: {x: levels.slice(1).map((level) => level * size)},
  });
  const ramp = element("span.ramp");
  ramp.style.background = `linear-gradient(to right, ${RAMP.join(", ")})`;
  add(section, "div.key", "0", ramp, counted(links.busiest[0].flits, "flit"));
}

export function addLinks(parent, report) {
  if (!report.links) return;
  const section = addSection(parent, "links", "Link load");
  const {links} = report;
  const [busiest] = links.busiest;
  if (!busiest || !links.rows.length) {
    addNote(section, "No flit crossed a link. Loading and unloading use the buses instead.");
    return;
  }
  addMap(section, report);
  addNote(section,
    "The flits that left each node over the whole run, by link; grey is none. \"Cube 2\" flips bit",
    "2 of the address, and \"up 0\" goes straight to the next level.",
    mapWidth(links) < levelSize(report.machine) &&
      `The map has the first ${spell(mapWidth(links))} nodes of each level; no other sent a flit.`,
    links.column_nodes > 1 && `A cell shows the busiest of ${links.column_nodes} nodes.`,
    `${spell(links.used)} of ${spell(links.count)} one-way links carried`,
    `${counted(links.flits, "flit")} in all. The busiest, from node ${busiest.from} to`,
    `${busiest.to}, was in use in ${percent(busiest.flits / report.cycles)} of the cycles.`);
}
