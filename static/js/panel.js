// The dialog for everything that htmx fetches: players and rules, dice, print, new game.

import { app, copies, csrfToken, outbox, transport } from "./client.js";
import * as dialogs from "./dialogs.js";
import { refresh } from "./live.js";
import { trouble } from "./marks.js";
import { morphChildren } from "./morph.js";
import { notify, withdraw, words } from "./notices.js";
import { latestTap } from "./taps.js";

const panel = document.getElementById("panel");
const usesCookies = Boolean(csrfToken()); // the on-device build does not

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morphChildren(target, fragment);
    target.dispatchEvent(new Event("morphed", { bubbles: true }));
    return [target];
  },
});

let styling = null;

/** Fetches the panels' stylesheet, which the first load does without. A failure is tried again. */
function fetchStyle() {
  styling ??= new Promise((resolve) => {
    const shared = document.querySelector('link[href*="/dialogs."]');
    const link = shared.cloneNode();
    link.href = new URL("../css/panels.css", import.meta.url);
    link.onload = resolve;
    link.onerror = () => {
      styling = null;
      resolve();
    };
    shared.after(link);
  });
  return styling;
}

/** Whatever is typed as soon as a panel shows needs these, so they come alongside it. */
const fetchForPanels = () => Promise.all([fetchStyle(), load("edits"), load("names")]);

app.addEventListener("htmx:beforeRequest", fetchForPanels);

async function openPanel() {
  await fetchForPanels();
  if (panel.open || !panel.firstChild) return;
  dialogs.open(panel);
  const field = panel.querySelector("input[autofocus]");
  field?.focus();
  field?.select();
}

panel.addEventListener("htmx:afterSwap", () => {
  withdraw("panel");
  if (!panel.open) openPanel();
  else if (!panel.contains(document.activeElement)) panel.focus();
  const part = panel.querySelector("[data-script]:not([data-started])");
  if (part) startScript(part);
});

/** Loads the script that a part of the panel names. Taps made meanwhile wait for it. */
async function startScript(part) {
  const early = [];
  function hold(event) {
    event.preventDefault();
    early.push(event.submitter);
  }
  part.dataset.started = "";
  part.addEventListener("submit", hold);
  const script = await load(part.dataset.script);
  part.removeEventListener("submit", hold);
  if (!part.isConnected) return;
  script.start(part);
  for (const button of early) part.requestSubmit(button);
}

const scripts = new Map();

async function load(name) {
  let tries = 0;
  async function attempt() {
    // A browser remembers an import that failed, so each further try needs an address of its own.
    const address = tries ? `./${name}.js?try=${tries}` : `./${name}.js`;
    tries += 1;
    scripts.set(name, await import(address));
    return { kind: "script" };
  }
  if (!scripts.has(name)) await persevere(() => attempt().catch(() => ({ kind: "away" })));
  return scripts.get(name);
}

panel.addEventListener("close", () => {
  if (!panel.open) panel.replaceChildren();
});

app.addEventListener("game-changed", () => {
  dialogs.close(panel);
  refresh(true);
});

// A panel is about the sheet with the scores just made, so its request waits until they are saved.
let behindScores = null;
const isAtFault = () => trouble() && trouble().kind !== "away";
const isSaving = () => outbox.ready(copies.shown.id).length > 0 && !isAtFault();

app.addEventListener("htmx:confirm", (event) => {
  if (event.target.matches("[hx-trigger], dialog *") || !isSaving()) return;
  event.preventDefault();
  behindScores = { tap: latestTap(), send: event.detail.issueRequest };
});

function goOn() {
  withdraw("panel");
  showRetrying();
  if (!behindScores || isSaving()) return;
  const { tap, send } = behindScores;
  behindScores = null;
  if (tap === latestTap()) send()?.catch(() => {}); // else the person has gone on to something else
}

for (const source of [outbox, transport]) source.addEventListener("changed", goOn);

let awaited = 0;

function showRetrying() {
  if (!awaited || !trouble()) panel.querySelector(".failure.retrying")?.remove();
  else if (panel.open && !panel.querySelector(".retrying")) {
    complain(isAtFault() ? trouble().text : words.retrying);
    panel.querySelector(".failure").classList.add("retrying");
  }
}

/** Repeats a request that changes nothing until it is answered, and says so meanwhile. */
async function persevere(request) {
  awaited += 1;
  showRetrying();
  const reply = await transport.insist(request);
  awaited -= 1;
  showRetrying();
  return reply;
}

/** The panel as the server draws it for these values, or null if the server refuses. */
export async function redrawn(form, values) {
  const address = form.action;
  const reply = await persevere(() => transport.exchange(copies.shown.id, "GET", address, values));
  if (reply.kind === "panel") return new DOMParser().parseFromString(reply.text, "text/html");
  complain(reply.text);
  return null;
}

/** Draws a keypad's dice at once, so that nobody taps one again while the server is asked. */
export function showDice(form) {
  const faces = form.elements.dice.value;
  [...form.querySelector(".slots").children].forEach((slot, index) => {
    const face = form.querySelector(`[name=face][value="${faces[index]}"]`);
    slot.replaceChildren(...(face?.cloneNode(true).childNodes ?? []));
  });
}

/** For each element whose request is being sent again, how that has gone. */
const repeats = new Map();

async function sendAgain(source, verb, path, values) {
  repeats.set(source, { kind: "panel" });
  await htmx.ajax(verb, path, { source, values }).catch(() => {});
  const reply = repeats.get(source);
  repeats.delete(source);
  return reply;
}

async function failed({ detail: { xhr, requestConfig }, target }) {
  const { verb, path, formData } = requestConfig;
  const { id } = copies.shown;
  const header = (name) => xhr.getResponseHeader(name);
  const first = transport.receive(xhr.status, header, xhr.responseText);
  if (repeats.has(target)) {
    repeats.set(target, first);
    return;
  }
  const again = (game) => sendAgain(target, verb, path.replace(id, game), formData);
  const reply = await transport.repeatIfLost(id, first, again);
  if (reply.kind === "panel") return;
  if (reply.kind !== "away") {
    complain(reply.text);
    return;
  }
  refresh(); // which shows what did get through, and notices when the server is back
  if (target.matches("[hx-trigger^=every]")) return; // nobody tapped, and it asks again by itself
  complain(verb === "post" ? words.unanswered : words.unreachable);
}

for (const name of ["responseError", "sendError", "timeout"]) {
  app.addEventListener(`htmx:${name}`, failed);
}

function complain(text) {
  if (!panel.open) {
    notify("panel", { text });
    return;
  }
  panel.querySelector(".failure")?.remove();
  const message = document.createElement("p");
  message.className = "error failure";
  message.setAttribute("role", "alert");
  message.textContent = text;
  const foot = panel.querySelector(".dialog-foot [role=alert]");
  if (foot) foot.append(message);
  else panel.querySelector(".dialog-head").after(message);
  message.scrollIntoView({ block: "nearest" });
}

// A plain form, such as Print, cannot be sent again after a refusal: its cookies come back first.
panel.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!usesCookies || event.defaultPrevented || form.matches("[method=dialog], [data-move]"))
    return;
  if (csrfToken()) {
    form.elements.csrfmiddlewaretoken?.setAttribute("value", csrfToken());
    return;
  }
  event.preventDefault();
  const reply = await transport.heal(copies.shown.id);
  if (reply.kind === "sheet" && csrfToken()) form.requestSubmit(submitter);
  else complain(reply.kind === "closed" ? reply.text : words.unreachable);
});
