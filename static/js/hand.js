// On-screen dice stay held while a player closes the dialog to look at the sheet.

const panel = document.getElementById("panel");
const dice = () => [...panel.querySelectorAll(".hand input")];
let left = null;

function whichThrow() {
  const { action, elements } = panel.querySelector("#keypad");
  return [action, elements.player.value, elements.was.value, ...dice().map((die) => die.getAttribute("aria-label"))].join();
}

function remember() {
  if (dice().length) left = { throw: whichThrow(), held: dice().map((die) => die.checked) };
}

panel.addEventListener("close", remember, { capture: true }); // before the dialog is emptied

export function start() {
  if (dice().length && left?.throw === whichThrow()) {
    dice().forEach((die, place) => (die.checked = left.held[place]));
    dice()[0].dispatchEvent(new Event("change", { bubbles: true })); // Farkle adds them up
  }
  left = null;
}
