// Cheers each five alike that comes while the page is open, once.

import { app } from "./client.js";

const SHOWN_MS = 2800;
const due = () => document.getElementById("cheer");
const cheered = new Set([due().dataset.key, ""]);

app.addEventListener("sheet-shown", () => {
  const { dataset, firstElementChild } = due();
  if (cheered.has(dataset.key)) return;
  cheered.add(dataset.key);
  // A copy, which the next score leaves alone.
  const cheer = app.appendChild(firstElementChild.cloneNode(true));
  setTimeout(() => cheer.remove(), SHOWN_MS);
});
