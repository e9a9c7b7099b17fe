// localStorage that cannot throw. What it refuses is held in memory for as long as the page lives.

const PREFIX = "scoresheet:";
const memory = new Map();

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function get(key) {
  return memory.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)));
}

/** Returns whether the value will outlive the page. */
export function set(key, value) {
  const lasts = attempt(() => localStorage.setItem(PREFIX + key, JSON.stringify(value))) !== null;
  if (lasts) memory.delete(key);
  else memory.set(key, value);
  return lasts;
}

export function remove(key) {
  memory.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function keys(start) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...memory.keys()])].filter((key) => key.startsWith(start)).sort();
}

export const isFleeting = (key) => memory.has(key);
