// Starts Python with Django loaded, from the files that the site's service worker has stored.

import "./no-wasm-gc.js"; // before Pyodide, which tries it as it is imported
import createModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

const HERE = new URL("./", import.meta.url);
const IMAGE = `${HERE}memory`;
// What is imported stays for good, so looking through it for garbage would only cost time.
const LOAD_DJANGO = `
import gc, sys
gc.disable()
sys.path.insert(0, "/app")
from scoresheet.device import bridge, later
later.watch()
bridge.start()
gc.freeze()
gc.enable()
`;

export const ROOT = new URL("../../", HERE);
export const BUILD = HERE.pathname.split("/").at(-2);
export const NAME = `scoresheet ${ROOT}`;

let lacking = null;

const CACHE = `${NAME} ${BUILD}`;
// Opening the cache would make it anew, after a newer build has deleted it.
const kept = (url) => caches.match(url, { cacheName: CACHE });

// One service worker's requests do not pass through another, and Pyodide fetches its own files.
const fetchFromHost = fetch;
globalThis.fetch = async (url) => (await kept(url)) ?? fetchFromHost(url);

export const aMoment = () => new Promise((resolve) => setTimeout(resolve, 50));

async function keptPack(name) {
  const response = await kept(HERE + name);
  return response && new Uint8Array(await response.arrayBuffer());
}

/** On a first visit it is still on its way. */
async function fetchApp() {
  return (await keptPack("app.pack")) ?? aMoment().then(fetchApp);
}

/** Writes out the files of a pack: a line of names and sizes, then their contents. */
function unpack(pack, FS) {
  let at = pack.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `/app/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** Gives Python the packs that have been downloaded since. Returns whether it now has them all. */
export async function addPacks(python) {
  lacking ??= new Set(
    JSON.parse(python.FS.readFile("/app/later.json", { encoding: "utf8" })).packs,
  );
  for (const name of lacking) {
    const pack = await keptPack(name);
    if (!pack) continue;
    unpack(pack, python.FS);
    python.runPython("import sys; sys.path_importer_cache.clear()");
    lacking.delete(name);
  }
  return lacking.size === 0;
}

/** Pyodide asks for room for a memory image, but its module does not make that room. */
async function createPyodideModule(settings) {
  const module = await createModule(settings);
  if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
  return module;
}

async function load(options) {
  const env = {
    DJANGO_ALLOW_ASYNC_UNSAFE: "1", // Pyodide always has an event loop running
    DJANGO_SETTINGS_MODULE: "scoresheet.device.settings",
    PYTHONTZPATH: "/app/zoneinfo",
    SCORESHEET_BUILD: BUILD,
    SCORESHEET_DATA: "/",
    SCORESHEET_ROOT: ROOT.pathname,
  };
  const files = { indexURL: HERE.href, stdLibURL: `${HERE}library.pack` };
  const loading = loadPyodide({ ...files, env, createPyodideModule, ...options });
  const [python, pack] = await Promise.all([loading, fetchApp()]);
  unpack(pack, python.FS);
  lacking = null;
  return python;
}

/**
 * Importing Django is most of a start, so the first one keeps Python's memory as it is just after,
 * before any game is read. Pyodide calls these options experimental; its version is pinned.
 */
export async function boot() {
  const cache = await caches.open(CACHE);
  const image = await (await cache.match(IMAGE))?.arrayBuffer();
  const revived = image && (await load({ _loadSnapshot: image }).catch(() => null));
  if (revived) return revived;
  const python = await load({ _makeSnapshot: true });
  python.runPython(LOAD_DJANGO);
  // Nothing waits for this. Without room for it, the next start is only slower.
  cache.put(IMAGE, new Response(python.makeMemorySnapshot())).catch(() => {});
  return python;
}
