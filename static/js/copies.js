// The browser's own copy of each game, with the token that opens it.

import * as store from "./store.js";

export function read(game) {
  const document = JSON.parse(game.querySelector("#document").textContent);
  return { id: game.dataset.id, token: game.dataset.token, document };
}

export function get(id) {
  const copy = store.get(`game:${id}`);
  return typeof copy?.token === "string" && Array.isArray(copy.document?.moves) ? copy : null;
}

export const lastMove = (copy) => copy?.document.moves.at(-1)?.id ?? "";

/** Does the stored copy hold a move that this one lacks? */
export function isAheadOf(copy) {
  const last = lastMove(get(copy.id));
  return Boolean(last) && !copy.document.moves.some((move) => move.id === last);
}

export function keep(copy) {
  const save = () => store.set(`game:${copy.id}`, { ...copy, kept: Date.now() });
  if (save()) return;
  // Out of room: the games longest untouched give way. The server still has them.
  const waiting = new Set(store.keys("move:").map((key) => store.get(key)?.game));
  const others = store.keys("game:").map((key) => [key, store.get(key)]);
  for (const [key, other] of others.sort((a, b) => a[1]?.kept - b[1]?.kept)) {
    if (other?.id === copy.id || waiting.has(other?.id)) continue;
    store.remove(key);
    if (save()) return;
  }
}

export const all = () => store.keys("game:").map((key) => get(key.slice(5))).filter(Boolean);

export function latestOf(kind) {
  return all().filter((copy) => copy.document.game === kind).sort((a, b) => b.kept - a.kept)[0];
}

/** For a copy that the server refuses: it is not offered again, but it is not destroyed. */
export function setAside(copy) {
  store.remove(`game:${copy.id}`);
  store.set(`refused:${copy.id}`, copy);
}

export const current = () => get(store.get("current"));
export const setCurrent = (id) => store.set("current", id);
