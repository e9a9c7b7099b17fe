// Shows the sheets that the server sends, and keeps the browser's copy of each.

import * as copies from "./copies.js";
import { morph } from "./morph.js";
import { notify } from "./notices.js";
import { app, ask, game, handIn } from "./server.js";

let shown = copies.read(game());
export const shownCopy = () => shown;

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const part = (id) => template.content.getElementById(id);
  const outcome = JSON.parse(part("outcome")?.textContent ?? "null");
  return { game: part("game"), pickers: part("pickers"), copy: copies.read(part("game")), outcome };
}

function show(update) {
  shown = update.copy;
  morph(game(), update.game);
  if (update.pickers) document.getElementById("pickers").replaceWith(update.pickers);
  htmx.process(game());
  app.dispatchEvent(new Event("sheet-shown"));
}

/** Gives the server the browser's copy, to bring a game back or to fill in what it lacks. */
export async function restore(copy, { adopt = false } = {}) {
  const reply = await handIn(copy);
  if (reply.kind !== "sheet") return reply;
  const update = parse(reply.text);
  copies.keep(update.copy);
  if (adopt || update.copy.id === shown.id) show(update);
  if (update.outcome) notify("merge", { text: update.outcome.text });
  return reply;
}

function bestCopy(id) {
  if (id !== shown.id) return copies.get(id);
  return copies.isAheadOf(shown) ? copies.get(id) : shown;
}

export const heal = (id = shown.id) => bestCopy(id) && restore(bestCopy(id));

/** A request about a game, which heals a lost cookie or a lost game and tries again. */
export async function exchange(id, verb, url, values) {
  const send = () => ask(verb, url, values, { "Scoresheet-Seen": copies.lastMove(bestCopy(id)) });
  let reply = await send();
  if (reply.kind === "restore") {
    const healed = await heal(id);
    if (healed?.kind !== "sheet") return healed ?? { ...reply, kind: "closed" };
    reply = await send();
  }
  if (reply.kind !== "sheet") return reply;
  const update = parse(reply.text);
  if (!("draft" in update.game.dataset) && !copies.isAheadOf(update.copy)) copies.keep(update.copy);
  if (update.copy.id === shown.id) show(update);
  return { ...reply, outcome: update.outcome };
}

/** On arrival: bring back the game that the server has forgotten, or else copy the one it sent. */
export async function arrive() {
  const { dataset } = game();
  const drafted = shown.document.game;
  const lost = "draft" in dataset && ("askedFor" in dataset ? copies.latestOf(drafted) : copies.current());
  if (lost) {
    app.inert = true; // a tap now would start a second game
    const reply = await restore(lost, { adopt: true });
    // Another kind of game may need other styles and scripts.
    if (reply.kind === "sheet" && lost.document.game !== drafted) return location.reload();
    app.inert = false;
    if (reply.kind !== "sheet") notify("copy", { text: reply.text });
    if (reply.kind === "closed") copies.setAside(lost);
  } else if (!("draft" in game().dataset)) {
    // A copy that the server refuses is damaged, and the server's game replaces it.
    if (!copies.isAheadOf(shown) || (await heal()).kind === "closed") copies.keep(shown);
    copies.setCurrent(shown.id);
  }
}
