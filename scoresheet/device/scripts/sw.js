// Keeps the site's files, and passes each of the app's requests to a page, which knows its
// build's Python. Python does not live here: this worker is replaced as soon as a new build is
// downloaded, while a game under way stays on the old one.
// BUILD, FILES and LATER are put above this when the site is written. The files in LATER are kept
// when a page first asks for them.

const ROOT = registration.scope;
const STATE = `scoresheet ${ROOT}`;
const cacheOf = (build) => `${STATE} ${build}`;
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

async function keep(name, integrity) {
  const response = await fetch(ROOT + name, { integrity }); // a 404 fails this too
  const headers = { "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" };
  const body = name.endsWith(".pack") ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
  const content = await new Response(body).blob();
  await (await caches.open(cacheOf(BUILD))).put(ROOT + name, new Response(content, { headers }));
}

async function install() {
  const progress = new BroadcastChannel(STATE);
  // Nobody waits for an update, so it brings all that the build before it could do offline.
  const files = Object.entries((await recall("in-use")) ? { ...FILES, ...LATER } : FILES);
  let done = 0;
  await Promise.all(
    files.map(async ([name, integrity]) => {
      await keep(name, integrity);
      progress.postMessage(++done / files.length);
    }),
  );
  // Only now is the build whole. Pages stay on the one in use until `update` finds a good moment.
  await note("newest", BUILD);
  if (!(await recall("in-use"))) await note("in-use", BUILD);
  await skipWaiting();
}

async function update() {
  const snapshot = await recall("snapshot");
  const newest = await (await recall("newest")).text();
  if (snapshot?.headers.has("Scoresheet-In-Game") || newest === (await buildInUse())) return;
  await note("in-use", newest);
  for (const name of await caches.keys()) {
    const isOld = name.startsWith(`${STATE} `) && name !== cacheOf(newest);
    if (isOld && !registration.installing) await caches.delete(name);
  }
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
  const body = new Uint8Array(await request.arrayBuffer());
  const reply = await ask(client, { method, url, headers, body, isPage: mode === "navigate" }, 240_000);
  if (!reply || reply.error) return Response.error();
  if (reply.headers.Location) return Response.redirect(new URL(reply.headers.Location, url), 303);
  return new Response(reply.status === 204 ? null : reply.body, reply);
}

/** The first of these pages whose Python is in that state: "running" or "starting". */
function firstThatIs(state, pages) {
  const fits = async (page) => ((await ask(page, "state?", 1000)) === state ? page : Promise.reject());
  return Promise.any(pages.map(fits)).catch(() => null);
}

async function openPage(request) {
  const pages = await clients.matchAll({ type: "window" });
  if (!pages.length) await update();
  const running = await firstThatIs("running", pages);
  if (running) return throughPython(running, request);
  const [build, snapshot] = [await buildInUse(), await recall("snapshot")];
  const addresses = snapshot?.headers.get("Scoresheet-Addresses").split(" ") ?? [];
  const fits = addresses.includes(request.url.replace(/[?#].*/, ""));
  if (request.method === "GET" && fits && snapshot.headers.get("Scoresheet-Build") === build) return snapshot;
  // Waiting keeps the page that is there, which a download or a form needs.
  const starting = (await firstThatIs("starting", pages)) ?? (await firstThatIs("running", pages));
  const page = starting ?? (request.method === "GET" ? null : pages[0]);
  if (page) return throughPython(page, request);
  const start = await caches.match(`${ROOT}device/${build}/start.html`);
  if (!start) return fetch(request);
  return new Response((await start.text()).replaceAll("%ROOT%", ROOT), { headers: start.headers });
}

async function answer({ request, clientId }) {
  const name = request.url.slice(ROOT.length);
  if (Object.hasOwn(LATER, name) && !(await caches.match(request.url))) {
    await keep(name, LATER[name]).catch(() => {});
    return (await caches.match(request.url)) ?? new Response(null, { status: 204 });
  }
  if (/^(static|device)\//.test(name)) {
    return (await caches.match(request.url, { ignoreSearch: true })) ?? fetch(request);
  }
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
  const isOurs = url.startsWith(ROOT) && url !== location.href && !isSolution;
  if (isOurs) event.respondWith(answer(event));
});
