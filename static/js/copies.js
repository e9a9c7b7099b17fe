// What the browser keeps against a loss: its device's secret, and a copy of each game.
// Copies are compared by move id, and one is replaced only by another that holds all its moves.

function without(moves, others) {
  const ids = new Set(others.map((move) => move?.id));
  return moves.filter((move) => !ids.has(move?.id));
}

/** The copy of a sheet, from the `data` of its `#game`. */
export function copyOf(data, document) {
  const { id, book, table, fingerprint } = data;
  return { id, book, table, fingerprint, document, ...("noCopy" in data && { isWatched: true }) };
}

export class Copies {
  /** The game on the page, if there is one. It is a copy too, even where nothing can be stored. */
  shown = null;
  #refused = null;
  #store;

  constructor(store) {
    this.#store = store;
    store.remove("deleted"); // keys to deleted games, which version 0.1.0 kept
  }

  #list(key) {
    const value = this.#store.get(key);
    return Array.isArray(value) ? value : [];
  }

  /** The `secret`, and whether the book has `companions`: other devices. */
  device() {
    const device = this.#store.get("device");
    return /^[0-9a-f]{32}$/.test(device?.secret) ? device : null;
  }

  keepDevice(secret, companions) {
    const kept = this.device();
    if (kept?.secret === secret && kept.companions === companions) return;
    this.setWithRoom("device", { secret, companions }, this.#store.get("current"));
  }

  get(id) {
    const copy = this.#store.get(`game:${id}`);
    return copy?.id === id && Array.isArray(copy?.document?.moves) ? copy : null;
  }

  /** The latest kept comes first. */
  all() {
    const found = this.#store.keys("game:").map((key) => this.get(key.slice("game:".length)));
    return found.filter(Boolean).sort((a, b) => b.kept - a.kept);
  }

  current() {
    return this.get(this.#store.get("current"));
  }

  setCurrent(id) {
    if (this.#store.get("current") !== id) this.#store.set("current", id);
  }

  /** The latest sheet of a kind. A result has none to go on with. */
  latestOf(kind) {
    return this.all().find(({ document }) => document.game === kind && document.players);
  }

  /** A copy's moves, but for those that the server has been offered and could not take. */
  movesOf(copy) {
    return without(copy.document.moves, this.#list(`left-out:${copy.id}`));
  }

  /** The moves of `other` that `copy` lacks. Every page decides by this. */
  lacks(copy, other) {
    return other ? without(this.movesOf(other), copy.document.moves) : [];
  }

  holdsAll(copy, other) {
    return this.lacks(copy, other).length === 0;
  }

  /** Whether the stored copy has moves that the page does not show. */
  isPageBehind() {
    return !this.shown.isWatched && !this.holdsAll(this.shown, this.get(this.shown.id));
  }

  /** Whether the page may show this copy. Replies overtake each other. */
  isNewest(copy) {
    const { shown } = this;
    return shown.isWatched || shown === this.#refused || this.holdsAll(copy, shown);
  }

  /** The copies of a game that could be handed in, the fuller first. */
  known(id) {
    const { shown } = this;
    if (id !== shown?.id || shown === this.#refused) return [this.get(id)].filter(Boolean);
    if (shown.isWatched) return [];
    return this.isPageBehind() ? [this.get(id), shown] : [shown];
  }

  /** The games that still have something in the outbox. */
  #inUse() {
    const entries = this.#store.keys("move:").map((key) => this.#store.get(key));
    const isUnsaved = (entry) => entry && (!entry.outcome || entry.outcome.answers?.length);
    return entries.filter(isUnsaved).map((entry) => entry.game);
  }

  /** Stores a value. If there is no room, the games longest untouched give way. */
  setWithRoom(key, value, spared) {
    if (this.#store.set(key, value)) return;
    const needed = [spared, ...this.#inUse()];
    for (const { id } of this.all().reverse()) {
      if (needed.includes(id)) continue;
      this.#store.remove(`game:${id}`);
      if (this.#store.set(key, value)) return;
    }
  }

  /** Keeps the server's copy, unless that would lose a move. One `inPlay` makes room for itself. */
  adopt(copy, inPlay = true) {
    const old = this.get(copy.id);
    if (copy.isWatched || !this.holdsAll(copy, old)) return false;
    const key = `game:${copy.id}`;
    const untouchedSince = old?.kept ?? (Date.parse(copy.document.started) || 0);
    if (inPlay) this.setWithRoom(key, { ...copy, kept: Date.now() }, copy.id);
    else this.#store.set(key, { ...copy, kept: untouchedSince });
    this.#leaveOut(copy, []);
    return true;
  }

  isFleeting(id) {
    return this.#store.isFleeting(`game:${id}`);
  }

  /** Lets old copies give way to those that have outgrown the storage. */
  makeRoom() {
    for (const copy of this.all()) {
      if (this.isFleeting(copy.id)) this.setWithRoom(`game:${copy.id}`, copy, copy.id);
    }
  }

  #leaveOut(copy, moves) {
    const key = `left-out:${copy.id}`;
    const leftOut = without([...this.#list(key), ...moves], copy.document.moves);
    if (leftOut.length) this.#store.set(key, leftOut);
    else this.#store.remove(key);
  }

  #drop(copy) {
    if (this.holdsAll(copy, this.get(copy.id))) this.#store.remove(`game:${copy.id}`);
  }

  /** Takes what the server has made of a copy. It may be another game: one in the device's book. */
  takeMerged(copy, merged, inPlay) {
    if (merged.id !== copy.id) {
      this.#drop(copy);
      if (this.#store.get("current") === copy.id) this.setCurrent(merged.id);
    }
    this.#leaveOut(merged, this.lacks(merged, copy));
    this.adopt(merged, inPlay);
  }

  /** A copy that the server refuses is not offered again, but it is not destroyed. */
  setAside(copy, reason) {
    if (copy === this.shown) this.#refused = copy;
    this.#drop(copy);
    const key = `refused:${copy.id}`;
    this.#store.set(this.#store.get(key) ? `${key}:${copy.fingerprint}` : key, copy);
    this.report(reason);
  }

  forget(id) {
    for (const kind of ["game", "turn", "left-out"]) this.#store.remove(`${kind}:${id}`);
  }

  /** Spares a game with unsaved scores: the server may yet find a place for those. */
  forgetUnused(ids) {
    const needed = this.#inUse();
    for (const id of ids) if (!needed.includes(id)) this.forget(id);
  }

  forgetAll() {
    this.#store.clear();
  }

  /** What the server has had to say. It stays, on every page, until it is dismissed. */
  reports() {
    return this.#list("reports");
  }

  report(...texts) {
    if (texts.length) this.#store.set("reports", [...new Set([...this.reports(), ...texts])]);
  }

  dismiss(text) {
    const others = this.reports().filter((report) => report !== text);
    this.#store.set("reports", others);
  }
}
