// Opens and closes dialogs so that the second half of a double tap lands on nothing.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 14;

let lastTap = null;
let guarded = null;

document.addEventListener(
  "click",
  (event) => {
    const near = (tap) => Math.hypot(tap.clientX - event.clientX, tap.clientY - event.clientY);
    const quick = guarded && event.timeStamp - guarded.timeStamp < DOUBLE_TAP_MS;
    // A mouse counts its own clicks; not every phone does.
    const repeated = event.pointerType === "mouse" ? event.detail > 1 : event.detail > 0;
    if (quick && repeated && near(guarded) < FINGER_PX) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    guarded = null;
    lastTap = event;
    const dialog = event.target;
    if (dialog.open && dialog.matches("dialog:not(:has(.setup))")) {
      const box = dialog.getBoundingClientRect();
      const inside = event.y >= box.top && event.y <= box.bottom && event.x >= box.left && event.x <= box.right;
      if (!inside) close(dialog);
    }
  },
  true,
);

/** What is under the finger is about to change. */
export const guardTap = () => (guarded = lastTap);

export function open(dialog) {
  guardTap();
  dialog.showModal();
  dialog.focus(); // not its first button, which a second Enter would press
}

export function close(dialog) {
  guardTap();
  dialog.close();
}
