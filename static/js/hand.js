// On-screen dice stay held while a player closes the dialog to look at the sheet, or reloads.

import { store } from "./store.js";

const panel = document.getElementById("panel");
const dice = () => [...panel.querySelectorAll(".hand input")];
let isShown = false;

function whichThrow() {
  const { action, elements } = panel.querySelector("#keypad");
  return [
    action,
    elements.player.value,
    elements.was.value,
    ...dice().map((die) => die.getAttribute("aria-label")),
  ].join();
}

function remember() {
  if (dice().length)
    store.set("held", { throw: whichThrow(), held: dice().map((die) => die.checked) });
}

function holdAgain() {
  const left = store.get("held");
  if (!dice().length || left?.throw !== whichThrow()) return;
  for (const [place, die] of dice().entries()) die.checked = Boolean(left.held?.[place]);
  dice()[0].dispatchEvent(new Event("change", { bubbles: true })); // Farkle adds them up
}

panel.addEventListener("change", remember);
panel.addEventListener("close", () => {
  isShown = false;
});

/** Runs after each reply. Only the first needs the dice held again; later ones know them. */
export function start() {
  if (!isShown) holdAgain();
  isShown = true;
  remember();
}
