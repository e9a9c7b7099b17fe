// A server that keeps logs of moves and knows no rules, and tabs that talk to it.

import { openTab, Storage, until } from "./browser.mjs";

export const SECRET = "5".repeat(32);

export function copy(id, moveIds = [], more = {}) {
  const moves = moveIds.map((move) => (typeof move === "string" ? { id: move } : move));
  const fingerprint = `of ${moves.map((move) => move.id)}`;
  const document = { game: "yahtzee", players: [], moves };
  return { id, book: "book", table: "table", fingerprint, document, ...more };
}

export function reply(kind, text = "", status = 200) {
  return new Response(text, { status, headers: { "Scoresheet-Reply": kind } });
}

export const QUESTION = { text: "Sure?", answers: [{ label: "Yes", adds: { sure: "1" } }] };

export class Server {
  games = new Map();
  gone = [];
  requests = [];
  isAway = false;
  knowsDevice = true;
  /** Gives the question or the refusal that a move meets, if it meets one. */
  judge = () => null;
  /** May answer a request in the server's place. `serve` gives the usual answer. */
  intercept = (_request, serve) => serve();

  constructor(games) {
    for (const [id, moves] of Object.entries(games)) {
      this.games.set(id, copy(id, moves).document.moves);
    }
  }

  fetch = async (url, { method, headers, body }) => {
    const { pathname: path, searchParams: query } = new URL(url, "http://server.invalid");
    const request = { method, path, query, headers, fields: Object.fromEntries(body ?? []) };
    if (this.isAway) throw new TypeError("Failed to fetch");
    this.requests.push(request);
    await null;
    return this.intercept(request, () => this.#serve(request));
  };

  ids = (id) => this.games.get(id)?.map((move) => move.id);
  posts = (end) => this.requests.filter((one) => one.method === "POST" && one.path.endsWith(end));

  sheet(id, { outcome, news, data = "" } = {}) {
    const { fingerprint, document } = copy(id, this.games.get(id));
    const script = (name, value) =>
      value ? `<script id="${name}" type="application/json">${JSON.stringify(value)}</script>` : "";
    const html = `<div id="game" class="game"
      data-id="${id}" data-book="book" data-table="table" data-fingerprint="${fingerprint}" ${data}>
      ${script("document", document)}</div>${script("outcome", outcome)}${script("news", news)}`;
    return reply("sheet", html, outcome ? 409 : 200);
  }

  /** Merges a copy into the game `id`. */
  take(id, document) {
    const held = this.games.get(id) ?? [];
    const fresh = JSON.parse(document).moves.filter((move) => !this.ids(id)?.includes(move.id));
    const clash = fresh.map(this.judge).find(Boolean);
    this.games.set(id, [...held, ...fresh.filter((move) => !this.judge(move))]);
    return this.sheet(id, { outcome: clash });
  }

  #serve({ method, path, query, headers, fields }) {
    if (path === "/restore/device/") {
      return Response.json({ known: this.knowsDevice, device: headers["Scoresheet-Device"] });
    }
    const held = (id) => copy(id, this.games.get(id));
    if (path === "/restore/fingerprints/") {
      const pairs = [...this.games.keys()].map((id) => [id, held(id).fingerprint]);
      return Response.json({ held: pairs, gone: this.gone });
    }
    if (path === "/restore/copies/") {
      const asSent = ({ document, ...rest }) => ({ ...rest, text: JSON.stringify(document) });
      return Response.json({ copies: query.getAll("id").map(held).map(asSent) });
    }
    if (path === "/restore/" && method === "GET") return new Response(null, { status: 204 });
    const id = path === "/restore/" ? fields.id : path.split("/")[2];
    if (this.gone.includes(id)) return reply("gone", "Deleted.", 410);
    if (path === "/restore/") return this.take(id, fields.document);
    const seen = headers["Scoresheet-Seen"];
    if (!this.games.has(id) || (seen && !this.ids(id).includes(seen))) {
      return reply("restore", "No such game.", 404);
    }
    if (method === "GET" || this.ids(id).includes(fields.id)) return this.sheet(id);
    const outcome = this.judge(fields);
    if (!outcome) this.games.get(id).push(fields);
    return this.sheet(id, { outcome });
  }
}

/** A tab that shows the game `id` as the server has it. It stops asking when the test ends. */
export function open(test, server, id, { storage = new Storage(), againMs = 10 } = {}) {
  let isClosed = false;
  const fetch = (...request) => (isClosed ? reply("removed") : server.fetch(...request));
  const device = JSON.stringify({ secret: SECRET, companions: false });
  storage["scoresheet:device"] ??= device;
  const tab = openTab({ storage, fetch, againMs });
  test.after(() => {
    isClosed = true;
  });
  const show = (game) => {
    tab.copies.shown = copy(game, server.games.get(game));
    tab.copies.adopt(tab.copies.shown);
  };
  if (id) show(id);
  const url = () => `/games/${tab.copies.shown.id}/moves/`;
  return {
    ...tab,
    show,
    score: (cell, fields = {}, about = {}) =>
      tab.outbox.add(fields, { cell, title: cell, url: url(), ...about }),
    undo(cell) {
      const target = tab.outbox.toUndo();
      return tab.outbox.undo(target, { cell: cell ?? target.cell, title: "Undo", url: url() });
    },
    poll: () => tab.transport.exchange(id, "GET", `/games/${id}/`),
    states: () => tab.outbox.entries().map(({ state }) => state),
    settled: () => until(() => !tab.outbox.ready().length),
  };
}

/** A server with these games, and a tab on the first. */
export function stage(test, games = { g: [] }, options = {}) {
  const server = new Server(games);
  return { server, ...open(test, server, Object.keys(games)[0], options) };
}
