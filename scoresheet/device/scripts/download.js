// Has the site's service worker fetch a first visit's files. Asking it again and again keeps it
// awake on a slow line, and takes up a download that has broken off.

const HERE = new URL("./", import.meta.url).href;
const AGAIN_MS = 2000;

/** "going", "broken" or "done". The window gets the event "download" whenever it is set. */
export let state = "done";

/** Resolves once these parts of the build are kept, however long that takes. */
export async function download(...parts) {
  const ask = () => fetch(`${HERE}download/${parts}`).then((response) => response.json());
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
