// Shows what the outbox holds: at each box, and in words where that is not enough.

import { noticeKeys, notify, say, withdraw, words } from "./notices.js";
import * as outbox from "./outbox.js";
import { app } from "./server.js";
import { shownCopy } from "./sheet.js";
import { isFleeting } from "./store.js";

/** The moves that will stand once the outbox is empty, as [id, outbox entry or undefined]. */
function standing() {
  const saved = shownCopy().document.moves;
  const known = new Set(saved.map((move) => move.id));
  const unsent = outbox.waitingHere().filter((entry) => !known.has(entry.fields.id));
  const stack = [];
  for (const [move, entry] of [...saved.map((m) => [m]), ...unsent.map((e) => [e.fields, e])]) {
    if (move.undo) stack.pop();
    else stack.push([move.id, entry]);
  }
  return stack;
}

export const moveToUndo = () => standing().at(-1)?.[0];

/** What a cell will hold once the outbox is empty. */
export function expected(cell) {
  const last = standing().findLast(([, entry]) => entry?.cell === cell.id);
  return last ? last[1].leaves : cell.dataset.was;
}

function markCells() {
  for (const cell of app.querySelectorAll("[data-label]")) {
    cell.setAttribute("aria-label", cell.dataset.label);
    for (const mark of ["label", "waiting", "unsaved"]) delete cell.dataset[mark];
  }
  const stack = standing();
  for (const [, entry] of stack) {
    const cell = document.getElementById(entry?.cell);
    if (!cell) continue;
    const value = entry.shows || entry.leaves || "–";
    const state = say(outbox.trouble ? words.unsaved : words.saving, { value });
    cell.dataset.label ??= cell.getAttribute("aria-label");
    cell.dataset.waiting = value;
    cell.setAttribute("aria-label", `${cell.dataset.title}, ${state}`);
    if (outbox.trouble) cell.dataset.unsaved = words.unsavedMark;
  }
  document.getElementById("undo")?.setAttribute("aria-disabled", !stack.length);
}

function showOutcomes() {
  const answered = outbox.entries().filter((entry) => entry.outcome);
  for (const key of noticeKeys()) {
    if (key.startsWith("move:") && !answered.some((entry) => entry.key === key)) withdraw(key);
  }
  for (const entry of answered) {
    const { text, answers = [] } = entry.outcome;
    const cell = entry.game === shownCopy().id ? document.getElementById(entry.cell) : null;
    const settle = (action) => () => (action(), cell?.focus());
    const name = [entry.title, entry.shows || entry.leaves].filter(Boolean).join(", ");
    if (cell && !("waiting" in cell.dataset)) {
      cell.dataset.label ??= cell.getAttribute("aria-label");
      cell.dataset.unsaved = "";
    }
    notify(entry.key, {
      text: answers.length ? `${entry.title}: ${text}` : `${say(words.refused, { entry: name })} ${text}`,
      answers: answers.map(({ label, adds }) => [label, settle(() => outbox.answer(entry, adds))]),
      asking: answers.length,
      onDismiss: settle(() => outbox.discard(entry)),
    });
  }
}

function showTrouble() {
  const { trouble } = outbox;
  document.documentElement.classList.toggle("offline", trouble?.kind === "away");
  if (!trouble) return withdraw("trouble");
  const fleeting = outbox.waiting().some((entry) => isFleeting(entry.key));
  const away = trouble.kind === "away";
  const discard = [words.discard, () => outbox.discard(...outbox.waiting())];
  notify("trouble", {
    text: `${away ? words.offline : trouble.text} ${fleeting ? words.keepOpen : ""}`,
    answers: away ? [] : [discard],
    onDismiss: null,
  });
}

export function paint() {
  markCells();
  showOutcomes();
  showTrouble();
}

app.addEventListener("outbox-changed", paint);
app.addEventListener("sheet-shown", paint);
