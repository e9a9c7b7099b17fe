// The dialog for everything that htmx fetches: players and rules, dice, print, new game.

import * as dialogs from "./dialogs.js";
import { refresh } from "./live.js";
import { morphChildren } from "./morph.js";
import { notify, withdraw, words } from "./notices.js";
import { app, describe } from "./server.js";
import { heal } from "./sheet.js";

const panel = document.getElementById("panel");
let healedAt = -Infinity;

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    dialogs.guardTap();
    morphChildren(target, fragment);
    // Names are left alone: someone may have typed on while the request was under way.
    for (const field of target.querySelectorAll("input:not([type=text], [type=hidden])")) {
      Object.assign(field, { checked: field.defaultChecked }, field.type === "number" && { value: field.defaultValue });
    }
    return [target];
  },
});

panel.addEventListener("htmx:afterSwap", async () => {
  withdraw("panel");
  if (!panel.open) dialogs.open(panel);
  if (!panel.contains(document.activeElement)) panel.focus();
  const part = panel.querySelector("[data-script]:not([data-started])");
  if (!part) return;
  Object.assign(part, { inert: true }).dataset.started = "";
  (await import(`./${part.dataset.script}.js`)).start(part);
  part.inert = false;
});

panel.addEventListener("close", () => panel.open || panel.replaceChildren());

app.addEventListener("outbox-changed", () => withdraw("panel"));

app.addEventListener("game-changed", () => {
  dialogs.close(panel);
  refresh(true);
});

async function failed({ detail, target }) {
  if (target.matches("template")) return; // the outbox sees to its own requests
  const reply = describe(detail.xhr);
  if (reply.kind === "restore" && performance.now() - healedAt > 2000) {
    healedAt = performance.now();
    const { verb, path, formData } = detail.requestConfig;
    if ((await heal())?.kind === "sheet") {
      return htmx.ajax(verb, path, { source: target, values: formData });
    }
  }
  complain(reply.kind === "away" ? words.unreachable : reply.text);
  if (reply.kind === "away") refresh(); // which notices when the server is back
}

export function complain(text) {
  if (!panel.open) return notify("panel", { text });
  panel.querySelector(".failure")?.remove();
  const message = Object.assign(document.createElement("p"), { className: "error failure" });
  message.setAttribute("role", "alert");
  message.textContent = text;
  const foot = panel.querySelector(".dialog-foot [role=alert]");
  if (foot) foot.append(message);
  else panel.querySelector(".dialog-head").after(message);
  message.scrollIntoView({ block: "nearest" });
}

for (const name of ["responseError", "sendError", "timeout"]) {
  app.addEventListener(`htmx:${name}`, failed);
}
