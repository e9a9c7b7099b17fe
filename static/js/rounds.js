// For a sheet of rounds: the points keypad, the latest turn in view, a calculator left open.

import { app, game } from "./client.js";
import { paint } from "./marks.js";
import { form } from "./picker.js";
import { isWatching } from "./sheet.js";
import { store } from "./store.js";

/** Where the calculator keeps a turn that is half entered. */
export const turnKey = () => `turn:${game().dataset.id}`;

function type(key) {
  const field = form.querySelector("input[name=points]");
  const typed = key ? field.value + key : field.value.slice(0, -1);
  field.value = typed.replace(/^0+(?=\d)/, "").slice(0, field.maxLength);
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-key]");
  if (button) type(button.dataset.key);
});

form.addEventListener("digit", ({ detail: key }) => {
  const field = form.querySelector("input[name=points]");
  type(key === "Backspace" ? "" : key);
  field.focus();
  field.setSelectionRange(field.maxLength, field.maxLength);
});

/** Offers each player the turn that is next once the outbox is empty. The next sheet resets that. */
app.addEventListener("cells-coming", ({ detail: coming }) => {
  for (let cell of game().querySelectorAll(".open button")) {
    while (coming.get(cell.id)?.leaves || coming.has(nextTurn(cell.id))) cell = cellAfter(cell);
  }
  const cells = [...game().querySelectorAll("[data-queue]")];
  const isFilled = (cell) => coming.get(cell.id)?.leaves ?? cell.dataset.was;
  for (const queue of new Set(cells.map((cell) => cell.dataset.queue))) {
    const turns = cells.filter((cell) => cell.dataset.queue === queue);
    const next = turns.findLastIndex(isFilled) + 1;
    for (const [index, cell] of turns.entries()) {
      cell.toggleAttribute("hidden", index > next);
      cell.toggleAttribute("data-reopened", index === next && cell.dataset.was !== "");
    }
  }
});

const nextTurn = (address) => address.replace(/\d+$/, (turn) => Number(turn) + 1);

function cellAfter(cell) {
  const row = cell.closest("tr");
  const turn = row.sectionRowIndex + 1;
  if (!row.nextElementSibling) {
    row.after(row.cloneNode(true));
    for (const td of row.nextElementSibling.cells) td.textContent = td.cellIndex ? "" : turn + 1;
  }
  const place = row.nextElementSibling.cells[cell.parentElement.cellIndex];
  if (place.firstChild) return place.firstChild;
  const next = place.appendChild(cell.cloneNode());
  place.className = "open";
  next.id = nextTurn(cell.id);
  next.value = nextTurn(cell.value);
  Object.assign(next.dataset, { title: cell.dataset.title.replace(turn, turn + 1), warning: "" });
  next.setAttribute("aria-label", cell.getAttribute("aria-label").replace(turn, turn + 1));
  return next;
}

const scroller = document.getElementById("scroller");
let restingAt = 0;

/** For someone else's move only if the sheet is where this left it, so that reading back is safe. */
function followRound(own) {
  if (!own && Math.abs(scroller.scrollTop - restingAt) > 1) return;
  const next = document.getElementById(game().querySelector("[data-for]")?.dataset.for);
  const row = (next ?? [...game().querySelectorAll("tbody td:not(:empty)")].at(-1))?.closest("tr");
  if (!row) return;
  const foot = game().querySelector("tfoot");
  const room =
    scroller.clientHeight - foot.offsetHeight - parseFloat(getComputedStyle(foot).bottom);
  scroller.scrollTop = row.offsetTop + row.offsetHeight - room;
  restingAt = scroller.scrollTop;
}

app.addEventListener("sheet-shown", ({ detail }) => followRound(detail.follow));
followRound(true);
paint();

if (store.get(turnKey())?.open && !isWatching()) {
  htmx.ajax("GET", `${game().dataset.url}roll/`, { source: app }).catch(() => {});
}
