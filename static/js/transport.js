// Talks to the server. Nothing else repeats a request, or heals what the server has lost.
//
// A reply's `kind` is its Scoresheet-Reply header, or "away" if none came. The events are "sheet"
// (one for the page to show), "renamed", "changed" (a trouble or a report), "outdated" and "removed".

import { copyOf } from "./copies.js";

const AGAIN_MS = 2000;
const TIMEOUT_MS = 8000;
const COPIES_AT_ONCE = 50;
const AWAY = { kind: "away", text: "" };
const WORTH_ANOTHER_TRY = ["away", "fault", "restore"];

/** Reads a sheet's data without parsing its markup, which only a page that shows it needs. */
function readSheet(html) {
  const json = (id) => JSON.parse(html.match(`<script id="${id}"[^>]*>([^<]*)`)?.[1] ?? "null");
  const tag = html.match(/<div id="game"[^>]*/)[0];
  const data = {};
  for (const [, name, value = ""] of tag.matchAll(/data-([\w-]+)(?:="([^"]*)")?/g)) {
    data[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())] = value;
  }
  const copy = copyOf(data, json("document"));
  return { data, copy, outcome: json("outcome"), news: json("news") ?? [] };
}

export class Transport extends EventTarget {
  #fetch;
  #copies;
  #restore;
  #pageHeaders;
  #againMs;
  #secret;
  #isRemoved = false;
  #healing = Promise.resolve();
  #insisting = new Set();
  #sweeping = null;

  /** `restore` is the address for copies; `headers` gives what the page adds to each request. */
  constructor({ fetch, copies, restore, headers, againMs = AGAIN_MS }) {
    super();
    this.#fetch = fetch;
    this.#copies = copies;
    this.#restore = restore;
    this.#pageHeaders = headers;
    this.#againMs = againMs;
    this.#secret = copies.device()?.secret;
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** A page keeps to its secret, so that it learns of a removal after the storage is cleared. */
  headers() {
    this.#secret ??= this.#copies.device()?.secret;
    const device = this.#secret && { "Scoresheet-Device": this.#secret };
    return { "HX-Request": "true", ...this.#pageHeaders(this.#secret), ...device };
  }

  #keepSecret(secret, companions) {
    this.#secret = secret;
    if (secret) this.#copies.keepDevice(secret, companions);
  }

  async #request(verb, url, values, headers) {
    const stored = this.#copies.device()?.secret;
    // The browser has become another device in another tab. This page's game may not be its own.
    if (stored && this.#secret && stored !== this.#secret) {
      this.#tell("outdated");
      return AWAY;
    }
    const fields = new URLSearchParams(values);
    const isGet = verb === "GET";
    try {
      const response = await this.#fetch(isGet && values ? `${url}?${fields}` : url, {
        method: verb,
        headers: { ...this.headers(), ...headers },
        body: isGet ? undefined : fields,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const header = (name) => response.headers.get(name);
      return this.receive(response.status, header, await response.text());
    } catch {
      return AWAY;
    }
  }

  /** Reads a reply, also one that htmx has fetched. `header` looks one up by name. */
  receive(status, header, text) {
    const kind = header("Scoresheet-Reply") ?? (status === 204 ? "same" : "away");
    if (kind === "removed" && !this.#isRemoved) {
      this.#isRemoved = true;
      this.#copies.forgetAll();
      this.#copies.report(text);
      this.#tell("removed");
    }
    if (this.#isRemoved) return { kind: "removed", text }; // a late reply must store nothing
    if (header("HX-Refresh")) this.#tell("outdated");
    if (status === 200 && header("Content-Type")?.startsWith("application/json")) {
      return { kind: "data", ...JSON.parse(text) };
    }
    if (kind !== "sheet") return { kind, text };
    const { news, ...sheet } = readSheet(text);
    this.#keepSecret(this.#secret ?? sheet.data.device, "companions" in sheet.data);
    this.#copies.report(...news);
    return { kind, text, ...sheet };
  }

  /** The replies that are holding requests up, each with the `queue` that it holds up. */
  troubles() {
    return [...this.#insisting]
      .filter(({ trouble }) => trouble)
      .map(({ trouble, queue }) => ({ kind: trouble.kind, text: trouble.text, queue }));
  }

  /**
   * Repeats a request until it is answered. A new try does not wait for the last to time out, since
   * bad Wi-Fi swallows requests silently; nor does it cancel it, since a slow reply is still a reply.
   */
  insist(request, queue) {
    return new Promise((resolve) => {
      const job = { queue, trouble: null };
      const note = (trouble) => {
        job.trouble = trouble;
        this.#tell("changed");
      };
      job.attempt = async () => {
        const reply = await request();
        if (!this.#insisting.has(job)) return;
        if (WORTH_ANOTHER_TRY.includes(reply.kind)) return note(reply);
        clearInterval(timer);
        this.#insisting.delete(job);
        resolve(reply);
        if (!job.trouble) return;
        note(null);
        this.hurry();
      };
      const timer = setInterval(() => {
        if (!job.trouble) note(AWAY);
        job.attempt();
      }, this.#againMs);
      this.#insisting.add(job);
      job.attempt();
    });
  }

  /** Tries again at once: on a sign that the server is back, or for a `queue` that has changed. */
  hurry(queue) {
    for (const job of this.#insisting) {
      if (queue ? job.queue === queue : job.trouble?.kind === "away") job.attempt();
    }
  }

  /** A request about a game. It heals what the server has lost, and keeps the sheet that comes. */
  async exchange(id, verb, url, values, headers) {
    const ask = async (game) => {
      const before = this.#copies.known(game);
      const last = before.length ? this.#copies.movesOf(before[0]).at(-1) : null;
      const seen = { ...headers, "Scoresheet-Seen": last?.id ?? "" };
      const reply = await this.#request(verb, url.replace(id, game), values, seen);
      const isHeld = (copy) => copy.id === reply.copy.id && this.#copies.holdsAll(reply.copy, copy);
      return { ...reply, hasLost: reply.kind === "sheet" && !before.every(isHeld) };
    };
    const reply = await this.repeatIfLost(id, await ask(id), ask);
    if (reply.kind === "gone") this.#forget(id);
    if (reply.kind !== "sheet") return reply;
    if (!("draft" in reply.data)) this.#copies.adopt(reply.copy);
    if (reply.copy.id === this.#copies.shown?.id && this.#copies.isNewest(reply.copy)) {
      this.#show(reply, verb === "POST");
    }
    return reply;
  }

  /**
   * If the reply shows that the server has lost something, heals that and asks `again`, with the
   * id that the game then has. The kind "lost" says that this browser has no copy to heal it with.
   */
  async repeatIfLost(id, reply, again) {
    if (reply.kind !== "restore" && !reply.hasLost) return reply;
    const healed = await this.heal(id);
    if (!["sheet", "closed", "lost"].includes(healed.kind)) return healed;
    const second = await again(healed.copy?.id ?? id);
    return second.kind === "restore" && healed.kind !== "sheet" ? { ...second, ...healed } : second;
  }

  /** One at a time: two at once, from a browser that the server does not know, would start two books. */
  heal(id) {
    const healed = this.#healing.then(() => this.#handInKnown(id));
    this.#healing = healed.catch(() => {});
    return healed;
  }

  async #handInKnown(id) {
    const met = await this.#introduce();
    if (!["data", "same"].includes(met.kind)) return met;
    let reply = { kind: "lost" };
    for (const copy of this.#copies.known(id)) {
      if (reply.copy && this.#copies.holdsAll(reply.copy, copy)) break;
      reply = await this.#handIn(copy, true);
      if (reply.kind === "sheet") this.#showMerged(copy, reply);
      else if (reply.kind !== "closed") break;
    }
    if (reply.kind !== "lost" || met.known === false) this.sweep();
    return reply;
  }

  #showMerged(copy, reply) {
    const { shown } = this.#copies;
    if (copy.id !== shown?.id) return;
    const isOvertaken = copy !== shown && !this.#copies.holdsAll(reply.copy, shown);
    if (!isOvertaken || reply.copy.id !== copy.id) this.#show(reply, true);
  }

  /** `own` says that it answers something done on this page. */
  #show(reply, own) {
    this.#copies.shown = reply.copy;
    this.#tell("sheet", { ...reply, own });
  }

  /** Mends the cookies. With a secret, the reply says whether the server has `known` the device. */
  async #introduce() {
    if (!this.headers()["Scoresheet-Device"]) return this.#request("GET", this.#restore);
    const companions = Boolean(this.#copies.device()?.companions);
    const reply = await this.#request("POST", `${this.#restore}device/`, { companions });
    if (reply.kind === "data") this.#keepSecret(reply.device, reply.known && companions);
    return reply;
  }

  /**
   * Compares the stored secret with the one that a page was drawn for. Returns "mended" if the page
   * must be drawn again, "unknown" if the server needs the copies, "removed", or else "ready".
   */
  async arrive(secret, companions) {
    if (!this.#secret || this.#secret === secret) {
      this.#keepSecret(secret || undefined, companions);
      return secret ? "ready" : "unknown";
    }
    const reply = await this.#introduce();
    if (reply.kind === "data") return reply.known ? "mended" : "unknown";
    return reply.kind === "removed" ? "removed" : "ready"; // a later request heals it
  }

  async #handIn(copy, inPlay) {
    const { id, table = "", document } = copy;
    const current = [this.#copies.shown, this.#copies.current()].some((one) => one?.id === id);
    const fields = { id, table, current, document: JSON.stringify(document) };
    const reply = await this.#request("POST", this.#restore, fields);
    if (reply.kind === "gone") this.#copies.forget(id);
    if (reply.kind === "closed") this.#copies.setAside(copy, reply.text);
    if (reply.kind === "sheet") {
      this.#copies.takeMerged(copy, reply.copy, inPlay);
      if (reply.outcome) this.#copies.report(reply.outcome.text);
      if (reply.copy.id !== id) this.#tell("renamed", { from: id, to: reply.copy.id });
    }
    this.#tell("changed");
    return reply;
  }

  /** An invitation that has ended takes its earlier games with it. */
  #forget(id) {
    this.#copies.forget(id);
    this.sweep();
  }

  /** Sees to the other games, in the background. */
  sweep() {
    this.#sweeping ??= this.handInAll(undefined, this.#copies.shown?.id).finally(() => {
      this.#sweeping = null;
    });
    return this.#sweeping;
  }

  /**
   * Gives the server every move that it lacks, but for those of the game `spared`. Returns the
   * games that it `held`, and how many it has `taken`.
   */
  async handInAll(onStart, spared) {
    const listed = await this.#request("GET", `${this.#restore}fingerprints/`);
    const held = new Map(listed.held);
    let taken = 0;
    if (listed.kind !== "data") return { held, taken };
    this.#copies.forgetUnused(listed.gone);
    let serverHasAll = true;
    for (const id of await this.#catchUp(held, spared)) {
      const copy = this.#copies.get(id);
      if (!copy) continue;
      onStart?.();
      const { kind } = await this.#handIn(copy, false);
      if (kind === "sheet") taken += 1;
      else serverHasAll = false;
      if (kind === "away") break;
    }
    if (serverHasAll) this.#copies.makeRoom();
    return { held, taken };
  }

  /**
   * Brings copies up to date, and returns the ids of those with moves that the server lacks, the
   * current one first. A copy with the server's fingerprint has its moves, and is not fetched.
   */
  async #catchUp(held, spared) {
    const differs = (copy) => copy && (!copy.fingerprint || copy.fingerprint !== held.get(copy.id));
    const copies = [this.#copies.current(), ...this.#copies.all()];
    const ahead = new Set(copies.filter(differs).map((copy) => copy.id));
    ahead.delete(spared);
    for await (const copy of this.#serverCopies([...ahead].filter((id) => held.has(id)))) {
      if (this.#copies.adopt(copy, false)) ahead.delete(copy.id);
    }
    return ahead;
  }

  async *#serverCopies(ids) {
    for (let from = 0; from < ids.length; from += COPIES_AT_ONCE) {
      const query = ids.slice(from, from + COPIES_AT_ONCE).map((id) => ["id", id]);
      const { copies } = await this.#request("GET", `${this.#restore}copies/`, query);
      if (!copies) return;
      for (const { text, ...copy } of copies) yield { ...copy, document: JSON.parse(text) };
    }
  }

  /** Copies the games that the browser lacks, newest first, until it has no more room. */
  async copyAll(held) {
    const lacking = [...held.keys()].filter((id) => !this.#copies.get(id));
    for await (const copy of this.#serverCopies(lacking)) {
      this.#copies.adopt(copy, false);
      if (this.#copies.isFleeting(copy.id)) return;
    }
  }
}
