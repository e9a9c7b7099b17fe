// The value picker, built from a template in the page.

import { trouble } from "./connection.js";
import * as dialogs from "./dialogs.js";
import { expected } from "./marks.js";

const dialog = document.getElementById("picker");
export const form = document.getElementById("picker-form");

/** The cell, and what it held when the picker opened: that is what the player saw. */
let opened;

export function open(cell) {
  const { picker, title, offers = "", warning = "" } = cell.dataset;
  const was = expected(cell);
  opened = { cell: cell.id, title, fields: { ...Object.fromEntries(new URLSearchParams(cell.value)), was } };
  form.replaceChildren(document.getElementById(`picker-${picker}`).content.cloneNode(true));
  document.getElementById("picker-title").textContent = title;
  form.querySelector("[data-warning]").textContent = warning;
  const applies = [...offers.split(" "), was && "filled"];
  for (const part of form.querySelectorAll("[data-if]")) {
    // Offline, what a tally allows may be out of date; the server will judge the move.
    part.hidden = !applies.includes(part.dataset.if) && !(trouble && "step" in part.dataset);
    if (part.name === "alike") part.disabled = Boolean(trouble);
  }
  form.querySelector("input")?.setAttribute("placeholder", was || 0);
  form.querySelector(`button[name=points][value="${was}"]`)?.setAttribute("aria-current", "true");
  cell.focus({ preventScroll: true }); // Safari does not focus a tapped button
  dialogs.open(dialog);
}

/** The move that a button of the picker stands for, and what it leaves in the cell. */
export function chosen(button) {
  const { fields, ...about } = opened;
  const { name, value } = button.name ? button : form.querySelector("input");
  const leaves = "step" in button.dataset ? String(Number(fields.was) + Number(value)) : value;
  const shows = "step" in button.dataset ? `×${leaves}` : "";
  return [{ ...fields, [name]: value }, { ...about, leaves: name === "clear" ? "" : leaves, shows }];
}
