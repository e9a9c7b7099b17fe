// Knows whether the server is there, and keeps asking until it is.

import { app } from "./server.js";

const AGAIN_MS = 2000;
const AWAY = { kind: "away" };

/** The reply that is holding things up, if one is. */
export let trouble = null;

function setTrouble(reply) {
  if (trouble === reply) return;
  trouble = reply;
  app.dispatchEvent(new Event("outbox-changed"));
}

/**
 * Repeats a request until it is answered. A new try does not wait for the last to time out, since
 * bad Wi-Fi swallows requests silently; nor does it cancel it, since a slow reply is still a reply.
 */
export function insist(request) {
  return new Promise((resolve) => {
    let answered = false;
    async function attempt() {
      const reply = await request();
      if (answered) return;
      if (["away", "fault", "restore"].includes(reply.kind)) return setTrouble(reply);
      answered = true;
      clearInterval(timer);
      setTrouble(null);
      resolve(reply);
    }
    const timer = setInterval(() => (setTrouble(trouble ?? AWAY), attempt()), AGAIN_MS);
    attempt();
  });
}
