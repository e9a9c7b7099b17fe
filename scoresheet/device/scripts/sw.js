// Keeps the site's files, and passes each of the app's requests to a page, which knows its
// build's Python. Python does not live here: this worker is replaced as soon as a new build is
// downloaded, while a game under way stays on the old one.
// BUILD, FILES, PARTS, FOLDERS and HAS_PADS are put above this when the site is written.

const ROOT = registration.scope;
const STATE = `scoresheet ${ROOT}`;
const cacheOf = (build) => `${STATE} ${build}`;
const MOMENT_MS = 500;
const PAD_PATIENCE_MS = 5000;
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

const recall = (name) => caches.match(ROOT + name, { cacheName: STATE });
const note = async (name, text) => (await caches.open(STATE)).put(ROOT + name, new Response(text));

async function fetchAndKeep(name) {
  if (await caches.match(ROOT + name)) return;
  const response = await fetch(ROOT + name, { integrity: FILES[name] }); // a 404 fails this too
  const headers = { "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" };
  const body = name.endsWith(".pack") ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
  const content = await new Response(body).blob();
  await (await caches.open(cacheOf(BUILD))).put(ROOT + name, new Response(content, { headers }));
}

const keeping = new Map();

function keep(name) {
  if (!keeping.has(name)) keeping.set(name, fetchAndKeep(name).finally(() => keeping.delete(name)));
  return keeping.get(name);
}

/** Only a whole build is noted. Pages stay on the one in use until `update` finds a good moment. */
async function keepAll() {
  await Promise.all(PARTS.all.map(keep));
  await note("newest", BUILD);
  if (await recall("in-use")) return;
  await note("own-keys", ""); // for earlier-keys.js
  await note("in-use", BUILD);
  await forgetAllBut(BUILD);
}

/** Nobody waits for an update, so it comes whole. A first visit starts with nothing. */
async function install() {
  if (await recall("in-use")) await keepAll();
  await skipWaiting();
}

/** For download.js: how far the parts are, once they are there or after a moment. */
async function download(event, build, parts) {
  if (await recall("in-use")) return "done";
  if (build !== BUILD) return "replaced";
  const kept = parts.includes("all") ? keepAll() : Promise.all(parts.flatMap((part) => PARTS[part] ?? []).map(keep));
  const outcome = kept.then(() => "done", () => "broken");
  event.waitUntil(outcome);
  return Promise.race([outcome, new Promise((resolve) => setTimeout(resolve, MOMENT_MS, "going"))]);
}

async function forgetAllBut(build) {
  for (const name of await caches.keys()) {
    const isOld = name.startsWith(`${STATE} `) && name !== cacheOf(build);
    if (isOld && !registration.installing) await caches.delete(name);
  }
}

/** Releases before 0.2.0 have stored this with their snapshot. */
const isInGame = async () => (await recall("in-game")) ?? (await recall("snapshot"))?.headers.has("Scoresheet-In-Game");

async function update() {
  const newest = await (await recall("newest"))?.text();
  if (!newest || (await isInGame()) || newest === (await buildInUse())) return;
  await note("in-use", newest);
  await forgetAllBut(newest);
}

const buildInUse = async () => (await (await recall("in-use"))?.text()) ?? BUILD;

function ask(client, message, patience) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    client.postMessage(message, [port2]);
    setTimeout(() => resolve(null), patience);
  });
}

async function throughPython(client, request) {
  const { method, url, mode } = request;
  const headers = Object.fromEntries(request.headers);
  if (HAS_PADS) headers["scoresheet-pads"] = "1";
  const body = new Uint8Array(await request.arrayBuffer());
  const reply = await ask(client, { method, url, headers, body, isPage: mode === "navigate" }, 240_000);
  if (!reply || reply.error) return Response.error();
  if (reply.headers.Location) return Response.redirect(new URL(reply.headers.Location, url), 303);
  return (await pad(reply.headers["Scoresheet-Pad"])) ?? new Response(reply.status === 204 ? null : reply.body, reply);
}

const isListOfPads = (url) => /^pads(?:$|[?#]|\/(?![\w-]+\.pdf))/.test(url.slice(ROOT.length));

/** A ready-made PDF, kept from its first use until the next build; or null, if it cannot be had. */
async function pad(name) {
  if (!name) return null;
  const url = `${ROOT}pads/${name}`;
  try {
    const cache = await caches.open(cacheOf(await buildInUse()));
    const kept = await cache.match(url);
    if (kept) return kept;
    const content = await (await fetch(url, { signal: AbortSignal.timeout(PAD_PATIENCE_MS) })).blob();
    if ((await content.slice(0, 4).text()) !== "%PDF") return null;
    const headers = { "Content-Type": "application/pdf", "Content-Disposition": `inline; filename="${name}"` };
    await cache.put(url, new Response(content, { headers })).catch(() => {});
    return new Response(content, { headers });
  } catch {
    return null;
  }
}

/** The first of these pages whose Python is in that state: "running" or "starting". */
function firstThatIs(state, pages) {
  const fits = async (page) => ((await ask(page, "state?", 1000)) === state ? page : Promise.reject());
  return Promise.any(pages.map(fits)).catch(() => null);
}

async function openPage(request) {
  const pages = (await clients.matchAll({ type: "window" })).filter((page) => !isListOfPads(page.url));
  if (!pages.length) await update();
  const running = await firstThatIs("running", pages);
  if (running) return pageThrough(running, request);
  const [build, snapshot] = [await buildInUse(), await recall("snapshot")];
  const addresses = snapshot?.headers.get("Scoresheet-Addresses").split(" ") ?? [];
  const fits = addresses.includes(request.url.replace(/[?#].*/, ""));
  if (request.method === "GET" && fits && snapshot.headers.get("Scoresheet-Build") === build) return snapshot;
  // Waiting keeps the page that is there, which a download or a form needs.
  const starting = (await firstThatIs("starting", pages)) ?? (await firstThatIs("running", pages));
  const page = starting ?? (request.method === "GET" ? null : pages[0]);
  return page ? pageThrough(page, request) : startPage(request);
}

/** A page that needs more than has been downloaded waits for that on the start page. */
async function pageThrough(page, request) {
  const response = await throughPython(page, request);
  const mayWait = response.type === "error" && request.method === "GET" && !(await recall("in-use"));
  return mayWait ? startPage(request) : response;
}

async function startPage(request) {
  const start = await file(`device/${await buildInUse()}/start.html`);
  // The host has such a page too, but it must not be sent a form or a query.
  if (!start) return fetch(request.url.replace(/\?.*/, ""), { redirect: "manual" });
  return new Response((await start.text()).replaceAll("%ROOT%", ROOT), { headers: start.headers });
}

async function file(name) {
  if (Object.hasOwn(FILES, name)) await keep(name).catch(() => {});
  return caches.match(ROOT + name);
}

async function answer(event) {
  const { request, clientId } = event;
  const name = request.url.slice(ROOT.length).replace(/\?.*/, "");
  const [, build, parts] = name.match(/^device\/(\w+)\/download\/(.*)/) ?? [];
  if (parts) return new Response(JSON.stringify(await download(event, build, parts.split(","))));
  if (/^(static|device)\//.test(name)) return (await file(name)) ?? fetch(request);
  // The pads are the host's files. Offline, the app stands in for them and for their list.
  if (isListOfPads(request.url)) return fetch(request).catch(() => Response.redirect(`${ROOT}blank/`));
  const readyMade = await pad(name.match(/^pads\/([\w-]+\.pdf)/)?.[1]);
  if (readyMade) return readyMade;
  // Another site's form could otherwise post to the app, as Django's CSRF check is not here.
  if (request.method !== "GET" && !request.referrer.startsWith(ROOT)) return Response.error();
  if (request.mode === "navigate") return openPage(request);
  const page = await clients.get(clientId);
  return page ? throughPython(page, request) : Response.error();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { url } = event.request;
  const isSolution = url.startsWith(`${ROOT}tables/`) && url.endsWith(".table");
  // Any other folder may be another site's.
  const [folder] = url.slice(ROOT.length).split(/[/?#]/);
  const isOurs = url.startsWith(ROOT) && FOLDERS.includes(folder) && !isSolution;
  if (isOurs) event.respondWith(answer(event));
});
