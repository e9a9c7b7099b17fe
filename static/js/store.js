// localStorage that cannot throw. What it refuses is held in memory for as long as the page lives.

// Static sites may share a host name, so each names its own.
const PREFIX = globalThis.document?.documentElement.dataset.store ?? "scoresheet:";

/** The key that a "storage" event is about, if it is one of ours. */
export const keyOf = ({ key }) => key?.startsWith(PREFIX) && key.slice(PREFIX.length);

export class Store {
  #open;
  #memory = new Map();

  /** `open` returns the storage. Where that is blocked, even naming it throws. */
  constructor(open) {
    this.#open = open;
  }

  #attempt(action) {
    try {
      return action(this.#open());
    } catch {
      return null;
    }
  }

  get(key) {
    return this.#memory.get(key) ?? this.#attempt((all) => JSON.parse(all.getItem(PREFIX + key)));
  }

  /** Returns whether the value will outlive the page. */
  set(key, value) {
    const lasts = this.#attempt((all) => all.setItem(PREFIX + key, JSON.stringify(value))) !== null;
    if (lasts) this.#memory.delete(key);
    else this.#memory.set(key, value);
    return lasts;
  }

  remove(key) {
    this.#memory.delete(key);
    this.#attempt((all) => all.removeItem(PREFIX + key));
  }

  keys(start) {
    const stored = (this.#attempt(Object.keys) ?? [])
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
    const fleeting = [...this.#memory.keys()].filter((key) => key.startsWith(start));
    return [...new Set([...stored, ...fleeting])].sort();
  }

  clear() {
    for (const key of this.keys("")) this.remove(key);
  }

  isFleeting(key) {
    return this.#memory.has(key);
  }
}

export const store = new Store(() => localStorage);
