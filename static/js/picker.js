// The value picker, built from a template in the page.

import { app, game, outbox } from "./client.js";
import * as dialogs from "./dialogs.js";
import { expected, trouble } from "./marks.js";

const dialog = document.getElementById("picker");
export const form = document.getElementById("picker-form");

/** The cell, and what it held when the picker opened: that is what the player saw. */
let opened;

/** The same player's cells for a box: one in each column. */
function cellsFor(box) {
  return [
    ...document.querySelectorAll(`td button[value^="player=${opened.fields.player}&box=${box}&"]`),
  ];
}

/** Whether a value earns its extra. The server has said so, unless it lacks a score that matters. */
function earns(button, cell, offers) {
  const conditions = [...new URLSearchParams(button.dataset.conditions)];
  const others = conditions.flatMap(([box, held]) => cellsFor(box).map((other) => [other, held]));
  const isCurrent = [cell, ...others.map(([other]) => other)].every(
    (one) => expected(one) === one.dataset.was,
  );
  const isOffered = offers.includes(button.dataset.extra);
  if (isCurrent) return isOffered;
  const isNew = !cell.dataset.was || !expected(cell);
  const isMet = others.every(([other, held]) =>
    held ? expected(other) === held : expected(other) !== "",
  );
  return (isNew || isOffered) && isMet && expected(cell) !== button.dataset.points;
}

/** Such a value has two buttons, with the extra and without. Keeps one, and returns the extras kept. */
function settleExtras(cell, offers) {
  const kept = [];
  for (const button of form.querySelectorAll("[data-extra]")) {
    if (earns(button, cell, offers)) {
      kept.push(button.dataset.extra);
      button.nextElementSibling.remove();
    } else {
      button.remove();
    }
  }
  return kept;
}

/** Says whose turn follows the waiting scores. Empty on this player's own, or if nobody can know. */
function turnUnless(player) {
  const turns = document.getElementById("turns");
  const order = turns.dataset.order.split(" ");
  for (const { fields } of outbox.foresee().steps) {
    if (!fields.player || fields.clear || fields.to_player) return "";
    const place = order.indexOf(fields.player);
    const takesTurn = !fields.was; // a correction or a tally says what it expects to find
    if (takesTurn && place >= 0) order.splice(place, 1);
  }
  return order[0] === player ? "" : (turns.getAttribute(`data-says-${order[0]}`) ?? "");
}

function sayWhoseTurn() {
  const { player } = opened.fields;
  const another = document.getElementById("turns").getAttribute(`data-another-${player}`);
  const textContent = `${another ?? ""} ${turnUnless(player)}`.trim();
  const note = { id: "whose-turn", className: "whose-turn", textContent };
  form.prepend(Object.assign(document.createElement("p"), note));
  dialog.setAttribute("aria-describedby", note.id);
}

export function open(cell) {
  const { picker, title, needs, offers = "", warning = "" } = cell.dataset;
  const was = expected(cell);
  opened = {
    cell: cell.id,
    title,
    fields: { ...Object.fromEntries(new URLSearchParams(cell.value)), was },
  };
  form.replaceChildren(document.getElementById(`picker-${picker}`).content.cloneNode(true));
  document.getElementById("picker-title").textContent = title;
  // The box that this one waits for may have scored since the server last said.
  const isBarred = needs && !Number(expected(document.getElementById(needs)));
  for (const values of form.querySelectorAll(isBarred ? ".values" : "[data-barred]"))
    values.remove();
  form.querySelector("[data-warning]").textContent = warning;
  sayWhoseTurn();
  const offered = offers.split(" ");
  const others = offered.filter((offer) => !offer.startsWith("extra-"));
  const applies = [...others, ...settleExtras(cell, offered), was ? "filled" : !isBarred && "open"];
  for (const part of form.querySelectorAll("[data-if]")) {
    // Offline, what a tally allows may be out of date; the server will judge the move.
    part.hidden = !applies.includes(part.dataset.if) && !(trouble() && "step" in part.dataset);
    if (["alike", "move", "roll"].includes(part.name)) part.disabled = Boolean(trouble());
  }
  form.querySelector("input")?.setAttribute("placeholder", was || 0);
  form.querySelector(`button[name$=points][value="${was}"]`)?.setAttribute("aria-current", "true");
  cell.focus({ preventScroll: true }); // Safari does not focus a tapped button
  dialogs.open(dialog);
}

/** The move that a button of the picker stands for, and what it leaves in the cell. */
export function chosen(button) {
  const { fields, ...about } = opened;
  const { name, value } = button.name ? button : form.querySelector("input");
  const leaves =
    "step" in button.dataset
      ? String(Number(fields.was) + Number(value))
      : (button.dataset.points ?? value);
  const shows = "step" in button.dataset ? `×${leaves}` : "";
  return [
    { ...fields, [name]: value },
    { ...about, leaves: name === "clear" ? "" : leaves, shows },
  ];
}

// Only the server knows where the rules let a score go, and what dice score.
form.addEventListener("click", ({ target }) => {
  const name = target.closest("button")?.name;
  if (!["move", "roll"].includes(name)) return;
  const { was, ...spot } = opened.fields;
  const values = name === "roll" ? spot : { cell: document.getElementById(opened.cell)?.value };
  htmx.ajax("GET", `${game().dataset.url}${name}/`, { source: app, values }).catch(() => {});
  dialogs.close(dialog);
});
