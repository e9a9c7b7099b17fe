// What a sheet says about keeping games that are stored only on this device.
// No notice needs a tap: each gives way once play has begun.

const SCORES_TO_READ_BY = 3;

const words = document.querySelector("script[data-eviction]").dataset;
const script = (name) => import(`${words.static}js/${name}.js`);

/** Calls back with the number of moves made on this page so far. */
function onMove(callback) {
  let count = 0;
  document.querySelector(".app").addEventListener("submit", ({ target }) => {
    if (!target.matches("[data-move]")) return;
    count += 1;
    callback(count);
  });
}

async function advise(key, text, label) {
  const { notify } = await script("notices");
  notify(key, { text, answers: [[label, () => location.assign(words.steps)]] });
}

async function withdraw(key) {
  (await script("notices")).withdraw(key);
}

async function askToKeep() {
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  const { isInstalled } = await script("installed");
  const { store } = await script("store");
  if (isKept || isInstalled || store.get("told-of-eviction")) return;
  store.set("told-of-eviction", true);
  advise("eviction", words.eviction, words.how);
}

/** On iOS alone the home-screen app has storage of its own, so the order matters. */
function adviseBeforePlay() {
  const isIos = "standalone" in navigator && navigator.maxTouchPoints > 0;
  const isFirstSheet = "draft" in document.getElementById("game").dataset;
  if (!isIos || !isFirstSheet) return;
  if (navigator.standalone) advise("before-play", words.playedBefore, words.bring);
  else advise("before-play", words.installFirst, words.how);
}

export function start() {
  adviseBeforePlay();
  onMove((count) => {
    if (count === 1) {
      withdraw("before-play");
      askToKeep();
    }
    if (count === 1 + SCORES_TO_READ_BY) withdraw("eviction");
  });
}
