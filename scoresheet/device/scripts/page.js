// What every page of the app does on a device, besides what it does on a server.

import * as keeping from "./keeping.js";
import { keepWorkbookReader, ROOT, running } from "./python.js";

const SETTLED_MS = 2000; // by then the first page has all that it needs
const words = document.querySelector("script[data-eviction]").dataset;
const app = document.querySelector(".app");
const script = (name) => import(`${words.static}js/${name}.js`);
const notify = async (key, text) => app && (await script("notices")).notify(key, { text });

if (app) keeping.start();

try {
  await running;
  dispatchEvent(new Event("online")); // the page may be a snapshot, so let it catch up
  setTimeout(keepWorkbookReader, SETTLED_MS);
  (await navigator.serviceWorker.getRegistration(ROOT))?.update().catch(() => {});
} catch (error) {
  notify("python", `${words.failed} (${error.message})`);
}
