// How the page spells numbers and names.

const WHOLE = new Intl.NumberFormat("en", {maximumFractionDigits: 0});
const ROUGH = new Intl.NumberFormat("en", {maximumSignificantDigits: 4});
const SHORT = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 6});

export const NOTHING = "–";

export function isGiven(value) {
  return value !== undefined && value !== null;
}

// Whole numbers in full, others to four digits, and anything else as it is.
export function spell(value) {
  if (typeof value !== "number") return isGiven(value) ? String(value) : NOTHING;
  const size = Math.abs(value);
  if (size >= 1e18 || (size && size < 1e-6)) return value.toExponential(3);
  return (Number.isInteger(value) || size >= 1000 ? WHOLE : ROUGH).format(value);
}

// For an axis: "250K".
export function abridge(value) {
  return Math.abs(value) >= 1e3 && Math.abs(value) < 1e15 ? SHORT.format(value) : spell(value);
}

export function percent(part) {
  if (!Number.isFinite(part)) return NOTHING;
  return `${part > 0 && part < 0.001 ? (100 * part).toPrecision(1) : (100 * part).toFixed(1)}%`;
}

export function counted(count, noun) {
  return `${spell(count)} ${noun}${count === 1 ? "" : "s"}`;
}

// For a canvas, which does not wrap.
export function clip(text, length = 32) {
  const letters = Array.from(text);
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}

// For what may be a path, whose end tells the most.
export function clipStart(text, length) {
  const letters = Array.from(text);
  return letters.length > length ? `…${letters.slice(1 - length).join("")}` : text;
}

export function machineName(machine) {
  return `BH(${machine.h},${machine.k},${machine.s})`;
}
