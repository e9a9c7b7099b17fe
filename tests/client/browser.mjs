// The three modules as a page puts them together, on a storage and a `fetch` that a test supplies.

import { Copies } from "../../static/js/copies.js";
import { Outbox } from "../../static/js/outbox.js";
import { Store } from "../../static/js/store.js";
import { Transport } from "../../static/js/transport.js";

/** Like localStorage, whose keys are its own properties. `room` is in characters. */
export class Storage {
  #room;

  constructor(room = Infinity) {
    this.#room = room;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    const size = Object.values({ ...this, [key]: text }).join("").length;
    if (size > this.#room) throw new DOMException("", "QuotaExceededError");
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

export function openTab({ storage, fetch, headers = {}, againMs }) {
  const store = new Store(() => storage);
  const copies = new Copies(store);
  const options = { fetch, copies, restore: "/restore/", headers: () => headers, againMs };
  const transport = new Transport(options);
  return { storage, store, copies, transport, outbox: new Outbox({ store, copies, transport }) };
}

export const ids = (copy) => copy.document.moves.map(({ id }) => id);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function until(condition, seconds = 20) {
  const deadline = Date.now() + 1000 * seconds;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`It did not happen: ${condition}`);
    await pause(1);
  }
}
