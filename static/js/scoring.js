// Turns the sheet's plain forms into moves for the outbox.

import { app, game, outbox } from "./client.js";
import * as dialogs from "./dialogs.js";
import { cellOf, toUndo } from "./marks.js";
import { words } from "./notices.js";
import * as picker from "./picker.js";

const url = () => `${game().dataset.url}moves/`;

function add(fields, about) {
  const queue = document.getElementById(about.cell)?.dataset.queue;
  outbox.add(fields, { ...about, queue, url: url(), pen: game().dataset.pen });
}

function fromPicker(button) {
  const [fields, about] = picker.chosen(button);
  if (button.name !== "alike") return add(fields, about);
  const values = { player: fields.player, alike: 1 };
  htmx.ajax("GET", `${game().dataset.url}roll/`, { source: app, values }).catch(() => {});
}

function undo() {
  const target = toUndo();
  if (target) outbox.undo(target, { cell: cellOf(target), title: words.undo, url: url() });
}

function fromForm(form, button) {
  const { csrfmiddlewaretoken, ...fields } = Object.fromEntries(new FormData(form));
  if (button.name) fields[button.name] = button.value;
  if ("undo" in fields) return undo();
  if (fields.redo && outbox.foresee().steps.some((old) => old.fields.redo === fields.redo)) return;
  const { cell } = form.dataset;
  const title = document.getElementById(cell)?.dataset.title ?? button.textContent.trim();
  add(fields, { cell, leaves: button.dataset.leaves, title });
}

app.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.matches("#pick")) {
    event.preventDefault();
    picker.open(document.getElementById(button.dataset.for) ?? button);
  } else if (form.matches("[data-move]")) {
    event.preventDefault();
    const dialog = form.closest("dialog");
    if (dialog && !dialog.open) return;
    if (form === picker.form) fromPicker(button);
    else fromForm(form, button);
    if (form === picker.form) dialogs.leave(dialog);
    else if (dialog) dialogs.close(dialog);
  }
});
