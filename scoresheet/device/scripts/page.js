// What every page of the app does on a device, besides what it does on a server.

import * as downloading from "./download.js";
import * as keeping from "./keeping.js";
import { ROOT, running } from "./python.js";

const words = document.querySelector("script[data-eviction]").dataset;
const app = document.querySelector(".app");
const script = (name) => import(`${words.static}js/${name}.js`);
const notify = async (key, text) => app && (await script("notices")).notify(key, { text });

if (app) keeping.start();
// Any sooner, and a first sheet's own scripts would queue behind those of other pages.
addEventListener("load", () => downloading.ask("scripts"));

try {
  await running;
  dispatchEvent(new Event("python-runs"));
  dispatchEvent(new Event("online")); // the page may be a snapshot, so let it catch up
  (await navigator.serviceWorker.getRegistration(ROOT))?.update().catch(() => {});
} catch (error) {
  notify("python", `${words.failed} (${error.message})`);
}
