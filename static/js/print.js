// Printing: says which scores are not saved yet, and puts more players than fit a page on the next.

import { app, game, outbox } from "./client.js";
import { nameOf } from "./marks.js";
import { say, words } from "./notices.js";

/** Only the server can add a score up, so paper names those that it has not had. */
function noteUnsaved() {
  for (const note of app.querySelectorAll(".left-off")) note.remove();
  const names = outbox.unsaved(game().dataset.id).map(nameOf);
  if (!names.length) return;
  for (const place of app.querySelectorAll(".paper-foot, form[action$='.pdf']")) {
    const note = document.createElement("p");
    note.className = "left-off warning";
    note.textContent = say(words.leftOff, { entries: names.join("; ") });
    place.prepend(note);
  }
}

function keepPlayers(table, first, count) {
  const groups = [...table.querySelectorAll("colgroup")].slice(1);
  const trim = (items) => {
    const each = items.length / groups.length;
    for (const [index, item] of items.entries()) {
      if (index < first * each || index >= (first + count) * each) item.remove();
    }
  };
  for (const row of table.rows) trim([...row.querySelectorAll("td, th:not(.corner, [scope=row])")]);
  trim(groups);
}

outbox.addEventListener("changed", noteUnsaved);
for (const name of ["sheet-shown", "htmx:afterSwap"]) app.addEventListener(name, noteUnsaved);

addEventListener("beforeprint", () => {
  noteUnsaved();
  const table = game().querySelector(".scroller > table");
  const players = table.querySelectorAll("colgroup").length - 1;
  const perPage = Number(table.dataset.perPage);
  for (let first = 0; players > perPage && first < players; first += perPage) {
    const leaf = Object.assign(document.createElement("div"), { className: "leaf some-players" });
    for (const part of game().querySelectorAll(".paper-head, .scroller > table, .paper-foot")) {
      leaf.append(part.cloneNode(true));
    }
    keepPlayers(leaf.querySelector("table"), first, perPage);
    app.before(leaf);
  }
});

addEventListener("afterprint", () => {
  for (const leaf of document.querySelectorAll(".leaf")) leaf.remove();
});
