// Shows what the outbox holds: at each box, and in words where that is not enough.

import { app, copies, outbox, transport } from "./client.js";
import { notify, say, withdrawAllBut, words } from "./notices.js";
import { isWaiting } from "./outbox.js";
import { isWatching } from "./sheet.js";
import { store } from "./store.js";

// On the static site's first visit no reply is to be expected yet. See first-visit.js.
const isStarting = () => "starting" in document.documentElement.dataset;
const troubles = () => transport.troubles().filter(({ kind }) => kind !== "away" || !isStarting());

/** The reply that is holding this page up, if one is. Another game's fault does not. */
export function trouble() {
  const isOwn = ({ queue }) => !queue || queue === copies.shown.id;
  const all = troubles();
  return all.find(({ kind }) => kind === "away") ?? all.find(isOwn);
}

/** For each cell that the outbox will change, the value that it `leaves`. */
function comingValues(steps = outbox.foresee().steps) {
  const coming = new Map();
  for (const step of steps) {
    const { undone, fields } = step;
    if (!fields.undo) coming.set(step.cell, step);
    if (!undone) continue;
    coming.set(step.cell, { leaves: `${undone.fields.was ?? ""}` });
    if (undone.fields.to_player) coming.set(destinationOf(undone), { leaves: "" });
  }
  return coming;
}

/** The id of an entry's cell. A saved turn need not say which it is: it is its player's last. */
export function cellOf({ cell, fields }) {
  if (cell) return cell;
  const fits = ([key, value]) =>
    key === "turn" && !fields.turn ? true : String({ column: 1, ...fields }[key]) === value;
  const isMeant = (button) => [...new URLSearchParams(button.value)].every(fits);
  const found = [...app.querySelectorAll("td [name=cell]")].filter(isMeant);
  return (found[0]?.dataset.queue && !fields.turn ? found.findLast(expected) : found[0])?.id;
}

function destinationOf({ fields }) {
  const { to_player: player, to_box: box, to_column: column = 1, to_turn: turn } = fields;
  return cellOf({ fields: { player, box, column, turn } });
}

/** What a cell will hold once the outbox is empty. */
export const expected = (cell) => comingValues().get(cell.id)?.leaves ?? cell.dataset.was;

export function nameOf({ fields, title, shows, leaves }) {
  return fields.undo ? words.undo : [title, shows || leaves].filter(Boolean).join(", ");
}

export function toUndo() {
  const own = document.getElementById("undo-form")?.dataset.own;
  return outbox.toUndo(own?.split(" "));
}

let pressed = null;

/** While a move or a question waits, nobody knows whose turn is next. An inert button loses the focus. */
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
  const { steps } = outbox.foresee();
  const coming = comingValues(steps);
  // With the server away, the cell that a waiting score opens has to be offered from here.
  app.dispatchEvent(new CustomEvent("cells-coming", { detail: coming }));
  for (const cell of app.querySelectorAll("[data-after]")) {
    cell.hidden = !coming.get(cell.dataset.after)?.leaves && !coming.has(cell.id);
  }
  for (const [id, { shows, leaves, fields }] of coming) {
    const cell = document.getElementById(id);
    if (!cell || (!fields && leaves === cell.dataset.was)) continue; // undone before it was saved
    const value = shows || leaves || "–";
    const state = say(trouble() ? words.unsaved : words.saving, { value });
    Object.assign(cell.dataset, { label: cell.getAttribute("aria-label"), waiting: value });
    cell.setAttribute("aria-label", `${cell.dataset.title}, ${state}`);
    if (trouble()) cell.dataset.unsaved = words.unsavedMark;
  }
  const hasUnsaved = outbox.unsaved(copies.shown.id).length > 0;
  holdNextTurn(hasUnsaved);
  app.querySelector("#undo small")?.toggleAttribute("hidden", hasUnsaved);
  document.getElementById("undo")?.setAttribute("aria-disabled", !toUndo());
}

function showOutcome(entry) {
  const { text, answers = [] } = entry.outcome;
  const cell = entry.game === copies.shown.id ? document.getElementById(entry.cell) : null;
  if (cell && !("waiting" in cell.dataset)) {
    cell.dataset.label ??= cell.getAttribute("aria-label");
    cell.dataset.refused = "";
  }
  const choose = (adds) => () => {
    if (adds) outbox.answer(entry, adds);
    else outbox.discard(entry);
    cell?.focus();
  };
  const buttons = answers.map(({ label, adds }) => [label, choose(adds)]);
  if (answers.length === 1) buttons.push([words.no, choose()]);
  let lead = say(words.refused, { entry: nameOf(entry) });
  if (entry.state === "asked") lead = `${nameOf(entry)}:`;
  notify(entry.key, {
    text: `${lead} ${text}`.trim(),
    answers: buttons,
    asking: entry.state === "asked",
    onDismiss: choose(),
  });
  outbox.markShown(entry);
}

let said = [];

function showOutcomes() {
  // What was said about another game is said once.
  const applies = (entry) =>
    entry.game === copies.shown.id || !entry.shown || said.includes(entry.key);
  const met = outbox.entries().filter((entry) => entry.outcome && applies(entry));
  said = met.map((entry) => entry.key);
  withdrawAllBut("move:", said);
  met.forEach(showOutcome);
}

/** No winner is announced while an answer could change who it is. */
function holdResult() {
  const isOpen = outbox.unsaved(copies.shown.id).some((entry) => entry.outcome || entry.answered);
  document.documentElement.classList.toggle("undecided", isOpen);
  app.querySelector(".turn").dataset.undecided = words.undecided;
}

function showReports() {
  const keyOf = (text) => `merge:${text}`;
  withdrawAllBut("merge:", copies.reports().map(keyOf));
  for (const text of copies.reports()) {
    const onDismiss = () => {
      copies.dismiss(text);
      showReports();
    };
    notify(keyOf(text), { text, onDismiss });
  }
}

let aboutToDiscard = null;

function askToDiscard(game) {
  aboutToDiscard = game;
  showTrouble();
}

/** A fault that holds up a game's scores, and the way to be rid of those. */
function faultNotice(game, text) {
  const waiting = outbox.entries(game).filter(isWaiting);
  if (!waiting.length) return { text };
  const offer = [words.discard, () => askToDiscard(game)];
  if (aboutToDiscard !== game) return { text, answers: [offer] };
  const discard = () => {
    aboutToDiscard = null;
    outbox.discard(...waiting);
  };
  const answers = [
    [words.no, () => askToDiscard(null)],
    [words.yes, discard],
  ];
  const entries = waiting.map(nameOf).join("; ");
  return { text: say(words.discardThese, { entries }), answers, asking: true };
}

function showTrouble() {
  const away = trouble()?.kind === "away";
  document.documentElement.classList.toggle("offline", away || isStarting());
  for (const button of app.querySelectorAll("[hx-get] button")) button.disabled = away;
  // Leaving now would end on the browser's error page, with no way back to the sheet.
  for (const exit of app.querySelectorAll("a[href], .exits form")) exit.inert = away;
  const notices = new Map();
  if (away) notices.set("trouble:away", { text: isWatching() ? words.behind : words.offline });
  for (const fault of away ? [] : troubles()) {
    const game = fault.queue ?? copies.shown.id;
    notices.set(`trouble:${game}`, faultNotice(game, fault.text));
  }
  if (!notices.size) aboutToDiscard = null;
  withdrawAllBut("trouble:", [...notices.keys()]);
  for (const [key, notice] of notices) {
    const isFleeting = outbox.unsaved().some((entry) => store.isFleeting(entry.key));
    const text = `${notice.text} ${isFleeting ? words.keepOpen : ""}`;
    notify(key, { ...notice, text, onDismiss: null });
  }
}

export function paint() {
  markCells();
  showOutcomes();
  holdResult();
  showReports();
  showTrouble();
}

for (const source of [outbox, transport]) source.addEventListener("changed", paint);
app.addEventListener("sheet-shown", paint);
