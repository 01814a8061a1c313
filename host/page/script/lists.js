// Arithmetic on lists. Names from the user's files are keys of Maps only, never of objects.

export function sum(items, valueOf = (item) => item) {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

export function extent(values) {
  return values.reduce(([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity]);
}

export function distinct(values) {
  return Array.from(new Set(values));
}

export function upTo(count) {
  return Array.from({length: count}, (_, index) => index);
}

// Pairs of a key and its items, in the order in which the keys first appear.
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return Array.from(groups);
}
