// Starts this page's Python, and lets the service worker reach it.

export const ROOT = new URL("../../", import.meta.url).href;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
let state = "starting";

export const running = new Promise((resolve, reject) => {
  worker.onerror = (event) => reject(new Error(event.message));
  worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve());
});

running.then(() => (state = "running"), () => (state = "failed"));

navigator.serviceWorker.onmessage = ({ data, ports }) => {
  if (data === "state?") ports[0].postMessage(state);
  else worker.postMessage(data, [...ports]);
};
