// Keeps one's own column in view, and the next player's if there is room, and hints at the others.

import { app, game } from "./client.js";

const BUSY_MS = 2000;
const scroller = document.getElementById("scroller");
let columns = null;
let touchedAt = Number.NEGATIVE_INFINITY;

function followTurn(isOwnMove) {
  const next = game().querySelector("thead [aria-current]");
  const own = [...game().querySelectorAll("thead [data-own]")];
  const ownNext = own.find((head) => head.cellIndex >= next?.cellIndex) ?? own[0];
  const heads = [next, ownNext].filter(Boolean);
  const wanted = heads.map((head) => head.cellIndex).join();
  if (wanted === columns) return;
  // Someone else's score must not pull the sheet from under a finger.
  if (!isOwnMove && performance.now() - touchedAt < BUSY_MS) return;
  columns = wanted;
  heads.forEach(reveal);
}

function reveal(head) {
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
