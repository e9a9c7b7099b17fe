// Brings the browser's copies and the server's list of this browser's games into line.

import * as copies from "./copies.js";
import * as store from "./store.js";

const AT_ONCE = 50;

async function post(url, token, game = null) {
  const headers = { "X-CSRFToken": copies.csrfToken(), "HX-Request": "true" };
  const body = new URLSearchParams({ token, document: JSON.stringify(game) });
  return (await fetch(url, { method: "POST", headers, body })).headers.get("Scoresheet-Reply");
}

async function handIn(url, { id, token, document: game }) {
  const kind = await post(url, token, game);
  if (kind === "gone") copies.forget(id);
  if (kind === "closed") copies.setAside(copies.get(id));
  return kind === "sheet";
}

/** Gives the server every game that it lacks, and returns how many it took. */
export async function handInAll(url, onStart = () => {}) {
  const { held, gone, deleted } = await (await fetch(`${url}copies/`)).json();
  gone.forEach(copies.forget);
  const revisions = new Map(held);
  const lacking = copies.all().filter((copy) => !(revisions.get(copy.id) >= copy.document.moves.length));
  let taken = 0;
  // Of a deleted game only the token is kept: it is the way back, should the cookie go.
  const tokens = store.get("deleted");
  for (const token of Array.isArray(tokens) && !gone.length ? tokens : []) {
    if ((await post(url, token)) === "gone") taken += Boolean(deleted.push(token));
  }
  if (deleted.length) store.set("deleted", deleted);
  else store.remove("deleted");
  for (const copy of lacking.sort((a, b) => b.kept - a.kept)) {
    onStart();
    taken += await handIn(url, copy);
  }
  return taken;
}

/** Copies the games that the browser lacks, newest first, until it has no more room. */
export async function copyAll(url) {
  const { held } = await (await fetch(`${url}copies/`)).json();
  const lacking = held.filter(([id, revision]) => !(copies.get(id)?.document.moves.length >= revision));
  for (let from = 0; from < lacking.length; from += AT_ONCE) {
    const ids = new URLSearchParams(lacking.slice(from, from + AT_ONCE).map(([id]) => ["id", id]));
    for (const [id, token, text] of (await (await fetch(`${url}copies/?${ids}`)).json()).copies) {
      if (!copies.keepIfRoom({ id, token, document: JSON.parse(text) })) return;
    }
  }
}
