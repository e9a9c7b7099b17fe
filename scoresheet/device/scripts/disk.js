// The database file and the cookies, in IndexedDB. Only the parts of the file that changed are
// written, in one transaction, so what is stored is always a whole database.

const PART = 32 * 1024;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function differs(old, file, start) {
  const end = Math.min(start + PART, file.length);
  if (Math.min(start + PART, old.length) !== end) return true;
  const [a, b] = [old, file].map((bytes) => new Int32Array(bytes.buffer, start, (end - start) / 4));
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return true;
  return false;
}

function write(store, file, starts, state) {
  return new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
    try {
      for (const start of starts) store.put(file.slice(start, start + PART), start / PART);
      store.delete(IDBKeyRange.bound(Math.ceil(file.length / PART), Infinity));
      store.put(state, "state");
    } catch (error) {
      reject(error);
      store.transaction.abort();
    }
  });
}

export class Disk {
  /** `version` is new with each save, which tells a tab that another has written. */
  state = { version: null, cookies: {} };
  file = new Uint8Array();

  constructor(name) {
    this.name = name;
  }

  async store(mode) {
    if (!this.database) {
      const opening = indexedDB.open(this.name);
      opening.onupgradeneeded = () => opening.result.createObjectStore("parts");
      this.database = await result(opening);
      this.database.onversionchange = ({ target }) => target.close();
    }
    return this.database.transaction("parts", mode, { durability: "strict" }).objectStore("parts");
  }

  /** A browser may close the connection without a word, so what fails gets a new one, once. */
  async withStore(mode, action, secondTry = action) {
    try {
      return await action(await this.store(mode));
    } catch (error) {
      if (error?.name === "QuotaExceededError") throw error;
      this.database?.close();
      this.database = null;
      return secondTry(await this.store(mode));
    }
  }

  /** Returns whether `file` is another than before. */
  load() {
    return this.withStore("readonly", (store) => this.read(store));
  }

  async read(store) {
    const state = (await result(store.get("state"))) ?? { version: "", size: 0, cookies: {} };
    if (state.version === this.state.version) return false;
    const parts = await result(store.getAll(IDBKeyRange.bound(0, Infinity)));
    this.file = new Uint8Array(state.size);
    parts.forEach((part, index) => this.file.set(part, index * PART));
    this.state = state;
    return true;
  }

  /** Makes the next `load` read what is stored, whatever has happened to the file in memory. */
  distrust() {
    this.state = { ...this.state, version: null };
  }

  /** Resolves once the device has it, with whether there was anything to store. */
  async save(file, cookies, build) {
    const starts = Array.from({ length: Math.ceil(file.length / PART) }, (_, index) => index * PART);
    const changed = starts.filter((start) => differs(this.file, file, start));
    const same = JSON.stringify([cookies, build]) === JSON.stringify([this.state.cookies, this.state.build]);
    if (same && !changed.length) return false;
    const state = { version: crypto.randomUUID(), size: file.length, cookies, build };
    const writing = (parts) => (store) => write(store, file, parts, state);
    // The connection may have closed because the database was cleared, so a second try writes all.
    await this.withStore("readwrite", writing(changed), writing(starts));
    Object.assign(this, { state, file });
    return true;
  }
}
