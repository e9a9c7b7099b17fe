// The browser's own copy of each game, with the token that opens it.

import * as store from "./store.js";

export const csrfToken = () => document.cookie.match(/\bscoresheet_csrf=(\w+)/)?.[1] ?? "";

export function read(game) {
  const document = JSON.parse(game.querySelector("#document").textContent);
  return { id: game.dataset.id, token: game.dataset.token, shared: "shared" in game.dataset, document };
}

export function get(id) {
  const copy = store.get(`game:${id}`);
  return typeof copy?.token === "string" && Array.isArray(copy.document?.moves) ? copy : null;
}

export const all = () => store.keys("game:").map((key) => get(key.slice(5))).filter(Boolean);
export const current = () => get(store.get("current"));
export const setCurrent = (id) => store.set("current", id);
export const lastMove = (copy) => copy?.document.moves.at(-1)?.id ?? "";

export function latestOf(kind) {
  return all().filter((copy) => copy.document.game === kind).sort((a, b) => b.kept - a.kept)[0];
}

/** Does the first copy hold a move that the second lacks? */
export function isAhead(first, second) {
  const last = lastMove(first);
  return Boolean(last) && !second.document.moves.some((move) => move.id === last);
}

export const isAheadOf = (copy) => isAhead(get(copy.id), copy);

/** Stores a value. If there is no room, the games longest untouched give way: the server has them. */
export function setWithRoom(key, value, spared) {
  if (store.set(key, value)) return;
  const needed = new Set([spared, ...store.keys("move:").map((move) => store.get(move)?.game)]);
  for (const other of all().sort((a, b) => a.kept - b.kept)) {
    if (needed.has(other.id)) continue;
    store.remove(`game:${other.id}`);
    if (store.set(key, value)) return;
  }
}

export function keep(copy) {
  // A watcher's copy could bring nothing back.
  if (!copy.token.startsWith("watch-")) setWithRoom(`game:${copy.id}`, { ...copy, kept: Date.now() }, copy.id);
}

export function keepIfRoom(copy) {
  const kept = get(copy.id)?.kept ?? (Date.parse(copy.document.started) || 0);
  return store.set(`game:${copy.id}`, { ...copy, kept });
}

export function forget(id) {
  for (const kind of ["game", "turn"]) store.remove(`${kind}:${id}`);
}

/** For a copy that the server refuses: it is not offered again, but it is not destroyed. */
export function setAside(copy) {
  forget(copy.id);
  store.set(`refused:${copy.id}`, copy);
}
