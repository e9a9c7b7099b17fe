// Shows the sheets that the server sends, and on arrival brings back what the server has lost.

import { app, copies, game, meetServer, outbox, reloadOnce, transport } from "./client.js";
import { copyOf } from "./copies.js";
import { morph } from "./morph.js";
import { notify } from "./notices.js";

copies.shown = copyOf(game().dataset, JSON.parse(document.getElementById("document").textContent));

export const isWatching = () => "watching" in game().dataset;
const isDraft = () => "draft" in game().dataset;

let newAddress = null;

transport.addEventListener("sheet", ({ detail: { text, data, own } }) => {
  if (data.id !== game().dataset.id && !isDraft()) newAddress = `${data.url}?stay`;
  if (isWatching() && !("watching" in data)) return moveOn(); // the reply to a copy
  show(text, own);
  if (!("noCopy" in data)) outbox.reopen(data.id);
  moveOn();
});

/** `own` says that it answers a move made here, so the page may scroll to the next turn. */
function show(html, own) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const pickers = template.content.getElementById("pickers");
  morph(game(), template.content.getElementById("game"));
  if (pickers) document.getElementById("pickers").replaceWith(pickers);
  for (const form of game().querySelectorAll("[hx-get], [hx-post]")) htmx.process(form);
  showAddress();
  app.dispatchEvent(new CustomEvent("sheet-shown", { detail: { follow: own || isWatching() } }));
}

/** The tab takes its table's address, so that a reload stays at that table. */
function showAddress() {
  const { address, watching, stays } = game().dataset;
  if (!address || watching !== undefined || stays !== undefined) return;
  if (address !== location.pathname) history.replaceState(history.state, "", address);
}

/** A game that has come back under another id has another address, once nothing is under way. */
function moveOn() {
  if (!newAddress || outbox.ready(copies.shown.id).length) return;
  if (!app.querySelector("dialog[open]")) location.replace(newAddress);
}

outbox.addEventListener("changed", moveOn);
app.addEventListener("close", moveOn, { capture: true });

/** Returns whether the page stays. */
async function bringBack(lost) {
  const reply = await transport.heal(lost.id);
  if (reply.kind === "sheet") {
    // Another game needs its own address, and another kind of game other styles and scripts.
    const isSame = reply.copy.id === lost.id && lost.document.game === copies.shown.document.game;
    if (!isSame && reloadOnce("game")) return false;
    copies.shown = reply.copy;
    show(reply.text, true);
  } else if (["away", "fault", "restore"].includes(reply.kind)) {
    notify("copy", { text: reply.text });
  }
  return reply.kind !== "removed";
}

/** Returns whether the page stays. */
export async function arrive() {
  const { id, askedFor } = game().dataset;
  const wasCurrent = copies.current();
  const drafted = copies.shown.document.game;
  const kept = askedFor === undefined ? wasCurrent : copies.latestOf(drafted);
  const isThisDraft = kept?.id === id && !kept.document.moves.length; // with scores waiting
  const lost = isDraft() && !isThisDraft && kept;
  // A tap on a draft would start a second game, or be cut off by the reload.
  const secret = copies.device()?.secret;
  app.inert = Boolean(lost || (isDraft() && secret && secret !== document.body.dataset.device));
  const state = await meetServer();
  if (state === "removed" || (state === "mended" && reloadOnce("device"))) return false;
  if (lost && !(await bringBack(lost))) return false;
  app.inert = false;
  showAddress();
  if (!lost && !isDraft()) await takeCopy(id);
  // An invitation may have ended while no page was open.
  const hasLeft = wasCurrent && !isDraft() && wasCurrent.book !== copies.shown.book;
  if (hasLeft || (state === "unknown" && copies.all().length)) transport.sweep();
  return true;
}

async function takeCopy(id) {
  if (copies.isPageBehind()) await transport.heal(id);
  copies.adopt(copies.shown);
  if (!copies.shown.isWatched) outbox.reopen(copies.shown.id);
  if (!isWatching()) copies.setCurrent(copies.shown.id);
}
