// Moves wait here until the server confirms them. Each game has a queue, which is sent one move at
// a time and in order. A move has an id, so sending it twice, or from two tabs, counts it once.
//
// An entry's `state` is one of:
//   ready    it is sent when its turn comes, and leaves the outbox once it is confirmed
//   held     it builds on an entry that is asked about or refused, and waits for that
//   asked    the server has a question; an answer makes it ready again
//   refused  the server has given a reason, which stays until it is dismissed or put right

export const isWaiting = ({ state }) => state === "ready" || state === "held";

// crypto.randomUUID is withheld over plain http; this is not.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An Undo's id names its move, and any other can start with the `pen` that wrote it. */
const idFor = ({ undo }, pen) => (undo ? `${newId()}~${undo}`.slice(0, 64) : pen + newId());

const subject = (entry) => entry.fields.undo ?? entry.cell ?? entry.title;

/** The column of turns that an entry belongs to. Version 1 did not store it. */
const turnsOf = ({ queue, fields }) => queue ?? (fields.turn && `turns-${fields.player}`);

/** Whether an entry builds on an earlier one. */
function follows(entry, other) {
  if (entry.game !== other.game || entry.place <= other.place) return false;
  if (entry.fields.undo === other.fields.id) return true;
  // An Undo that is tapped with the question already in view is of a later move, not the next.
  const sawQuestion = other.shown < entry.place;
  if (entry.fields.undo && other.fields.undo && !sawQuestion) return true;
  return [({ cell }) => cell, turnsOf].some((part) => part(entry) && part(entry) === part(other));
}

/** `blocking` are the earlier entries that hold up what builds on them. */
function stateOf(entry, blocking) {
  if (entry.outcome) return entry.outcome.answers?.length ? "asked" : "refused";
  return blocking.some((other) => follows(entry, other)) ? "held" : "ready";
}

/** A refusal holds nothing up, unless it leaves a gap in a column of turns. */
function blocks(entry) {
  return entry.state === "refused" ? turnsOf(entry) && !entry.fields.was : entry.state !== "ready";
}

export class Outbox extends EventTarget {
  #store;
  #copies;
  #transport;
  #sending = new Set();

  constructor({ store, copies, transport }) {
    super();
    this.#store = store;
    this.#copies = copies;
    this.#transport = transport;
    transport.addEventListener("renamed", ({ detail }) => this.#rename(detail.from, detail.to));
  }

  /** A game's entries in order, or else those of all games. */
  entries(game) {
    const found = [];
    for (const key of this.#store.keys("move:")) {
      const entry = { ...this.#store.get(key), key };
      const isSound = typeof entry.fields?.id === "string" && entry.game && entry.url;
      if (!isSound || (game && entry.game !== game)) continue;
      entry.state = stateOf(entry, found.filter(blocks));
      found.push(entry);
    }
    return found;
  }

  ready(game) {
    return this.entries(game).filter(({ state }) => state === "ready");
  }

  /** The entries that may yet count. */
  unsaved(game) {
    return this.entries(game).filter(({ state }) => state !== "refused");
  }

  /** Changes an entry, unless another tab has settled it meanwhile. */
  #update({ key }, changes) {
    const stored = this.#store.get(key);
    if (stored) this.#store.set(key, { ...stored, ...changes });
  }

  #changed() {
    this.send();
    this.dispatchEvent(new Event("changed"));
  }

  /**
   * Adds a move to the game on the page. `about` has the `url` to post it to and its `title`; for a
   * box also its `cell`, the value that it `leaves`, and the `queue` of turns that the cell is in.
   */
  add(fields, { pen = "", ...about }) {
    const game = this.#copies.shown.id;
    if (!this.#copies.get(game)) this.#copies.adopt(this.#copies.shown);
    this.#copies.setCurrent(game);
    const id = idFor(fields, pen);
    const earlier = this.entries(game);
    const place = Math.max(Date.now(), ...earlier.map((old) => old.place + 1 || 0));
    const entry = { ...about, game, place, fields: { ...fields, id } };
    // A new try takes the place of one that was refused or asked about.
    const mended = earlier.find((old) => old.outcome && subject(old) === subject(entry));
    if (mended && turnsOf(mended)) entry.place = mended.place;
    this.#copies.setWithRoom(`move:${entry.place}:${id}`, entry, game);
    if (mended) this.#store.remove(mended.key);
    for (const old of earlier) {
      if (old.state === "asked") this.#update(old, { since: [...(old.since ?? []), id] });
    }
    this.#changed();
    return id;
  }

  /**
   * The page's game once the waiting entries are saved: the moves that will be `standing`, by id,
   * and the `steps` that lead there. A waiting Undo's step has the move that is `undone`.
   */
  foresee() {
    const { id: game, document } = this.#copies.shown;
    const standing = new Map();
    const steps = [];
    for (const move of document.moves) {
      if (move.undo) standing.delete(move.undo);
      else if (!move.thrown) standing.set(move.id, { fields: move });
    }
    for (const entry of this.entries(game).filter(isWaiting)) {
      const { id, undo } = entry.fields;
      if (document.moves.some((move) => move.id === id)) continue;
      steps.push({ ...entry, undone: standing.get(undo) });
      if (undo) standing.delete(undo);
      else standing.set(id, entry);
    }
    return { standing, steps };
  }

  /**
   * What Undo takes back: the latest move. With a question open, the latest that was made here.
   * Given the ids of one's `own` saved moves, it passes over the other saved ones.
   */
  toUndo(own) {
    const isOwn = ({ key, fields }) => !own || key || own.includes(fields.id);
    const standing = [...this.foresee().standing.values()].filter(isOwn);
    const asked = this.entries(this.#copies.shown.id).findLast(({ state }) => state === "asked");
    if (!asked) return standing.at(-1);
    return standing.findLast(({ fields }) => asked.since?.includes(fields.id)) ?? asked;
  }

  /** Takes back what `toUndo` gave. An entry that is asked about was never saved, so it just goes. */
  undo(target, about) {
    if (target.state === "asked") return this.discard(target);
    return this.add({ undo: target.fields.id }, about);
  }

  answer(entry, adds) {
    const fields = { ...entry.fields, ...adds };
    this.#update(entry, { fields, answered: true, outcome: undefined, shown: undefined });
    this.#changed();
  }

  discard(...unwanted) {
    for (const { key } of unwanted) this.#store.remove(key);
    // If one of them was holding its queue up, the trouble is over.
    for (const { queue } of this.#transport.troubles()) {
      if (unwanted.some(({ game }) => game === queue)) this.#transport.hurry(queue);
    }
    this.#changed();
  }

  markShown(entry) {
    if (!entry.shown) this.#update(entry, { shown: Date.now() });
  }

  /** For a game that is open to this browser again: that it was not is no longer news. */
  reopen(game) {
    const outdated = this.entries(game).filter(({ outcome }) => outcome?.wasShut);
    if (outdated.length) this.discard(...outdated);
  }

  #rename(from, to) {
    for (const entry of this.entries(from)) {
      this.#update(entry, { game: to, url: entry.url.replace(from, to) });
    }
  }

  /** Starts each queue that has something to send. None waits for another. */
  send() {
    for (const { game } of this.ready()) if (!this.#sending.has(game)) this.#drain(game);
  }

  async #drain(game) {
    this.#sending.add(game);
    while (this.ready(game).length) {
      await this.#transport.insist(() => this.#sendFirst(game), game);
      this.dispatchEvent(new Event("changed"));
    }
    this.#sending.delete(game);
    this.send(); // the queue may have gone to another game
  }

  async #sendFirst(game) {
    const [entry] = this.ready(game);
    if (!entry) return { kind: "same" }; // discarded, or sent by another tab
    const waited = { "Scoresheet-Waited": Math.floor((Date.now() - entry.place) / 1000) };
    const reply = await this.#transport.exchange(game, "POST", entry.url, entry.fields, waited);
    const { kind, text, outcome } = reply;
    if (outcome) this.#hold(entry, outcome);
    else if (kind === "sheet") this.#store.remove(entry.key);
    else if (kind === "closed") this.#hold(entry, { text });
    else if (kind === "gone" || kind === "lost") this.#hold(entry, { text, wasShut: true });
    else if (!["removed", "fault", "restore"].includes(kind)) return { kind: "away" };
    return reply;
  }

  /** Keeps the question or the refusal that a move has met. */
  #hold(entry, outcome) {
    const stored = this.#store.get(entry.key);
    // A repeat's reply can come after the question has been answered.
    if (JSON.stringify(stored?.fields) !== JSON.stringify(entry.fields)) return;
    const later = this.entries(stored.game).filter(({ place }) => place > entry.place);
    const undo = later.find((other) => isWaiting(other) && other.fields.undo === entry.fields.id);
    // A move that has been taken back meanwhile needs no word, and leaves nothing to undo.
    if (undo) return this.discard(entry, undo);
    const since = [...(stored.since ?? []), ...later.map(({ fields }) => fields.id)];
    this.#update(entry, { outcome, since });
  }
}
