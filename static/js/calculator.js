// The Farkle calculator. The page notes the taps, and keeps them over a reload; the server reads them.

import { morph } from "./morph.js";
import { redrawn, showDice } from "./panel.js";
import { turnKey } from "./rounds.js";
import { store } from "./store.js";

const panel = document.getElementById("panel");
const valuesOf = (form) => Object.fromEntries(new FormData(form));

export function start(form) {
  const { kept, dice, asked, player, face: faces } = form.elements;
  const reckoning = document.getElementById("reckoning");
  const begun = store.get(turnKey());
  let resumedTurn = begun?.turn; // until the server has said whether that turn is still to be entered
  let latest = null;

  function fill(values) {
    for (const field of [kept, dice, asked, player]) field.value = values[field.name] ?? "";
  }

  function remember(open = true) {
    const turn = resumedTurn ?? reckoning.querySelector("[name=turn]").value;
    if (kept.value || dice.value) store.set(turnKey(), { ...valuesOf(form), turn, open });
    else store.remove(turnKey());
  }

  async function reckon() {
    const values = { ...valuesOf(form), turn: resumedTurn ?? "" };
    latest = values;
    reckoning.inert = true; // its Bank button is for the dice as they were
    const fresh = await redrawn(form, values);
    if (!fresh || latest !== values || !form.isConnected) return;
    resumedTurn = null;
    fill(valuesOf(fresh.forms.keypad));
    morph(form.querySelector(".slots"), fresh.querySelector(".slots"));
    morph(reckoning, fresh.getElementById("reckoning"));
    remember();
  }

  function take({ name, value }) {
    const rolls = kept.value.split(",").filter(Boolean);
    if (name === "on") {
      rolls.push(dice.value);
      dice.value = "";
    } else if (name === "choose") {
      dice.value = value;
    } else if (name === "back") {
      dice.value = dice.value ? dice.value.slice(0, -1) : (rolls.pop() ?? "");
    } else if (reckoning.inert || form.querySelector(".slots > :empty")) {
      dice.value += value;
    }
    kept.value = rolls.join();
    if (name === "on" || name === "choose") faces[0].focus();
  }

  form.addEventListener("change", reckon);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    take(event.submitter);
    showDice(form);
    remember();
    reckon();
  });
  reckoning.addEventListener("submit", () => {
    kept.value = "";
    dice.value = "";
  });
  panel.addEventListener("close", () => remember(false), { once: true, capture: true });

  if (resumedTurn) {
    fill(begun);
    reckon();
  }
}
