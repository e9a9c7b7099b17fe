// Keeps the standings up to date. The server works them out again only if their stamp is stale.
// A TV's browser is often old, so this keeps to the syntax of 2015.

const EVERY_MS = 5000;
const PARTS = ["main", ".leaf"];
const PATIENCE = 12; // so many turns, after which a request counts as lost

let waited = 0;

function versionOf(page) {
  return page.body.getAttribute("hx-headers");
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (!fresh.querySelector("[data-stamp]")) return;
  if (versionOf(fresh) !== versionOf(document)) {
    location.reload();
    return;
  }
  const choices = fresh.querySelector(".scope");
  if (choices) choices.open = Boolean(document.querySelector(".scope[open]"));
  const focused = document.activeElement;
  for (const part of PARTS) document.querySelector(part).replaceWith(fresh.querySelector(part));
  if (document.body.contains(focused)) return;
  const twin = Array.from(document.querySelectorAll("main a, main summary")).find(
    (other) => other.href === focused.href,
  );
  if (twin) twin.focus({ preventScroll: true });
}

function ask() {
  if (document.hidden) return;
  waited = (waited + 1) % PATIENCE;
  if (waited !== 1) return;
  const headers = { "Scoresheet-Shown": document.querySelector("main").dataset.stamp };
  fetch(location.href, { credentials: "same-origin", headers })
    .then((reply) => reply.status === 200 && reply.text().then(show))
    .catch(() => {}) // the server is away, and what is shown stays
    .then(() => {
      waited = 0;
    });
}

setInterval(ask, EVERY_MS);
document.addEventListener("visibilitychange", ask);
