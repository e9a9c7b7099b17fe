// Requests to the server, and what every one of them carries.

import { csrfToken } from "./copies.js";

export const app = document.querySelector(".app");
export const game = () => document.getElementById("game");

app.addEventListener("htmx:configRequest", ({ detail }) => {
  // The cookie, not the page's field: the cookie may have been renewed since the page was drawn.
  delete detail.parameters.csrfmiddlewaretoken;
  detail.headers["X-CSRFToken"] = csrfToken();
  detail.headers["Scoresheet-Offset"] = -new Date().getTimezoneOffset();
  detail.headers["Scoresheet-Pickers"] = document.getElementById("pickers").dataset.version;
  if ("stays" in game().dataset) detail.headers["Scoresheet-Stays"] = game().dataset.id;
});

/** The reply's `kind` is the server's Scoresheet-Reply header, or "away" if it sent none. */
export function describe(xhr) {
  const kind = xhr?.getResponseHeader("Scoresheet-Reply") ?? (xhr?.status === 204 ? "same" : "away");
  return { kind, text: xhr?.responseText ?? "" };
}

export async function ask(verb, path, values = {}, headers = {}) {
  // htmx lets an element have one request at a time, so each request gets an element.
  const source = app.appendChild(document.createElement("template"));
  const xhr = await new Promise((resolve) => {
    const handler = (_, response) => resolve(response.xhr);
    htmx.ajax(verb, path, { source, values, headers, handler }).catch(() => resolve(null));
  });
  source.remove();
  if (xhr?.getResponseHeader("HX-Refresh")) location.reload(); // the handler above replaces htmx's own
  return describe(xhr);
}

export async function handIn({ token, shared, document }) {
  const cookie = await ask("GET", app.dataset.restore);
  if (cookie.kind !== "same") return cookie;
  return ask("POST", app.dataset.restore, { token, shared, document: JSON.stringify(document) });
}
