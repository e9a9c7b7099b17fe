// Runs Django. A request holds a lock that all tabs share, works on the latest stored database,
// and is answered only once its changes are stored.

import { Disk } from "./disk.js";
import createModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";
import { fetchTable } from "./tables.js";

const HERE = new URL("./", import.meta.url);
const ROOT = new URL("../../", HERE);
const BUILD = HERE.pathname.split("/").at(-2);
const NAME = `scoresheet ${ROOT}`;
const DATABASE = "/games.sqlite3";

const disk = new Disk(NAME);
let FS, bridge;

// For Python. The cache is not the build's, so that an update keeps the tables.
globalThis.fetchTable = (file) => fetchTable(FS, file, ROOT, `tables of ${NAME}`);

const fetchApp = async () => new Uint8Array(await (await fetch(new URL("app.pack", HERE))).arrayBuffer());

function unpack(pack) {
  let at = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `/app/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(at, (at += size)));
  }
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
  FS = python.FS;
  unpack(pack);
  return python;
}

// Importing Django is most of a start, so the first one keeps Python's memory as it is just after,
// before any game is read. Pyodide calls these options experimental; its version is pinned.
async function loadWithDjango() {
  const [cache, image] = [await caches.open(`${NAME} ${BUILD}`), `${HERE}memory`];
  const kept = await (await cache.match(image))?.arrayBuffer();
  const revived = kept && (await load({ _loadSnapshot: kept }).catch(() => null));
  if (revived) return revived;
  const python = await load({ _makeSnapshot: true });
  python.runPython("import sys; sys.path.insert(0, '/app'); import scoresheet.device.bridge as b; b.start()");
  await cache.put(image, new Response(python.makeMemorySnapshot())).catch(() => {}); // no room: start slowly
  return python;
}

async function start() {
  bridge = (await loadWithDjango()).pyimport("scoresheet.device.bridge");
  await navigator.locks.request(NAME, catchUp);
}

async function catchUp() {
  if (await disk.load()) {
    bridge.disconnect();
    FS.writeFile(DATABASE, disk.file);
  }
  if (disk.state.build !== BUILD) await change(() => (bridge.migrate(), disk.state));
}

/** Stores what the action did to the database; or, if it fails in any way, none of it. */
async function change(action) {
  try {
    const reply = action();
    return { ...reply, changed: await disk.save(FS.readFile(DATABASE), reply.cookies, BUILD) };
  } catch (error) {
    disk.distrust();
    throw error;
  }
}

function respond({ body = new Uint8Array(), ...request }) {
  const headers = { ...request.headers, "accept-language": navigator.languages.join() };
  const description = JSON.stringify({ ...request, headers, root: ROOT.pathname, cookies: disk.state.cookies });
  const result = bridge.respond(description, body);
  const [reply, content] = result.toJs();
  result.destroy();
  return { ...JSON.parse(reply), body: content };
}

/** The sheet as a page, which the service worker shows at once while the next Python starts. */
async function takeSnapshot() {
  const { body, headers } = await change(() => respond({ method: "GET", url: ROOT.href }));
  const page = new TextDecoder().decode(body);
  const game = JSON.parse(page.match(/<script id="document"[^>]*>(.*?)<\/script>/s)[1]);
  headers["Scoresheet-Build"] = BUILD;
  headers["Scoresheet-Addresses"] = `${ROOT} ${ROOT}${game.game}/`;
  if (game.moves.length && !/<div id="game"[^>]* data-finished/.test(page)) headers["Scoresheet-In-Game"] = "1";
  await (await caches.open(NAME)).put(`${ROOT}snapshot`, new Response(body, { headers }));
}

async function serve(request, port) {
  let reply;
  try {
    await catchUp();
    reply = await change(() => respond(request));
  } catch (error) {
    const headers = { "Content-Type": "text/plain; charset=utf-8", "Scoresheet-Reply": "fault" };
    return port.postMessage({ status: 503, headers, body: bridge.storage_fault(error?.name ?? "") });
  }
  // A new page ends this worker, so for a page the snapshot cannot wait until after the reply.
  if (!request.isPage) port.postMessage(reply);
  if (request.isPage || reply.changed) await takeSnapshot().catch(() => {});
  if (request.isPage) port.postMessage(reply);
}

const started = start();
started.then(
  () => postMessage({}),
  (error) => postMessage({ error: String(error?.message).trim().split("\n").pop() }),
);

onmessage = async ({ data, ports: [port] }) => {
  await started;
  navigator.locks.request(NAME, () => serve(data, port));
};
