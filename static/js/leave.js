// Leaving a table: its game is no longer the one that a blank sheet brings back.

import { store } from "./store.js";

export function start(form) {
  form.addEventListener("htmx:beforeRequest", () => store.remove("current"));
}
