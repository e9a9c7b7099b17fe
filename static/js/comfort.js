// Keeps the next player's column in view, and hints at the others.

import { app, game } from "./client.js";

const BUSY_MS = 2000;
const scroller = document.getElementById("scroller");
let column = null;
let touchedAt = Number.NEGATIVE_INFINITY;

function followTurn(isOwnMove) {
  const head = game().querySelector("thead [aria-current]");
  if (!head || head.cellIndex === column) return;
  // Someone else's score must not pull the sheet from under a finger.
  if (!isOwnMove && performance.now() - touchedAt < BUSY_MS) return;
  column = head.cellIndex;
  const left = head.offsetLeft - game().querySelector(".corner").offsetWidth;
  const right = head.offsetLeft + head.offsetWidth - scroller.clientWidth;
  scroller.scrollLeft = Math.min(left, Math.max(right, scroller.scrollLeft));
}

function hint() {
  const hidden = scroller.scrollWidth - scroller.scrollLeft - scroller.clientWidth;
  app.classList.toggle("wider", hidden > 2);
}

scroller.addEventListener("scroll", hint);
scroller.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("thead")) touchedAt = performance.now();
});
const sizes = new ResizeObserver(hint);
sizes.observe(scroller);
sizes.observe(scroller.firstElementChild);
app.addEventListener("sheet-shown", ({ detail }) => followTurn(detail.follow));
followTurn(true);
