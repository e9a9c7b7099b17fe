// Brings the browser's copies and the server's list of this browser's games into line.

import * as copies from "./copies.js";
import { adopt, settle } from "./merging.js";
import * as store from "./store.js";

const AT_ONCE = 50;

async function post(url, token, game = null) {
  const headers = { "X-CSRFToken": copies.csrfToken(), "HX-Request": "true" };
  const body = new URLSearchParams({ token, document: JSON.stringify(game) });
  const response = await fetch(url, { method: "POST", headers, body });
  return { kind: response.headers.get("Scoresheet-Reply"), text: await response.text() };
}

async function askFor(url) {
  const response = await fetch(url);
  return response.json();
}

async function* serverCopies(url, ids) {
  for (let from = 0; from < ids.length; from += AT_ONCE) {
    const query = new URLSearchParams(ids.slice(from, from + AT_ONCE).map((id) => ["id", id]));
    const batch = await askFor(`${url}copies/?${query}`);
    for (const [id, token, text, fingerprint] of batch.copies) {
      yield { id, token, fingerprint, document: JSON.parse(text) };
    }
  }
}

/** Of a deleted game only the token is kept: it is the way back, should the cookie go. */
async function reclaimDeleted(url, { gone, deleted }) {
  const kept = store.get("deleted");
  const reclaimed = [];
  for (const token of Array.isArray(kept) && !gone.length ? kept : []) {
    const reply = await post(url, token);
    if (reply.kind === "gone") reclaimed.push(token);
  }
  const tokens = [...deleted, ...reclaimed];
  if (tokens.length) store.set("deleted", tokens);
  else store.remove("deleted");
  return reclaimed.length;
}

/**
 * Brings copies up to date, and returns the ids of those that have moves which the server lacks.
 * A copy that has the server's fingerprint has its moves, so only the others are fetched.
 */
async function catchUp(url, held) {
  const differing = copies
    .all()
    .filter((copy) => !copy.fingerprint || copy.fingerprint !== held.get(copy.id));
  const ahead = new Set(differing.sort((a, b) => b.kept - a.kept).map((copy) => copy.id));
  const known = [...ahead].filter((id) => held.has(id));
  for await (const copy of serverCopies(url, known)) {
    if (adopt(copy, copies.keepIfRoom)) ahead.delete(copy.id);
  }
  return ahead;
}

/** Lets old copies give way to those that have outgrown the storage. */
function makeRoom() {
  for (const key of store.keys("game:")) {
    if (store.isFleeting(key)) copies.setWithRoom(key, store.get(key), store.get(key).id);
  }
}

/** Gives the server every move that it lacks. Returns the games it `held`, and how many it has `taken`. */
export async function handInAll(url, onStart = () => {}) {
  const listed = await askFor(`${url}fingerprints/`);
  const held = new Map(listed.held);
  for (const id of listed.gone) copies.forget(id);
  let taken = await reclaimDeleted(url, listed);
  let serverHasAll = true;
  for (const id of await catchUp(url, held)) {
    const copy = copies.get(id);
    if (!copy) continue;
    onStart();
    const reply = await post(url, copy.token, copy.document);
    if (settle(copy, reply, copies.keepIfRoom)) taken += 1;
    else serverHasAll = false;
  }
  if (serverHasAll) makeRoom();
  return { held, taken };
}

/** Copies the games that the browser lacks, newest first, until it has no more room. */
export async function copyAll(url, held) {
  const lacking = [...held.keys()].filter((id) => !copies.get(id));
  for await (const copy of serverCopies(url, lacking)) {
    adopt(copy, copies.keepIfRoom);
    if (store.isFleeting(`game:${copy.id}`)) return;
  }
}
