// On every page but the sheet: mends a lost cookie, and hands in the copies that the server lacks.

import { copies, meetServer, reloadOnce, transport } from "./client.js";

const problem = document.querySelector(".problem");
const mayRecover = document.querySelector("[data-may-recover]");
const erasing = document.querySelector("[data-erasing]");
const recovering = document.getElementById("recovering");

async function recover() {
  const state = await meetServer();
  if (state === "removed") return null;
  if (problem && !mayRecover) return {}; // a reload could post a form again
  if (state === "mended" && reloadOnce("device")) return null;
  const hasMore = state === "unknown" && copies.all().length > 0;
  if (!hasMore && !mayRecover && !recovering) return {};
  const { held, taken } = await transport.handInAll(() => recovering?.removeAttribute("hidden"));
  return taken && reloadOnce("copies") ? null : { held };
}

async function arrive() {
  mayRecover?.setAttribute("hidden", "");
  const outcome = await recover();
  if (!outcome) return null;
  mayRecover?.removeAttribute("hidden");
  recovering?.setAttribute("hidden", "");
  return outcome;
}

/** The page says that all is deleted, so it is hidden until that is true of the browser too. */
function erase() {
  copies.forgetAll();
  erasing.removeAttribute("data-erasing");
}

/** Gives null if the page is about to be left. On Past games it has the games that are `held`. */
export const arrival = erasing ? erase() : arrive();
