import "./comfort.js";
import * as copies from "./copies.js";
import { paint } from "./marks.js";
import * as outbox from "./outbox.js";
import "./panel.js";
import "./print.js";
import "./scoring.js";
import { arrive, shownCopy } from "./sheet.js";

addEventListener("storage", ({ key }) => {
  const [current, shown] = [copies.current(), shownCopy()];
  const isRematch = current && current.id !== shown.id && current.document.game === shown.document.game;
  if (key?.endsWith("current") && isRematch) return location.reload(); // begun in another tab
  paint();
  if (copies.isAheadOf(shownCopy())) outbox.refresh(); // another tab has scored
});
addEventListener("online", outbox.refresh);
addEventListener("pageshow", (event) => event.persisted && outbox.refresh());
document.addEventListener("visibilitychange", () => document.hidden || outbox.refresh());

await arrive();
paint();
outbox.send();
