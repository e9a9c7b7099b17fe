// Brings in what happens elsewhere: in another tab, or on another device at the table.

import { app, copies, game, goHome, transport } from "./client.js";
import { notify, withdraw } from "./notices.js";
import { isWatching } from "./sheet.js";
import { keyOf } from "./store.js";

const POLL_MS = 900;
const MINUTE_MS = 60_000;

let running = false;
let again = false;
let ended = false;
let activeAt = Date.now();
let skipped = 0;

function ask(whole) {
  const { id, shown, poll } = game().dataset;
  const headers = whole || copies.isPageBehind() ? {} : { "Scoresheet-Shown": shown };
  return transport.exchange(id, "GET", poll, undefined, headers);
}

/** `whole` asks for the sheet even if no move has been made. */
export async function refresh(whole = false) {
  again ||= running && whole;
  if (running) return;
  running = true;
  skipped = 0;
  const reply = await transport.insist(() => ask(whole || ended));
  if (reply.kind === "moved") return location.replace(reply.text);
  if (reply.kind === "lost") return goHome();
  running = false;
  ended = reply.kind === "gone";
  if (ended) notify("gone", { text: reply.text, onDismiss: null });
  else withdraw("gone");
  if (!again) return;
  again = false;
  refresh(true);
}

/** How many polls are left out between two, the longer nothing has happened. */
function toSkip() {
  const idle = Date.now() - activeAt;
  if (idle < 3 * MINUTE_MS) return 0;
  return idle < 30 * MINUTE_MS ? 3 : 10;
}

function poll() {
  const isLargeView = isWatching() && !("stays" in game().dataset);
  // A tab in the background still says "Your turn" in its title.
  const isAwaited = "pen" in game().dataset && Date.now() - activeAt < 30 * MINUTE_MS;
  if (document.hidden && !isAwaited) return;
  if (ended || !("shared" in game().dataset || isLargeView)) return;
  if (skipped >= toSkip()) refresh();
  else skipped += 1;
}

function wake() {
  const wasIdle = toSkip() > 0;
  activeAt = Date.now();
  if (wasIdle) poll();
}

function followOtherTab(event) {
  const key = keyOf(event);
  const [current, { shown }] = [copies.current(), copies];
  const hasGoneOn = key === "current" && current?.id !== shown.id;
  const isForgotten = key === `game:${shown.id}` && !copies.get(shown.id);
  if (hasGoneOn && "draft" in game().dataset && current?.document.game === shown.document.game) {
    location.reload();
  } else if (hasGoneOn || copies.isPageBehind() || isForgotten) {
    refresh(true);
  }
}

export function start() {
  setInterval(poll, POLL_MS);
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, wake);
  app.addEventListener("sheet-shown", () => {
    activeAt = Date.now();
  });
  app.addEventListener("table-changed", () => refresh(true));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    activeAt = Date.now();
    refresh("finished" in game().dataset); // the card of a finished game changes with time alone
  });
  addEventListener("online", () => transport.hurry());
  for (const name of ["online", "offline"]) addEventListener(name, () => refresh());
  addEventListener("pageshow", (event) => event.persisted && refresh());
  addEventListener("storage", followOtherTab);
  // A merge on arrival may have been cut off, and does not redraw a sheet that is only watched.
  if (copies.isPageBehind() || copies.shown.fingerprint !== game().dataset.fingerprint) refresh();
}
