// Runs Django. A request holds a lock that every Python shares, works on the latest stored database,
// and is answered only once its changes are stored. So the browser may stop this worker at any time.

import { addPacks, aMoment, BUILD, boot, NAME, ROOT } from "./boot.js";
import { Disk } from "./disk.js";
import { fetchSolution } from "./solutions.js";

const DATABASE = "/games.sqlite3";
const EMPTY_DATABASE = "/app/empty.sqlite3"; // migrated when the site was written
const WAIT_FOR_PACKS_MS = 20_000;

const disk = new Disk(NAME);
let python;
let FS;
let bridge;
let started = null;

// For Python. The cache is not the build's, so that an update keeps the solutions.
globalThis.fetchSolution = (file) => fetchSolution(FS, file, ROOT, `tables of ${NAME}`);

async function start() {
  python = await boot();
  FS = python.FS;
  bridge = python.pyimport("scoresheet.device.bridge");
  disk.distrust();
  await navigator.locks.request(NAME, catchUp);
}

async function catchUp() {
  if (await disk.load()) {
    bridge.disconnect();
    FS.writeFile(DATABASE, disk.file);
  }
  if (disk.state.build === BUILD) return;
  if (disk.file.length) await allPacks(Number.POSITIVE_INFINITY); // the migrations are among them
  await change(prepareDatabase);
}

async function allPacks(deadline) {
  while (!(await addPacks(python))) {
    if (Date.now() > deadline) throw new Error("The download is not finished.");
    await aMoment();
  }
}

function prepareDatabase() {
  if (disk.file.length) bridge.migrate();
  else FS.writeFile(DATABASE, FS.readFile(EMPTY_DATABASE));
  return { cookies: disk.state.cookies };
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
  const description = JSON.stringify({
    ...request,
    root: ROOT.pathname,
    cookies: disk.state.cookies,
  });
  const result = bridge.respond(description, body);
  const [reply, content] = result.toJs();
  result.destroy();
  return { ...JSON.parse(reply), body: content };
}

/** An update waits for this. It is written once a game: a browser that closes can lose an entry that is being replaced. */
async function noteInGame(notes, isInGame) {
  const name = `${ROOT}in-game`;
  if (!isInGame) await notes.delete(name);
  else if (!(await notes.match(name))) await notes.put(name, new Response());
}

/** The sheet as a page, which the service worker shows at once while Python starts. */
async function takeSnapshot(languages) {
  const request = { method: "GET", url: ROOT.href, headers: { "accept-language": languages } };
  const { body, headers } = await change(() => respond(request));
  const page = new TextDecoder().decode(body);
  const game = JSON.parse(page.match(/<script id="document"[^>]*>(.*?)<\/script>/s)[1]);
  headers["Scoresheet-Build"] = BUILD;
  headers["Scoresheet-Addresses"] = `${ROOT} ${ROOT}${game.game}/`;
  const notes = await caches.open(NAME);
  await noteInGame(notes, /<div id="game"[^>]*\sdata-in-game/.test(page));
  await notes.put(`${ROOT}snapshot`, new Response(body, { headers }));
}

async function serve(request, port) {
  let reply;
  try {
    await addPacks(python);
    await catchUp();
    reply = await change(() => (reply = respond(request)));
  } catch (error) {
    if (error?.type === "NotYet") throw error;
    // A full device still shows its pages and saves a copy, though it cannot note that it has.
    if (reply && request.method === "GET") return port.postMessage(reply);
    const headers = { "Content-Type": "text/plain; charset=utf-8", "Scoresheet-Reply": "fault" };
    return port.postMessage({
      status: 503,
      headers,
      body: bridge.storage_fault(error?.name ?? "AbortError"),
    });
  }
  const languages = request.headers["accept-language"];
  // A new page ends a page's own worker, so for a page the snapshot cannot wait until after the reply.
  if (!request.isPage) port.postMessage(reply);
  if (request.isPage || reply.changed) await takeSnapshot(languages).catch(() => {});
  if (request.isPage) port.postMessage(reply);
}

/** A request that needs more than the first download waits for the rest, and lets others pass. */
async function serveWhenPossible(request, port) {
  const inTurn = () => navigator.locks.request(NAME, () => serve(request, port));
  try {
    await inTurn();
  } catch {
    await allPacks(Date.now() + WAIT_FOR_PACKS_MS);
    await inTurn();
  }
}

/** A message is a request, or "start". Either is answered on its port. */
async function receive(message, port) {
  try {
    started ??= start().catch((error) => {
      started = null;
      throw error;
    });
    await started;
    if (message === "start") port.postMessage({});
    else await serveWhenPossible(message, port);
  } catch (error) {
    port.postMessage({ error: String(error?.message).trim().split("\n").pop() });
  }
}

addEventListener("message", (event) => {
  const answered = receive(event.data, event.ports[0]);
  event.waitUntil?.(answered); // a page's own worker has no need of it
});
