// Finds this page a Python, and passes it the requests that the site's service worker hands over.
//
// worker.js is registered as a second service worker, which controls no page. That is the one kind
// of worker that outlives a change of page in every engine. Where it cannot be had, the page runs
// the same script in a worker of its own.

import * as downloading from "./download.js";
import { carryOver } from "./earlier-keys.js";

export const ROOT = new URL("../../", import.meta.url).href;

const HERE = new URL("./", import.meta.url).href;
const SCRIPT = `${HERE}worker.js`;
// Nothing is there. A page's own worker must fall to the site's service worker, which has its files.
const SCOPE = `${HERE}nothing/`;
const REGISTERING_MS = 8000;
// Browsers stop a service worker that has heard nothing for 30 seconds.
const REMINDER_MS = 10_000;
// Chromium also stops one that computes for that long, as it might for an import of this size.
const LONG_REQUEST_BYTES = 20_000;

let state = "starting";
let own = null;

/** Resolves with the worker once its Python runs. */
function start(worker) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(worker));
    worker.onerror = (event) => reject(new Error(event.message));
    worker.postMessage("start", [port2]);
  });
}

function ownPython() {
  own ??= start(new Worker(SCRIPT, { type: "module" }));
  return own;
}

/** Needs the host, once for each build; and service workers that are modules. */
async function register() {
  const options = { type: "module", scope: SCOPE };
  const registration = await navigator.serviceWorker.register(SCRIPT, options);
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (["installing", "installed"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration.active;
}

function inTime(promise) {
  const late = new Promise((_, reject) => setTimeout(reject, REGISTERING_MS));
  return Promise.race([promise, late]);
}

/** As `start`, but asks again and again, which also revives a worker that was stopped meanwhile. */
function keepRunning(worker) {
  return new Promise((resolve, reject) => {
    let hasFailed = false;
    const fail = (error) => {
      hasFailed = true;
      reject(error);
    };
    const ask = () => start(worker).then(resolve, fail);
    const remind = () => {
      if (!document.hidden && !hasFailed) ask();
    };
    setInterval(remind, REMINDER_MS);
    document.addEventListener("visibilitychange", remind);
    ask();
  });
}

async function sharedPython() {
  const registrations = await navigator.serviceWorker.getRegistrations();
  const current = registrations.find(({ scope }) => scope === SCOPE);
  for (const other of registrations) {
    if (other !== current && other.scope.startsWith(`${ROOT}device/`)) other.unregister();
  }
  return keepRunning(current?.active ?? (await inTime(register())));
}

function pass(worker, request, ports) {
  const headers = { ...request.headers, "accept-language": navigator.languages.join() };
  worker.postMessage({ ...request, headers }, [...ports]);
}

/** No page is drawn before its copies and waiting scores are where it looks for them. */
async function withEarlierKeys(worker) {
  const get = (url) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data.body);
      pass(worker, { method: "GET", url }, [port2]);
    });
  await carryOver(ROOT, get).catch(() => {}); // storage is blocked, or the next page tries again
  return worker;
}

const withPython = downloading.download("python");
const withApp = withPython.then(() => downloading.download("app", document.documentElement.lang));

export const running = withPython.then(() => sharedPython().catch(ownPython)).then(withEarlierKeys);
export const whole = withApp.then(() => downloading.download("all"));

// No request may wait for a download: while one does, a newer build cannot take over.
const isFarOff = () =>
  Promise.race([withApp.then(() => false), downloading.underWay.then(() => true)]);

running.then(
  () => {
    state = "running";
  },
  () => {
    state = "failed";
  },
);

navigator.serviceWorker.onmessage = async ({ data, ports }) => {
  if (data === "state?") return ports[0].postMessage(state);
  // The outbox tries again by itself, and its tries would pile up here for as long as this takes.
  const mayFail = !data.isPage || data.method === "GET";
  if (mayFail && (await isFarOff())) return ports[0].postMessage(null);
  const isLong = data.body.length > LONG_REQUEST_BYTES;
  const worker = await (isLong ? ownPython().catch(() => running) : running).catch(() => null);
  if (worker) pass(worker, data, ports);
  else ports[0].postMessage(null);
};
