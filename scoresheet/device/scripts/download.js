// Has the site's service worker fetch a first visit's files. Asking it again and again keeps it
// awake on a slow line, and takes up a download that has broken off.

const HERE = new URL("./", import.meta.url).href;
const AGAIN_MS = 2000;

/** Resolves once anything has to be waited for; so, after the first visit, never. */
export const underWay = new Promise((resolve) => {
  addEventListener("download", ({ detail }) => detail !== "done" && resolve());
});

/** Starts on these parts of the build, and resolves in a moment with how far they are. */
export const ask = (...parts) =>
  fetch(`${HERE}download/${parts}`)
    .then((response) => response.json())
    .catch(() => "broken");

/**
 * Resolves once these parts of the build are kept, however long that takes. Meanwhile the window
 * gets the event "download", with "going", "broken" or "done".
 */
export async function download(...parts) {
  let state;
  do {
    state = await ask(...parts);
    if (state === "replaced") return new Promise(() => location.reload());
    dispatchEvent(new CustomEvent("download", { detail: state }));
    if (state === "broken") await lookForANewBuildAndWait();
  } while (state !== "done");
}

/** The host may no longer have this one. */
async function lookForANewBuildAndWait() {
  const registration = await navigator.serviceWorker.ready;
  await registration.update().catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  if (!registration.waiting) return;
  // Chromium at times keeps the new worker waiting. Starting over loses nothing that is stored.
  await registration.unregister();
  history.replaceState(null, "", location.pathname); // the host must not be sent a query
  await new Promise(() => location.reload());
}
