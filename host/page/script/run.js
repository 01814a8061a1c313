// The page of one run, from the report of `banyan run` or `banyan exec`.
import {addArrays} from "./arrays.js";
import {addChoices} from "./choices.js";
import {add, addFacts, addFigures, addHeader, addNote, addSection, element} from "./elements.js";
import {addLanes, laneUse} from "./lanes.js";
import {addLinks} from "./links.js";
import {sum} from "./lists.js";
import {addPredictions} from "./predictions.js";
import {cyclesOf, predictedTasks, predictionError, primitiveColours} from "./tasks.js";
import {counted, isGiven, machineName, percent, spell} from "./text.js";
import {addTimeline} from "./timeline.js";

function runTitle(report) {
  const paths = report.programs ? report.programs.map((program) => program.path) :
    report.tasks.slice(0, 1).map((task) => task.primitive);
  const names = paths.map((path) => path.slice(path.lastIndexOf("/") + 1));
  return names.length > 4 ? counted(names.length, "program") : names.join(", ") || "A run";
}

function runSubtitle({machine, engine, scheduling}) {
  return [
    `${machineName(machine)}, ${counted(machine.pes, "PE")}`,
    `engine ${engine}`,
    scheduling && `policy ${scheduling.policy}${scheduling.fold ? " with folding" : ""}`,
    scheduling && `${scheduling.allocator} allocator`,
  ].filter(Boolean).join(" · ");
}

function headlineFigures(report) {
  const held = sum([...report.tasks, ...report.moves || []], (task) => task.pes * cyclesOf(task));
  const predicted = predictedTasks(report);
  const error = sum(predicted, (task) => Math.abs(predictionError(task))) / predicted.length;
  return [
    ["Cycles", spell(report.cycles)],
    ["Tasks", spell(report.tasks.length)],
    ["PE instructions", spell(report.pe_instructions)],
    ["PE time allocated", percent(held / (report.machine.pes * report.cycles))],
    ["Lane use", percent(laneUse(report.tasks))],
    ["Mean prediction error", percent(error)],
  ];
}

function explainSerialCycles({serial_cycles: cycles, serial_source: source}) {
  if (!isGiven(cycles)) return "The table has no time on one PE here; --serial-cycles gives one.";
  return source === "given" ? "The time on one PE was given with the command." :
    "The time on one PE is not measured: it is the table's prediction, memory disregarded.";
}

function addParallelism(parent, {parallelism}) {
  if (!parallelism || !parallelism.pes) return;
  const section = addSection(parent, "parallelism", "Speed-up and efficiency");
  addFigures(section, [
    ["PEs", spell(parallelism.pes)],
    ["Equivalent machines", spell(parallelism.equivalent_machines)],
    ["Cycles on one PE", spell(parallelism.serial_cycles)],
    ["Speed-up", spell(parallelism.speedup)],
    ["Heterogeneous efficiency", percent(parallelism.heterogeneous_efficiency)],
  ]);
  addNote(section, "Equivalent machines is what the PEs that took part are worth in PEs of the",
    "fastest kind, and the efficiency is the speed-up divided by that.",
    explainSerialCycles(parallelism));
}

function addFailures(parent, programs = []) {
  for (const {path, status, error} of programs.filter((program) => program.status)) {
    add(parent, "div.alarm", element("h3", `${path} failed with status ${status}`),
      error && element("pre", error));
  }
}

// As a POSIX shell would need it.
function quoteWord(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`;
}

function addRecord(parent, report) {
  const section = addSection(parent, "record", "What was run");
  const {command, programs = [], inputs = [], machine} = report;
  const code = (text) => text && element("code", text);
  const levels = (machine.levels || []).map((level) =>
    `${counted(level.frames_per_instruction, "frame")} and ${level.pe_memory_kib} KiB`);
  addFacts(section, [
    ["Command", command && code(["banyan", ...command].map(quoteWord).join(" "))],
    ...programs.length > 1 ? programs.map(({path, arrival, end}, index) =>
      [`Program ${index + 1}`, `${path}, cycles ${spell(arrival)} to ${spell(end)}`]) : [],
    ["Levels", new Set(levels).size > 1 &&
      levels.map((text, level) => `${level}: ${text}`).join("; ")],
    ["Retries", report.retries && spell(report.retries)],
    ["State hash", code(report.state_hash)],
    ["Version", report.version],
    ...inputs.map(({path, sha256}) => [path, code(sha256) || "a pipe"]),
  ].filter(([, value]) => value));
  addNote(section, "The same command on files with these SHA-256 sums gives the same cycles and",
    "state hash on every engine.");
}

export function drawRun(main, report) {
  addHeader(main, "run", runTitle(report), runSubtitle(report), headlineFigures(report));
  addFailures(main, report.programs);
  const colours = primitiveColours(report);
  const [first, rest] = [add(main, "div"), add(main, "div")];
  if (report.tasks.length) {
    addTimeline(first, report, colours, addChoices(rest, report, colours));
    const pair = add(rest, "div.pair");
    addPredictions(pair, report, colours);
    addLanes(Number.isNaN(laneUse(report.tasks)) ? rest : pair, report, colours);
  }
  addParallelism(rest, report);
  addLinks(rest, report);
  addArrays(rest, report);
  addRecord(rest, report);
}
