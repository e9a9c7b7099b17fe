// For the browser's own print command: more players than fit a page continue on the next.

import { app, game } from "./server.js";

function keepPlayers(table, first, count) {
  const groups = [...table.querySelectorAll("colgroup")].slice(1);
  const trim = (items) => {
    const each = items.length / groups.length;
    items.forEach((item, i) => (i < first * each || i >= (first + count) * each) && item.remove());
  };
  for (const row of table.rows) trim([...row.querySelectorAll("td, th:not(.corner, [scope=row])")]);
  trim(groups);
}

addEventListener("beforeprint", () => {
  const table = game().querySelector("table");
  const players = table.querySelectorAll("colgroup").length - 1;
  const perPage = Number(table.dataset.perPage);
  for (let first = 0; players > perPage && first < players; first += perPage) {
    const leaf = Object.assign(document.createElement("div"), { className: "leaf" });
    for (const part of game().querySelectorAll(".paper-head, table, .paper-foot")) {
      leaf.append(part.cloneNode(true));
    }
    keepPlayers(leaf.querySelector("table"), first, perPage);
    app.before(leaf);
  }
});

addEventListener("afterprint", () => document.querySelectorAll(".leaf").forEach((l) => l.remove()));
