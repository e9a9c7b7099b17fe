// The token is after the # so that it reaches no log and no Referer. This takes it out of the history too.

import { arrival } from "./arrive.js";
import { csrfToken } from "./client.js";

const form = document.getElementById("join");

async function join() {
  // A browser that has lost its cookie must join as the device that it was.
  if (!(await arrival) || !location.hash) return;
  form.elements.token.value = location.hash.slice(1);
  if (csrfToken()) form.elements.csrfmiddlewaretoken.value = csrfToken();
  history.replaceState(null, "", location.pathname);
  form.submit();
}

addEventListener("hashchange", join);
join();
