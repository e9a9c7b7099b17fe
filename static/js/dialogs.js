// Opens and closes dialogs so that the second half of a double tap lands on nothing.

import { guardTap, nextPaint } from "./taps.js";

export { guardTap };

let leaving = null;

export function open(dialog) {
  finishLeaving();
  guardTap();
  dialog.showModal();
  dialog.focus(); // not its first button, which a second Enter would press
}

export function close(dialog) {
  guardTap();
  dialog.close();
}

/** Hides a dialog now and closes it after the next frame, because closing restyles the whole page. */
export function leave(dialog) {
  if (dialog.querySelector(":focus-visible")) return close(dialog); // the next key may be on its way
  guardTap();
  leaving = dialog;
  dialog.classList.add("leaving");
  nextPaint().then(finishLeaving);
}

function finishLeaving() {
  leaving?.classList.remove("leaving");
  leaving?.close();
  leaving = null;
}

// These need the sheet, which is inert until then.
for (const name of ["pointerdown", "click", "keydown", "sheet-shown"]) {
  addEventListener(name, finishLeaving, { capture: true });
}

// A tap beside a dialog closes it, unless that would lose names that were typed.
document.addEventListener("click", ({ target: dialog, x, y }) => {
  if (!dialog.matches("dialog[open]:not(:has(.setup, [data-added]))")) return;
  const { top, bottom, left, right } = dialog.getBoundingClientRect();
  if (y < top || y > bottom || x < left || x > right) close(dialog);
});
