// Has the site's service worker fetch a first visit's files. Asking it again and again keeps it
// awake on a slow line, and takes up a download that has broken off.

const HERE = new URL("./", import.meta.url).href;
const AGAIN_MS = 2000;

/** Resolves once anything has to be waited for; so, after the first visit, never. */
export const underWay = new Promise((resolve) => {
  addEventListener("download", ({ detail }) => detail !== "done" && resolve());
});

/**
 * Resolves once these parts of the build are kept, however long that takes. Meanwhile the window
 * gets the event "download", with "going", "broken" or "done".
 */
export async function download(...parts) {
  const ask = () => fetch(`${HERE}download/${parts}`).then((response) => response.json());
  let state;
  do {
    state = await ask().catch(() => "broken");
    if (state === "replaced") return new Promise(() => location.reload());
    dispatchEvent(new CustomEvent("download", { detail: state }));
    if (state === "broken") await waitAndLookForANewBuild();
  } while (state !== "done");
}

/** The host may no longer have this one. */
async function waitAndLookForANewBuild() {
  await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  await (await navigator.serviceWorker.ready).update().catch(() => {});
}
