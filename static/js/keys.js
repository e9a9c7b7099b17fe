// The keyboard: arrows between boxes and values, digits for a value or a die, Ctrl+Z for Undo.

import { words, say } from "./notices.js";
import * as picker from "./picker.js";
import { app } from "./client.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MOST_DIGITS = 6;
let typed = "";

/** Of those that lie that way, the nearest in line. */
function neighbour(from, among, [x, y]) {
  const here = from.getBoundingClientRect();
  const distance = (other) => {
    const there = other.getBoundingClientRect();
    const [across, down] = [there.x - here.x, there.y - here.y];
    const [ahead, aside] = [across * x + down * y, Math.abs(across * y + down * x)];
    return there.width && ahead > 8 ? ahead + 100 * aside : Infinity;
  };
  return [...among].filter((other) => distance(other) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

/** Digits only point at a value. Enter writes it, so that a slip of the finger writes nothing. */
function point(key) {
  // A wrong number stays whole, or the 0 of "30" would be taken for a scratch.
  typed = key === "Backspace" ? typed.slice(0, -1) : (typed + key).slice(0, MOST_DIGITS);
  const values = [...picker.form.querySelectorAll(":is([data-points], [name$=points]):not([hidden])")];
  const pointsOf = (button) => button.dataset.points ?? button.value;
  const match = values.find((button) => pointsOf(button) === typed);
  const isStart = values.some((button) => pointsOf(button).startsWith(typed));
  const echo = picker.form.querySelector("[data-typed]");
  echo.textContent = match || !typed ? "" : isStart ? `${typed}…` : say(words.noSuchValue, { value: typed });
  (match ?? picker.form.parentElement).focus();
}

/** Enter refuses a number that is no value, and the next digit starts a new one. */
function refuseTyped() {
  if (typed) picker.form.querySelector("[data-typed]").textContent = say(words.noSuchValue, { value: typed });
  typed = "";
}

app.addEventListener("submit", () => (typed = ""));

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const dialog = app.querySelector("dialog[open]");
  if (target.matches("input:not([type=radio], [type=checkbox]), select") || event.altKey) return;
  if (event.ctrlKey || event.metaKey) return void (key === "z" && !dialog && document.getElementById("undo")?.click());
  const isDigit = /^(\d|Backspace)$/.test(key);
  if (STEPS[key] && !target.matches("input")) {
    const among = (dialog ?? app).querySelectorAll(dialog ? "button" : "td button");
    if (target.matches(dialog ? "button" : "td button")) neighbour(target, among, STEPS[key])?.focus();
    else if (dialog === picker.form.parentElement) picker.form.querySelector("button:not([hidden])").focus();
    else if (!dialog && among.length && !target.closest("section, details")) among[0].focus();
    else return;
  } else if (isDigit && dialog?.querySelector(".faces")) {
    dialog.querySelector(key === "Backspace" ? "[name=back]" : `[name=face][value="${key}"]`)?.click();
  } else if (isDigit && (dialog ? dialog.contains(picker.form) : key !== "Backspace" && target.matches("td button"))) {
    if (!dialog) (typed = ""), picker.open(target);
    if (picker.form.querySelector("[data-typed]")) point(key);
    else picker.form.dispatchEvent(new CustomEvent("digit", { detail: key }));
  } else if (key === "Enter" && target === picker.form.parentElement) {
    refuseTyped();
  } else return;
  event.preventDefault();
});
