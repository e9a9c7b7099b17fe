// Keeps the screen awake during a game. Safari allows that only after a tap.

import { app, game } from "./client.js";
import { notify, withdraw, words } from "./notices.js";

let lock = null;
let wasTapped = false;

const isWanted = () => !document.hidden && !("finished" in game().dataset);

/** Someone who scores taps anyway. Once tapped, a refusal has another cause: a low battery. */
function askForTap() {
  const isWatching = "watching" in game().dataset;
  if (isWatching && !wasTapped && isWanted()) notify("awake", { text: words.tapToWake });
}

async function renew(held) {
  if (!isWanted()) {
    withdraw("awake");
    held?.release();
    return null;
  }
  if (held && !held.released) return held;
  return navigator.wakeLock?.request("screen").catch(askForTap); // absent over plain http
}

function stayAwake() {
  lock = Promise.resolve(lock).then(renew);
}

app.addEventListener("click", () => {
  wasTapped = true;
  withdraw("awake");
  stayAwake();
});
document.addEventListener("visibilitychange", () => {
  wasTapped = false;
  stayAwake();
});
app.addEventListener("sheet-shown", stayAwake);
stayAwake();
