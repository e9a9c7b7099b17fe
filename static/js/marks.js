// Shows what the outbox holds: at each box, and in words where that is not enough.

import { trouble } from "./connection.js";
import { noticeKeys, notify, say, withdraw, words } from "./notices.js";
import * as outbox from "./outbox.js";
import { app } from "./server.js";
import { isWatching, shownCopy } from "./sheet.js";
import { isFleeting } from "./store.js";

/** The saved moves and the waiting ones: the ids that will stand, and each cell's coming value. */
function foresee() {
  const saved = shownCopy().document.moves;
  const known = new Set(saved.map((move) => move.id));
  const stack = [];
  const coming = new Map();
  for (const move of saved) move.undo ? stack.pop() : move.thrown || stack.push({ fields: move });
  for (const entry of outbox.waitingHere().filter(({ fields }) => !known.has(fields.id))) {
    const undone = entry.fields.undo && stack.pop();
    if (undone) coming.set(undone.cell ?? cellOf(undone.fields)?.id, { leaves: `${undone.fields.was ?? ""}` });
    else if (!entry.fields.undo) stack.push(entry), coming.set(entry.cell, entry);
  }
  return { stack, coming };
}

function cellOf(move) {
  const fits = ([key, value]) => String({ column: 1, ...move }[key]) === value;
  const cells = [...app.querySelectorAll("td [name=cell]")];
  const address = (cell) => [...new URLSearchParams(cell.value)];
  return cells.find((cell) => address(cell).every(fits));
}

export const moveToUndo = () => foresee().stack.at(-1)?.fields.id;

/** What a cell will hold once the outbox is empty. */
export const expected = (cell) => foresee().coming.get(cell.id)?.leaves ?? cell.dataset.was;

let pressed = null;

/** Until the server answers, nobody here knows whose turn is next. An inert button loses the focus. */
function holdNextTurn(held) {
  const bar = app.querySelector(".next-turn");
  if (bar?.contains(document.activeElement)) pressed = document.activeElement;
  bar?.toggleAttribute("inert", held);
  if (held) return;
  if (document.activeElement === document.body) pressed?.focus();
  pressed = null;
}

function markCells() {
  for (const cell of app.querySelectorAll("[data-label]")) {
    cell.setAttribute("aria-label", cell.dataset.label);
    for (const mark of ["label", "waiting", "unsaved", "refused"]) delete cell.dataset[mark];
  }
  const { stack, coming } = foresee();
  // With the server away, the cell that a waiting score opens has to be offered from here.
  app.dispatchEvent(new CustomEvent("cells-coming", { detail: coming }));
  for (const cell of app.querySelectorAll("[data-after]")) {
    cell.hidden = !coming.get(cell.dataset.after)?.leaves && !coming.has(cell.id);
  }
  for (const [id, { shows, leaves, fields }] of coming) {
    const cell = document.getElementById(id);
    if (!cell || (!fields && leaves === cell.dataset.was)) continue; // undone before it was saved
    const value = shows || leaves || "–";
    const state = say(trouble ? words.unsaved : words.saving, { value });
    Object.assign(cell.dataset, { label: cell.getAttribute("aria-label"), waiting: value });
    cell.setAttribute("aria-label", `${cell.dataset.title}, ${state}`);
    if (trouble) cell.dataset.unsaved = words.unsavedMark;
  }
  holdNextTurn(outbox.sendable().length > 0);
  app.querySelector("#undo small")?.toggleAttribute("hidden", outbox.waitingHere().length > 0);
  document.getElementById("undo")?.setAttribute("aria-disabled", !stack.length);
}

function showOutcomes() {
  // What was said about another game is said once.
  const applies = (entry) => entry.game === shownCopy().id || !entry.shown || noticeKeys().includes(entry.key);
  const answered = outbox.entries().filter((entry) => entry.outcome && applies(entry));
  for (const key of noticeKeys()) {
    if (key.startsWith("move:") && !answered.some((entry) => entry.key === key)) withdraw(key);
  }
  for (const entry of answered) {
    const { text, answers = [] } = entry.outcome;
    const cell = entry.game === shownCopy().id ? document.getElementById(entry.cell) : null;
    const settle = (action) => () => (action(), cell?.focus());
    const dismiss = settle(() => (outbox.discard(entry), outbox.send()));
    const name = [entry.title, entry.shows || entry.leaves].filter(Boolean).join(", ");
    if (cell && !("waiting" in cell.dataset)) {
      cell.dataset.label ??= cell.getAttribute("aria-label");
      cell.dataset.refused = "";
    }
    notify(entry.key, {
      text: answers.length ? `${entry.title}: ${text}` : `${say(words.refused, { entry: name })} ${text}`,
      answers: [
        ...answers.map(({ label, adds }) => [label, settle(() => outbox.answer(entry, adds))]),
        ...(answers.length === 1 ? [[words.no, dismiss]] : []),
      ],
      asking: answers.length,
      onDismiss: dismiss,
    });
    outbox.markShown(entry);
  }
}

function showTrouble() {
  document.documentElement.classList.toggle("offline", trouble?.kind === "away");
  for (const button of app.querySelectorAll("[hx-get] button")) button.disabled = trouble?.kind === "away";
  // Leaving now would end on the browser's error page, with no way back to the sheet.
  for (const exit of app.querySelectorAll("a[href], .exits form")) exit.inert = trouble?.kind === "away";
  if (!trouble) return withdraw("trouble");
  const fleeting = outbox.waiting().some((entry) => isFleeting(entry.key));
  const away = trouble.kind === "away";
  const discard = [words.discard, () => outbox.discard(...outbox.waiting())];
  notify("trouble", {
    text: `${away ? (isWatching() ? words.behind : words.offline) : trouble.text} ${fleeting ? words.keepOpen : ""}`,
    answers: away || !outbox.waiting().length ? [] : [discard],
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
