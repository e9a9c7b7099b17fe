// Gives the outbox, the copies and the transport this page's storage, network and address.

import { Copies } from "./copies.js";
import { Outbox } from "./outbox.js";
import { store } from "./store.js";
import { Transport } from "./transport.js";

const page = document.body.dataset;
const version = JSON.parse(document.body.getAttribute("hx-headers"));

export const app = document.querySelector(".app");
export const game = () => document.getElementById("game");
export const csrfToken = () => document.cookie.match(/\bscoresheet_csrf=(\w+)/)?.[1] ?? "";
export const goHome = () => location.replace(page.home);

function headers(secret) {
  const all = { ...version, "Scoresheet-Offset": -new Date().getTimezoneOffset() };
  if (!secret) all["X-CSRFToken"] = csrfToken(); // reading a cookie waits for another process
  if (!app) return all;
  all["Scoresheet-Pickers"] = document.getElementById("pickers").dataset.version;
  if ("stays" in game().dataset) all["Scoresheet-Stays"] = game().dataset.id;
  return all;
}

export const copies = new Copies(store);
export const transport = new Transport({
  fetch: (url, options) => fetch(url, options),
  copies,
  restore: page.restore,
  headers,
});
export const outbox = new Outbox({ store, copies, transport });

addEventListener("htmx:configRequest", ({ detail }) => {
  // The cookie, not the page's field: the cookie may have been renewed since the page was drawn.
  delete detail.parameters.csrfmiddlewaretoken;
  Object.assign(detail.headers, transport.headers());
});
transport.addEventListener("outdated", () => location.reload());
// A link that is being opened has its token after the #, and still holds.
transport.addEventListener("removed", () => (app || !location.hash ? goHome() : location.reload()));

const reloadedFor = history.state?.reloadedFor ?? [];
if (reloadedFor.length) history.replaceState(null, "");

/** Returns false if the page has just been reloaded for this reason, which so did not help. */
export function reloadOnce(reason) {
  if (reloadedFor.includes(reason)) return false;
  history.replaceState({ reloadedFor: [...reloadedFor, reason] }, "");
  location.reload();
  return true;
}

export function meetServer() {
  copies.report(...JSON.parse(document.getElementById("news")?.textContent ?? "[]"));
  return transport.arrive(page.device, "companions" in page);
}
