// For a sheet of rounds: the points keypad, the latest turn in view, a calculator left open.

import { turnKey } from "./calculator.js";
import { form } from "./picker.js";
import { app, game } from "./server.js";
import * as store from "./store.js";

function type(key) {
  const field = form.querySelector("input[name=points]");
  const typed = key ? field.value + key : field.value.slice(0, -1);
  field.value = typed.replace(/^0+(?=\d)/, "").slice(0, field.maxLength);
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-key]");
  if (button) type(button.dataset.key);
});

form.closest("dialog").addEventListener("keydown", (event) => {
  if (event.target.matches("input") || !/^(\d|Backspace)$/.test(event.key)) return;
  event.preventDefault();
  type(event.key === "Backspace" ? "" : event.key);
  form.querySelector("input[name=points]").focus();
});

let followed;

/** Only when the turn passes on, so that someone reading back is left in peace. */
function followRound() {
  const next = game().querySelector("[data-for]")?.dataset.for ?? "";
  if (next === followed) return;
  followed = next;
  const row = (document.getElementById(next) ?? [...game().querySelectorAll("td button")].at(-1))?.closest("tr");
  if (!row) return;
  const scroller = document.getElementById("scroller");
  const room = scroller.clientHeight - game().querySelector("tfoot").offsetHeight;
  scroller.scrollTop = row.offsetTop + row.offsetHeight - room;
}

app.addEventListener("sheet-shown", followRound);
followRound();

if (store.get(turnKey())?.open) {
  htmx.ajax("GET", `${game().dataset.url}roll/`, { source: app }).catch(() => {});
}
