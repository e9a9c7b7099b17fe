import "./comfort.js";
import * as copies from "./copies.js";
import { paint } from "./marks.js";
import * as outbox from "./outbox.js";
import "./panel.js";
import "./print.js";
import "./scoring.js";
import { arrive, shownCopy } from "./sheet.js";

addEventListener("storage", () => {
  paint();
  if (copies.isAheadOf(shownCopy())) outbox.refresh(); // another tab has scored
});
addEventListener("online", outbox.refresh);
addEventListener("pageshow", (event) => event.persisted && outbox.refresh());
document.addEventListener("visibilitychange", () => document.hidden || outbox.refresh());

await arrive();
paint();
outbox.send();
