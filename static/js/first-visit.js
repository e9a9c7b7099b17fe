// The static site's first sheet, until its Python runs. Names wait in the outbox as scores do, and
// the page shows them with panels and sheets that were drawn when the site was written.

import { app, game, outbox, transport } from "./client.js";
import * as dialogs from "./dialogs.js";
import { paint } from "./marks.js";
import { morphChildren } from "./morph.js";
import { notify, withdraw } from "./notices.js";
import { latestTap } from "./taps.js";

const readyMade = JSON.parse(document.getElementById("ready-made").textContent);
const words = document.querySelector("script[data-on-its-way]").dataset;
const page = document.documentElement;
const panel = document.getElementById("panel");

let pythonRuns = false;
let wanted = null; // a request that waits for Python
let drawnFor = null;

const waiting = () => [...outbox.foresee().standing.values()].filter(({ key }) => key);
const waitingNames = () => waiting().findLast(({ fields }) => fields.seats);
const forCount = (drawn, count) => drawn[Math.min(count, drawn.length) - 1];

function say(text) {
  if ("starting" in page.dataset) app.querySelector(".latest").textContent = text;
}

function openNames(player, remark) {
  const { fields = {}, called = readyMade.unnamed } = waitingNames() ?? {};
  htmx.swap(panel, forCount(readyMade.panels, called.length), { swapStyle: "innerHTML" });
  const form = panel.querySelector(".setup");
  form.dataset.readyMade = "";
  for (const field of form.querySelectorAll("[type=text]")) {
    field.defaultValue = fields[field.name] ?? "";
    field.autofocus = field.name === `name_${player}`;
  }
  form.addEventListener("focusin", ({ target }) => {
    target.maxLength = readyMade.longestName;
  });
  if (!remark) return;
  const help = Object.assign(document.createElement("p"), { className: "help" });
  form.querySelector(".dialog-foot").before(Object.assign(help, { textContent: remark }));
}

/** The seats are numbered anew, as the ready-made sheets have them. */
function saveNames(form) {
  const inputs = [...form.querySelectorAll(".seats [type=text]")];
  const fields = { seats: inputs.map((_, index) => index + 1).join() };
  const called = inputs.map(({ value }, index) => {
    fields[`name_${index + 1}`] = value;
    return value.trim() || readyMade.defaults[index];
  });
  dialogs.close(panel);
  const url = `${game().dataset.url}names/waiting/`;
  outbox.add(fields, { url, called, title: called.join(", ") });
}

/** Returns whether the tap needs no Python. names.js has already drawn an added seat. */
function answerHere({ elt: sender, path, triggeringEvent: tap }) {
  const form = sender.closest("[data-ready-made]");
  const hasScores = waiting().some(({ fields }) => fields.player);
  if (form && sender.value.startsWith("remove")) {
    if (hasScores || pythonRuns) return false; // the seats must keep their numbers
    if (form.querySelectorAll(".seats li").length > 1) sender.closest("li").remove();
  } else if (form) {
    if (sender.value !== "add") saveNames(form);
  } else if (pythonRuns || !/\/(names|players)\/$/.test(path)) {
    return false;
  } else {
    openNames(tap.submitter?.value, path.endsWith("/players/") && words.onlyNames);
  }
  return true;
}

function takeRequest(event) {
  if (answerHere(event.detail)) {
    wanted = null;
  } else if (pythonRuns) {
    return;
  } else {
    wanted = { tap: latestTap(), send: event.detail.issueRequest };
    say(words.wait);
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

const asHtml = (text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

function draw(called) {
  let html = forCount(readyMade.sheets, called.length);
  for (const [seat, mark] of readyMade.marks.entries()) {
    html = html.replaceAll(mark, () => asHtml(called[seat] ?? ""));
  }
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  morphChildren(game(), template.content.getElementById("game"));
  htmx.process(game());
  paint();
}

/** `afresh` is for a real sheet that lacks the names: they stay in view until they are saved. */
function showNames(afresh) {
  const names = waitingNames();
  const isUndone = !names && drawnFor && !pythonRuns;
  if (isUndone || (names && (afresh || names.key !== drawnFor))) {
    draw(names?.called ?? readyMade.unnamed);
  }
  drawnFor = names?.key;
  if (waiting().length) say(words.onItsWay);
}

/** Not while the tries that were made too early still count as trouble. */
function finishStarting() {
  if (!pythonRuns || transport.troubles().some(({ kind }) => kind === "away")) return;
  if (!("starting" in page.dataset)) return;
  delete page.dataset.starting;
  paint();
}

/** A panel is about the sheet with all that was entered, so it waits for that too. */
function goOn() {
  finishStarting();
  if (!wanted || "starting" in page.dataset || outbox.ready().length) return;
  const { tap, send } = wanted;
  wanted = null;
  if (tap === latestTap()) send()?.catch(() => {});
}

page.dataset.starting = "";
addEventListener("htmx:confirm", takeRequest, { capture: true });
addEventListener("python-runs", () => {
  pythonRuns = true;
  goOn();
});
addEventListener("storage", () => showNames());
addEventListener("download", ({ detail }) => {
  if (detail !== "broken" || pythonRuns) withdraw("download");
  else notify("download", { text: words.interrupted, onDismiss: null });
});
outbox.addEventListener("changed", () => showNames());
for (const source of [outbox, transport]) source.addEventListener("changed", goOn);
app.addEventListener("sheet-shown", () => showNames(true));
showNames();
