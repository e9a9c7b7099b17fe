// The Farkle calculator. The page notes the taps, and keeps them over a reload; the server reads them.

import { morph } from "./morph.js";
import { complain } from "./panel.js";
import { words } from "./notices.js";
import { ask, game } from "./server.js";
import * as store from "./store.js";

const panel = document.getElementById("panel");
export const turnKey = () => `turn:${game().dataset.id}`;

export function start(form) {
  const { kept, dice, player } = form.elements;
  const reckoning = document.getElementById("reckoning");
  const turnNumber = () => reckoning.querySelector("[name=turn]").value;
  const fill = (values) => [kept, dice, player].forEach((field) => (field.value = values[field.name] ?? ""));
  let shown = Object.fromEntries(new FormData(form));
  let latest = 0;

  function remember(open = true) {
    const turn = { ...Object.fromEntries(new FormData(form)), turn: turnNumber(), open };
    if (turn.kept || turn.dice) store.set(turnKey(), turn);
    else store.remove(turnKey());
  }

  async function reckon(values = Object.fromEntries(new FormData(form))) {
    const mine = ++latest;
    reckoning.inert = true; // its Bank button is for the dice as they were
    const reply = await ask("GET", form.action, values);
    if (mine !== latest || !form.isConnected) return;
    const fresh = new DOMParser().parseFromString(reply.text, "text/html");
    if (!fresh.getElementById("reckoning")) {
      // Back to the dice on show, or tapping the die again would count it twice.
      if (values.turn) return complain(words.unreachable); // except a turn being resumed
      fill(shown);
      reckoning.inert = false;
      remember();
      return complain(words.unreachable);
    }
    panel.querySelector(".failure")?.remove();
    fill((shown = Object.fromEntries(new FormData(fresh.forms.keypad))));
    morph(form.querySelector(".slots"), fresh.querySelector(".slots"));
    morph(reckoning, fresh.getElementById("reckoning"));
    remember();
  }

  form.addEventListener("change", () => reckon());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { name, value } = event.submitter;
    const rolls = kept.value.split(",").filter(Boolean);
    if (name === "on") rolls.push(dice.value), (dice.value = "");
    else if (name === "choose") dice.value = value;
    else if (name === "back") dice.value = dice.value ? dice.value.slice(0, -1) : (rolls.pop() ?? "");
    else if (reckoning.inert || form.querySelector(".slots > :empty")) dice.value += value;
    kept.value = rolls.join();
    if (["on", "choose"].includes(name)) form.querySelector("[name=face]").focus();
    remember();
    reckon();
  });
  reckoning.addEventListener("submit", () => {
    kept.value = dice.value = "";
  });
  panel.addEventListener("close", () => remember(false), { once: true, capture: true });

  const begun = store.get(turnKey());
  if (!begun?.turn) return;
  fill(begun);
  reckon(begun);
}
