// Collects tapped faces in the page, so quick taps all count, and asks the server what they score.

import { redrawn, showDice } from "./panel.js";

export function start(form) {
  const count = Number(form.dataset.count);
  const { dice, alike, left, assumed, face: faces } = form.elements;
  const placings = document.getElementById("placings");
  const prompt = placings.cloneNode(true);
  const asked = () => form.elements.asked; // advice that was waited for replaces the field
  let latest = null;

  async function show() {
    const values = Object.fromEntries(new FormData(form));
    latest = values;
    showDice(form);
    // The old choices go at once: they belong to other dice, or to another player.
    placings.replaceChildren(...prompt.cloneNode(true).childNodes);
    if (dice.value.length < count) return;
    const fresh = await redrawn(form, values);
    if (!fresh || latest !== values || !form.isConnected) return;
    asked().value = fresh.getElementById("asked").value;
    placings.replaceChildren(...fresh.getElementById("placings").childNodes);
    htmx.process(placings); // the coach may still be getting ready
    placings.querySelector(".meant")?.focus(); // so that Enter writes it
  }

  function take({ name, value }) {
    if (name === "back") {
      dice.value = alike ? "" : dice.value.slice(0, -1);
    } else if (name === "choose") {
      dice.value = value;
      asked().value += `-${value}`;
      left.value = (left.value || assumed.value) - 1;
      faces[0].focus();
    } else if (alike) {
      dice.value = value.repeat(count);
    } else if (dice.value.length < count) {
      dice.value += value;
    }
  }

  form.addEventListener("change", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    take(event.submitter);
    show();
  });
}
